/* Each ray's four floats are encoded in four RGBA8 texels. */
vec4 welkin_encode_probe_texel(vec2 texel, vec2 time) {
    vec4 probe = welkin_probe_light(floor(texel / vec2(4.0, 1.0)), time);
    return welkin_split_bytes(floatBitsToUint(probe[int(texel.x) % 4]));
}
