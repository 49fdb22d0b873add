/* Per-pixel shading of the layered sun. */

/* Antialiased linearstep between the stops `from` and `to`, at least `footprint` wide. */
FN vfloat compute_layered_stop_weight(float from, float to, vfloat radius, vfloat footprint) {
    return sat_((radius - 0.5f * (from + to)) / max_(footprint, to - from) + 0.5f);
}

/* Returns the gradient's colour, and in w its opacity when composited over itself. */
FN vfloat4 evaluate_layered_gradient(LayeredGlow glow, vfloat radius, vfloat footprint) {
    vfloat inner = compute_layered_stop_weight(glow.stops.x, glow.stops.y, radius, footprint);
    vfloat outer = compute_layered_stop_weight(glow.stops.y, glow.stops.z, radius, footprint);
    vfloat opacity = mix_(glow.opacities.x, glow.opacities.y, inner) * (1.0f - outer);
    return with_w(mix3(mix3(glow.inner_color, glow.middle_color, inner), glow.outer_color, outer),
                  opacity * (2.0f - opacity));
}

/* Returns the position of `ray` in gradient radii, with the pixel footprint in z. */
FN vfloat3 get_layered_position(LayeredSunUniforms sun, Ray ray) {
    return scale3(project_to_sprite(sun.placement, ray), 1.0f / sun.radius);
}

FN vfloat2 transform_to_layered_plane(LayeredPlane plane, vfloat3 position) {
    return R2(plane.rotation.x * position.x - plane.rotation.y * position.y,
              plane.rotation.y * position.x + plane.rotation.x * position.y);
}

FN vfloat sample_layered_gust(LayeredPlane plane, vfloat3 position) {
    vfloat2 p = transform_to_layered_plane(plane, position);
    return compute_octave_weight(position.z * plane.inverse_scale) * sample_value_noise_2d(p.x, p.y, ~plane.seed);
}

/* Low-resolution pass. Returns the gust noise of the young and old planes in x and y, and the noise frequency in cells
   per unit length in z. The frequency falls with radius, which stretches the flames radially. */
FN vfloat4 compute_layered_sun_low_res(LayeredSunUniforms sun, Ray ray) {
    vfloat3 position = get_layered_position(sun, ray);
    vfloat radius_squared = position.x * position.x + position.y * position.y;
    vmask in_bounds = radius_squared < 1.2f;
    if (!any_(in_bounds)) return splat4(0.0f);
    vfloat cells =
        sun.corona.cells * safe_pow(max_(1.5625f * radius_squared, 0.01f), 0.5f * sun.corona.inverse_stretch - 0.5f);

    position = scale3(position, 0.3f * cells);
    vfloat gusts = vselect(in_bounds, sun.corona.gusts, 0.0f);
    return R4(gusts * sample_layered_gust(sun.corona.young, position),
              gusts * sample_layered_gust(sun.corona.old, position), vselect(in_bounds, cells, 0.0f), 0.0f);
}

#define LAYERED_CURL_CELLS 5.0f

/* Returns `position` in the coordinates of `plane`, displaced tangentially by `gust`. */
FN vfloat2 warp_layered_position(LayeredCorona corona, LayeredPlane plane, vfloat3 position, vfloat gust) {
    vfloat curl = gust * (LAYERED_CURL_CELLS / corona.cells);
    return transform_to_layered_plane(plane,
                                      R3(position.x - curl * position.y, position.y + curl * position.x, position.z));
}

FN vfloat2 transform_to_next_layered_octave(vfloat2 p) { return R2(1.6f * p.x - 1.2f * p.y, 1.2f * p.x + 1.6f * p.y); }

/* Returns the zero-mean fractal noise of both planes, cross-faded. */
FN vfloat sample_layered_noise(LayeredCorona corona, vfloat3 position, vfloat4 low_res) {
    position = scale3(position, low_res.z);
    vfloat2 young = warp_layered_position(corona, corona.young, position, low_res.x);
    vfloat2 old = warp_layered_position(corona, corona.old, position, low_res.y);
    vfloat sum = 1.3f * (corona.young.weight * low_res.x + corona.old.weight * low_res.y);
    float amplitude = 1.0f - 0.3f * corona.gusts;
    uint octave_seed = 0u;
    for (int octave = 0; octave < 4; octave++) {
        vfloat weight = amplitude * compute_octave_weight(position.z);
        if (!any_(weight > 0.0f)) break;
        sum +=
            weight * (corona.young.weight * sample_value_noise_2d(young.x, young.y, corona.young.seed + octave_seed) +
                      corona.old.weight * sample_value_noise_2d(old.x, old.y, corona.old.seed + octave_seed));
        young = transform_to_next_layered_octave(young);
        old = transform_to_next_layered_octave(old);
        position.z *= 2.5f; /* exceeds the lacunarity of 2, to drop faint octaves early */
        octave_seed = derive_seed(octave_seed);
        amplitude *= 0.5f;
    }
    return sum;
}

#define LAYERED_BASE_NOISE_GAIN 0.25f
#define LAYERED_NOISE_GAIN_PER_HEIGHT 3.4f
#define LAYERED_FLAME_THRESHOLD 0.1f
#define LAYERED_FLAME_WEIGHT 1.25f
#define LAYERED_GLOW_WEIGHT 0.5f
#define LAYERED_FADE_IN_SLOPE 12.0f

/* Returns the flames' emission. `height` is 0 at `base_radius` and 1 at `mask_radius`. */
FN vfloat3 compute_layered_flames(LayeredCorona corona, vfloat noise_value, vfloat height) {
    vfloat falloff = 1.0f - height;
    vfloat flame_shape =
        max_(falloff + (LAYERED_BASE_NOISE_GAIN + LAYERED_NOISE_GAIN_PER_HEIGHT * height) * falloff * noise_value -
                 LAYERED_FLAME_THRESHOLD,
             0.0f);
    vfloat flame = corona.intensity *
                   (LAYERED_FLAME_WEIGHT * flame_shape * flame_shape + LAYERED_GLOW_WEIGHT * falloff * falloff) *
                   sat_(LAYERED_FADE_IN_SLOPE * height);
    return add3(scale3(corona.color, flame), scale3(corona.hot_color, corona.heat * flame * flame));
}

FN LayerSample shade_layered_sun(LayeredSunUniforms sun, Ray ray, vfloat4 low_res) {
    vfloat3 position = get_layered_position(sun, ray);
    vfloat radius = sqrt_(position.x * position.x + position.y * position.y);
    vmask in_bounds = radius < 1.0f + position.z;
    if (!any_(in_bounds)) return make_transparent_sample();
    vfloat4 glow = evaluate_layered_gradient(sun.glow, radius, position.z);
    vfloat3 color = scale3(xyz(glow), glow.w);
    vfloat height = linearstep_(sun.corona.base_radius, sun.corona.mask_radius, radius);
    if (sun.corona.intensity > 0.0f && any_(and_(height > 0.0f, height < 1.0f)))
        color = add3(color,
                     compute_layered_flames(sun.corona, sample_layered_noise(sun.corona, position, low_res), height));
    /* Fade out before the sprite's border. For a sun smaller than a pixel, coverage is limited to its area. */
    vfloat pixels_per_unit = 1.0f / position.z;
    vfloat coverage = vselect(
        in_bounds,
        min_(sat_((sun.border - radius) * pixels_per_unit - 0.75f), 1.6f * pixels_per_unit * pixels_per_unit), 0.0f);
    return make_layer_sample(scale3(min3(color, 1.0f), coverage), splat3(1.0f - glow.w * coverage));
}
