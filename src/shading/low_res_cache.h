/* A direction cache: a low-resolution pass over the full sphere, in one square texture. The upper hemisphere is
   stereographic, so the horizon has twice the zenith's resolution. The lower is compressed into an outer ring. */
#ifndef WELKIN_SHADING_LOW_RES_CACHE_H
#define WELKIN_SHADING_LOW_RES_CACHE_H

#include "view.h"

#define LOW_RES_CACHE_SIZE 512
#define LOW_RES_CACHE_RIM 0.08f /* the ring's width, relative to the horizon's radius */

/* The corners are never sampled. They map to the nadir, which is cheapest to shade. */
FN Ray make_low_res_cache_ray(vfloat2 uv) {
    vfloat2 position =
        R2((2.0f * uv.x - 1.0f) * (1.0f + LOW_RES_CACHE_RIM), (2.0f * uv.y - 1.0f) * (1.0f + LOW_RES_CACHE_RIM));
    vfloat radius = max_(sqrt_(position.x * position.x + position.y * position.y), 1e-9f);
    vfloat rim_offset = clamp_(radius - 1.0f, 0.0f, LOW_RES_CACHE_RIM);
    vfloat sin_depression = rim_offset / (1.0f - rim_offset * ((1.0f - LOW_RES_CACHE_RIM) / LOW_RES_CACHE_RIM));
    vfloat sin_elevation = vselect(radius < 1.0f, (1.0f - radius * radius) / (1.0f + radius * radius), -sin_depression);
    vfloat horizontal_scale = sqrt_(max_(1.0f - sin_elevation * sin_elevation, 0.0f)) / radius;
    /* A low-resolution pass assumes one sample per two pixels, so the footprint is half a texel. */
    return make_ray(R3(position.x * horizontal_scale, sin_elevation, position.y * horizontal_scale),
                    (1.0f + max_(sin_elevation, 0.0f)) * ((1.0f + LOW_RES_CACHE_RIM) / to_float(LOW_RES_CACHE_SIZE)));
}

FN vfloat4 sample_low_res_cache(Texture cache, vfloat3 direction) {
    vfloat horizontal_length = sqrt_(max_(direction.x * direction.x + direction.z * direction.z, 1e-12f));
    vfloat sin_depression = max_(-direction.y, 0.0f);
    vfloat rim_radius =
        1.0f + sin_depression / (1.0f + sin_depression * ((1.0f - LOW_RES_CACHE_RIM) / LOW_RES_CACHE_RIM));
    vfloat scale = vselect(direction.y > 0.0f, 1.0f / (1.0f + abs_(direction.y)), rim_radius / horizontal_length) *
                   (0.5f / (1.0f + LOW_RES_CACHE_RIM));
    return sample_(cache, 0.5f + direction.x * scale, 0.5f + direction.z * scale);
}

#endif
