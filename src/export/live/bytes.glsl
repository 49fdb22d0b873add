/* Splits `word` into the four bytes of an RGBA8 texel, which every device can render and read back. */
vec4 welkin_split_bytes(uint word) {
    return vec4(uvec4(word, word >> 8u, word >> 16u, word >> 24u) & uvec4(255u)) / 255.0;
}
