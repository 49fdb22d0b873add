/* Decodes the packed uniform float at `index` from its RGBA8 texel. */
float welkin_read_packed_float(sampler2D source, int index) {
    uvec4 bytes = uvec4(texelFetch(source, ivec2(index, 0), 0) * 255.0 + vec4(0.5));
    return uintBitsToFloat(bytes.r | bytes.g << 8u | bytes.b << 16u | bytes.a << 24u);
}

