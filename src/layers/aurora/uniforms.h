/* Per-frame uniforms of the aurora. Lengths are in km.

   A ground position is the gnomonic projection of a point onto the planet's tangent plane at the observer. The
   projection has no pole or seam, and its distortion is about 10% within the aurora's visible range. */
#include "shading/frame_context.h"

#define AURORA_PLANET_RADIUS_KM 6371.0f
#define AURORA_LUMINANCE_CD_M2 0.02f /* luminance of white, unless the scene sets it */

/* aurora_ground is a polar grid: columns are azimuths, and rows are geometrically increasing distances. */
#define AURORA_COLUMNS 3088
#define AURORA_ROWS 128
#define AURORA_BLOCK_ROWS 4
#define AURORA_DIFFUSE_COLUMNS 128
#define AURORA_DIFFUSE_ROWS 48

/* Rays within this angle of the zenith are marched, because the grid would need too many rows there. */
#define AURORA_ZENITH_CAP_RAD 0.05f

/* An animated value noise along the curtains. */
STRUCT(AuroraNoise) {
    float cells_per_km;
    float2 offsets; /* of its two samples, in cells */
    float period;
    float amplitude;
};

STRUCT(AuroraShells) {
    float bottom_km;
    float depth_km;
    float log2_first_km;   /* log2 of the distance at which aurora_ground starts */
    float log2_row_factor; /* increment of that per row */
    float row_factor;      /* ratio of the distances of successive rows */
    float block_factor;
};

STRUCT(AuroraPattern) {
    AuroraShells shells;
    uint seed;
    int curtain_count;
    float2 curtain_normal; /* x and z of the direction across the curtains */
    float distance_km;
    float spacing_km;
    float thickness_km;
    float max_column_count; /* per 360 degrees */
    float max_fold_slope;   /* bound on how much the large folds magnify a distance to a curtain */
    AuroraNoise large_wave;
    AuroraNoise small_wave;
    AuroraNoise large_fold;
    AuroraNoise large_curl;
    AuroraNoise small_fold;
    AuroraNoise small_curl;
    AuroraNoise patches;
    AuroraNoise strands;
    AuroraNoise bundles;
    AuroraNoise rays;
    AuroraNoise flicker;
};

/* Colours are squared, which makes them approximately linear. */
STRUCT(AuroraGradient) {
    float3 fringe_color;
    float3 main_color;
    float3 upper_color;
    float3 top_color;
    float3 slopes;     /* reciprocal of the interval below each gradient stop */
    float3 intercepts; /* each stop's height fraction times its slope */
};

STRUCT(AuroraUniforms) {
    AuroraPattern pattern;
    AuroraGradient gradient;
    float3 glow;
    float3 top_glow;
    float3 haze_depth; /* optical depth at the zenith */
    float brightness;
    float ray_height;
    int step_count;
    int is_physical;
    float low_res_spacing_rad;
};
