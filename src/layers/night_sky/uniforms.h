/* Uniforms of the night sky. */
#include "shading/color.h"
#include "shading/point_source.h"
#include "shading/view.h"

#define NIGHT_TEXTURE_SIZE 256

/* A star's flux is min_flux / (rank + NIGHT_RANK_BIAS), with rank uniform from 0 to 1. */
#define NIGHT_RANK_BIAS 0.002f
/* Point-spread radius, in cells, above which stars start to blend into their mean. */
#define NIGHT_BLEND_RADIUS 1.1f

STRUCT(NightStars) {
    float cells; /* per radian */
    float density;
    float min_flux; /* linear radiance times area in cells */
    float tint;
    float twinkle_amount;
    float twinkle_cycles;   /* per loop */
    float twinkle_fraction; /* fraction of `twinkle_cycles` elapsed */
    uint seed;
    int can_splat; /* 1 if no star blends into the mean, so a back end may splat them */
};

STRUCT(NightGalaxy) {
    float amount;
    float3 color;
    float3 pole;
    float3 center;
};

STRUCT(NightClouds) {
    float3 color;
    float3 shadow_delta; /* added to `color` in full shadow */
    float shading;
    float opacity;
    float threshold;
    float softness;
    float scale;
    float swirl;
    float2 heading;
    float2 offsets; /* offsets of the primary and secondary patterns */
    float2 weights;
    float2 origin;
    int has_texture;
};

STRUCT(NightSkyUniforms) {
    float3 zenith_color;
    float3 horizon_delta; /* horizon colour minus `zenith_color` */
    float3 glow_color;
    NightStars stars;
    NightGalaxy galaxy;
    NightClouds clouds;
    float cloud_spacing;
};
