/* A direction cache of LayerSamples: stylised clouds, shaded once per frame into a square texture. They must end above
   the horizon, and their transmittance must be grey. The mapping is stereographic, so the horizon has twice the
   zenith's resolution. */
#ifndef WELKIN_SHADING_SAMPLE_CACHE_H
#define WELKIN_SHADING_SAMPLE_CACHE_H

#include "view.h"

#define SAMPLE_CACHE_SIZE 768
#define SAMPLE_CACHE_FOOTPRINT_RAD 0.001f    /* preserves the detail of a 1080p image */
#define SAMPLE_CACHE_MIN_SPACING_RAD 0.0045f /* a pass with finer spacing would be blurred */
#define MIN_NORMAL_HALF 6.2e-5f

FN Ray make_sample_cache_ray(vfloat2 uv) {
    vfloat2 position = R2(2.0f * uv.x - 1.0f, 2.0f * uv.y - 1.0f);
    vfloat scale = 2.0f / (1.0f + position.x * position.x + position.y * position.y);
    return make_ray(R3(position.x * scale, scale - 1.0f, position.y * scale), broadcast(SAMPLE_CACHE_FOOTPRINT_RAD));
}

/* A `direction` below the horizon reads the texture's edge. */
FN vfloat4 read_sample_cache(Texture cache, vfloat3 direction) {
    vfloat inverse_root = rsqrt_(0.5f + 0.5f * abs_(direction.y)); /* a common subexpression with night_sky's stars */
    vfloat scale = 0.25f * inverse_root * inverse_root;
    return sample_(cache, 0.5f + direction.x * scale + sat_(-1e9f * direction.y), 0.5f + direction.z * scale);
}

/* A texel is valid only if its w is negative. An undersampled or unfilled cache therefore falls back to per-pixel
   shading. */
FN vfloat4 encode_cache_texel(LayerSample layer) {
    return with_w(layer.emitted, -max_(layer.transmittance.y, MIN_NORMAL_HALF));
}

FN vfloat4 discard_undersampled_texel(vfloat4 texel, float spacing_rad) {
    return spacing_rad < SAMPLE_CACHE_MIN_SPACING_RAD ? splat4(0.0f) : texel;
}

#define SAMPLE_CACHE_MIN_FOOTPRINT_RAD 0.00015f
#define SAMPLE_CACHE_MAX_FOOTPRINT_RAD 0.003f

/* A smaller footprint would resolve the texels, and a larger one would alias. */
FN vmask is_cache_texel_usable(vfloat4 texel, Ray ray) {
    vmask is_footprint_in_range =
        and_(ray.footprint_rad > SAMPLE_CACHE_MIN_FOOTPRINT_RAD, ray.footprint_rad < SAMPLE_CACHE_MAX_FOOTPRINT_RAD);
    return and_(is_footprint_in_range, texel.w < 0.0f);
}

FN LayerSample decode_cache_texel(vfloat4 texel) { return make_layer_sample(xyz(texel), splat3(-texel.w)); }

#endif
