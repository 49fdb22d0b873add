/*{{bytes}}*/
void fragment() {
    vec2 size = /*{{size}}*/;
    vec4 texel = /*{{pass}}*/((floor(UV * size) + vec2(0.5)) / size, welkin_time);
    /* Without RGBA16F viewports, each texel is encoded in two RGBA8 texels. */
    COLOR = welkin_in_bytes ? welkin_split_bytes(packHalf2x16(fract(UV.x * size.x) < 0.5 ? texel.rg : texel.ba)) : texel;
}
