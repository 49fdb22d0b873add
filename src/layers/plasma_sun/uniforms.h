/* Uniforms of the plasma sun. Lengths are fractions of the sprite's side. */
#include "shading/placement.h"

STRUCT(PlasmaGlobe) {
    float3 core_color;
    float3 hot_color;
    float3 edge_color;
    float3 penumbra_color;
    float3 spot_color;
    float scale; /* noise cells per radius, in the coarsest octave */
    float octaves;
    float granulation;
    float cell_edges;
    float spot_amount;
    float spot_threshold;
    float spot_softness;
    float spot_sharpness;
    float limb_darkening;
    float limb_cooling;
    float rim_strength;
    float4 rotation; /* cosine and sine of the primary pattern's angle, then of the secondary's */
    float2 weights;
    float2 noise_offset;
};

STRUCT(PlasmaCorona) {
    float3 color;
    float3 hot_color;
    float size;
    float cells; /* noise cells per turn, in the coarsest octave */
    float octaves;
    float tip_octaves; /* octaves dropped per unit of height towards the flames' tips */
    float intensity;
    float streaks;
    float2 radial_offset; /* radial offsets of the primary and secondary patterns */
    float2 weights;
    float halo_strength;
    float halo_falloff; /* base-2 exponential decay per unit length */
    float2 fade;        /* start and end radii of the fade to zero */
};

STRUCT(PlasmaSunUniforms) {
    Placement placement;
    float radius;
    uint seed;
    PlasmaGlobe globe;
    PlasmaCorona corona;
};
