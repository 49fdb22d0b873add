/* Topocentric positions of solar system bodies. Vectors are in J2000 equatorial axes, in au and days. */
#ifndef WELKIN_EPHEMERIS_EPHEMERIS_H
#define WELKIN_EPHEMERIS_EPHEMERIS_H

#include <welkin/almanac.h>

#define EARTH_RADIUS_KM 6371.0
#define KM_PER_AU 149597870.7

typedef struct ObserverState {
    double tt_days;        /* terrestrial time since J2000 */
    double earth[2][3];    /* heliocentric position and velocity */
    double site[3];        /* geocentric position of the observer */
    double to_world[3][3]; /* its rows are east, up and south */
} ObserverState;

typedef struct ApparentPosition {
    double direction[3]; /* airless, with light time and aberration */
    double to_sun[3];    /* unit vector from the body; zero for the sun */
    double distance_au, sun_distance_au;
    double radius_rad;
    double phase_rad; /* phase angle: sun-body-observer */
} ApparentPosition;

ObserverState wk_make_observer_state(const welkin_observer *observer);
/* Returns `observer_state` with the observer at the Earth's centre. */
ObserverState wk_make_geocentric(const ObserverState *observer_state);
ApparentPosition wk_compute_apparent_position(const ObserverState *observer_state, welkin_body body);
void wk_transform_to_world(const ObserverState *observer_state, const double celestial[3], double world[3]);

/* The rows of `axes` point to selenographic longitude 0, longitude 90 east, and the north pole. */
void wk_compute_moon_axes(const ObserverState *observer_state, double axes[3][3]);

/* Returns the visual magnitude, without atmospheric extinction or eclipses. */
double wk_compute_magnitude(const ApparentPosition *apparent, welkin_body body);

#endif
