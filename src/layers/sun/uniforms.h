#include "shading/point_spread.h"

/* A uniform circular beam equivalent to the part of the disc above the horizon. */
STRUCT(VisibleSunDisc) {
    float3 centre;
    float3 gain;  /* before extinction, as a fraction of the full disc's illuminance */
    float height; /* as a fraction of the full disc's height */
    PointSpread spread;
};

STRUCT(SunUniforms) {
    float3 centre; /* apparent direction; `right` (horizontal) and `up` span the disc */
    float3 right;
    float3 up;
    float3 illuminance; /* exposed, extraterrestrial, ignoring eclipses */
    float radius_rad;   /* as rendered */
    float flattening;
    float2 moon;             /* offset along `right` and `up`, in solar radii */
    float moon_radius;       /* in solar radii; 0 without an eclipse */
    float3 visible;          /* the uneclipsed fraction of the light, per channel */
    float visible_luminance; /* the luminance of `visible` */
    float corona;            /* 1e-6 times the disc's exposed radiance; 0 while glare masks the corona */
    float3 bead;             /* Baily's bead: position in solar radii (xy) and glare radiance (z) */
    float bounds_rad;
    /* The members of a VisibleSunDisc, flattened: WebGL allows only four levels of nested structs. */
    float3 visible_centre;
    float3 visible_gain;
    float visible_height;
    PointSpread visible_spread;
    float3 disc_gain; /* cancels the change in transmittance and occlusion from enlarging the disc */
};
