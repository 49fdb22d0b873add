/*{{pixel_ray}}*/
/*{{output}}*/
#define WELKIN_RADIANCE_FOOTPRINT_RAD 0.03

void sky() {
    Ray ray = welkin_make_pixel_ray(EYEDIR, dFdx(EYEDIR), dFdy(EYEDIR));
#ifdef WELKIN_HALF_RES
    if (AT_HALF_RES_PASS) {
        /* The clouds are low-frequency, so half resolution suffices. The radiance map evaluates its own. */
        if (!AT_CUBEMAP_PASS) {
            vec4 low_res = welkin_evaluate_low_res(make_ray(EYEDIR, 0.5 * ray.footprint_rad), welkin_time);
            COLOR = low_res.rgb;
            ALPHA = low_res.a;
        }
    } else
#endif
    if (AT_CUBEMAP_PASS) {
        /* The radiance map is blurred, and the sun and moon are separate lights, so low quality suffices. */
        vec4 composite = welkin_composite_for_lighting(make_ray(EYEDIR, WELKIN_RADIANCE_FOOTPRINT_RAD), welkin_time);
        COLOR = welkin_convert_output(max(welkin_encode_display(composite, welkin_time, true).rgb, vec3(0.0)));
    } else {
#ifdef WELKIN_HALF_RES
        vec4 composite = welkin_composite_with_low_res(ray, welkin_time, HALF_RES_COLOR);
#else
        vec4 composite = welkin_composite(ray, welkin_time);
#endif
        COLOR = welkin_convert_output(welkin_apply_dither(welkin_encode_display(composite, welkin_time, true).rgb, FRAGCOORD.xy));
    }
}
