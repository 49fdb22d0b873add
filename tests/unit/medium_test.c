/* Compares the physical shading code's closed forms with numerical integration in double precision. */
#include "support/sky.h"

#include "shading/intrinsics/cpu.h"
#include "shading/sky.h"
#include "shading/solar_disc.h"

static void test_optical_depths_match_numerical_integration(void **) {
    Medium medium = make_vacuum();
    medium.rayleigh_extinction.x = medium.mie_extinction.y = medium.ozone_extinction.z = 1;
    const double rays[][2] = {{0, 90}, {0, 30}, {0, 5}, {0, 0}, {3, -1}, {20, 10}, {20, -3}, {45, -5}, {45, 2}};
    for (size_t i = 0; i < sizeof rays / sizeof *rays; i++) {
        double start_km = medium.radius_km + rays[i][0], sin_elevation = sin(rays[i][1] * RADIANS), step_km = 0.05;
        double rayleigh = 0, mie = 0, ozone = 0;
        for (int step = 0; step < 40000; step++) {
            double t = (step + 0.5) * step_km;
            double height_km = sqrt(start_km * start_km + t * (t + 2 * start_km * sin_elevation)) - medium.radius_km;
            rayleigh += exp(-height_km / medium.rayleigh_height_km) / medium.rayleigh_height_km * step_km;
            mie += exp(-height_km / medium.mie_height_km) / medium.mie_height_km * step_km;
            ozone += fmax(1 - pow((height_km - 24) / 16, 2), 0) * 0.75 / 16 * step_km;
        }
        float4 depth = compute_optical_depth(medium, (float)rays[i][0], (float)sin_elevation);
        assert_near(depth.x / rayleigh, 1, 0.01);
        assert_near(depth.y / mie, 1, 0.01);
        assert_near(depth.z, ozone, 0.01 * ozone + 1e-6);
    }
}

static void test_mie_phase_function_is_normalized(void **) {
    AtmosphereState atmosphere = {.halo_weight = {0, 0.3f, 1}, .anisotropy = 0.5f};
    double sum[3] = {}, step = 180 * RADIANS / 4000;
    for (int i = 0; i < 4000; i++) {
        double angle = (i + 0.5) * step, ring_sr = 360 * RADIANS * sin(angle) * step;
        float3 phase = evaluate_mie_phase(atmosphere, (float)cos(angle), F2(1, 1));
        sum[0] += phase.x * ring_sr;
        sum[1] += phase.y * ring_sr;
        sum[2] += phase.z * ring_sr;
    }
    for (int k = 0; k < 3; k++) assert_near(sum[k], 1, 1e-3);
}

static void test_disc_overlap_matches_analytic_area(void **) {
    assert_near(compute_covered_fraction(1, 1, 1), 2.0 / 3 - sqrt(3) / (360 * RADIANS), 1e-3);
    assert_near(compute_covered_fraction(0.1f, 1, 0.5f), 0.25, 1e-6);
    assert_near(compute_covered_fraction(30, 1, 30), 0.4965, 2e-3);
    assert_true(compute_covered_fraction(0.04f, 1, 1.05f) == 1);
    assert_true(compute_covered_fraction(2.06f, 1, 1.05f) == 0);
}

/* Against a sum over a grid of the limb-darkened disc's green channel. */
static void test_visible_sunlight_matches_grid_sum(void **) {
    const float occluders[][2] = {{0, 0.946f},   {0.04f, 0.946f}, {0.3f, 1.05f}, {1, 1},
                                  {1.7f, 0.95f}, {3.2f, 3.7f},    {4.3f, 3.7f}};
    for (size_t i = 0; i < sizeof occluders / sizeof *occluders; i++) {
        double total = 0, visible = 0;
        for (int row = -500; row < 500; row++)
            for (int column = -500; column < 500; column++) {
                double x = (column + 0.5) / 500, y = (row + 0.5) / 500, q = x * x + y * y;
                double radiance = q < 1 ? 1 - 0.61 * (0.5 * q + 0.4 * q * q * q * q) : 0;
                total += radiance;
                if (hypot(x - occluders[i][0], y) > occluders[i][1]) visible += radiance;
            }
        assert_near(compute_visible_sunlight(occluders[i][0], 1, occluders[i][1]).y / (visible / total), 1, 0.015);
    }
    assert_true(compute_visible_sunlight(0.04f, 1, 1.05f).y == 0);
    assert_true(compute_visible_sunlight(2.06f, 1, 1.05f).y == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_optical_depths_match_numerical_integration),
        cmocka_unit_test(test_mie_phase_function_is_normalized),
        cmocka_unit_test(test_disc_overlap_matches_analytic_area),
        cmocka_unit_test(test_visible_sunlight_matches_grid_sum),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
