#ifndef WELKIN_LAYERS_SUN_LIMB_H
#define WELKIN_LAYERS_SUN_LIMB_H

#include "shading/solar_disc.h"

FN vfloat compute_edge_coverage(vfloat q, vfloat blur) { return smoothstep_(1.0f, -1.0f, (q - 1.0f) / blur); }

/* Returns the disc's normalised radiance times its area, where `q` is the squared distance from the centre in radii.
   The edge is blurred symmetrically in area, from q = 1 - blur to 1 + blur, so the integral is 1 for any `blur`. */
FN vfloat3 evaluate_limb_darkening(vfloat q, vfloat blur) {
    vfloat3 darkening = scale3(LIMB_DARKENING, 1.0f - blur * blur);
    vfloat blur_squared = blur * blur;
    vfloat profile = evaluate_limb_profile(q);
    vfloat mean_profile = MEAN_LIMB_PROFILE + blur_squared * (0.21f + 0.0343f * blur_squared);
    vfloat3 total = sub3(splat3(1.0f), scale3(darkening, mean_profile));
    vfloat3 radiance = max3(sub3(splat3(1.0f), scale3(darkening, profile)), 0.0f);
    vfloat coverage = compute_edge_coverage(q, blur);
    return scale3(R3(radiance.x / total.x, radiance.y / total.y, radiance.z / total.z), coverage);
}

#endif
