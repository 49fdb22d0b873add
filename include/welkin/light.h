/* Lighting queries on a sky. Directions are right-handed: Y is up, north is -Z and east is +X.
   Threads may share a prepared frame. */
#ifndef WELKIN_LIGHT_H
#define WELKIN_LIGHT_H

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct welkin_beam {
    float direction[3];   /* unit vector towards the light */
    float color[3];       /* linear Rec. 709, its largest channel 1 */
    float illuminance_lx; /* at normal incidence, after atmosphere and clouds; 0 if the scene has no such light */
    float energy;         /* color * energy is the float pixel value of a white surface at normal incidence */
} welkin_beam;

typedef struct welkin_light {
    welkin_beam sun, moon; /* of several suns, the brightest */
    float horizontal_illuminance_lx;
    /* The sky without those two discs, in a float pixel's units, as real spherical harmonics in the order
       1, y, z, x, xy, yz, 3zz - 1, xz, xx - yy. */
    float ambient_sh[9][3];
    float ambient_color[3]; /* the mean of that sky above the horizon */
    float fog_color[3];     /* and its mean just above the horizon */
    float white_luminance_cd_m2;
} welkin_light;

WELKIN_API welkin_status welkin_frame_light(const welkin_frame *frame, welkin_light *light, welkin_error *error);

/* The sky's linear Rec. 709 colour in cd/m^2 along `count` directions of any non-zero length, each filtered
   over a pixel `pixel_rad` wide. Both arrays hold three floats per direction. */
WELKIN_API welkin_status welkin_probe(const welkin_frame *frame, const float *directions, int count, float pixel_rad,
                                      float *rgb_cd_m2, welkin_error *error);

#ifdef __cplusplus
}
#endif
#endif
