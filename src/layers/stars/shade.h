/* The low-resolution pass holds the Milky Way's radiance in xyz, and the refraction lift in w. */
#include "milky_way.h"
#include "points.h"
#include "shading/color.h"
#include "shading/refraction.h"

/* Returns the fraction of the pixel that constellation lines cover. A great circle is a straight line on a cube
   face. */
FN vfloat compute_constellation_coverage(StarPixel pixel, Texture grid) {
    StarList list = fetch_star_list(grid, pixel, broadcast(to_float(STAR_LINES_SIZE)),
                                    broadcast(2.0f / to_float(STAR_LINES_SIZE)), broadcast(to_float(STAR_LINES_START)));
    vfloat min_squared = broadcast(1.0f);
    for (float i = 0.0f; any_(i < list.count); i += 1.0f) {
        vfloat4 endpoints = fetch_star_entry(grid, list, i);
        vfloat3 start = convert_face_offset_to_angle(pixel, endpoints.x - list.x, endpoints.y - list.y);
        vfloat3 segment = convert_face_offset_to_angle(pixel, endpoints.z - endpoints.x, endpoints.w - endpoints.y);
        vfloat3 offset_rad =
            add3(start, scale3(segment, sat_(-dot3(start, segment) / max_(dot3(segment, segment), 1e-12f))));
        min_squared = vselect(i < list.count, min_(min_squared, dot3(offset_rad, offset_rad)), min_squared);
    }
    vfloat half_width = 0.0005f + pixel.footprint_rad;
    return sat_((min_(half_width, STAR_LINES_RADIUS_RAD) - sqrt_(min_squared)) / pixel.footprint_rad) *
           sat_(0.0016f / half_width);
}

/* Returns the weight, from 0 to 1, of sources that are visible by day when the squared footprint is below
   `pixel_limit`. */
FN vfloat compute_draw_weight(StarsUniforms stars, Ray ray, float pixel_limit, float margin_rad) {
    vfloat weight = max_(sat_(pixel_limit / (ray.footprint_rad * ray.footprint_rad) - 1.0f), stars.night_weight);
    return vselect(ray.direction.y + ray.footprint_rad > stars.sin_horizon - margin_rad, weight, 0.0f);
}

/* Uses wider limits than shade_stars, which interpolates between its samples. */
FN vfloat4 compute_stars_low_res(StarsUniforms stars, Ray ray) {
    vmask is_needed =
        compute_draw_weight(stars, ray, 4.0f * stars.star_pixel_limit, 2.0f * stars.low_res_spacing_rad) > 0.0f;
    if (!any_(is_needed)) return splat4(0.0f);
    vfloat lift = compute_apparent_lift(stars.refraction, ray.direction.y);
    vfloat3 galaxy = splat3(0.0f);
    if (stars.night_weight > 0.0f)
        galaxy = compute_milky_way_radiance(transform_to_star_axes(stars.galactic, apply_lift(ray.direction, -lift)));
    return vselect4(is_needed, with_w(galaxy, lift), splat4(0.0f));
}

/* Returns the radiance of the stars, the Milky Way and the constellation lines, with the exposure applied. */
FN vfloat3 compute_starlight(StarsUniforms stars, Ray ray, vfloat4 low_res, Texture grid) {
    vfloat scale = 1.0f + low_res.w * ray.direction.y;
    vfloat3 airless = R3(ray.direction.x * scale, ray.direction.y * scale - low_res.w, ray.direction.z * scale);
    StarPixel pixel = make_star_pixel(transform_to_star_axes(stars.celestial, airless), ray);
    StarList list = fetch_catalogue_list(pixel, grid); /* faint stars hide the fetch latency */
    vfloat3 radiance = scale3(xyz(low_res), stars.milky_way);
    if (stars.faint_stars > 0.0f)
        radiance =
            add3(radiance, scale3(compute_faint_star_radiance(stars, pixel, min_(0.3f + 3000.0f * low_res.y, 0.95f)),
                                  stars.faint_stars));
    radiance = scale3(add3(radiance, compute_catalogue_radiance(stars, pixel, list, grid)), stars.exposure);
    if (any_(get_max_channel(broadcast3(stars.line_color)) > 0.0f))
        radiance = add3(radiance, scale3(stars.line_color, compute_constellation_coverage(pixel, grid)));
    return radiance;
}

FN LayerSample shade_stars(StarsUniforms stars, Ray ray, vfloat4 low_res, Texture grid) {
    vfloat planet_weight = compute_draw_weight(stars, ray, stars.planet_pixel_limit, 0.0f);
    if (!any_(planet_weight > 0.0f)) return make_transparent_sample();
    vfloat3 radiance = scale3(compute_planet_radiance(stars, ray), planet_weight);
    vfloat star_weight = compute_draw_weight(stars, ray, stars.star_pixel_limit, 0.0f);
    if (any_(star_weight > 0.0f))
        radiance = add3(radiance, scale3(compute_starlight(stars, ray, low_res, grid), star_weight));
    return make_layer_sample(radiance, splat3(1.0f));
}
