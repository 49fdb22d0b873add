/* The painted sun's built-in sky and ground. */

/* Returns the fraction of the pixel that lies above the horizon. */
FN vfloat compute_painted_sky_coverage(Ray ray) { return sat_(ray.direction.y / ray.footprint_rad + 0.5f); }

#define PAINTED_STROKE_HORIZONTAL_SCALE 3.0f
#define PAINTED_STROKE_VERTICAL_SCALE 9.0f

/* Horizontally stretched noise whose frequency rises towards the horizon. Positive values are light strokes, and
   negative values dark ones. */
FN vfloat sample_painted_strokes(PaintedSky sky, Ray ray, vfloat sin_elevation) {
    vfloat projection_scale = 1.0f / (sin_elevation + 0.35f);
    vfloat3 p = R3(PAINTED_STROKE_HORIZONTAL_SCALE * ray.direction.x + sky.drift.x,
                   PAINTED_STROKE_VERTICAL_SCALE * projection_scale,
                   PAINTED_STROKE_HORIZONTAL_SCALE * ray.direction.z + sky.drift.y);
    vfloat cells_per_pixel = PAINTED_STROKE_VERTICAL_SCALE * ray.footprint_rad * projection_scale * projection_scale;
    vfloat broad = compute_octave_weight(cells_per_pixel) * sample_value_noise_3d(p, sky.seed);
    p = R3(1.5f * p.x + 1.1f * p.z, 3.1f * p.y + 2.0f * broad + 0.4f * p.x, 1.5f * p.z - 1.1f * p.x);
    vfloat noise_value =
        broad + 0.5f * compute_octave_weight(3.1f * cells_per_pixel) * sample_value_noise_3d(p, derive_seed(sky.seed));
    return (smoothstep_(0.05f, 0.2f, noise_value) - 0.6f * smoothstep_(-0.08f, -0.3f, noise_value)) *
           smoothstep_(0.8f, 0.1f, sin_elevation);
}

#define PAINTED_HAZE_FALLOFF 5.0f

/* Low-resolution pass. Returns the sky's colour, mirrored below the horizon, and in w the sun's glow intensity. */
FN vfloat4 compute_painted_sky_low_res(PaintedSunUniforms sun, Ray ray) {
    if (sun.sky.opacity == 0.0f) return splat4(0.0f);
    vfloat sin_elevation = abs_(ray.direction.y);
    vfloat glow =
        1.0f / (1.0f + sun.sky.glow_falloff * max_(1.0f - dot3(ray.direction, sun.placement.direction), 0.0f));
    vfloat haze = exp2_(-PAINTED_HAZE_FALLOFF * sin_elevation) * (0.8f + 0.2f * glow);
    vfloat stroke = broadcast(0.0f);
    if (sun.sky.streaks > 0.0f) stroke = sun.sky.streaks * sample_painted_strokes(sun.sky, ray, sin_elevation);
    haze = sat_(haze + 0.45f * glow * (1.0f - haze) + 0.25f * stroke);
    vfloat3 color = mix3(sun.sky.high_color, sun.sky.low_color, haze);
    vfloat3 glow_color = scale3(sun.sky.glow_color, sat_(glow * (0.3f * glow + 0.3f * stroke)));
    return with_w(add3(color, mul3(glow_color, sub3(splat3(1.0f), color))), glow);
}

#define PAINTED_GROUND_HAZE 0.45f
#define PAINTED_GROUND_HAZE_FALLOFF 70.0f

FN LayerSample shade_painted_sky(PaintedSunUniforms sun, Ray ray, vfloat4 low_res) {
    if (sun.sky.opacity == 0.0f) return make_transparent_sample();
    vfloat3 color = xyz(low_res);
    vfloat sky_coverage = compute_painted_sky_coverage(ray);
    if (any_(sky_coverage < 1.0f)) {
        vfloat haze_weight = PAINTED_GROUND_HAZE / (1.0f + PAINTED_GROUND_HAZE_FALLOFF * abs_(ray.direction.y));
        color = add3(scale3(color, sky_coverage),
                     scale3(mix3(sun.sky.ground_color, color, haze_weight * (0.35f + low_res.w)), 1.0f - sky_coverage));
    }
    return make_layer_sample(scale3(color, sun.sky.opacity), splat3(1.0f - sun.sky.opacity));
}
