/* The point-spread function (PSF) of stars. Its sum over pixels is independent of position and resolution. */
#ifndef WELKIN_SHADING_PSF_H
#define WELKIN_SHADING_PSF_H

#include "math_functions.h"

/* The PSF's support radius. Its FWHM is then 1.95 pixels, and its sum over a pixel grid is constant to 2%. */
#define PSF_RADIUS_PX 2.15f

/* Returns the PSF in 1/sr at `angle_squared` from the source; exactly 0 from `radius_squared` outward. Multiplied by an
   illuminance, it is a luminance. Add it to linear values, never to display-referred ones. */
FN vfloat evaluate_psf_from_squares(vfloat angle_squared, vfloat radius_squared) {
    vfloat inverse_area = 1.0f / radius_squared;
    vfloat falloff = max_(1.0f - angle_squared * inverse_area, 0.0f);
    return (falloff * falloff) * (falloff * (inverse_area * (4.0f / PI)));
}

FN vfloat evaluate_psf(vfloat angle_squared, vfloat radius) {
    return evaluate_psf_from_squares(angle_squared, radius * radius);
}

#endif
