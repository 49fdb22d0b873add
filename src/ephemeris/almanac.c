#include <welkin/almanac.h>

#include <erfa.h>
#include <erfam.h>
#include <math.h>
#include <stddef.h>

#include "shading/intrinsics/cpu.h"
#include "core/error.h"
#include "ephemeris/date.h"
#include "ephemeris/ephemeris.h"
#include "shading/refraction.h"

static constexpr double MIN_HEIGHT_M = -500.0;
static constexpr double MAX_HEIGHT_M = 60000.0;
/* Upper bounds on the Earth's rotation relative to a body, and on the body's own motion in declination. */
static constexpr double MAX_DIURNAL_DEG_PER_HOUR = 15.1;
static constexpr double MAX_ORBITAL_DEG_PER_HOUR = 0.35;

const char *welkin_body_name(welkin_body body) {
    static const char *const names[] = {"sun", "moon", "mercury", "venus", "mars", "jupiter", "saturn"};
    return (unsigned)body < WELKIN_BODY_COUNT ? names[body] : nullptr;
}

static welkin_status check_arguments(const welkin_observer *observer, welkin_body body, welkin_error *error) {
    if (!welkin_body_name(body))
        return wk_fail(error, WELKIN_BAD_INPUT, "the body is %d; use WELKIN_SUN to WELKIN_SATURN", (int)body);
    if (!(fabs(observer->lat_deg) <= 90.0))
        return wk_fail(error, WELKIN_BAD_INPUT, "the latitude is %g; use -90 to 90", observer->lat_deg);
    if (!(observer->lon_deg >= -180.0 && observer->lon_deg <= 360.0))
        return wk_fail(error, WELKIN_BAD_INPUT, "the longitude is %g; use -180 to 360, east positive",
                       observer->lon_deg);
    if (!(observer->height_m >= MIN_HEIGHT_M && observer->height_m <= MAX_HEIGHT_M))
        return wk_fail(error, WELKIN_BAD_INPUT, "height_m is %g; use %g to %g", observer->height_m, MIN_HEIGHT_M,
                       MAX_HEIGHT_M);
    if (!(observer->unix_s >= EARLIEST_DATE_S && observer->unix_s <= LATEST_DATE_S))
        return wk_fail(error, WELKIN_BAD_INPUT, "the date is %g seconds from 1970; use the years 1000 to 2999",
                       observer->unix_s);
    return WELKIN_OK;
}

/* Saemundsson (1986), for 1010 hPa and 10 C. As in JPL Horizons, `airless_deg` is clamped to at least -1. */
static double compute_saemundsson_refraction_deg(double airless_deg) {
    double clamped_deg = fmax(airless_deg, -1.0);
    return fmax(0.0, 1.02 / 60.0 / tan((clamped_deg + 10.3 / (clamped_deg + 5.11)) * ERFA_DD2R));
}

static Refraction make_earth_refraction(double height_m) {
    return make_refraction(1.0f, 1.0f, (float)EARTH_RADIUS_KM, (float)(0.001 * fmax(height_m, 0.0)));
}

static double compute_standard_refraction_deg(double height_m, double airless_deg) {
    double lift = solve_airless_lift(make_earth_refraction(height_m), (float)sin(airless_deg * ERFA_DD2R));
    return atan(lift * cos(airless_deg * ERFA_DD2R)) * ERFA_DR2D;
}

/* Blends from Saemundsson's formula at sea level to the standard atmosphere's refraction above about 1 km. */
static double compute_refraction_deg(double height_m, double airless_deg) {
    const double blend_height_m = 500.0;
    double sea_level_excess_deg =
        compute_saemundsson_refraction_deg(airless_deg) - compute_standard_refraction_deg(0.0, airless_deg);
    return compute_standard_refraction_deg(height_m, airless_deg) +
           sea_level_excess_deg * exp(-fmax(height_m, 0.0) / blend_height_m);
}

/* Returns the airless elevation of the horizon: the conventional -34 arcminutes at sea level, plus the standard
   atmosphere's dip and additional refraction at `height_m`. */
static double compute_horizon_deg(double height_m) {
    double elevated_rad = asinf(compute_airless_horizon_sine(make_earth_refraction(height_m)));
    double sea_level_rad = asinf(compute_airless_horizon_sine(make_earth_refraction(0)));
    return (elevated_rad - sea_level_rad) * ERFA_DR2D - 34.0 / 60.0;
}

static welkin_position compute_position(const welkin_observer *observer, welkin_body body) {
    ObserverState observer_state = wk_make_observer_state(observer);
    ApparentPosition apparent = wk_compute_apparent_position(&observer_state, body);
    welkin_position position = {.distance_km = apparent.distance_au * KM_PER_AU,
                                .diameter_deg = 2.0 * apparent.radius_rad * ERFA_DR2D,
                                .magnitude = wk_compute_magnitude(&apparent, body),
                                .lit_fraction = 0.5 + 0.5 * cos(apparent.phase_rad)};
    wk_transform_to_world(&observer_state, apparent.direction, position.direction);
    double east = position.direction[0], up = position.direction[1], north = -position.direction[2];
    position.azimuth_deg = eraAnp(atan2(east, north)) * ERFA_DR2D;
    position.elevation_deg = atan2(up, hypot(east, north)) * ERFA_DR2D;
    position.apparent_elevation_deg =
        position.elevation_deg + compute_refraction_deg(observer->height_m, position.elevation_deg);
    return position;
}

welkin_status welkin_find_position(const welkin_observer *observer, welkin_body body, welkin_position *position,
                                   welkin_error *error) {
    CHECK_NOT_NULL(observer);
    CHECK_NOT_NULL(position);
    TRY(check_arguments(observer, body, error));
    *position = compute_position(observer, body);
    return WELKIN_OK;
}

static double compute_ecliptic_longitude_rad(const ObserverState *observer_state, welkin_body body) {
    ObserverState geocentric = wk_make_geocentric(observer_state);
    ApparentPosition apparent = wk_compute_apparent_position(&geocentric, body);
    double to_ecliptic[3][3], direction[3];
    eraEcm06(ERFA_DJ00, geocentric.tt_days, to_ecliptic);
    eraRxp(to_ecliptic, apparent.direction, direction);
    return atan2(direction[1], direction[0]);
}

/* Returns the position angle of `target` about `centre`, clockwise from the zenith. ERFA's position angles increase
   anticlockwise for the observer, hence the operand order. */
static double compute_clockwise_angle_deg(ObserverState *observer_state, double centre[3], double target[3]) {
    return eraAnp(eraPap(centre, observer_state->to_world[1]) - eraPap(centre, target)) * ERFA_DR2D;
}

welkin_status welkin_find_moon_face(const welkin_observer *observer, welkin_moon_face *face, welkin_error *error) {
    CHECK_NOT_NULL(observer);
    CHECK_NOT_NULL(face);
    TRY(check_arguments(observer, WELKIN_MOON, error));
    ObserverState observer_state = wk_make_observer_state(observer);
    ApparentPosition moon = wk_compute_apparent_position(&observer_state, WELKIN_MOON);
    double axes[3][3], view_direction[3];
    wk_compute_moon_axes(&observer_state, axes);
    eraRxp(axes, moon.direction, view_direction);
    double phase_rad = compute_ecliptic_longitude_rad(&observer_state, WELKIN_MOON) -
                       compute_ecliptic_longitude_rad(&observer_state, WELKIN_SUN);
    *face =
        (welkin_moon_face){.phase_deg = eraAnp(phase_rad) * ERFA_DR2D,
                           .bright_limb_deg = compute_clockwise_angle_deg(&observer_state, moon.direction, moon.to_sun),
                           .tilt_deg = compute_clockwise_angle_deg(&observer_state, moon.direction, axes[2]),
                           .libration_lon_deg = atan2(-view_direction[1], -view_direction[0]) * ERFA_DR2D,
                           .libration_lat_deg = asin(-view_direction[2]) * ERFA_DR2D};
    return WELKIN_OK;
}

/* Returns the elevation of the upper limb relative to the horizon. */
static double compute_limb_elevation_deg(const welkin_observer *observer, welkin_body body) {
    welkin_position position = compute_position(observer, body);
    return position.elevation_deg + 0.5 * position.diameter_deg - compute_horizon_deg(observer->height_m);
}

/* Conservative stepping: the maximum elevation rate bounds each step, so a grazing horizon crossing is not skipped. */
welkin_status welkin_find_rise_set(const welkin_observer *observer, welkin_body body, welkin_rise_set *times,
                                   welkin_error *error) {
    CHECK_NOT_NULL(observer);
    CHECK_NOT_NULL(times);
    TRY(check_arguments(observer, body, error));
    const double min_step_s = 30.0, end_s = observer->unix_s + 2.0 * SECONDS_PER_DAY;
    const double max_rate_deg_per_s =
        (MAX_DIURNAL_DEG_PER_HOUR * cos(observer->lat_deg * ERFA_DD2R) + MAX_ORBITAL_DEG_PER_HOUR) / 3600.0;
    *times = (welkin_rise_set){NAN, NAN};
    welkin_observer later = *observer;
    double before_deg = compute_limb_elevation_deg(&later, body);
    while (later.unix_s < end_s && (isnan(times->rise_unix_s) || isnan(times->set_unix_s))) {
        double step_s = fmin(fmax(fabs(before_deg) / max_rate_deg_per_s, min_step_s), end_s - later.unix_s);
        later.unix_s += step_s;
        double after_deg = compute_limb_elevation_deg(&later, body);
        if ((before_deg < 0.0) != (after_deg < 0.0))
            *(before_deg < 0.0 ? &times->rise_unix_s : &times->set_unix_s) =
                later.unix_s - step_s * after_deg / (after_deg - before_deg);
        before_deg = after_deg;
    }
    return WELKIN_OK;
}
