/* A slow, double-precision ray trace through the US Standard Atmosphere 1976. It shares no code with the library. */
#ifndef WELKIN_TESTS_RAY_TRACE_H
#define WELKIN_TESTS_RAY_TRACE_H

#include <math.h>

enum { WAVELENGTH_COUNT = 4 };
constexpr double TRACE_RADIUS_KM = 6371;
constexpr double TRACE_TOP_KM = 100;
constexpr double TRACE_STEP_KM = 0.25;
constexpr double TRACE_REFRACTIVITY = 2.77e-4;

/* Returns the density relative to sea level: hydrostatic layers of constant lapse rate in geopotential height. */
static inline double compute_standard_density(double altitude_km) {
    static const double tops_km[] = {11, 20, 32, 47, 51, 71, 84.852, 1e3};
    static const double lapse_k_per_km[] = {-6.5, 0, 1, 2.8, 0, -2.8, -2, 0};
    const double gravity_k_per_km = 34.1632;
    double height_km = altitude_km * 6356.766 / (6356.766 + altitude_km), base_km = 0, kelvin = 288.15, pressure = 1;
    for (int layer = 0;; base_km = tops_km[layer++]) {
        double rise_km = fmin(height_km, tops_km[layer]) - base_km, lapse = lapse_k_per_km[layer];
        pressure *= lapse == 0 ? exp(-gravity_k_per_km * rise_km / kelvin)
                               : pow(1 + lapse * rise_km / kelvin, -gravity_k_per_km / lapse);
        kelvin += lapse * rise_km;
        if (height_km <= tops_km[layer]) return pressure * 288.15 / kelvin;
    }
}

static inline double compute_refractive_index(double altitude_km) {
    return 1 + TRACE_REFRACTIVITY * compute_standard_density(altitude_km);
}

/* The apparent elevation of the ray that grazes the ground, from Snell's law for spherical shells. */
static inline double compute_horizon_rad(double altitude_km) {
    return -acos(compute_refractive_index(0) * TRACE_RADIUS_KM /
                 (compute_refractive_index(altitude_km) * (TRACE_RADIUS_KM + altitude_km)));
}

typedef struct TracedRay {
    double geometric_rad;
    double rayleigh_mass, aerosol_mass, ozone_mass; /* relative to a vertical column from the ground */
} TracedRay;

/* Returns the ray's curvature towards the ground, in radians per km. */
static inline double compute_ray_curvature(double altitude_km, double elevation_rad) {
    double gradient =
        (compute_refractive_index(altitude_km + 1e-3) - compute_refractive_index(altitude_km - 1e-3)) / 2e-3;
    return -cos(elevation_rad) * gradient / compute_refractive_index(altitude_km);
}

/* Integrates the ray equation by the midpoint rule, with the default aerosol scale height and ozone layer. */
static inline TracedRay trace_ray(double altitude_km, double apparent_rad) {
    TracedRay ray = {.geometric_rad = apparent_rad};
    for (double elevation = apparent_rad; altitude_km < TRACE_TOP_KM;) {
        double elevation_rate =
            cos(elevation) / (TRACE_RADIUS_KM + altitude_km) - compute_ray_curvature(altitude_km, elevation);
        double middle_rad = elevation + 0.5 * TRACE_STEP_KM * elevation_rate;
        double middle_km = altitude_km + 0.5 * TRACE_STEP_KM * sin(elevation);
        double curvature = compute_ray_curvature(middle_km, middle_rad);
        ray.geometric_rad -= TRACE_STEP_KM * curvature;
        ray.rayleigh_mass += TRACE_STEP_KM * compute_standard_density(middle_km) / 8.4345;
        ray.aerosol_mass += TRACE_STEP_KM * exp(-middle_km / 1.3) / 1.3;
        ray.ozone_mass += TRACE_STEP_KM * fmax(1 - pow((middle_km - 24) / 16, 2), 0) * 0.75 / 16;
        elevation += TRACE_STEP_KM * (cos(middle_rad) / (TRACE_RADIUS_KM + middle_km) - curvature);
        altitude_km += TRACE_STEP_KM * sin(middle_rad);
    }
    return ray;
}

/* Optical depths: Rayleigh after Hansen and Travis (1974), `aerosol_depth` at 550 nm with an Angstrom exponent of
   1.1, and 320 Dobson units of ozone. */
static inline void compute_traced_depths(TracedRay ray, double aerosol_depth, double depths[WAVELENGTH_COUNT]) {
    static const double microns[WAVELENGTH_COUNT] = {0.635, 0.575, 0.520, 0.445};
    static const double ozone_depth[WAVELENGTH_COUNT] = {0.02765, 0.04017, 0.01609, 0.00137};
    for (int i = 0; i < WAVELENGTH_COUNT; i++) {
        double inverse_square = pow(microns[i], -2);
        double rayleigh =
            0.008569 * pow(inverse_square, 2) * (1 + inverse_square * (0.0113 + 0.00013 * inverse_square));
        depths[i] = rayleigh * ray.rayleigh_mass + aerosol_depth * pow(microns[i] / 0.55, -1.1) * ray.aerosol_mass +
                    ozone_depth[i] * ray.ozone_mass;
    }
}

#endif
