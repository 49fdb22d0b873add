/*{{pixel_ray}}*/
in vec3 welkin_toward; // The view direction, of any length: Y is up, north is -Z and east is +X
out vec4 welkin_out;   // sRGB

void main() {
    vec3 direction = normalize(welkin_toward);
    vec4 composite = welkin_composite(welkin_make_pixel_ray(direction, dFdx(direction), dFdy(direction)), welkin_time);
    welkin_out = vec4(welkin_apply_dither(welkin_encode_display(composite, welkin_time, true).rgb, gl_FragCoord.xy), 1.0);
}
