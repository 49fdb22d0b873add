/* Evaluates the ephemeris into the renderer's CelestialState. */
#ifndef WELKIN_EPHEMERIS_CELESTIAL_STATE_H
#define WELKIN_EPHEMERIS_CELESTIAL_STATE_H

/* Defaults for a scene with no date or location: 2024-11-06T14:30Z, an afternoon with a waxing crescent moon. The
   galactic centre is above the horizon, in case the scene overrides the sun's elevation. */
#define DEFAULT_DATE_S 1730903400.0
#define DEFAULT_LAT_DEG 35.0
#define DEFAULT_LON_DEG 0.0

struct CelestialState;

/* `unix_s` is clamped to the years 1000 to 2999 plus a two-year margin, which an exported ephemeris table needs. */
void wk_compute_celestial_state(double unix_s, double lat_deg, double lon_deg, struct CelestialState *state);

#endif
