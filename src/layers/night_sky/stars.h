/* The night sky's stars: at most one per square cell of an azimuthal equal-area projection centred on the zenith.
   Lengths are in cells, whose centres are at integer coordinates. */

/* Minimum distance from a star to its cell's edges, so that a small pixel samples one cell only. Stars whose rank is
   below NIGHT_HALO_RANK have a halo and a larger margin. */
#define NIGHT_STAR_MARGIN 0.15f
#define NIGHT_HALO_MARGIN 0.42f
#define NIGHT_HALO_RANK 0.04f
#define NIGHT_HALO_HASH 0x0a3d7100u      /* minimum hash with rank >= NIGHT_HALO_RANK */
#define NIGHT_HALO_RADIUS_SQUARED 0.073f /* squared halo radius */

/* Returns the grid position of `direction`, and in z the tangential scale in cells per radian. The projection
   compresses radially by the same factor as it stretches tangentially. */
FN vfloat3 project_to_night_grid(NightStars stars, vfloat3 direction) {
    vfloat cells = stars.cells * rsqrt_(0.5f + 0.5f * abs_(direction.y));
    return R3(direction.x * cells, direction.z * cells, cells);
}

FN vuint hash_night_cell(NightStars stars, vfloat column, vfloat row) {
    /* From 2^23 up, the low mantissa bits of a float hold its integer value. */
    vuint hash = float_as_uint(row * 1024.0f + (column + 12582912.0f)) * LATTICE_Z + stars.seed;
    return (hash ^ (hash >> 16u)) * LATTICE_X;
}

FN vmask is_night_cell_occupied(NightStars stars, vuint hash) {
    return hash_to_unit_float(hash_u32(hash) * LATTICE_Z) < stars.density;
}

/* Returns the star's offset from the cell centre. Each shift moves other hash bits to the top, where the float
   conversion keeps them. */
FN vfloat2 compute_night_star_offset(vuint hash, vfloat margin) {
    vfloat jitter_scale = (1.0f - 2.0f * margin) * LATTICE_SCALE;
    return R2(jitter_scale * to_vfloat(hash << 6u), jitter_scale * to_vfloat(hash << 12u));
}

FN vfloat3 compute_night_star_color(NightStars stars, vuint hash) {
    vfloat warmth = stars.tint * (to_vfloat(hash & 255u) * (1.0f / 128.0f) - 1.15f);
    return R3(1.0f + 0.8f * warmth, 1.0f - 0.15f * abs_(warmth), 1.0f - 0.8f * warmth);
}

#define NIGHT_MIN_TWINKLE_SCALE 0.3f
#define NIGHT_TWINKLE_SCALE_PER_RANK 20.0f

/* Each star has its own phase and its own integer cycle count per loop. The brightest stars have a lower amplitude;
   otherwise a few of them would modulate the whole sky's brightness. */
FN vfloat compute_night_twinkle(NightStars stars, vfloat rank, vuint hash) {
    vfloat amplitude = stars.twinkle_amount * min_(NIGHT_MIN_TWINKLE_SCALE + NIGHT_TWINKLE_SCALE_PER_RANK * rank, 1.0f);
    vfloat cycle_count =
        floor_(stars.twinkle_cycles * (0.5f + hash_to_unit_float(hash)) + hash_to_unit_float(hash << 8u));
    return 1.0f +
           amplitude * fast_sin_turns_(fract_(cycle_count * stars.twinkle_fraction + hash_to_unit_float(hash << 16u)));
}

/* Fades stars to 0 at the horizon. */
FN vfloat compute_night_horizon_fade(vfloat sin_elevation) { return smoothstep_(0.0f, 0.1f, sin_elevation); }

#define NIGHT_MAX_HALO_FRACTION 0.55f

FN PointSource make_night_star(NightStars stars, vfloat column, vfloat row) {
    vuint hash = hash_night_cell(stars, column, row);
    vfloat rank = hash_to_unit_float(hash); /* 0 for the brightest */
    vmask has_halo = hash < NIGHT_HALO_HASH;
    vfloat2 offset = compute_night_star_offset(hash, vselect(has_halo, NIGHT_HALO_MARGIN, NIGHT_STAR_MARGIN));
    float cell_rad = 1.0f / stars.cells;
    vfloat2 position = R2((column + offset.x) * cell_rad, (row + offset.y) * cell_rad);
    vfloat one_minus_cos_zenith = 0.5f * (position.x * position.x + position.y * position.y);
    vfloat horizontal_scale = sqrt_(max_(1.0f - 0.5f * one_minus_cos_zenith, 0.0f));
    vmask is_occupied = is_night_cell_occupied(stars, hash);
    hash = hash_u32(hash);
    vfloat flux = (stars.min_flux * cell_rad * cell_rad) / (rank + NIGHT_RANK_BIAS);
    flux *= compute_night_horizon_fade(1.0f - one_minus_cos_zenith) * compute_night_twinkle(stars, rank, hash);
    PointSource star;
    star.direction = R3(position.x * horizontal_scale, 1.0f - one_minus_cos_zenith, position.y * horizontal_scale);
    star.light = scale3(compute_night_star_color(stars, hash), vselect(is_occupied, flux, 0.0f));
    star.halo_weight = max_(NIGHT_MAX_HALO_FRACTION - rank * (NIGHT_MAX_HALO_FRACTION / NIGHT_HALO_RANK), 0.0f);
    star.halo_radius_squared = vselect(has_halo, NIGHT_HALO_RADIUS_SQUARED * cell_rad * cell_rad, 0.0f);
    return star;
}

/* Returns the range of cells whose stars may contribute within `margin_rad` of `ray`: after floor, the first column and
   row in xy and the last in zw. */
FN vfloat4 get_night_cell_range(NightStars stars, Ray ray, float margin_rad) {
    vfloat3 position = project_to_night_grid(stars, ray.direction);
    vfloat search_radius =
        max_(ray.footprint_rad * PSF_RADIUS_PX * position.z - NIGHT_STAR_MARGIN, 0.0f) + margin_rad * position.z;
    search_radius = vselect(ray.direction.y > -margin_rad, search_radius, -1e4f);
    return R4(position.x + 0.5f - search_radius, position.y + 0.5f - search_radius, position.x + 0.5f + search_radius,
              position.y + 0.5f + search_radius);
}

/* Conservative early-out, and the only star work for most pixels. False if the point-spread function overlaps no other
   cell, and the pixel's own cell has no halo and no star within its radius. */
FN vmask may_overlap_night_star(NightStars stars, Ray ray) {
    vfloat3 position = project_to_night_grid(stars, ray.direction);
    vfloat radius = ray.footprint_rad * PSF_RADIUS_PX * position.z;
    vfloat2 cell = R2(round_(position.x), round_(position.y));
    vuint hash = hash_night_cell(stars, cell.x, cell.y);
    vfloat2 offset = compute_night_star_offset(hash, broadcast(NIGHT_STAR_MARGIN));
    offset = R2(position.x - cell.x - offset.x, position.y - cell.y - offset.y);
    vmask overlaps_star = offset.x * offset.x + offset.y * offset.y < radius * radius;
    return or_(or_(overlaps_star, hash < NIGHT_HALO_HASH), radius > NIGHT_STAR_MARGIN);
}

/* Tighter test, which also accepts pixels within `margin_px`. It is still much cheaper than evaluating the star's
   light. */
FN vmask overlaps_night_star(NightStars stars, Ray ray, float margin_px) {
    vfloat3 position = project_to_night_grid(stars, ray.direction);
    vfloat2 cell = R2(round_(position.x), round_(position.y));
    PointSource star = make_night_star(stars, cell.x, cell.y);
    vfloat3 offset = sub3(ray.direction, star.direction);
    vmask is_occupied = is_night_cell_occupied(stars, hash_night_cell(stars, cell.x, cell.y));
    vfloat radius_squared = compute_splat_radius_squared(star, ray.footprint_rad);
    if (margin_px > 0.0f) {
        vfloat radius = sqrt_(radius_squared) + margin_px * ray.footprint_rad;
        radius_squared = radius * radius;
    }
    return or_(and_(is_occupied, dot3(offset, offset) < radius_squared),
               ray.footprint_rad * (PSF_RADIUS_PX + margin_px) * position.z > NIGHT_STAR_MARGIN);
}

/* Mean flux over `min_flux`: ln(1 + 1 / NIGHT_RANK_BIAS). */
#define NIGHT_MEAN_FLUX_RATIO 6.217f

/* Returns linear starlight for a ray above the horizon. The largest footprints get only the mean of all stars. */
FN vfloat3 compute_night_starlight(NightStars stars, Ray ray) {
    vfloat3 sum = splat3(0.0f);
    if (!any_(overlaps_night_star(stars, ray, 0.0f))) return sum;
    vfloat radius = ray.footprint_rad * PSF_RADIUS_PX * project_to_night_grid(stars, ray.direction).z;
    vfloat mean_weight = sat_(2.0f * (radius - NIGHT_BLEND_RADIUS));
    vfloat4 cells = get_night_cell_range(
        stars, make_ray(ray.direction, vselect(mean_weight < 1.0f, ray.footprint_rad, 0.0f)), 0.0f);
    for (vfloat row = floor_(cells.y); any_(row <= cells.w); row += 1.0f)
        for (vfloat column = floor_(cells.x); any_(column <= cells.z); column += 1.0f)
            sum =
                add3(sum, evaluate_point_source(make_night_star(stars, column, row), ray.direction, ray.footprint_rad));
    float mean = stars.density * stars.min_flux * NIGHT_MEAN_FLUX_RATIO;
    vfloat3 mean_color = R3(1.0f - 0.12f * stars.tint, 1.0f - 0.077f * stars.tint, 1.0f + 0.12f * stars.tint);
    return add3(scale3(sum, 1.0f - mean_weight),
                scale3(mean_color, mean * mean_weight * compute_night_horizon_fade(ray.direction.y)));
}
