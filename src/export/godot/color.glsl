/* Returns a colour uniform as sRGB values. */
vec3 welkin_read_color(vec3 color) {
    if (!WELKIN_COLORS_ARE_LINEAR) return color;
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - vec3(0.055), color * 12.92, lessThanEqual(color, vec3(0.0031308)));
}

