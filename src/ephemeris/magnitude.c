/* Planets after Mallama and Hilton (2018), and the moon after Allen's Astrophysical Quantities. */
#include <erfam.h>
#include <math.h>

#include "ephemeris/ephemeris.h"

enum { TERM_COUNT = 7 };

/* Polynomial coefficients of the magnitude at 1 au from both sun and observer, in ascending powers of the phase angle
   in degrees. */
static const double phase_curves[WELKIN_BODY_COUNT][TERM_COUNT] = {
    [WELKIN_MOON] = {0.23, 0.026, 0, 0, 4e-9},
    [WELKIN_MERCURY] = {-0.613, 6.3280e-2, -1.6336e-3, 3.3644e-5, -3.4265e-7, 1.6893e-9, -3.0334e-12},
    [WELKIN_VENUS] = {-4.384, -1.044e-3, 3.687e-4, -2.814e-6, 8.938e-9},
    [WELKIN_MARS] = {-1.601, 2.267e-2, -1.302e-4},
    [WELKIN_JUPITER] = {-9.395, -3.7e-4, 6.16e-4},
    [WELKIN_SATURN] = {-8.914, 0.026},
};

/* Forward scattering in the clouds of Venus brightens a thin crescent. */
static const double crescent_venus[TERM_COUNT] = {236.05828, -2.81914, 8.39034e-3};
static constexpr double crescent_venus_min_phase_deg = 163.7;

static double compute_ring_magnitude(const ApparentPosition *saturn, double phase_deg) {
    static const double pole[3] = {0.08548, 0.07324, 0.99364};
    double sin_ring_tilt = 0.0;
    for (int i = 0; i < 3; ++i) sin_ring_tilt += pole[i] * saturn->direction[i];
    return -fabs(sin_ring_tilt) * (1.825 + 0.378 * exp(-2.25 * phase_deg));
}

double wk_compute_magnitude(const ApparentPosition *apparent, welkin_body body) {
    if (body == WELKIN_SUN) return -26.74 + 5.0 * log10(apparent->distance_au);
    double phase_deg = apparent->phase_rad * ERFA_DR2D, magnitude = 0.0;
    const double *curve =
        body == WELKIN_VENUS && phase_deg > crescent_venus_min_phase_deg ? crescent_venus : phase_curves[body];
    for (int power = TERM_COUNT - 1; power >= 0; --power) magnitude = magnitude * phase_deg + curve[power];
    if (body == WELKIN_SATURN) magnitude += compute_ring_magnitude(apparent, phase_deg);
    return magnitude + 5.0 * log10(apparent->distance_au * apparent->sun_distance_au);
}
