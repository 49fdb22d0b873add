/* The real spherical harmonics of the first three bands, in the order that welkin/light.h gives. */
#ifndef WELKIN_HARMONICS_H
#define WELKIN_HARMONICS_H

enum { SH_COEFFICIENT_COUNT = 9 };

static inline void evaluate_harmonics(double x, double y, double z, double basis[SH_COEFFICIENT_COUNT]) {
    basis[0] = 0.28209479;
    basis[1] = 0.48860251 * y;
    basis[2] = 0.48860251 * z;
    basis[3] = 0.48860251 * x;
    basis[4] = 1.09254843 * x * y;
    basis[5] = 1.09254843 * y * z;
    basis[6] = 0.31539157 * (3 * z * z - 1);
    basis[7] = 1.09254843 * x * z;
    basis[8] = 0.54627422 * (x * x - y * y);
}

/* Scales bands 1 and 2 of RGB radiance `coefficients` by one factor: the largest, up to 1, at which no normal gets
   negative irradiance in any channel. The mean is kept. */
void wk_window_harmonics(double coefficients[SH_COEFFICIENT_COUNT * 3]);

#endif
