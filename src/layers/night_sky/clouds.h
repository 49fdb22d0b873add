/* The night sky's clouds: 2D noise on a surface that curves down to the horizon. The light is at the zenith, so a point
   is shadowed if the density is higher at a small offset towards the zenith. */

/* A pixel projected onto the cloud surface. */
STRUCT(NightCloudPixel) {
    vfloat2 position; /* in turns of the coarsest octave */
    vfloat2 to_light;
    vfloat footprint; /* in radians of the coarsest octave */
};

/* Fractal noise from products of orthogonal sine waves, each octave domain-warping the next. It needs no hash or
   texture, and is aperiodic. */
#define NIGHT_OCTAVE_SHIFT (1.3f / TWO_PI)
STRUCT(NightWaves) {
    vfloat2 position; /* in turns */
    vfloat sum;
};

FN NightWaves make_night_waves(vfloat2 position) {
    NightWaves waves;
    waves.position = position;
    waves.sum = broadcast(0.0f);
    return waves;
}

/* Magnitudes of the sine and cosine of the rotation between octaves, times the lacunarity of 2.2. */
#define NIGHT_OCTAVE_SIN 1.9f
#define NIGHT_OCTAVE_COS 1.11f

/* Accumulates one octave, then warps, rotates and scales the domain for the next. The terms are ordered to minimize the
   dependency chain through the sines. */
FN NightWaves add_night_octave(NightWaves waves, vfloat amplitude, float swirl, float shift) {
    vfloat2 wave = R2(fast_sin_turns_(waves.position.x), fast_sin_turns_(waves.position.y));
    vfloat2 rotated = R2(shift - NIGHT_OCTAVE_SIN * waves.position.y - NIGHT_OCTAVE_COS * waves.position.x,
                         NIGHT_OCTAVE_SIN * waves.position.x - NIGHT_OCTAVE_COS * waves.position.y);
    waves.position = R2(rotated.x - (NIGHT_OCTAVE_SIN * swirl) * wave.x - (NIGHT_OCTAVE_COS * swirl) * wave.y,
                        rotated.y + (NIGHT_OCTAVE_SIN * swirl) * wave.y - (NIGHT_OCTAVE_COS * swirl) * wave.x);
    waves.sum += amplitude * wave.x * wave.y;
    return waves;
}

/* Returns `max_amplitude`, faded to 0 as the octave's wavelength approaches the pixel footprint. */
FN vfloat fade_night_octave(NightCloudPixel pixel, float max_amplitude, float frequency) {
    return clamp_(1.5f * max_amplitude - (frequency * max_amplitude) * pixel.footprint, 0.0f, max_amplitude);
}

/* Returns the zero-mean noise at the pixel in x and at the light offset in y, and the mean in z. The standard deviation
   is 0.2. Where the coarse octaves are below `min_value` no cloud can form, so the fine octaves and the light sample
   are skipped. */
FN vfloat3 sample_night_cloud_noise(NightClouds clouds, NightCloudPixel pixel, float travel, float min_value) {
    /* The finer octaves move relative to the coarsest, so clouds change shape as they drift. */
    float shift = travel * (0.5f / TWO_PI);
    vfloat3 coarse = R3(fade_night_octave(pixel, 0.27f, 1.0f), fade_night_octave(pixel, 0.23f, 2.2f),
                        fade_night_octave(pixel, 0.13f, 4.84f));
    NightWaves coarse_waves = add_night_octave(make_night_waves(pixel.position), coarse.x, clouds.swirl, shift);
    coarse_waves = add_night_octave(coarse_waves, coarse.y, clouds.swirl, NIGHT_OCTAVE_SHIFT);
    coarse_waves = add_night_octave(coarse_waves, coarse.z, clouds.swirl, NIGHT_OCTAVE_SHIFT);
    if (!any_(coarse_waves.sum > min_value)) return R3(coarse_waves.sum, 0.0f, 0.5f);

    /* The two sums are interleaved to hide latency, since each octave depends on the previous one. */
    NightWaves light_sample =
        make_night_waves(R2(pixel.position.x + pixel.to_light.x, pixel.position.y + pixel.to_light.y));
    NightWaves fine = coarse_waves;
    fine.sum = broadcast(0.0f);
    light_sample = add_night_octave(light_sample, coarse.x, clouds.swirl, shift);
    light_sample = add_night_octave(light_sample, coarse.y, clouds.swirl, NIGHT_OCTAVE_SHIFT);
    fine = add_night_octave(fine, fade_night_octave(pixel, 0.072f, 10.6f), clouds.swirl, NIGHT_OCTAVE_SHIFT);
    light_sample = add_night_octave(light_sample, coarse.z, clouds.swirl, NIGHT_OCTAVE_SHIFT);
    vfloat fifth_amplitude = fade_night_octave(pixel, 0.04f, 23.4f);
    if (any_(fifth_amplitude > 0.0f)) fine = add_night_octave(fine, fifth_amplitude, clouds.swirl, NIGHT_OCTAVE_SHIFT);
    vfloat sixth_amplitude = fade_night_octave(pixel, 0.023f, 51.5f);
    if (any_(sixth_amplitude > 0.0f)) fine = add_night_octave(fine, sixth_amplitude, clouds.swirl, NIGHT_OCTAVE_SHIFT);
    vfloat detail_weight = sat_(20.0f * (coarse_waves.sum - min_value));
    return R3(coarse_waves.sum + detail_weight * fine.sum, detail_weight * light_sample.sum, 0.5f);
}

/* Like sample_night_cloud_noise, from the user's texture. A low-frequency domain warp hides the tiling. */
FN vfloat3 sample_night_cloud_texture(NightCloudPixel pixel, Texture noise_texture) {
    float tiles_per_turn = 0.07f * TWO_PI;
    vfloat u = tiles_per_turn * pixel.position.x +
               0.18f * sin_(TWO_PI * (0.17f * pixel.position.y + 0.08f * pixel.position.x));
    vfloat v = tiles_per_turn * pixel.position.y +
               0.18f * sin_(TWO_PI * (0.14f * pixel.position.x - 0.05f * pixel.position.y));
    vfloat4 texel = sample_repeat_(noise_texture, u, v);
    vfloat4 light_sample =
        sample_repeat_(noise_texture, u + tiles_per_turn * pixel.to_light.x, v + tiles_per_turn * pixel.to_light.y);
    return R3(mix_(texel.x, texel.y, sat_(6.0f * pixel.footprint - 0.4f)), light_sample.y, texel.z);
}

/* Samples the primary (`pattern_index` 0) or secondary (1) pattern of the cross-fade, displaced by `travel`. */
FN vfloat3 sample_night_cloud_pattern(NightClouds clouds, NightCloudPixel pixel, float pattern_index, float travel,
                                      Texture noise_texture) {
    NightCloudPixel displaced = pixel;
    displaced.position.x += (clouds.origin.x + 23.7f * pattern_index - travel * clouds.heading.x) * (1.0f / TWO_PI);
    displaced.position.y += (clouds.origin.y + 39.3f * pattern_index - travel * clouds.heading.y) * (1.0f / TWO_PI);
    if (unlikely(clouds.has_texture == 1)) return sample_night_cloud_texture(displaced, noise_texture);
    return sample_night_cloud_noise(clouds, displaced, travel, clouds.threshold - 0.57f - 4.0f * clouds.weights.y);
}

/* Returns the cross-faded noise, from about 0 to 1, at the pixel in x and at the light offset in y. */
FN vfloat2 cross_fade_night_clouds(NightClouds clouds, NightCloudPixel pixel, Texture noise_texture) {
    vfloat3 primary = sample_night_cloud_pattern(clouds, pixel, 0.0f, clouds.offsets.x, noise_texture);
    vfloat2 sum = R2(primary.z + clouds.weights.x * primary.x, primary.z + clouds.weights.x * primary.y);
    if (unlikely(clouds.weights.y > 0.0f)) {
        vfloat3 secondary = sample_night_cloud_pattern(clouds, pixel, 1.0f, clouds.offsets.y, noise_texture);
        sum = R2(sum.x + clouds.weights.y * secondary.x, sum.y + clouds.weights.y * secondary.y);
    }
    return R2(min_(sum.x, 1.0f), sum.y);
}

/* Shadow as a linear function of the noise at the light offset, the local noise and the cloud threshold. */
#define NIGHT_SHADOW_LIGHT_WEIGHT 2.8f
#define NIGHT_SHADOW_LOCAL_WEIGHT 1.7f
#define NIGHT_SHADOW_BIAS 0.28f
#define NIGHT_SHADOW_THRESHOLD_WEIGHT 1.1f

/* The light sample's offset towards the zenith, per unit of projected distance from it. */
#define NIGHT_LIGHT_OFFSET 0.16f

/* Low-resolution pass. Returns the opacity in x, and the premultiplied weights of the shadow and the horizon glow in y
   and z. Godot's Mobile renderer stores this pass in three channels from 0 to 1, so w is unused. */
FN vfloat4 compute_night_cloud_low_res(NightSkyUniforms sky, Ray ray, Texture noise_texture) {
    vfloat horizon_fade = sat_(6.0f * ray.direction.y - 0.04f);
    if (sky.clouds.opacity == 0.0f || !any_(horizon_fade > 0.0f)) return splat4(0.0f);
    vfloat projection_scale = 1.0f / (max_(ray.direction.y, 0.0f) + 0.3f);
    vfloat2 projected =
        R2(ray.direction.x * (1.0f / TWO_PI) * projection_scale, ray.direction.z * (1.0f / TWO_PI) * projection_scale);
    NightCloudPixel pixel;
    pixel.position = R2(sky.clouds.scale * projected.x, sky.clouds.scale * projected.y);
    pixel.to_light = R2(-NIGHT_LIGHT_OFFSET * projected.x, -NIGHT_LIGHT_OFFSET * projected.y);
    pixel.footprint = ray.footprint_rad * sky.clouds.scale * projection_scale * projection_scale;
    /* Antialiasing: an edge is at least a pixel wide. */
    vfloat edge_slope = 1.0f / max_(sky.clouds.softness, 0.6f * pixel.footprint);
    vfloat2 noise_values = cross_fade_night_clouds(sky.clouds, pixel, noise_texture);
    if (!any_(noise_values.x > sky.clouds.threshold)) return splat4(0.0f);
    vfloat density = sat_((noise_values.x - sky.clouds.threshold) * edge_slope);
    vfloat opacity = sky.clouds.opacity * evaluate_hermite(density) * horizon_fade * (2.0f - horizon_fade);
    vfloat shadow =
        evaluate_hermite(sat_(NIGHT_SHADOW_LIGHT_WEIGHT * noise_values.y - NIGHT_SHADOW_LOCAL_WEIGHT * noise_values.x +
                              (NIGHT_SHADOW_BIAS - NIGHT_SHADOW_THRESHOLD_WEIGHT * sky.clouds.threshold)));
    shadow *= sky.clouds.shading;
    return scale4(R4(1.0f, shadow, 0.06f * projection_scale * projection_scale, 0.0f), opacity);
}
