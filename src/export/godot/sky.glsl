/*{{pixel_ray}}*/
/*{{output}}*/
#define WELKIN_RADIANCE_FOOTPRINT_RAD 0.03

void sky() {
    if (AT_CUBEMAP_PASS) {
        /* The radiance map is blurred, and the sun and moon are separate lights, so low quality suffices. */
        vec4 composite = welkin_composite_for_lighting(make_ray(EYEDIR, WELKIN_RADIANCE_FOOTPRINT_RAD), welkin_time);
        COLOR = welkin_convert_output(max(welkin_encode_display(composite, welkin_time, true).rgb, vec3(0.0)));
    } else {
        vec4 composite = welkin_composite(welkin_make_pixel_ray(EYEDIR, dFdx(EYEDIR), dFdy(EYEDIR)), welkin_time);
        COLOR = welkin_convert_output(welkin_apply_dither(welkin_encode_display(composite, welkin_time, true).rgb, FRAGCOORD.xy));
    }
}
