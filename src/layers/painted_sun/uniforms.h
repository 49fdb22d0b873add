/* Uniforms of the painted sun. Lengths are in disc radii, and phases in radians. */
#include "shading/placement.h"

STRUCT(PaintedRings) {
    float size;
    float waviness;
    float softness;
    float3 inner_counts; /* wave counts of the inner three rings, then of the outer three */
    float3 outer_counts;
    float3 inner_phases;
    float3 outer_phases;
};

STRUCT(PaintedBars) {
    float strength;
    float scale;
    float4 phases;
    float2 band_normal;
    float band_width;
};

STRUCT(PaintedSky) {
    float opacity;
    float3 high_color;
    float3 low_color;
    float3 ground_color;
    float3 glow_color;
    float glow_falloff;
    float streaks;
    float2 drift;
    uint seed;
};

STRUCT(PaintedSunUniforms) {
    Placement placement;
    float radius; /* fraction of the sprite's side */
    int in_sky;
    float opacity;
    float3 color;
    float3 edge_color;
    float3 fringe_color;
    float whiteness;
    PaintedRings rings;
    PaintedBars bars;
    PaintedSky sky;
    float sky_spacing;
    float heat_spacing;
};
