/*{{pixel_ray}}*/
/*{{output}}*/
void vertex() {
    vec2 size = vec2(length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[1].xyz));
    MODELVIEW_MATRIX = mat4(vec4(size.x, 0.0, 0.0, 0.0), vec4(0.0, size.y, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0),
                            VIEW_MATRIX * MODEL_MATRIX[3]);
}

void fragment() {
    vec2 time = welkin_is_driven ? welkin_time : vec2(0.0, TIME);
    vec3 position = vec3(UV.x - 0.5, 0.5 - UV.y, 0.0);
    Ray ray = welkin_make_pixel_ray(position, dFdx(position), dFdy(position));
    vec4 color = welkin_encode_display(welkin_composite(ray, time), time, true);
    ALBEDO = welkin_convert_output(welkin_apply_dither(color.rgb, FRAGCOORD.xy));
    ALPHA = color.a;
}
