/* Positions of the sun, moon and planets, for the years 1000 to 2999 and any location up to 60 km above the ground.

   No function allocates or keeps state, so all are thread-safe. The host's time zone is never read. */
#ifndef WELKIN_ALMANAC_H
#define WELKIN_ALMANAC_H

#include "status.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum welkin_body {
    WELKIN_SUN,
    WELKIN_MOON,
    WELKIN_MERCURY,
    WELKIN_VENUS,
    WELKIN_MARS,
    WELKIN_JUPITER,
    WELKIN_SATURN,
    WELKIN_BODY_COUNT
} welkin_body;

typedef struct welkin_observer {
    double unix_s;           /* seconds since 1970-01-01T00:00Z, as time() counts them */
    double lat_deg, lon_deg; /* north and east are positive */
    double height_m;         /* above ground level, from -500 to 60000; negative values are treated as 0 */
} welkin_observer;

typedef struct welkin_position {
    double azimuth_deg;            /* clockwise from north */
    double elevation_deg;          /* of the centre, airless */
    double apparent_elevation_deg; /* with standard refraction */
    double direction[3];           /* airless unit vector: Y is up, north is -Z and east is +X */
    double distance_km, diameter_deg;
    double magnitude;    /* visual, without atmospheric extinction or eclipses */
    double lit_fraction; /* of the disc */
} welkin_position;

/* Angles on the disc run clockwise from up, as the observer sees it. */
typedef struct welkin_moon_face {
    double phase_deg;       /* 0 at new moon, 90 at first quarter, 180 at full and 270 at last quarter */
    double bright_limb_deg; /* towards the sun */
    double tilt_deg;        /* towards the moon's north pole */
    double libration_lon_deg, libration_lat_deg; /* selenographic position of the disc's centre */
} welkin_moon_face;

/* The next times at which the upper limb crosses the horizon, with standard refraction and the horizon dip at height_m.
   NaN if not within 48 hours. */
typedef struct welkin_rise_set {
    double rise_unix_s, set_unix_s;
} welkin_rise_set;

/* Reads ISO 8601 with an offset, such as "2027-03-20T18:30+01:00" or "2027-03-20 17:30:00 UTC". */
WELKIN_API welkin_status welkin_parse_date(const char *text, double *unix_s, welkin_error *error);

/* "sun", "moon", "mercury" and so on; NULL for any other value. */
WELKIN_API const char *welkin_body_name(welkin_body body);

WELKIN_API welkin_status welkin_find_position(const welkin_observer *observer, welkin_body body,
                                              welkin_position *position, welkin_error *error);
WELKIN_API welkin_status welkin_find_moon_face(const welkin_observer *observer, welkin_moon_face *face,
                                               welkin_error *error);
WELKIN_API welkin_status welkin_find_rise_set(const welkin_observer *observer, welkin_body body, welkin_rise_set *times,
                                              welkin_error *error);

#ifdef __cplusplus
}
#endif
#endif
