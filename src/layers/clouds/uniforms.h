/* Per-frame uniforms of the clouds. Positions are in wind space, in km: x is downwind, y is the height above the ground
   and z is crosswind. */
#include "shading/sky.h"

#define CLOUD_STRATUS 0
#define CLOUD_STRATOCUMULUS 1
#define CLOUD_CUMULUS 2

/* Texels per side of the 2D weather map and of the 3D detail noise. */
#define CLOUD_MAP_SIZE 512
#define CLOUD_DETAIL_SIZE 64
/* Frequency ratio between successive octaves of the detail noise. */
#define CLOUD_LACUNARITY 3.7f

/* Inputs of the weather map. It is advected as two cross-faded copies; each resets its offset while its weight is 0. */
STRUCT(CloudWeather) {
    float2 offsets; /* downwind offset of each copy, in map UV */
    float2 weights;
    float height_uv;        /* cloud height above the observer, in map UV */
    float2 evolution_phase; /* phase of growth and decay, in radians */
    uint seed;
};

STRUCT(CloudShape) {
    float base_km;
    float thickness_km;
    float map_uv_per_km;
    float threshold;          /* on the weather map, whose standard deviation is 1 */
    float front_per_km;       /* downwind gradient of `threshold` */
    float edge_scale_km;      /* horizontal movement of a cloud's side per unit of map value */
    float taper_km;           /* inset of the side at the cloud top */
    float displacement_km;    /* surface displacement by the first octave of detail noise */
    float base_detail_weight; /* fraction of `displacement_km` that applies to the base */
    float erosion;            /* extra displacement and thinning of the lower sides */
    float ramp_width_km;      /* width of the density ramp at a surface */
    float extinction_per_km;
    float detail_uv_per_km;
    float3 primary_offsets;   /* advection of each detail octave, in noise UV */
    float3 secondary_offsets; /* of the second copy, if a loop is too short for an integer period count */
    float2 weights;
    float2 evolution_offset; /* in noise UV */
};

STRUCT(MarchSettings) {
    float max_step_count;
    float step_scale; /* 1 at the standard quality */
    float min_step_km;
    float segment_opacity; /* opacity that shares one lighting sample */
    float shadow_distance_km;
    int octave_count;
};

STRUCT(Cirrus) {
    float amount;
    float height_km;
    float2 offsets_km;
    float2 weights;
    uint seed;
};

STRUCT(CloudsUniforms) {
    SkyState sky;
    CelestialLight light;   /* the sun or the moon, whichever is brighter at cloud height */
    float light_fade_in;    /* fade-in weight of moonlight; 1 for the sun */
    float2 downwind;        /* world-space x and z */
    float overcast;         /* shadowed fraction of the atmosphere and ground below */
    float lit_air_fraction; /* fraction of that atmosphere lit through gaps in the clouds */
    float shadow_blend;     /* blend from separate ground shadows to their mean */
    float3 rayleigh_albedo; /* Rayleigh and Mie scattering over total extinction, below the clouds */
    float3 mie_albedo;
    float diffusion_falloff;      /* of multiple scattering, per unit of optical depth */
    float forward_falloff_per_km; /* loss of forward scattering with distance, from mutual shadowing */
    float density_variation;      /* strength with which the weather map darkens cloud bases */
    float effective_radius_km;    /* planet radius for which refracted view rays are straight */
    float horizon_distance_km;    /* distance at which cloud bases meet the horizon */
    float horizon_fade;
    float low_res_spacing_rad;
    uint detail_seed;
    CloudWeather weather;
    CloudShape shape;
    MarchSettings march;
    Cirrus cirrus;
};
