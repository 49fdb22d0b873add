/* Point sources: the catalogue's stars, procedural fainter stars, and the planets. */
#include "cube.h"
#include "shading/psf.h"

/* Mean luminance of the catalogue's stars over the sphere, in cd/m^2. */
#define STAR_MEAN_LUMINANCE 1.94e-5f

/* Procedural faint stars: cells per half face, and the largest PSF radius that stays inside a cell. */
#define FAINT_STAR_CELLS 64.0f
#define FAINT_STAR_RADIUS_RAD 0.0027f

#define STAR_SOLAR_COLOR_INDEX 0.65f
/* Red and blue as polynomials in B - V relative to the sun. */
#define STAR_RED_SLOPE 0.4f
#define STAR_BLUE_CURVATURE 0.22f
#define STAR_BLUE_SLOPE 0.68f
/* Luminance weights of red and blue, relative to green. */
#define STAR_RED_LUMINANCE_RATIO 0.2973f
#define STAR_BLUE_LUMINANCE_RATIO 0.101f

/* Returns the black-body colour, at luminance 1, for the B - V `color_index`. The white point is the sun. */
FN vfloat3 compute_star_color(StarsUniforms stars, vfloat color_index) {
    vfloat relative_index = color_index - STAR_SOLAR_COLOR_INDEX;
    vfloat red = relative_index * STAR_RED_SLOPE;
    vfloat blue = relative_index * (STAR_BLUE_CURVATURE * relative_index - STAR_BLUE_SLOPE);
    vfloat3 tint =
        scale3(R3(red, -STAR_RED_LUMINANCE_RATIO * red - STAR_BLUE_LUMINANCE_RATIO * blue, blue), stars.saturation);
    return max3(add3(tint, splat3(1.0f)), 0.0f);
}

/* Point-spread function: a core plus a halo of two radii, none smaller than `radius_rad`, the pixels' limit. */
FN vfloat evaluate_star_psf(StarsUniforms stars, vfloat angle_squared, vfloat radius_rad) {
    vfloat halo = 0.55f * evaluate_psf(angle_squared, max_(radius_rad, 0.45f * STAR_FINE_RADIUS_RAD)) +
                  0.45f * evaluate_psf(angle_squared, max_(radius_rad, STAR_FINE_RADIUS_RAD));
    return mix_(evaluate_psf(angle_squared, radius_rad), halo, stars.halo);
}

#define STAR_SCINTILLATION_SCALE 0.035f
#define STAR_SCINTILLATION_HORIZON_BIAS 0.1f
#define STAR_MAX_SCINTILLATION 0.4f

/* Returns an RGB factor with a mean of 1. At low elevation, dispersion moves red and blue in opposite directions. */
FN vfloat3 compute_star_scintillation(StarsUniforms stars, vfloat sin_elevation, vfloat key) {
    vfloat amplitude = min_(stars.twinkle * STAR_SCINTILLATION_SCALE /
                                (abs_(sin_elevation) * abs_(sin_elevation) + STAR_SCINTILLATION_HORIZON_BIAS),
                            STAR_MAX_SCINTILLATION);
    vfloat achromatic = sin_(TWO_PI * (stars.twinkle_phases.x + 0.618f * key)) +
                        sin_(TWO_PI * (stars.twinkle_phases.y + 0.7549f * key));
    vfloat chromatic = sin_(TWO_PI * (stars.twinkle_phases.z + 0.5698f * key)) * amplitude * amplitude;
    return R3(1.0f + amplitude * achromatic + chromatic, 1.0f + amplitude * achromatic,
              1.0f + amplitude * achromatic - chromatic);
}

FN vfloat3 compute_star_entry_radiance(StarsUniforms stars, StarPixel pixel, vfloat4 entry, vfloat angle_squared,
                                       vfloat radius_rad) {
    vfloat color_step = floor_(entry.w * (1.0f / 64.0f));
    vfloat lux = STAR_MAGNITUDE_0_LX * exp2_(-1.3287712f * (entry.z * (1.0f / 25.5f) - 2.0f));
    vfloat3 radiance = scale3(compute_star_color(stars, 0.08f * color_step - 0.4f),
                              lux * evaluate_star_psf(stars, angle_squared, radius_rad));
    if (stars.twinkle > 0.0f)
        radiance = mul3(radiance, compute_star_scintillation(stars, pixel.sin_elevation, entry.w - 64.0f * color_step));
    return radiance;
}

FN StarList fetch_catalogue_list(StarPixel pixel, Texture grid) {
    vmask is_coarse = PSF_RADIUS_PX * pixel.footprint_rad > STAR_FINE_RADIUS_RAD;
    return fetch_star_list(grid, pixel, vselect(is_coarse, to_float(STAR_COARSE_SIZE), to_float(STAR_FINE_SIZE)),
                           vselect(is_coarse, 2.0f / to_float(STAR_COARSE_SIZE), 2.0f / to_float(STAR_FINE_SIZE)),
                           vselect(is_coarse, to_float(STAR_COARSE_START), to_float(STAR_FINE_START)));
}

/* Returns RGB in cd/m^2. If the PSF exceeds the coarse grid's radius, the result fades to STAR_MEAN_LUMINANCE. */
FN vfloat3 compute_catalogue_radiance(StarsUniforms stars, StarPixel pixel, StarList list, Texture grid) {
    vfloat psf_radius_rad = PSF_RADIUS_PX * pixel.footprint_rad;
    vfloat radius_rad = min_(psf_radius_rad, STAR_COARSE_RADIUS_RAD);
    vfloat max_radius_rad = max_(radius_rad, STAR_FINE_RADIUS_RAD);
    vfloat3 radiance = splat3(0.0f);
    for (float i = 0.0f; any_(i < list.count); i += 1.0f) {
        vfloat4 entry = fetch_star_entry(grid, list, i);
        vfloat3 offset_rad = convert_face_offset_to_angle(pixel, entry.x - list.x, entry.y - list.y);
        vfloat angle_squared = dot3(offset_rad, offset_rad);
        vmask is_lit = and_(i < list.count, angle_squared < max_radius_rad * max_radius_rad);
        if (!any_(is_lit)) continue;
        /* The halo forms in the lens, so occlusion is tested at the star's position and not per pixel. */
        vfloat visibility =
            compute_source_visibility(stars, get_face_direction(pixel, entry.x - list.x, entry.y - list.y));
        vfloat3 star_radiance = compute_star_entry_radiance(stars, pixel, entry, angle_squared, radius_rad);
        radiance = vselect3(is_lit, add3(radiance, scale3(star_radiance, visibility)), radiance);
    }
    return mix3(radiance, splat3(STAR_MEAN_LUMINANCE), sat_(psf_radius_rad * (4.0f / STAR_COARSE_RADIUS_RAD) - 4.0f));
}

/* Mean luminance at full occupancy in cd/m^2, and the distribution of the stars' illuminances. */
#define FAINT_STAR_MEAN_LUMINANCE 7.3e-6f
#define FAINT_STAR_MAX_LX 5.8e-9f
#define FAINT_STAR_DIMMING_RANGE 12.0f

/* Returns RGB in cd/m^2 from stars of magnitude 6.6 to 9.5: at most one per cell, in the fraction `occupancy` of the
   cells. The face is warped to equalize the cells' solid angles, and larger cells are occupied more often. */
FN vfloat3 compute_faint_star_radiance(StarsUniforms stars, StarPixel pixel, vfloat occupancy) {
    vfloat blend = sat_(pixel.footprint_rad * 1000.0f - 2.0f);
    vfloat3 radiance = splat3(blend * occupancy * FAINT_STAR_MEAN_LUMINANCE);
    vfloat x = pixel.x * (1.2f - 0.2f * pixel.x * pixel.x) * FAINT_STAR_CELLS;
    vfloat y = pixel.y * (1.2f - 0.2f * pixel.y * pixel.y) * FAINT_STAR_CELLS;
    vuint hash = hash_u32(to_vuint(floor_(x) + 256.0f * floor_(y) + 65536.0f * (pixel.face + 1.0f)));
    vfloat2 offset = R2(fract_(x) - 0.5f - to_vfloat(hash) * (0.54f * LATTICE_SCALE),
                        fract_(y) - 0.5f - to_vfloat(hash << 8u) * (0.54f * LATTICE_SCALE));
    vfloat radius_rad = min_(PSF_RADIUS_PX * pixel.footprint_rad, FAINT_STAR_RADIUS_RAD);
    vmask is_lit = and_(blend < 1.0f, max_(abs_(offset.x), abs_(offset.y)) < radius_rad * (1.6f * FAINT_STAR_CELLS));
    vfloat random = hash_to_unit_float(hash << 16u);
    is_lit = and_(is_lit, random < occupancy + 0.05f); /* no cell's area is above 1 */
    if (!any_(is_lit)) return radiance;
    vfloat2 warp_slope = R2(1.2f - 0.6f * pixel.x * pixel.x, 1.2f - 0.6f * pixel.y * pixel.y);
    vfloat inverse_jacobian = 1.0f / (warp_slope.x * warp_slope.y);
    vfloat2 inverse_slope = R2(warp_slope.y * inverse_jacobian, warp_slope.x * inverse_jacobian);
    vfloat3 offset_rad = convert_face_offset_to_angle(pixel, offset.x * inverse_slope.x * (1.0f / FAINT_STAR_CELLS),
                                                      offset.y * inverse_slope.y * (1.0f / FAINT_STAR_CELLS));
    vfloat area = 1.44f * inverse_jacobian * pixel.cos_squared * sqrt_(pixel.cos_squared);
    vfloat presence = sat_((occupancy * area - random) * 10.0f + 0.5f);
    vfloat lux = presence * (1.0f - blend) * FAINT_STAR_MAX_LX /
                 (1.0f + FAINT_STAR_DIMMING_RANGE * hash_to_unit_float(hash << 24u));
    vfloat3 color = compute_star_color(stars, 1.4f * hash_to_unit_float(hash << 20u) - 0.1f);
    return vselect3(is_lit, add3(radiance, scale3(color, lux * evaluate_psf(dot3(offset_rad, offset_rad), radius_rad))),
                    radiance);
}

/* Planets are extended sources, so their scintillation is negligible. A wider halo shows that they are brighter than
   the stars. */
FN vfloat3 add_planet_radiance(vfloat3 radiance, StarsUniforms stars, StarPlanet planet, Ray ray) {
    vfloat3 offset_rad = sub3(ray.direction, planet.direction);
    vfloat angle_squared = dot3(offset_rad, offset_rad);
    vfloat radius_rad = PSF_RADIUS_PX * ray.footprint_rad;
    vfloat max_radius_rad = max_(radius_rad, 3.0f * STAR_FINE_RADIUS_RAD);
    if (!any_(angle_squared < max_radius_rad * max_radius_rad)) return radiance;
    vfloat psf = mix_(evaluate_star_psf(stars, angle_squared, radius_rad), evaluate_psf(angle_squared, max_radius_rad),
                      0.12f * stars.halo);
    return add3(radiance, scale3(planet.illuminance, psf));
}

FN vfloat3 compute_planet_radiance(StarsUniforms stars, Ray ray) {
    vfloat3 radiance = splat3(0.0f);
    if (!any_(abs_(dot3(ray.direction, stars.ecliptic_pole)) < 0.2f + PSF_RADIUS_PX * ray.footprint_rad))
        return radiance;
    radiance = add_planet_radiance(radiance, stars, stars.mercury, ray);
    radiance = add_planet_radiance(radiance, stars, stars.venus, ray);
    radiance = add_planet_radiance(radiance, stars, stars.mars, ray);
    radiance = add_planet_radiance(radiance, stars, stars.jupiter, ray);
    return add_planet_radiance(radiance, stars, stars.saturn, ray);
}
