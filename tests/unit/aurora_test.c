#include "support/image_comparison.h"

#include <welkin/light.h>

#include "scene/settings.h"

#include "layers/aurora/layer.h"
#include "layers/aurora/uniforms.h"

/* clang-format off */
STRUCT(AuroraParams) { LAYER_PARAMETERS(PARAMETER_MEMBER) };
/* clang-format on */

#include "shading/setup.h"

#include "layers/aurora/geometry.h"
#include "layers/aurora/noise.h"
#include "layers/aurora/prepare.h"

#define PLANET_RADIUS_KM 6371.0
#define RADIANS(degrees) ((degrees) * (3.14159265358979 / 180))

/* One straight, featureless curtain 200 km to the north. */
#define PLAIN_CURTAIN \
    "+aurora", "aurora.azimuth=0", "aurora.ground_distance=200", "aurora.curtains=1", "aurora.waves=0", \
        "aurora.folds=0", "aurora.rays=0", "aurora.patches=0", "aurora.glow=0", "aurora.top_glow=0", "aurora.haze=0"

static AuroraRay make_test_ray(double elevation_deg) {
    return make_aurora_ray(F2(0, -1), F3(0, (float)sin(RADIANS(elevation_deg)), -(float)cos(RADIANS(elevation_deg))));
}

static double compute_exact_range_km(double elevation_deg, double height_km) {
    double projection_km = PLANET_RADIUS_KM * sin(RADIANS(elevation_deg)),
           shell_radius_km = PLANET_RADIUS_KM + height_km;
    return sqrt(projection_km * projection_km + shell_radius_km * shell_radius_km -
                PLANET_RADIUS_KM * PLANET_RADIUS_KM) -
           projection_km;
}

static float3 probe_radiance(const welkin_frame *frame, double azimuth_deg, double elevation_deg) {
    float3 direction = make_direction((float)RADIANS(azimuth_deg), (float)RADIANS(elevation_deg)), radiance;
    assert_int_equal(welkin_probe(frame, &direction.x, 1, 1e-3f, &radiance.x, nullptr), WELKIN_OK);
    return radiance;
}

/* Returns the radiance towards the point at `height_km` on the plain curtain. */
static float3 probe_curtain_radiance(const welkin_frame *frame, double height_km) {
    double angle = atan(200 / PLANET_RADIUS_KM), radius_km = PLANET_RADIUS_KM + height_km;
    return probe_radiance(frame, 0,
                          atan2(radius_km * cos(angle) - PLANET_RADIUS_KM, radius_km * sin(angle)) / RADIANS(1));
}

static void test_shell_intersections_are_accurate_to_metres(void **) {
    const AuroraShells shells = {.bottom_km = 100, .depth_km = 200};
    for (int elevation_deg = 0; elevation_deg < 90; elevation_deg++)
        for (int height_km = 100; height_km <= 300; height_km += 100) {
            AuroraRay ray = make_test_ray(elevation_deg);
            double range_km = compute_exact_range_km(elevation_deg, height_km), elevation = RADIANS(elevation_deg);
            double ground_km =
                PLANET_RADIUS_KM * range_km * cos(elevation) / (PLANET_RADIUS_KM + range_km * sin(elevation));
            assert_near(compute_aurora_range_km(ray, (float)height_km), range_km, 0.005);
            assert_near(compute_aurora_ground_km(ray, (float)range_km), ground_km, 0.01);
            assert_near(100 + 200 * invert_aurora_ground_km(shells, ray, (float)ground_km).y, height_km, 0.03);
        }
    double horizontal_path_km =
        compute_aurora_range_km(make_test_ray(0), 300) - compute_aurora_range_km(make_test_ray(0), 100);
    double vertical_path_km =
        compute_aurora_range_km(make_test_ray(90), 300) - compute_aurora_range_km(make_test_ray(90), 100);
    assert_near(horizontal_path_km / vertical_path_km, 4.2, 0.05);
}

static void test_ground_projection_has_low_distortion(void **) {
    for (int elevation_deg = 0; elevation_deg < 90; elevation_deg++) {
        double ground_km[2], arc_km[2];
        for (int i = 0; i < 2; i++) {
            double range_km = compute_exact_range_km(elevation_deg + 0.5 * i, 300);
            ground_km[i] = compute_aurora_ground_km(make_test_ray(elevation_deg + 0.5 * i), (float)range_km);
            arc_km[i] =
                PLANET_RADIUS_KM * asin(range_km * cos(RADIANS(elevation_deg + 0.5 * i)) / (PLANET_RADIUS_KM + 300));
        }
        assert_between((ground_km[0] - ground_km[1]) / (arc_km[0] - arc_km[1]), 0.999, 1.1);
    }
}

/* Opposed samples of one noise function would correlate twice per period. Contrast must hold in a short loop too. */
static void test_opposed_samples_keep_their_contrast(void **) {
    const float loops_s[] = {4, 3000};
    for (int loop = 0; loop < 2; loop++) {
        double min_value = INFINITY, max_value = 0;
        for (int step = 0; step < 40; step++) {
            Clock clock = {(float)step / 40, loops_s[loop], 0};
            AuroraNoise pattern = prepare_aurora_noise(1, 1, integrate_constant_rate(clock, 1), 1);
            double sum = 0;
            for (int i = 0; i < 8000; i++)
                sum += pow(sample_aurora_noise_1d(pattern, 0.3713f * (float)i, 0x3c6ef372u), 2);
            min_value = fmin(min_value, sqrt(sum));
            max_value = fmax(max_value, sqrt(sum));
        }
        assert_between(max_value / min_value, 1, 1.05);
    }
}

static void test_curtain_has_sharp_lower_border_and_ordered_colors(void **) {
    welkin_scene *scene = make_scene(nullptr, PLAIN_CURTAIN, "aurora.thickness=2", "aurora.main_level=0.03", nullptr);
    welkin_frame *frame = prepare_test_frame(scene, (welkin_shot){.width = 16, .height = 16});
    int peak_km = 90;
    for (int height_km = 90; height_km < 300; height_km++)
        if (probe_curtain_radiance(frame, height_km).y > probe_curtain_radiance(frame, peak_km).y) peak_km = height_km;
    assert_between(peak_km, 106, 117);
    assert_between(probe_curtain_radiance(frame, 96).y / probe_curtain_radiance(frame, peak_km).y, 0, 0.001);

    float3 fringe = probe_curtain_radiance(frame, 100.5), peak = probe_curtain_radiance(frame, peak_km);
    float3 upper = probe_curtain_radiance(frame, 145), top = probe_curtain_radiance(frame, 220);
    assert_true(fringe.z > fringe.x && fringe.x > fringe.y);
    assert_true(peak.y > 4 * peak.x && peak.y > 4 * peak.z);
    assert_true(upper.y > upper.z && upper.z > 4 * upper.x);
    assert_true(top.x > 4 * top.y && top.x > top.z);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

static void test_ground_occludes_aurora(void **) {
    welkin_scene *scene = make_scene(nullptr, "+aurora", "aurora.haze=0", "scene.view=equirect", nullptr);
    Image image = render_levels(scene, 128, 64, 0);
    Image above = {128, 32, image.rgba}, below = {128, 32, image.rgba + (size_t)4 * 128 * 32};
    assert_true(compute_mean(above, 1) > 5);
    assert_true(compute_mean(below, 0) + compute_mean(below, 1) + compute_mean(below, 2) == 0);
    free_image(image);
    welkin_scene_destroy(scene);
}

static double measure_mean_green(const welkin_scene *scene) {
    Image image = render_image(scene, (welkin_shot){.width = 64, .height = 36}, WELKIN_RGBA_FLOAT, WELKIN_STRAIGHT);
    double mean = compute_mean(image, 1);
    free_image(image);
    return mean;
}

/* The aurora is faint and the scene is scene-referred, so pixel values are proportional to radiance. */
static void test_brightness_is_independent_of_step_count(void **) {
    welkin_scene *scene = make_scene("aurora", "-night_sky", "+stars", "stars.brightness=0", "aurora.brightness=0.02",
                                     "aurora.steps=512", nullptr);
    double converged = measure_mean_green(scene);
    for (int steps = 256; steps >= 8; steps /= 2) {
        set_number(scene, "aurora.steps", steps < 16 ? 0 : steps);
        assert_near(measure_mean_green(scene) / converged, 1, 0.02);
    }
    welkin_scene_destroy(scene);
}

static void test_luts_match_converged_ray_march(void **) {
    const char *presets[] = {"aurora", "aurora-quiet-arc", "aurora-storm", "aurora-dusk"};
    for (int i = 0; i < 4; i++) {
        welkin_scene *fast = make_scene(presets[i], nullptr),
                     *exact = make_scene(presets[i], "scene.quality=exact", nullptr);
        Image actual = render_levels(fast, 96, 54, 40.0 * i), converged = render_levels(exact, 96, 54, 40.0 * i);
        assert_between(compute_psnr_db(actual, converged), 40, 90);
        assert_true(compare_images(presets[i], actual, converged, (ImageError){.mean = 1, .p999 = 32, .max = 48}));
        free_image(actual);
        free_image(converged);
        welkin_scene_destroy(fast);
        welkin_scene_destroy(exact);
    }
}

/* Large pixels use fewer of the LUTs' columns; the others keep stale values from an earlier frame. */
static void test_radiance_is_independent_of_image_size(void **) {
    enum { AZIMUTH_COUNT = 1440 };
    const welkin_shot small = {.width = 64, .height = 64};
    welkin_scene *scene = make_scene("aurora-storm", "-night_sky", nullptr);
    welkin_frame *fresh = prepare_test_frame(scene, small),
                 *large = prepare_test_frame(scene, (welkin_shot){.width = 999, .height = 999});
    welkin_frame *reused = prepare_test_frame(scene, (welkin_shot){.width = 999, .height = 999, .time_s = 500});
    assert_int_equal(welkin_prepare(reused, scene, &small, nullptr), WELKIN_OK);
    for (int elevation_deg = 5; elevation_deg < 90; elevation_deg += 10) {
        double small_sum = 0, large_sum = 0;
        for (int i = 0; i < AZIMUTH_COUNT; i++) {
            float radiance = probe_radiance(fresh, 360.0 * i / AZIMUTH_COUNT, elevation_deg).y;
            assert_true(probe_radiance(reused, 360.0 * i / AZIMUTH_COUNT, elevation_deg).y == radiance);
            small_sum += radiance;
            large_sum += probe_radiance(large, 360.0 * i / AZIMUTH_COUNT, elevation_deg).y;
        }
        assert_near(small_sum / large_sum, 1, 0.01);
    }
    welkin_frame_destroy(fresh);
    welkin_frame_destroy(large);
    welkin_frame_destroy(reused);
    welkin_scene_destroy(scene);
}

/* Ray marching replaces the LUTs near the zenith, and their columns wrap around behind the observer. */
static void test_zenith_has_no_seam(void **) {
    welkin_scene *scene =
        make_scene(nullptr, PLAIN_CURTAIN, "aurora.ground_distance=0", "aurora.thickness=40", nullptr);
    welkin_frame *frame = prepare_test_frame(scene, (welkin_shot){.width = 16, .height = 16});
    for (int step = 0; step < 200; step++) {
        double elevation_deg = 85 + 0.05 * step, azimuth_deg = 179 + 0.01 * step;
        assert_near(probe_radiance(frame, 80, elevation_deg).y / probe_radiance(frame, 80, elevation_deg + 0.05).y, 1,
                    0.025);
        assert_near(probe_radiance(frame, azimuth_deg, 80).y / probe_radiance(frame, azimuth_deg + 0.01, 80).y, 1,
                    0.002);
    }
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

static double measure_frame_step(const welkin_scene *scene, double time_s) {
    return measure_frame_difference(scene, 160, 90, time_s - 1.0 / 120, time_s + 1.0 / 120);
}

static void test_motion_is_continuous_and_never_stalls(void **) {
    welkin_scene *scene = make_scene("aurora", "-night_sky", nullptr);
    double baseline = measure_frame_step(scene, 1);
    assert_true(baseline > 0.01);
    assert_between(measure_frame_step(scene, 3600) / baseline, 0.8, 1.25);
    assert_between(measure_frame_step(scene, 30 * 86400 + 1) / baseline, 0.9, 1.1);
    assert_int_equal(welkin_set_loop(scene, 4, nullptr), WELKIN_OK);
    assert_between(measure_frame_step(scene, 4) / measure_frame_step(scene, 3.96), 0.9, 1.1);
    for (int second = 1; second <= 3; second++) assert_between(measure_frame_step(scene, second) / baseline, 0.2, 1.5);
    welkin_scene_destroy(scene);
}

static void test_aurora_fades_in_after_dusk(void **) {
    welkin_scene *with_aurora = make_scene(nullptr, "+atmosphere", "+aurora", nullptr),
                 *without_aurora = make_scene(nullptr, "+atmosphere", nullptr);
    const double sun_deg[] = {10, -4, -11, -20}, min_value[] = {0, 0, 0.02, 3}, max_value[] = {0, 0.001, 1, 100};
    for (int i = 0; i < 4; i++) {
        set_number(with_aurora, "scene.sun_elevation", sun_deg[i]);
        set_number(without_aurora, "scene.sun_elevation", sun_deg[i]);
        assert_between(measure_mean_green(with_aurora) / measure_mean_green(without_aurora) - 1, min_value[i],
                       max_value[i]);
    }
    welkin_scene_destroy(with_aurora);
    welkin_scene_destroy(without_aurora);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_shell_intersections_are_accurate_to_metres),
                                       cmocka_unit_test(test_ground_projection_has_low_distortion),
                                       cmocka_unit_test(test_opposed_samples_keep_their_contrast),
                                       cmocka_unit_test(test_curtain_has_sharp_lower_border_and_ordered_colors),
                                       cmocka_unit_test(test_ground_occludes_aurora),
                                       cmocka_unit_test(test_brightness_is_independent_of_step_count),
                                       cmocka_unit_test(test_luts_match_converged_ray_march),
                                       cmocka_unit_test(test_radiance_is_independent_of_image_size),
                                       cmocka_unit_test(test_zenith_has_no_seam),
                                       cmocka_unit_test(test_motion_is_continuous_and_never_stalls),
                                       cmocka_unit_test(test_aurora_fades_in_after_dusk)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
