/* The aurora's value noise. Each function sums two samples that scroll in opposite directions along the curtains. Their
   seeds differ, so they never correlate, and the sum stays within `amplitude` of zero. */

FN vfloat wrap_aurora_cell(vfloat cell, float period) {
    return cell - period * floor_((cell + 0.5f) * (1.0f / period));
}

FN vfloat sample_aurora_lattice_1d(vfloat x, float period, uint seed) {
    vfloat cell = floor_(x);
    vfloat left = wrap_aurora_cell(cell, period);
    vfloat right = vselect(left < period - 1.5f, left + 1.0f, 0.0f);
    return mix_(hash_lattice_point(to_vuint(left) * LATTICE_X + seed),
                hash_lattice_point(to_vuint(right) * LATTICE_X + seed), evaluate_hermite(x - cell));
}

FN vfloat sample_aurora_lattice_2d(vfloat x, vfloat y, float period, uint seed) {
    vfloat cell = floor_(x);
    vfloat row = floor_(y);
    vfloat left = wrap_aurora_cell(cell, period);
    vfloat right = vselect(left < period - 1.5f, left + 1.0f, 0.0f);
    vuint row_key = to_vuint(row) * LATTICE_Y + seed;
    return interpolate_lattice_cell(row_key + to_vuint(left) * LATTICE_X, row_key + to_vuint(right) * LATTICE_X,
                                    evaluate_hermite(x - cell), evaluate_hermite(y - row));
}

FN vfloat sample_aurora_noise_1d(AuroraNoise pattern, vfloat along_km, uint seed) {
    vfloat x = along_km * pattern.cells_per_km;
    return (sample_aurora_lattice_1d(x + pattern.offsets.x, pattern.period, seed) +
            sample_aurora_lattice_1d(x + pattern.offsets.y + 0.37f, pattern.period, seed + LATTICE_Y)) *
           (pattern.amplitude * LATTICE_SCALE);
}

/* 2D noise on the ground plane. It fades out where its cells are smaller than `footprint_km`. */
FN vfloat sample_aurora_noise_2d(AuroraNoise pattern, vfloat2 position, vfloat footprint_km, uint seed) {
    vfloat weight = compute_octave_weight(footprint_km * pattern.cells_per_km);
    if (!any_(weight > 0.0f)) return broadcast(0.0f);
    vfloat x = position.x * pattern.cells_per_km;
    vfloat y = position.y * (0.6f * pattern.cells_per_km);
    return (sample_aurora_lattice_2d(x + pattern.offsets.x, y, pattern.period, seed) +
            sample_aurora_lattice_2d(x + pattern.offsets.y + 0.37f, y + 0.5f, pattern.period, seed + LATTICE_Z)) *
           weight * (pattern.amplitude * LATTICE_SCALE);
}
