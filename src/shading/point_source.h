/* A point source in the sky. A back end may splat it onto nearby pixels, instead of searching for it per pixel. */
#ifndef WELKIN_SHADING_POINT_SOURCE_H
#define WELKIN_SHADING_POINT_SOURCE_H

#include "psf.h"

STRUCT(PointSource) {
    vfloat3 direction;
    vfloat3 light; /* linear radiance times steradians; 0 for no source */
    vfloat halo_weight;
    vfloat halo_radius_squared; /* in rad^2; 0 with no halo */
};

/* Returns the squared angular radius of the splat's support, for pixels of `footprint_rad`. */
FN vfloat compute_splat_radius_squared(PointSource source, vfloat footprint_rad) {
    return footprint_rad * footprint_rad * (PSF_RADIUS_PX * PSF_RADIUS_PX) + source.halo_radius_squared;
}

#define SPLAT_INNER_HALO_WEIGHT 0.8f
#define SPLAT_OUTER_HALO_WEIGHT 0.2f
#define SPLAT_INNER_HALO_INSET 0.84f /* as a fraction of the halo's squared radius */

FN vfloat3 evaluate_point_source(PointSource source, vfloat3 direction, vfloat footprint_rad) {
    vfloat3 offset = sub3(direction, source.direction);
    vfloat angle_squared = dot3(offset, offset);
    vfloat psf = evaluate_psf(angle_squared, footprint_rad * PSF_RADIUS_PX);
    if (any_(source.halo_weight > 0.0f)) {
        vfloat radius_squared = compute_splat_radius_squared(source, footprint_rad);
        vfloat halo = SPLAT_INNER_HALO_WEIGHT *
                          evaluate_psf_from_squares(angle_squared, radius_squared - SPLAT_INNER_HALO_INSET *
                                                                                        source.halo_radius_squared) +
                      SPLAT_OUTER_HALO_WEIGHT * evaluate_psf_from_squares(angle_squared, radius_squared);
        psf = mix_(psf, halo, source.halo_weight);
    }
    return scale3(source.light, psf);
}

#endif
