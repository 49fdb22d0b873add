#include "shading/point_spread.h"

/* Members prefixed `local_` are in selenographic axes: x to longitude 0, y east and z north. */
STRUCT(MoonUniforms) {
    float3 centre; /* apparent direction; `right` (horizontal) and `up` span the disc */
    float3 right;
    float3 up;
    float3 local_right; /* the same basis; local_eye points to the observer */
    float3 local_up;
    float3 local_eye;
    float3 local_sun;
    float3 local_earth;
    float3 sunlit; /* exposed radiance at mean albedo: at full phase, and (earthlit) under earthshine */
    float3 earthlit;
    float radius_rad;
    float flattening;
    float opacity;
    float sun_radius_rad; /* as seen from the moon; earth_radius_rad is 0 without an eclipse */
    float earth_radius_rad;
    float headroom;        /* the radiance gain allowed when surface detail is unresolved */
    float max_sunlight;    /* the maximum uneclipsed fraction of sunlight on the disc */
    float shadow_contrast; /* the exponent applied to the eclipse's shading */
    float3 illuminance;    /* exposed, if the disc has its physical radiance; else zeros */
    float2 sunward;        /* towards the bright limb, along `right` and `up` */
    float phase_cosine;
    PointSpread spread;
};
