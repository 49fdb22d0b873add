/* Windowing of spherical harmonics, which keeps irradiance non-negative. */
#include "core/harmonics.h"
#include "support/sky.h"

/* Returns the minimum irradiance relative to the mean, over a grid of normals that the windowing does not use. */
static double compute_min_irradiance(const double coefficients[SH_COEFFICIENT_COUNT * 3]) {
    double min_irradiance = INFINITY, basis[SH_COEFFICIENT_COUNT];
    for (int latitude = -90; latitude <= 90; latitude++)
        for (int longitude = 0; longitude < 360; longitude++) {
            double radius = cos(latitude * RADIANS), irradiance = 0;
            evaluate_harmonics(radius * cos(longitude * RADIANS), radius * sin(longitude * RADIANS),
                               sin(latitude * RADIANS), basis);
            for (size_t k = 0; k < SH_COEFFICIENT_COUNT; k++)
                irradiance += (k == 0 ? 1 : k < 4 ? 2.0 / 3 : 0.25) * basis[k] * coefficients[3 * k];
            min_irradiance = fmin(min_irradiance, irradiance / (basis[0] * coefficients[0]));
        }
    return min_irradiance;
}

static void project_point_source(double coefficients[SH_COEFFICIENT_COUNT * 3]) {
    double basis[SH_COEFFICIENT_COUNT];
    evaluate_harmonics(0.48, 0.6, -0.64, basis);
    for (int i = 0; i < SH_COEFFICIENT_COUNT * 3; i++) coefficients[i] = basis[i / 3];
}

/* Its irradiance is 1 + 2 t + 1.25 P2(t) times the mean, whose minimum is -19/120. */
static void test_point_source_is_windowed_minimally(void **) {
    double coefficients[SH_COEFFICIENT_COUNT * 3];
    project_point_source(coefficients);
    double mean = coefficients[0];
    assert_near(compute_min_irradiance(coefficients), -19.0 / 120, 1e-3);
    wk_window_harmonics(coefficients);
    assert_between(compute_min_irradiance(coefficients), 0, 0.02);
    assert_true(coefficients[0] == mean);
}

static void test_source_in_bright_sky_is_unchanged(void **) {
    double original[SH_COEFFICIENT_COUNT * 3], windowed[SH_COEFFICIENT_COUNT * 3];
    project_point_source(original);
    for (int channel = 0; channel < 3; channel++) original[channel] *= 1.3;
    for (int i = 0; i < SH_COEFFICIENT_COUNT * 3; i++) windowed[i] = original[i];
    wk_window_harmonics(windowed);
    assert_memory_equal(windowed, original, sizeof original);
}

static void test_light_query_has_no_negative_irradiance(void **) {
    welkin_scene *scene = make_scene("blue-hour", "atmosphere.ground_albedo=0", "atmosphere.height=20000",
                                     "scene.sun_elevation=-10", nullptr);
    welkin_light light = query_light(scene);
    double coefficients[SH_COEFFICIENT_COUNT * 3];
    for (int i = 0; i < SH_COEFFICIENT_COUNT * 3; i++) coefficients[i] = light.ambient_sh[i / 3][i % 3];
    assert_between(compute_min_irradiance(coefficients), 0, 0.02);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_point_source_is_windowed_minimally),
        cmocka_unit_test(test_source_in_bright_sky_is_unchanged),
        cmocka_unit_test(test_light_query_has_no_negative_irradiance),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
