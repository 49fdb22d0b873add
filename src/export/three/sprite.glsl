/*{{pixel_ray}}*/
in vec3 welkin_toward;

void main() {
    Ray ray = welkin_make_pixel_ray(welkin_toward, dFdx(welkin_toward), dFdy(welkin_toward));
    vec4 color = welkin_encode_display(welkin_composite(ray, welkin_time), welkin_time, true);
    gl_FragColor = linearToOutputTexel(vec4(decode_srgb(welkin_apply_dither(color.rgb, gl_FragCoord.xy)), color.a));
}
