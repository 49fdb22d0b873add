/*{{pixel_ray}}*/
in vec2 /*{{uv}}*/; // From 0 to 1, from the sprite's top left corner
out vec4 welkin_out; // sRGB, premultiplied

void main() {
    vec3 position = vec3((/*{{uv}}*/ - 0.5) * vec2(1.0, -1.0), 0.0);
    vec4 composite = welkin_composite(welkin_make_pixel_ray(position, dFdx(position), dFdy(position)), welkin_time);
    vec4 color = welkin_encode_display(composite, welkin_time, true);
    welkin_out = vec4(welkin_apply_dither(color.rgb, gl_FragCoord.xy), color.a);
}
