#include "harmonics.h"

#include <math.h>

/* The minimum over this many normals is within 0.4% of the mean irradiance of the true one, for a point source. */
enum { NORMAL_COUNT = 1024 };
static constexpr double MIN_IRRADIANCE_FRACTION = 0.01;
static constexpr double GOLDEN_ANGLE_RAD = 2.39996323;

void wk_window_harmonics(double coefficients[SH_COEFFICIENT_COUNT * 3]) {
    /* The clamped cosine's zonal coefficients, relative to band 0 (Ramamoorthi and Hanrahan, 2001). */
    static const double band_weights[SH_COEFFICIENT_COUNT] = {1,    2.0 / 3, 2.0 / 3, 2.0 / 3, 0.25,
                                                              0.25, 0.25,    0.25,    0.25};
    double scale = 1;
    for (int index = 0; index < NORMAL_COUNT; index++) {
        double y = 1 - (2.0 * index + 1) / NORMAL_COUNT, radius = sqrt(1 - y * y), basis[SH_COEFFICIENT_COUNT];
        evaluate_harmonics(radius * cos(GOLDEN_ANGLE_RAD * index), y, radius * sin(GOLDEN_ANGLE_RAD * index), basis);
        for (int channel = 0; channel < 3; channel++) {
            double max_deficit = (1 - MIN_IRRADIANCE_FRACTION) * basis[0] * coefficients[channel], deficit = 0;
            for (int k = 1; k < SH_COEFFICIENT_COUNT; k++)
                deficit -= band_weights[k] * basis[k] * coefficients[3 * k + channel];
            if (max_deficit > 0 && scale * deficit > max_deficit) scale = max_deficit / deficit;
        }
    }
    for (int i = 3; i < SH_COEFFICIENT_COUNT * 3; i++) coefficients[i] *= scale;
}
