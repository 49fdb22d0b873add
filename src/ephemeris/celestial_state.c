#include "ephemeris/celestial_state.h"

#include <erfa.h>
#include <erfam.h>
#include <math.h>

#include "shading/intrinsics/cpu.h"
#include "ephemeris/date.h"
#include "ephemeris/ephemeris.h"
#include "shading/celestial_state.h"

static float3 transform_direction(const ObserverState *observer_state, const double celestial[3]) {
    double world[3];
    wk_transform_to_world(observer_state, celestial, world);
    return (float3){(float)world[0], (float)world[1], (float)world[2]};
}

static float4 compute_planet_state(const ObserverState *observer_state, welkin_body body) {
    ApparentPosition planet = wk_compute_apparent_position(observer_state, body);
    float3 direction = transform_direction(observer_state, planet.direction);
    return (float4){direction.x, direction.y, direction.z, (float)wk_compute_magnitude(&planet, body)};
}

static void compute_moon_state(const ObserverState *observer_state, CelestialState *state) {
    ApparentPosition moon = wk_compute_apparent_position(observer_state, WELKIN_MOON);
    state->moon = transform_direction(observer_state, moon.direction);
    state->moon_radius_rad = (float)moon.radius_rad;
    state->moon_magnitude = (float)wk_compute_magnitude(&moon, WELKIN_MOON);

    double axes[3][3];
    wk_compute_moon_axes(observer_state, axes);
    state->moon_meridian = transform_direction(observer_state, axes[0]);
    state->moon_east = transform_direction(observer_state, axes[1]);
    state->moon_north = transform_direction(observer_state, axes[2]);

    /* Corrects the sun's direction for aberration in the moon's frame. Without it, eclipse times are 40 s in error. */
    double to_sun[3], to_earth[3];
    for (int i = 0; i < 3; ++i) to_sun[i] = moon.to_sun[i] + observer_state->earth[1][i] / ERFA_DC;
    eraSxp(1.0 / eraPm(to_sun), to_sun, to_sun);
    state->moon_to_sun = transform_direction(observer_state, to_sun);

    ObserverState geocentric = wk_make_geocentric(observer_state);
    ApparentPosition geocentric_moon = wk_compute_apparent_position(&geocentric, WELKIN_MOON);
    eraSxp(-1.0, geocentric_moon.direction, to_earth);
    state->moon_to_earth = transform_direction(observer_state, to_earth);
    state->earth_radius_rad = (float)asin(EARTH_RADIUS_KM / (geocentric_moon.distance_au * KM_PER_AU));
}

void wk_compute_celestial_state(double unix_s, double lat_deg, double lon_deg, CelestialState *state) {
    const double margin_s = 2.0 * 366 * SECONDS_PER_DAY;
    double date_s = fmin(fmax(unix_s, EARLIEST_DATE_S - margin_s), LATEST_DATE_S + margin_s);
    welkin_observer observer = {.unix_s = date_s, .lat_deg = lat_deg, .lon_deg = lon_deg};
    ObserverState observer_state = wk_make_observer_state(&observer);

    ApparentPosition sun = wk_compute_apparent_position(&observer_state, WELKIN_SUN);
    state->sun = transform_direction(&observer_state, sun.direction);
    state->sun_radius_rad = (float)sun.radius_rad;
    state->sun_distance_au = (float)sun.distance_au;

    compute_moon_state(&observer_state, state);

    state->mercury = compute_planet_state(&observer_state, WELKIN_MERCURY);
    state->venus = compute_planet_state(&observer_state, WELKIN_VENUS);
    state->mars = compute_planet_state(&observer_state, WELKIN_MARS);
    state->jupiter = compute_planet_state(&observer_state, WELKIN_JUPITER);
    state->saturn = compute_planet_state(&observer_state, WELKIN_SATURN);

    state->celestial_x = transform_direction(&observer_state, (const double[3]){1, 0, 0});
    state->celestial_y = transform_direction(&observer_state, (const double[3]){0, 1, 0});
    state->celestial_z = transform_direction(&observer_state, (const double[3]){0, 0, 1});
}
