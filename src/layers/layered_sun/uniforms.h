/* Uniforms of the layered sun. Lengths are fractions of the gradient's radius. */
#include "shading/placement.h"

STRUCT(LayeredGlow) {
    float3 inner_color;
    float3 middle_color;
    float3 outer_color;
    float3 stops;
    float2 opacities;
};

STRUCT(LayeredPlane) {
    float inverse_scale; /* 1 / growth since the middle of the plane's lifetime */
    float2 rotation;     /* cosine and sine of the plane's angle, times `inverse_scale` */
    float weight;
    uint seed;
};

STRUCT(LayeredCorona) {
    float3 color;
    float3 hot_color;
    float intensity;
    float heat;
    float base_radius; /* inner radius of the flames */
    float mask_radius;
    float cells; /* noise cells per unit length */
    float inverse_stretch;
    float gusts;
    LayeredPlane young;
    LayeredPlane old;
};

STRUCT(LayeredSunUniforms) {
    Placement placement;
    float radius; /* fraction of the sprite's side */
    float border;
    LayeredGlow glow;
    LayeredCorona corona;
    float low_res_spacing;
};
