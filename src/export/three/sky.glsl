/*{{pixel_ray}}*/
in vec3 welkin_toward;

void main() {
    vec3 direction = normalize(welkin_toward);
    vec4 composite = welkin_composite(welkin_make_pixel_ray(direction, dFdx(direction), dFdy(direction)), welkin_time);
    vec3 color = welkin_apply_dither(welkin_encode_display(composite, welkin_time, true).rgb, gl_FragCoord.xy);
    gl_FragColor = linearToOutputTexel(vec4(decode_srgb(color), 1.0));
}
