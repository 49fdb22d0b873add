#define WELKIN_GOLDEN_ANGLE_RAD 2.39996323
#define WELKIN_PROBE_HORIZON_SIN 0.049
#define WELKIN_PROBE_FOOTPRINT_RAD 0.049

/* Applies the tone curve's brightness without its highlight desaturation, so that a low sun stays orange. */
vec3 welkin_tone_map_beam(vec3 light) {
    vec3 hue = apply_tone_curve(light * (0.1 / max(get_max_channel(light), 1e-12)));
    return hue * (get_max_channel(apply_tone_curve(light)) / max(get_max_channel(hue), 1e-12));
}

/* The light probe pass is 16 rays wide, and the runtime averages each row. From the top, the rows are: the sun's
   direction and radius, the moon's, the sun's colour, the moon's, the horizon, the ground, and four of the sky.
   Colours are linear and display-referred. */
vec4 welkin_probe_light(vec2 cell, vec2 time) {
    float fraction = (cell.x + 0.5) / 16.0;
    float angle = WELKIN_GOLDEN_ANGLE_RAD * cell.x;
    if (cell.y < 4.0) {
        Beam beam = welkin_compute_beam(time, cell.y == 1.0 || cell.y == 3.0);
        if (cell.y < 2.0) return vec4(beam.direction, beam.radius_rad);
        vec3 tangent = normalize(cross(beam.direction, abs(beam.direction.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
        vec3 radial = tangent * cos(angle) + cross(tangent, beam.direction) * sin(angle);
        vec3 direction = normalize(beam.direction + radial * tan(beam.radius_rad * sqrt(fraction)));
        vec3 transmitted = beam.color * welkin_compute_transmittance(make_ray(direction, max(0.5 * beam.radius_rad, 1e-5)), time);
        return vec4(welkin_prepare_output(time).physical == 1 ? welkin_tone_map_beam(transmitted) : transmitted, 1.0);
    }
    float height = cell.y == 4.0 ? WELKIN_PROBE_HORIZON_SIN : cell.y == 5.0 ? -fraction : (cell.y - 6.0 + fraction) / 4.0;
    float azimuth = cell.y == 4.0 ? 6.28318531 * fraction : WELKIN_GOLDEN_ANGLE_RAD * (cell.x + 16.0 * cell.y);
    vec4 composite = welkin_composite_for_lighting(make_ray(make_direction(azimuth, asin(height)), WELKIN_PROBE_FOOTPRINT_RAD), time);
    return vec4(decode_srgb(max(welkin_encode_display(composite, time, true).rgb, 0.0)), 1.0);
}
