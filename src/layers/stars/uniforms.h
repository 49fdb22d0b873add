/* Per-frame uniforms of the stars, and the layout of the star_grid texture.

   The celestial sphere is a cube map with a grid of cells on each face. The texture starts with three such grids,
   faces side by side, whose texels hold the column, row and length of a cell's list. A list lies within one row, and
   has an entry for every source whose light overlaps the cell:

     a star: its x and y on the face, from the cell's centre; 25.5 (magnitude + 2); 64 * colour step + twinkle key
     a line segment: the x and y of each endpoint, likewise

   Small offsets and integers below 2048 have negligible rounding error as half floats. */
#include "shading/frame_context.h"

#define STAR_GRID_COLUMNS (6 * STAR_FINE_SIZE)
#define STAR_GRID_ROWS 246

/* For each grid: cells per face side, first texture row, and the maximum radius of a source's light. */
#define STAR_FINE_SIZE 64
#define STAR_FINE_START 0
#define STAR_FINE_RADIUS_RAD 0.0062f
#define STAR_COARSE_SIZE 16
#define STAR_COARSE_START STAR_FINE_SIZE
#define STAR_COARSE_RADIUS_RAD 0.034f
#define STAR_LINES_SIZE 16
#define STAR_LINES_START (STAR_COARSE_START + STAR_COARSE_SIZE)
#define STAR_LINES_RADIUS_RAD 0.012f
#define STAR_LISTS_START (STAR_LINES_START + STAR_LINES_SIZE)

#define STAR_MAGNITUDE_0_LX 2.54e-6f

/* Rows of a rotation matrix from world space to another coordinate system. */
STRUCT(StarAxes) {
    float3 x;
    float3 y;
    float3 z;
};

STRUCT(StarPlanet) {
    float3 direction; /* apparent, after refraction */
    float3 illuminance;
};

/* Colours and illuminances include the exposure. */
STRUCT(StarsUniforms) {
    StarAxes celestial;
    StarAxes galactic;
    StarPlanet mercury;
    StarPlanet venus;
    StarPlanet mars;
    StarPlanet jupiter;
    StarPlanet saturn;
    float3 ecliptic_pole;
    float3 line_color;
    float3 twinkle_phases;
    float twinkle;
    float exposure;
    float saturation;
    float halo;
    float faint_stars;
    float milky_way;
    Refraction refraction;
    float night_weight;        /* 0 by day, when only the two limits below make sources visible */
    float star_pixel_limit;    /* squared pixel footprint, in rad^2, below which stars are visible by day */
    float planet_pixel_limit;  /* likewise for planets */
    float3 moon;               /* unrefracted, in celestial coordinates */
    float3 zenith;             /* likewise */
    float moon_radius_rad;     /* as drawn; 0 without a moon */
    float sin_airless_horizon; /* -2 without an atmosphere */
    float sin_horizon;         /* the atmosphere layer's ground occludes lower directions */
    float low_res_spacing_rad;
};
