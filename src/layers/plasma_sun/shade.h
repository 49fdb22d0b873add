/* Per-pixel shading of the plasma sun. All noise is zero-mean, so dropping an octave preserves brightness. */

/* Maximum octave count of the fine plasma noise and of each flare noise. */
#define PLASMA_MAX_OCTAVES 5

/* Amplitudes of the coarse and fine noise. */
#define PLASMA_HEAT_COARSE_WEIGHT 0.31f
#define PLASMA_HEAT_FINE_WEIGHT 0.22f
#define PLASMA_SPOT_FINE_WEIGHT 0.08f

/* Remaps abs(noise) to the cell pattern of `cell_edges`. */
#define PLASMA_RIDGE_GAIN 3.4f
#define PLASMA_RIDGE_BIAS 0.52f

/* Returns the heat noise in x and the sunspot noise in y, at `normal` on the unit sphere. */
FN vfloat2 sample_plasma_noise(PlasmaGlobe globe, vfloat3 normal, vfloat footprint, uint seed) {
    vfloat3 p = scale3(normal, globe.scale);
    vfloat cells_per_pixel = footprint * globe.scale;
    vfloat3 drift = R3(globe.noise_offset.x, globe.noise_offset.y, -globe.noise_offset.x);
    vfloat3 spot_position = add3(scale3(p, 0.6f), scale3(drift, 0.018f));
    vfloat spots = 0.5f * compute_octave_weight(0.6f * cells_per_pixel) * sample_value_noise_3d(spot_position, seed);
    spots += 0.25f * compute_octave_weight(1.2f * cells_per_pixel) *
             sample_value_noise_3d(transform_to_next_octave(spot_position), seed + 0x68e31da4u);
    vfloat coarse = compute_octave_weight(cells_per_pixel) *
                    sample_value_noise_3d(add3(p, scale3(drift, 0.04f)), seed + 0xb5297a4du);

    vfloat fine = broadcast(0.0f);
    float amplitude = 1.0f;
    p = add3(scale3(p, 1.25f), scale3(drift, -0.028f));
    cells_per_pixel *= 2.5f;
    for (int octave = 0; octave < PLASMA_MAX_OCTAVES; octave++) {
        vfloat weight = min_(compute_octave_weight(cells_per_pixel), globe.octaves - to_float(octave));
        if (!any_(weight > 0.0f)) break;
        p = transform_to_next_octave(p);
        seed = derive_seed(seed);
        vfloat detail = sample_value_noise_3d(p, seed);
        fine += amplitude * max_(weight, 0.0f) *
                mix_(detail, PLASMA_RIDGE_GAIN * abs_(detail) - PLASMA_RIDGE_BIAS, globe.cell_edges);
        amplitude *= 0.5f;
        cells_per_pixel *= 2.0f + to_float(octave); /* exceeds the lacunarity of 2, to drop faint octaves early */
    }
    return R2(PLASMA_HEAT_COARSE_WEIGHT * coarse + PLASMA_HEAT_FINE_WEIGHT * fine,
              spots + PLASMA_SPOT_FINE_WEIGHT * fine * (1.0f - 0.5f * globe.cell_edges));
}

FN vfloat2 sample_rotating_plasma(PlasmaGlobe globe, vfloat3 normal, vfloat footprint, uint seed) {
    vfloat2 sum = R2(0.0f, 0.0f);
    for (int pattern_index = 0; pattern_index < (globe.weights.y > 0.0f ? 2 : 1); pattern_index++) {
        float cos_angle = pattern_index == 0 ? globe.rotation.x : globe.rotation.z;
        float sin_angle = pattern_index == 0 ? globe.rotation.y : globe.rotation.w;
        float weight = pattern_index == 0 ? globe.weights.x : globe.weights.y;
        vfloat3 rotated =
            R3(cos_angle * normal.x + sin_angle * normal.z, normal.y, cos_angle * normal.z - sin_angle * normal.x);
        vfloat2 noise_values = sample_plasma_noise(globe, rotated, footprint, seed);
        sum = R2(sum.x + weight * noise_values.x, sum.y + weight * noise_values.y);
        seed ^= 0x7f4a7c15u;
    }
    return sum;
}

#define PLASMA_MEAN_HEAT 0.4656f
#define PLASMA_COOLING_SLOPE 0.5f
#define PLASMA_COOLING_BIAS 0.27f
#define PLASMA_UMBRA_SLOPE 22.0f
#define PLASMA_UMBRA_BIAS 0.55f

/* Limb darkening: sqrt(mu) * (C0 + C1 * sqrt(mu)) approximates mu^0.55, where mu is `cos_view`. */
#define PLASMA_LIMB_FIT_C0 0.885f
#define PLASMA_LIMB_FIT_C1 0.115f
#define PLASMA_MIN_LIMB_BRIGHTNESS 0.38f

/* `position` is on the unit disc, with the pixel footprint in z; `radius` is its distance from the centre. */
FN vfloat3 compute_plasma_globe_color(PlasmaGlobe globe, vfloat3 position, vfloat radius, uint seed) {
    /* A pixel that straddles the limb is shaded near the centroid of its covered area. */
    radius = min_(radius, 0.5f * (1.0f + radius) - 0.33f * position.z);
    vfloat cos_view = sqrt_(max_(1.0f - radius * radius, 0.0f));
    vfloat surface_footprint = position.z * (1.0f + (1.0f - cos_view) * (1.0f - cos_view));
    vfloat2 noise_values = sample_rotating_plasma(globe, R3(position.x, position.y, cos_view), surface_footprint, seed);

    vfloat heat = max_(PLASMA_MEAN_HEAT + noise_values.x +
                           globe.limb_cooling * (PLASMA_COOLING_SLOPE * cos_view - PLASMA_COOLING_BIAS),
                       0.0f);
    vfloat3 color = mix3(globe.hot_color, globe.core_color, smoothstep_(0.2f, 0.9f, heat));
    color = add3(color, scale3(globe.core_color, globe.granulation * heat * heat * heat));
    color = mix3(color, globe.edge_color, globe.limb_cooling * (1.0f - cos_view) * (1.0f - cos_view));

    vfloat softness = max_(globe.spot_softness, 0.4f * globe.scale * globe.spot_sharpness * position.z);
    vfloat depth = globe.spot_threshold - noise_values.y;
    vfloat3 spot = mix3(globe.penumbra_color, globe.spot_color,
                        evaluate_hermite(sat_(depth * PLASMA_UMBRA_SLOPE - PLASMA_UMBRA_BIAS)));
    color = mix3(color, spot, evaluate_hermite(sat_(depth / softness + 0.5f)) * globe.spot_amount);

    /* Limb darkening is clamped above black, which would outline the globe against the corona. */
    vfloat root = sqrt_(cos_view);
    vfloat limb = mix_(1.0f, max_(root * (PLASMA_LIMB_FIT_C0 + PLASMA_LIMB_FIT_C1 * root), PLASMA_MIN_LIMB_BRIGHTNESS),
                       globe.limb_darkening);
    return add3(scale3(color, limb), scale3(globe.hot_color, globe.rim_strength * smoothstep_(0.82f, 1.0f, radius)));
}

/* One octave of flare noise. Flame intensity is superlinear in the noise, so lost variance would dim it: a bias raises
   the mean for each dropped octave. */
FN vfloat sample_flare_octave(vfloat turns, float cells, vfloat radial, vfloat weight, uint seed) {
    return weight * (sample_cylinder_noise(turns, cells, radial, seed) - 0.06f * weight);
}

#define PLASMA_FLARE_LACUNARITY 2.3f
#define PLASMA_STREAK_STRETCH 0.8f
#define PLASMA_FLARE_GAIN 0.52f
#define PLASMA_STREAK_GAIN 0.15f

/* Returns two fractal flare noises, the second at a higher frequency. `warp` varies with position and displaces the
   lattice rows, so that they do not form concentric circles. */
FN vfloat2 sample_flare_noise(PlasmaCorona corona, vfloat turns, vfloat2 radial, vfloat2 warp, vfloat octaves,
                              vfloat turns_per_pixel, uint seed) {
    vfloat2 sum = R2(0.0f, 0.0f);
    float2 cells = F2(corona.cells, to_float(to_int(corona.cells * 1.7f)));
    float amplitude = 0.44f;
    for (int octave = 0; octave < PLASMA_MAX_OCTAVES; octave++) {
        vfloat octave_fraction = sat_(octaves - to_float(octave));
        vfloat coarse = min_(compute_octave_weight(turns_per_pixel * cells.x), octave_fraction);
        if (!any_(coarse > 0.0f)) break;
        vfloat fine = min_(compute_octave_weight(turns_per_pixel * cells.y), octave_fraction);
        radial = R2(radial.x + warp.x, radial.y + warp.y);
        sum.x += sample_flare_octave(turns, cells.x, radial.x, amplitude * coarse, seed);
        sum.y += sample_flare_octave(turns, cells.y, radial.y, amplitude * fine, seed + 0x3c6ef372u);
        seed = derive_seed(seed);
        radial = R2(radial.x * (PLASMA_FLARE_LACUNARITY - PLASMA_STREAK_STRETCH * corona.streaks),
                    radial.y * (PLASMA_FLARE_LACUNARITY - PLASMA_STREAK_STRETCH * corona.streaks));
        cells = F2(to_float(to_int(cells.x * PLASMA_FLARE_LACUNARITY)),
                   to_float(to_int(cells.y * PLASMA_FLARE_LACUNARITY)));
        amplitude *= PLASMA_FLARE_GAIN + PLASMA_STREAK_GAIN * corona.streaks;
    }
    return sum;
}

/* Cross-fades the primary and secondary flare noise. `height` is 0 at the limb and 1 at the corona's edge. */
FN vfloat2 sample_animated_flares(PlasmaCorona corona, vfloat3 position, vfloat radius, vfloat height, vfloat octaves,
                                  uint seed) {
    vfloat turns = compute_atan2(position.x, position.y) * (1.0f / TWO_PI) + 0.5f;
    vfloat3 radial_direction = scale3(position, 1.0f / radius);
    vfloat turns_per_pixel =
        max_(radial_direction.z * (1.0f / TWO_PI), position.z * (3.0f / (corona.size * corona.cells)));
    vfloat stretched = height * (1.0f - 0.6f * corona.streaks);
    vfloat2 sum = R2(0.0f, 0.0f);
    for (int pattern_index = 0; pattern_index < (corona.weights.y > 0.0f ? 2 : 1); pattern_index++) {
        float radial_offset = pattern_index == 0 ? corona.radial_offset.x : corona.radial_offset.y;
        float weight = pattern_index == 0 ? corona.weights.x : corona.weights.y;
        vfloat2 flares = sample_flare_noise(
            corona, turns, R2(3.0f * stretched - radial_offset, 4.5f * stretched - 1.4f * radial_offset),
            R2(1.3f * radial_direction.x, 1.7f * radial_direction.y), octaves, turns_per_pixel, seed + 0x1b56c4e9u);
        sum = R2(sum.x + weight * flares.x, sum.y + weight * flares.y);
        seed ^= 0x7f4a7c15u;
    }
    return sum;
}

#define PLASMA_FLARE_MEAN 0.485f

FN vfloat compute_flare_strength(PlasmaCorona corona, vfloat3 position, vfloat radius, vfloat height, uint seed) {
    /* Drop octaves towards the flames' tips, where they are too faint to be visible. */
    vfloat octaves = min_(corona.octaves, (1.0f - height) * corona.tip_octaves - 1.2f);
    vfloat2 flares = R2(0.0f, 0.0f);
    if (any_(octaves > 0.0f)) flares = sample_animated_flares(corona, position, radius, height, octaves, seed);
    vfloat product = max_(PLASMA_FLARE_MEAN + flares.x, 0.0f) * max_(PLASMA_FLARE_MEAN + flares.y, 0.0f);
    return product * sqrt_(product) * corona.intensity;
}

FN vfloat3 compute_plasma_corona_color(PlasmaCorona corona, vfloat3 position, vfloat radius, float globe_radius,
                                       uint seed) {
    vfloat limb_distance = max_(radius - globe_radius, 0.0f);
    vfloat density = corona.halo_strength * exp2_(-limb_distance * corona.halo_falloff);
    vfloat3 color = scale3(corona.color, density);
    if (any_(limb_distance < corona.size)) {
        vfloat height = min_(limb_distance * (1.0f / corona.size), 1.0f);
        vfloat flare = compute_flare_strength(corona, position, max_(radius, globe_radius), height, seed);
        vfloat flame = vselect(limb_distance < corona.size, min_((1.0f - height) * (0.4f + flare), 1.0f), 0.0f);
        flame *= 0.36f * sqrt_(flame) + 0.64f * flame; /* approximates flame^1.8 */
        color = add3(color, scale3(mix3(corona.color, corona.hot_color, min_(flare, 1.0f)), flame));
        density += flame;
    }
    /* Density scales both the emission and the coverage. */
    return scale3(min3(color, 1.0f),
                  min_(density, 1.0f) * smoothstep_(corona.fade.y, corona.fade.x, radius + 0.5f * position.z));
}

FN LayerSample shade_plasma_corona(PlasmaSunUniforms sun, Ray ray) {
    vfloat3 position = project_to_sprite(sun.placement, ray);
    vfloat radius_squared = position.x * position.x + position.y * position.y;
    vfloat max_radius = sun.corona.fade.y + position.z;
    if (!any_(radius_squared < max_radius * max_radius)) return make_transparent_sample();
    return make_layer_sample(
        compute_plasma_corona_color(sun.corona, position, sqrt_(radius_squared), sun.radius, sun.seed), splat3(1.0f));
}

FN vmask intersects_plasma_globe(PlasmaSunUniforms sun, Ray ray) {
    vfloat3 position = project_to_sprite(sun.placement, ray);
    return position.x * position.x + position.y * position.y < (sun.radius + position.z) * (sun.radius + position.z);
}

FN LayerSample shade_plasma_sun(PlasmaSunUniforms sun, Ray ray) {
    vfloat3 position = project_to_sprite(sun.placement, ray);
    vfloat radius = sqrt_(position.x * position.x + position.y * position.y);
    vfloat3 color = splat3(0.0f);
    if (any_(radius > sun.radius - position.z)) color = shade_plasma_corona(sun, ray).emitted;

    /* Coverage is limited to the disc's area, for a sun smaller than a pixel. */
    vfloat pixels_per_unit = 1.0f / position.z;
    vfloat coverage = min_(sat_((sun.radius - radius) * pixels_per_unit + 0.5f),
                           PI * sun.radius * sun.radius * pixels_per_unit * pixels_per_unit);
    float inverse_radius = 1.0f / sun.radius;
    vfloat3 globe =
        compute_plasma_globe_color(sun.globe, scale3(position, inverse_radius), radius * inverse_radius, sun.seed);
    return make_layer_sample(add3(scale3(color, 1.0f - coverage), scale3(min3(globe, 1.0f), coverage)),
                             splat3(1.0f - coverage));
}
