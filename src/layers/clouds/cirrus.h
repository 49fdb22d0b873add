/* Cirrus: a thin 2D layer of ice, modelled as domain-warped fBm stretched along the wind. */

#define CIRRUS_LACUNARITY_U 2.1f
#define CIRRUS_LACUNARITY_V 2.2f
#define CIRRUS_OCTAVE_GAIN 0.68f

/* Returns the fibre noise (x) and the low-frequency coverage noise (y). `footprint_km` is a pixel's width on the
   layer. */
FN vfloat2 sample_cirrus_noise(vfloat x_km, vfloat z_km, vfloat footprint_km, uint seed) {
    vfloat patch_noise = sample_value_noise_2d(0.05f * x_km + 0.03f * z_km, 0.09f * z_km - 0.02f * x_km, seed);
    vfloat coarse_warp = sample_value_noise_2d(0.13f * x_km + 7.3f, 0.17f * z_km + 0.05f * x_km, seed + 0x10000u);
    vfloat fine_warp = compute_octave_weight(0.45f * footprint_km) *
                       sample_value_noise_2d(0.37f * x_km - 0.2f * z_km, 0.41f * z_km + 0.2f * x_km, seed + 0x20000u);
    vfloat u = 0.16f * x_km + 0.06f * z_km + fine_warp * 0.4f;
    vfloat v = 0.5f * z_km - 0.2f * x_km + 1.2f * coarse_warp + 1.7f * patch_noise + 0.22f * fine_warp;
    vfloat cells_per_pixel = 0.6f * footprint_km;
    vfloat fibres = broadcast(0.0f);
    float amplitude = 0.8f;
    for (int octave = 0; octave < 5; octave++) {
        vfloat weight = compute_octave_weight(cells_per_pixel);
        if (!any_(weight > 0.0f)) break;
        seed = derive_seed(seed);
        vfloat octave_value = weight * sample_value_noise_2d(u, v, seed);
        fibres += amplitude * octave_value;
        u = CIRRUS_LACUNARITY_U * u + 0.23f * v;
        v = CIRRUS_LACUNARITY_V * v + 0.8f * octave_value;
        cells_per_pixel *= CIRRUS_LACUNARITY_V;
        amplitude *= CIRRUS_OCTAVE_GAIN;
    }
    return R2(fibres, patch_noise + 0.45f * coarse_warp + 0.42f * fine_warp);
}

/* Coverage: the weights of the fibre noise and of `amount`, and the threshold. */
#define CIRRUS_FIBRE_COVERAGE 0.55f
#define CIRRUS_AMOUNT_COVERAGE 0.75f
#define CIRRUS_THRESHOLD 0.22f
/* Optical depth: its scale, and its modulation by the fibre noise. */
#define CIRRUS_DEPTH_SCALE 1.6f
#define CIRRUS_FIBRE_CONTRAST 1.3f

/* Returns the vertical optical depth at `p`. */
FN vfloat compute_cirrus_optical_depth(Cirrus cirrus, vfloat3 p, vfloat footprint_km) {
    vfloat2 sum = R2(0.0f, 0.0f);
    for (int copy_index = 0; copy_index < 2; copy_index++) {
        float weight = copy_index == 0 ? cirrus.weights.x : cirrus.weights.y;
        if (weight <= 0.0f) continue;
        vfloat2 pattern = sample_cirrus_noise(p.x - (copy_index == 0 ? cirrus.offsets_km.x : cirrus.offsets_km.y), p.z,
                                              footprint_km, cirrus.seed);
        sum = R2(sum.x + weight * pattern.x, sum.y + weight * pattern.y);
    }
    vfloat ice_density =
        max_(sum.y + CIRRUS_FIBRE_COVERAGE * sum.x + CIRRUS_AMOUNT_COVERAGE * cirrus.amount - CIRRUS_THRESHOLD, 0.0f);
    return CIRRUS_DEPTH_SCALE * sqrt_(cirrus.amount) * ice_density * ice_density *
           max_(1.0f + CIRRUS_FIBRE_CONTRAST * sum.x, 0.0f);
}
