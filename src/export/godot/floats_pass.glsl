/*{{bytes}}*/
/* No viewport format is RGBA32F, so each texel is encoded in four RGBA8 texels. */
void fragment() {
    vec2 size = /*{{size}}*/;
    vec4 texel = /*{{pass}}*/((floor(UV * size) + vec2(0.5)) / size, welkin_time);
    COLOR = welkin_split_bytes(floatBitsToUint(texel[int(UV.x * size.x * 4.0) % 4]));
}
