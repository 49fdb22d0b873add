/*{{pixel_ray}}*/
void fragment() {
    vec2 time = welkin_is_driven ? welkin_time : vec2(0.0, TIME);
    vec3 position = vec3(UV.x - 0.5, 0.5 - UV.y, 0.0);
    Ray ray = welkin_make_pixel_ray(position, dFdx(position), dFdy(position));
    vec4 color = welkin_encode_display(welkin_composite(ray, time), time, true);
    vec3 dithered = welkin_apply_dither(color.rgb, FRAGCOORD.xy);
    /* On input COLOR is the node's tint, whose alpha must also scale the additive glow. */
    COLOR = vec4(welkin_is_linear ? decode_srgb(dithered) : dithered, color.a) * vec4(COLOR.rgb * COLOR.a, COLOR.a);
}
