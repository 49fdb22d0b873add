/* Converts sRGB values to the renderer's output encoding. */
vec3 welkin_convert_output(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    /* It expects sRGB, but decodes with a cubic approximation that crushes dark levels, and re-encodes with a pure
       power function. Newton's method inverts the cubic. */
    vec3 target = pow((color + vec3(0.055)) / 1.055, vec3(2.4));
    vec3 c = sqrt(target);
    for (int i = 0; i < 4; i++) {
        vec3 decoded = c * (c * (c * 0.305306011 + vec3(0.682171111)) + vec3(0.012522878));
        c -= (decoded - target) / (c * (c * 0.915918033 + vec3(1.364342222)) + vec3(0.012522878));
    }
    return c;
#else
    return decode_srgb(color);
#endif
}
