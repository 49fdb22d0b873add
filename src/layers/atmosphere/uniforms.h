#include "shading/sky.h"
#include "shading/solar_disc.h"
#include "shading/transmittance.h"

/* One light's inputs to sky_view_lut. */
STRUCT(SkyViewLight) {
    float4 spectrum;
    float sin_elevation;
    /* The moon's separation from the sun and its radius, in solar radii. The radius is 0 without an eclipse. */
    float separation;
    float occluder_radius;
};

STRUCT(SkyViewInputs) {
    Medium medium; /* delta-scaled */
    SkyViewLight sun;
    SkyViewLight moon;
    float height_km;
    float horizon_tangent;
    float step_count;
};

STRUCT(AtmosphereUniforms) {
    Medium medium; /* delta-scaled */
    SkyViewInputs view;
    SkyState sky;
    ViewTransmittance transmittance;
    float spacing; /* of the low-resolution pass's samples, in radians */
};
