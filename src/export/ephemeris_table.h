/* A precomputed ephemeris, so that an export's runtime needs no astronomy. */
#ifndef WELKIN_EXPORT_EPHEMERIS_TABLE_H
#define WELKIN_EXPORT_EPHEMERIS_TABLE_H

#include "frame/frame.h"

enum { CELESTIAL_STATE_FLOATS = sizeof(CelestialState) / sizeof(float) };

/* CelestialState rows for a runtime to interpolate. A position is a fractional row index, excluding the margin; with
   `has_clock` it is in hours since `midnight_s`. Lagrange interpolation over the rows from EPHEMERIS_MARGIN - 1 before
   a position to EPHEMERIS_MARGIN after it is accurate to float precision. */
enum {
    EPHEMERIS_MARGIN = 4,
    EPHEMERIS_ROW_FLOATS = (CELESTIAL_STATE_FLOATS + 3) / 4 * 4,
    MAX_TIME_MAPPING_POINTS = 257
};

typedef struct EphemerisTable {
    float *rows;    /* with a margin at each end */
    int row_count;  /* including the margins */
    int period;     /* positions wrap modulo this */
    bool has_clock; /* false if lat or lon has keyframes, or the dates span over a year: rows then sample time */
    double midnight_s;
    double lat_deg, lon_deg;
    /* (time_s, position) points, interpolated linearly and extrapolated at `rate_before` and `rate_after`. */
    double time_mapping[MAX_TIME_MAPPING_POINTS][2];
    int point_count;
    double rate_before, rate_after;
} EphemerisTable;

welkin_status wk_ephemeris_table_create(const welkin_scene *scene, int days, EphemerisTable **result,
                                        welkin_error *error);
void wk_ephemeris_table_destroy(EphemerisTable *ephemeris);
/* Returns the position at time 0, which the time mapping always covers. */
double wk_get_ephemeris_start(const EphemerisTable *ephemeris);

#endif
