/* The night sky's two passes: the backdrop and the clouds. */
#include "clouds.h"
#include "galaxy.h"
#include "stars.h"

FN vfloat3 evaluate_night_gradient(NightSkyUniforms sky, vfloat sin_elevation) {
    vfloat horizon_weight = sat_(1.0f - sin_elevation);
    vfloat glow = 1.0f - abs_(sin_elevation);
    glow *= glow;
    glow *= glow;
    return add3(add3(sky.zenith_color, scale3(sky.horizon_delta, horizon_weight * horizon_weight)),
                scale3(sky.glow_color, glow * glow));
}

/* Returns the Milky Way's star field, which is denser and fainter than `sky.stars`. */
FN NightStars make_night_galaxy_stars(NightSkyUniforms sky) {
    NightStars stars = sky.stars;
    stars.cells *= 3.0f;
    stars.density = 1.0f;
    stars.min_flux *= 7.0f * sky.galaxy.amount;
    stars.seed = derive_seed(stars.seed);
    return stars;
}

FN LayerSample shade_night_backdrop_with_splats(NightSkyUniforms sky, Ray ray, vfloat3 splat_light) {
    vfloat3 starlight = splat_light;
    vfloat3 color = evaluate_night_gradient(sky, ray.direction.y);
    if (unlikely(sky.galaxy.amount > 0.0f) && any_(ray.direction.y > 0.0f)) {
        vfloat strength = compute_night_galaxy_strength(sky.galaxy, ray, sky.stars.seed);
        color = add3(color, compute_night_galaxy_color(sky.galaxy, strength));
        if (any_(strength > 0.0f))
            starlight = add3(starlight, scale3(compute_night_starlight(make_night_galaxy_stars(sky), ray), strength));
    }
    vmask has_starlight = and_(starlight.y > 0.0f, ray.direction.y > 0.0f);
    /* Add starlight in linear space; otherwise its sum would depend on the pixel footprint. */
    if (any_(has_starlight)) color = vselect3(has_starlight, add_linear_to_srgb(color, starlight), color);
    return make_layer_sample(color, splat3(0.0f));
}

FN vmask intersects_night_star_bounds(NightSkyUniforms sky, Ray ray) {
    vmask is_near = may_overlap_night_star(sky.stars, ray);
    return or_(is_near, broadcast(sky.galaxy.amount) > 0.0f);
}

FN vmask tile_intersects_night_star_bounds(NightSkyUniforms sky, Ray ray, float margin_px) {
    vmask is_near = intersects_night_star_bounds(
        sky, make_ray(ray.direction, ray.footprint_rad * (1.0f + margin_px / PSF_RADIUS_PX)));
    if (sky.galaxy.amount > 0.0f || !any_(is_near)) return is_near;
    return and_(is_near, overlaps_night_star(sky.stars, ray, margin_px));
}

FN LayerSample shade_night_gradient(NightSkyUniforms sky, Ray ray) {
    return make_layer_sample(evaluate_night_gradient(sky, ray.direction.y), splat3(0.0f));
}

FN LayerSample shade_night_backdrop(NightSkyUniforms sky, Ray ray) {
    return shade_night_backdrop_with_splats(sky, ray, compute_night_starlight(sky.stars, ray));
}

FN LayerSample shade_night_clouds(NightSkyUniforms sky, Ray ray, vfloat4 cloud) {
    vfloat3 color = add3(scale3(sky.clouds.color, cloud.x), scale3(sky.clouds.shadow_delta, cloud.y));
    return make_layer_sample(add3(color, scale3(sky.glow_color, cloud.z)), splat3(1.0f - cloud.x));
}
