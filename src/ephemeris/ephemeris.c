#include "ephemeris/ephemeris.h"

#include <erfa.h>
#include <erfam.h>
#include <math.h>
#include <string.h>

#include "ephemeris/date.h"

static const double radius_km[WELKIN_BODY_COUNT] = {695700, 1737.4, 2439.7, 6051.8, 3396.2, 71492, 60268};

/* Returns TT - UT, from Morrison and Stephenson (2004) and the IERS. The last measured value is held constant until
   2100, as in JPL Horizons; later values follow their tidal parabola, 32 s * (centuries since 1820)^2 - 20 s. */
static double compute_delta_t_s(double year) {
    static const struct {
        double year, seconds;
    } samples[] = {{1000, 1570},  {1100, 1090}, {1200, 740},  {1300, 490},  {1400, 320},  {1500, 200},  {1600, 120},
                   {1700, 9},     {1800, 14},   {1860, 8},    {1880, -5},   {1900, -3},   {1920, 21.2}, {1940, 24.3},
                   {1960, 33.2},  {1970, 40.2}, {1980, 50.5}, {1990, 56.9}, {2000, 63.8}, {2010, 66.1}, {2018, 69.18},
                   {2100, 69.18}, {2200, 442},  {2400, 1056}, {2600, 1927}, {2800, 3053}, {3000, 4436}};
    const size_t last = sizeof samples / sizeof *samples - 1;
    size_t next = 1;
    while (next < last && samples[next].year < year) ++next;
    double fraction = (year - samples[next - 1].year) / (samples[next].year - samples[next - 1].year);
    return samples[next - 1].seconds +
           fmin(fmax(fraction, 0.0), 1.0) * (samples[next].seconds - samples[next - 1].seconds);
}

/* UTC approximates UT1: they differ by under 0.9 s, a sky rotation of under 14 arcseconds. */
ObserverState wk_make_observer_state(const welkin_observer *observer) {
    double ut_days = observer->unix_s / SECONDS_PER_DAY + (UNIX_EPOCH_JD - ERFA_DJ00);
    double lat_rad = observer->lat_deg * ERFA_DD2R, lon_rad = observer->lon_deg * ERFA_DD2R;
    ObserverState observer_state = {.tt_days =
                                        ut_days + compute_delta_t_s(2000.0 + ut_days / ERFA_DJY) / SECONDS_PER_DAY};

    double barycentric[2][3], to_earth[3][3], site_m[3];
    eraEpv00(ERFA_DJ00, observer_state.tt_days, observer_state.earth, barycentric);
    eraC2t00b(ERFA_DJ00, observer_state.tt_days, ERFA_DJ00, ut_days, 0.0, 0.0, to_earth);
    eraGd2gc(ERFA_WGS84, lon_rad, lat_rad, fmax(observer->height_m, 0.0), site_m);
    eraTrxp(to_earth, site_m, observer_state.site);
    eraSxp(1.0 / ERFA_DAU, observer_state.site, observer_state.site);

    double horizon[3][3];
    eraS2c(lon_rad + ERFA_DPI / 2, 0.0, horizon[0]);
    eraS2c(lon_rad, lat_rad, horizon[1]);
    eraPxp(horizon[0], horizon[1], horizon[2]);
    eraRxr(horizon, to_earth, observer_state.to_world);
    return observer_state;
}

ObserverState wk_make_geocentric(const ObserverState *observer_state) {
    ObserverState geocentric = *observer_state;
    eraZp(geocentric.site);
    return geocentric;
}

static void compute_heliocentric_state(const ObserverState *observer_state, welkin_body body, double state[2][3]) {
    static const int planet_number[WELKIN_BODY_COUNT] = {
        [WELKIN_MERCURY] = 1, [WELKIN_VENUS] = 2, [WELKIN_MARS] = 4, [WELKIN_JUPITER] = 5, [WELKIN_SATURN] = 6};
    if (body == WELKIN_SUN) {
        eraZpv(state);
    } else if (body == WELKIN_MOON) {
        double earth[2][3];
        memcpy(earth, observer_state->earth, sizeof earth);
        eraMoon98(ERFA_DJ00, observer_state->tt_days, state);
        eraPvppv(state, earth, state);
    } else {
        eraPlan94(ERFA_DJ00, observer_state->tt_days, planet_number[body], state);
    }
}

ApparentPosition wk_compute_apparent_position(const ObserverState *observer_state, welkin_body body) {
    double state[2][3], offset[3], reversed[3];
    compute_heliocentric_state(observer_state, body, state);
    for (int i = 0; i < 3; ++i) offset[i] = state[0][i] - observer_state->earth[0][i] - observer_state->site[i];

    ApparentPosition apparent = {.distance_au = eraPm(offset)};
    /* Subtracting the relative velocity times the light time corrects for both light time and aberration. */
    for (int i = 0; i < 3; ++i)
        offset[i] -= (state[1][i] - observer_state->earth[1][i]) * apparent.distance_au / ERFA_DC;
    eraSxp(1.0 / eraPm(offset), offset, apparent.direction);

    eraSxp(-1.0, state[0], reversed);
    eraPn(reversed, &apparent.sun_distance_au, apparent.to_sun);
    eraSxp(-1.0, offset, reversed);
    apparent.phase_rad = eraSepp(apparent.to_sun, reversed);
    apparent.radius_rad = asin(radius_km[body] / (apparent.distance_au * KM_PER_AU));
    return apparent;
}

void wk_transform_to_world(const ObserverState *observer_state, const double celestial[3], double world[3]) {
    for (int i = 0; i < 3; ++i) {
        const double *axis = observer_state->to_world[i];
        world[i] = axis[0] * celestial[0] + axis[1] * celestial[1] + axis[2] * celestial[2];
    }
}

/* Cassini's laws. They omit the physical libration, which is under 0.05 degrees. */
void wk_compute_moon_axes(const ObserverState *observer_state, double axes[3][3]) {
    const double equator_to_ecliptic_rad = 1.54242 * ERFA_DD2R;
    double centuries = observer_state->tt_days / ERFA_DJC;
    eraEcm06(ERFA_DJ00, observer_state->tt_days, axes);
    eraRz(eraFaom03(centuries), axes);
    eraRx(-equator_to_ecliptic_rad, axes);
    eraRz(eraFaf03(centuries) + ERFA_DPI, axes);
}
