/* The night sky's stars: shape, distribution, flux and twinkling. */
#include <welkin/light.h>

#include "support/measure.h"

constexpr double PI = 3.14159265358979;

static welkin_scene *make_stars_scene(double pitch_deg, double fov_deg) {
    welkin_scene *scene =
        make_scene(nullptr, "+night_sky", "night_sky.sky_color_a=0 0 0", "night_sky.sky_color_b=0 0 0",
                   "night_sky.cloud_opacity=0", "night_sky.twinkle_amount=0", nullptr);
    set_number(scene, "camera.pitch", pitch_deg);
    set_number(scene, "camera.fov", fov_deg);
    return scene;
}

static double get_green(Image image, int x, int y) { return get_pixel(image, x, y)[1]; }

typedef struct Star {
    int x, y;
    double flux, width_px, aspect, red_blue_ratio;
} Star;

enum { STAR_WINDOW = 3, MAX_STARS = 4096 };

static int is_peak(Image image, int x, int y) {
    for (int i = 0; i < 9; i++)
        if (i != 4 && get_green(image, x + i % 3 - 1, y + i / 3 - 1) >= get_green(image, x, y)) return 0;
    return 1;
}

static Star measure_star(Image image, int x, int y) {
    PairSums sums = {};
    for (int v = -STAR_WINDOW; v <= STAR_WINDOW; v++)
        for (int u = -STAR_WINDOW; u <= STAR_WINDOW; u++) {
            double w = get_green(image, x + u, y + v);
            sums = (PairSums){sums.count + w,      sums.a + w * u,      sums.b + w * v,
                              sums.aa + w * u * u, sums.bb + w * v * v, sums.ab + w * u * v};
        }
    double n = sums.count, uu = (sums.aa - sums.a * sums.a / n) / n, vv = (sums.bb - sums.b * sums.b / n) / n;
    double mean = 0.5 * (uu + vv), skew = hypot(0.5 * (uu - vv), (sums.ab - sums.a * sums.b / n) / n);
    const float *color = get_pixel(image, x, y);
    return (Star){x, y, n, sqrt(mean), sqrt((mean + skew) / (mean - skew)), color[0] / color[2]};
}

/* Writes the local maxima of `image` to `stars` and returns their count. Frees `image`. */
static int find_stars(Image image, Star *stars) {
    int count = 0;
    for (int y = STAR_WINDOW; y < image.height - STAR_WINDOW; y++)
        for (int x = STAR_WINDOW; x < image.width - STAR_WINDOW && count < MAX_STARS; x++)
            if (get_green(image, x, y) > 0 && is_peak(image, x, y)) stars[count++] = measure_star(image, x, y);
    free_image(image);
    return count;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Star detected_stars[MAX_STARS];

#define STAR_QUANTILE(count, member, fraction) compute_star_quantile(count, offsetof(Star, member), fraction)
static double compute_star_quantile(int count, size_t offset, double fraction) {
    static double values[MAX_STARS];
    for (int i = 0; i < count; i++) memcpy(&values[i], (char *)&detected_stars[i] + offset, sizeof *values);
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[(int)(fraction * (count - 1))];
}

static int detect_stars(welkin_scene *scene, int side) {
    int count = find_stars(render_linear_at_time(scene, side, side, 0), detected_stars);
    welkin_scene_destroy(scene);
    return count;
}

static void test_stars_are_round_equal_in_size_and_uniformly_distributed(void **) {
    /* 80 cells per two radians, half of them occupied, in a square of 20 degrees minus its border. */
    double expected = 0.5 * 40 * 40 * 4 * asin(pow(sin(10 * PI / 180), 2)) * pow(394 / 400.0, 2), width_px = 0;
    for (int pitch = 90; pitch >= 12; pitch -= 26) {
        int count = detect_stars(make_stars_scene(pitch, 20), 400);
        assert_near(count, expected, 3 * sqrt(0.5 * expected));
        assert_between(STAR_QUANTILE(count, aspect, 0.9), 1, 1.2);
        if (pitch == 90) width_px = STAR_QUANTILE(count, width_px, 0.5);
        assert_near(STAR_QUANTILE(count, width_px, 0.5), width_px, 0.03 * width_px);
    }
}

static void test_stars_differ_in_brightness_and_faintly_in_color(void **) {
    int count = detect_stars(make_stars_scene(60, 30), 512);
    assert_between(STAR_QUANTILE(count, flux, 0.98) / STAR_QUANTILE(count, flux, 0.1), 10, 200);
    assert_between(STAR_QUANTILE(count, red_blue_ratio, 0.1), 0.3, 0.8);
    assert_between(STAR_QUANTILE(count, red_blue_ratio, 0.9), 1.2, 3);
}

static void test_more_density_gives_more_stars_of_same_brightness(void **) {
    double counts[2], median_fluxes[2];
    for (int i = 0; i < 2; i++) {
        welkin_scene *scene = make_stars_scene(60, 30);
        set_number(scene, "night_sky.star_density", i ? 1 : 0.4);
        counts[i] = detect_stars(scene, 512);
        median_fluxes[i] = STAR_QUANTILE((int)counts[i], flux, 0.5);
    }
    assert_near(counts[1] / counts[0], 2.5, 0.4);
    assert_near(median_fluxes[1] / median_fluxes[0], 1, 0.2);
}

static void test_scale_sets_star_spacing(void **) {
    welkin_scene *scene = make_stars_scene(60, 30);
    set_number(scene, "night_sky.star_scale", 40);
    assert_near((double)detect_stars(make_stars_scene(60, 30), 512) / detect_stars(scene, 512), 4, 0.8);
}

/* Lambert's equal-area projection, sampled at the centre of each cell with a footprint that covers most of it. */
static void test_star_pattern_has_no_autocorrelation(void **) {
    enum { GRID_SIZE = 128 };
    static float directions[GRID_SIZE * GRID_SIZE][3], radiance[GRID_SIZE * GRID_SIZE][3];
    for (int i = 0; i < GRID_SIZE * GRID_SIZE; i++) {
        int column = i % GRID_SIZE, row = i / GRID_SIZE;
        double u = (column - 63.5) / 100, v = (row - 63.5) / 100, scale = sqrt(1 - 0.25 * (u * u + v * v));
        memcpy(directions[i], (float[]){(float)(u * scale), (float)(2 * scale * scale - 1), (float)(v * scale)}, 12);
    }
    welkin_scene *scene = make_stars_scene(90, 60);
    set_number(scene, "night_sky.star_scale", 200);
    welkin_frame *frame = prepare_test_frame(scene, (welkin_shot){.width = 8, .height = 8});
    assert_int_equal(welkin_probe(frame, *directions, GRID_SIZE * GRID_SIZE, 0.003f, *radiance, nullptr), WELKIN_OK);
    for (int offset = 1; offset < 64 * 64; offset++) {
        int offset_x = offset % 64, offset_y = offset / 64, recurring_count = 0, stars = 0;
        for (int y = 0; y < 64; y += 2)
            for (int x = 0; x < 64; x++) {
                int has_star = radiance[y * GRID_SIZE + x][1] > 0;
                stars += has_star;
                recurring_count += has_star && radiance[(y + offset_y) * GRID_SIZE + x + offset_x][1] > 0;
            }
        assert_near((double)recurring_count / stars, 0.5, 0.1);
    }
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

/* Returns the mean green value under a parabolic window, so that stars enter and leave the sum continuously. */
static double measure_windowed_mean(const welkin_scene *scene, int side, double time_s) {
    Image image = render_linear_at_time(scene, side, side, time_s);
    double sum = 0;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            double u = 2 * (x + 0.5) / side - 1, v = 2 * (y + 0.5) / side - 1;
            sum += get_green(image, x, y) * (1 - u * u) * (1 - v * v);
        }
    free_image(image);
    return sum / side / side;
}

static void test_flux_is_independent_of_resolution(void **) {
    /* A third of the height of a 60 degree view at 2160p, 1080p, 720p, 360p and 180p. */
    welkin_scene *scene = make_stars_scene(35, 21.8);
    double expected = measure_windowed_mean(scene, 720, 0);
    for (const int *side = (const int[]){360, 240, 120, 60, 0}; *side; side++)
        assert_near(measure_windowed_mean(scene, *side, 0) / expected, 1, 0.03);
    set_number(scene, "night_sky.star_brightness", 2);
    assert_near(measure_windowed_mean(scene, 240, 0) / expected, 2, 0.06);
    welkin_scene_destroy(scene);
}

static void test_largest_pixels_converge_to_mean(void **) {
    welkin_scene *scene = make_stars_scene(90, 100);
    set_number(scene, "night_sky.star_scale", 160);
    assert_near(measure_windowed_mean(scene, 16, 0) / measure_windowed_mean(scene, 384, 0), 1, 0.08);
    welkin_scene_destroy(scene);
}

static void test_panning_preserves_star_flux(void **) {
    welkin_scene *scene = make_stars_scene(30, 10);
    int count = find_stars(render_linear_at_time(scene, 160, 160, 0), detected_stars);
    assert_between(count, 10, 40);
    for (int step = 1; step <= 10; step++) {
        set_number(scene, "camera.yaw", step * 0.1 * 10 / 160);
        Image image = render_linear_at_time(scene, 160, 160, 0);
        for (int i = 0; i < count; i++)
            assert_near(measure_star(image, detected_stars[i].x, detected_stars[i].y).flux / detected_stars[i].flux, 1,
                        0.05);
        free_image(image);
    }
    welkin_scene_destroy(scene);
}

static void test_panning_tiny_image_does_not_shimmer(void **) {
    welkin_scene *scene = make_stars_scene(40, 60);
    double first = measure_windowed_mean(scene, 64, 0);
    for (int step = 1; step <= 10; step++) {
        set_number(scene, "camera.yaw", step * 0.1);
        assert_near(measure_windowed_mean(scene, 64, 0) / first, 1, 0.015);
    }
    welkin_scene_destroy(scene);
}

static void test_stars_twinkle_independently_without_moving(void **) {
    welkin_scene *scene = make_stars_scene(50, 60);
    set_number(scene, "night_sky.twinkle_amount", 0.6);
    double min_value = INFINITY, max_value = 0;
    for (int step = 0; step < 16; step++) {
        double total = measure_windowed_mean(scene, 160, 0.4 * step);
        min_value = fmin(min_value, total);
        max_value = fmax(max_value, total);
    }
    assert_between(max_value / min_value, 1, 1.15);
    set_number(scene, "camera.fov", 15);
    int count = find_stars(render_linear_at_time(scene, 256, 256, 0), detected_stars), changed_count = 0;
    Image later = render_linear_at_time(scene, 256, 256, 1);
    for (int i = 0; i < count; i++) {
        assert_true(is_peak(later, detected_stars[i].x, detected_stars[i].y));
        changed_count +=
            fabs(measure_star(later, detected_stars[i].x, detected_stars[i].y).flux / detected_stars[i].flux - 1) > 0.1;
    }
    assert_between(changed_count, 0.6 * count, count);
    free_image(later);
    welkin_scene_destroy(scene);
}

/* Returns the view of the zenith that an engine gets by sampling `panorama` bilinearly. */
static Image resample_zenith(Image panorama, int side, double fov_deg) {
    Image view = {side, side, calloc((size_t)side * (size_t)side, 4 * sizeof(float))};
    for (int i = 0; i < side * side; i++) {
        int view_row = i / side;
        double pitch = 2 * tan(fov_deg * PI / 360) / side;
        double u = (i % side + 0.5 - 0.5 * side) * pitch, v = (view_row + 0.5 - 0.5 * side) * pitch;
        double x = (atan2(u, v) / (2 * PI) + 1.5) * panorama.width - 0.5;
        double y = fmax(atan(hypot(u, v)) / PI * 1024 - 0.5, 0);
        for (int corner = 0; corner < 4; corner++) {
            int column = (int)x + corner % 2, row = (int)y + corner / 2;
            double weight = (1 - fabs(x - column)) * (1 - fabs(y - row));
            view.rgba[4 * i + 1] += (float)(weight * get_green(panorama, column % panorama.width, row));
        }
    }
    return view;
}

static void test_panorama_does_not_distort_stars_at_pole(void **) {
    welkin_scene *scene = make_stars_scene(90, 20);
    set_number(scene, "night_sky.star_density", 0.15);
    Image direct = render_linear_at_time(scene, 114, 114, 0);
    set_number(scene, "scene.view", WELKIN_VIEW_EQUIRECT);
    welkin_frame *frame = prepare_test_frame(scene, (welkin_shot){.width = 2048, .height = 1024});
    Image cap = {2048, 96, calloc((size_t)2048 * 96, 4 * sizeof(float))};
    welkin_image image = {cap.rgba, .width = cap.width, .height = cap.height, .format = WELKIN_RGBA_FLOAT};
    assert_int_equal(welkin_draw(frame, &image, nullptr), WELKIN_OK);
    Image zenith = resample_zenith(cap, 114, 20);
    assert_near(compute_mean(zenith, 1) / compute_mean(direct, 1), 1, 0.05);
    assert_between(STAR_QUANTILE(find_stars(zenith, detected_stars), aspect, 0.75), 1, 1.2);
    free_image(cap);
    free_image(direct);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

/* Each case is wide enough for its stars to be splatted, and includes a seam, a pole or a distorted corner. */
static const struct {
    const char *view, *camera;
    int width, height;
    double tolerance; /* a splat takes its size from its centre pixel, and pixel footprints vary */
} SPLAT_CASES[] = {
    {"scene.view=perspective", "camera.pitch=5", 203, 117, 2}, {"scene.view=perspective", "camera.fov=2", 90, 70, 0.3},
    {"scene.view=perspective", "camera.fov=130", 301, 201, 5}, {"scene.view=equirect", "camera.yaw=77", 604, 302, 1},
    {"scene.view=dome", "camera.yaw=200", 171, 171, 0.3},      {"scene.view=cube", "camera.yaw=30", 606, 101, 4},
};

static welkin_scene *make_splat_scene(size_t i) {
    return make_scene("night-sky", "night_sky.cloud_opacity=0", "night_sky.star_density=1",
                      i == 1 ? "night_sky.star_scale=200" : "night_sky.star_scale=30", SPLAT_CASES[i].view,
                      SPLAT_CASES[i].camera, nullptr);
}

static void test_splatted_stars_match_per_pixel_evaluation(void **) {
    for (size_t i = 0; i < sizeof SPLAT_CASES / sizeof *SPLAT_CASES; i++) {
        welkin_scene *scene = make_splat_scene(i);
        Image splatted = render_levels(scene, SPLAT_CASES[i].width, SPLAT_CASES[i].height, 3);
        assert_int_equal(welkin_set_text(scene, "scene.quality", "exact", nullptr), WELKIN_OK);
        Image gathered = render_levels(scene, SPLAT_CASES[i].width, SPLAT_CASES[i].height, 3);
        assert_between(compute_max_difference(splatted, gathered), 0, SPLAT_CASES[i].tolerance);
        free_image(splatted);
        free_image(gathered);
        welkin_scene_destroy(scene);
    }
}

static void test_splatted_stars_are_independent_of_tiling(void **) {
    enum { MAX_PIXELS = 604 * 302, TILE_WIDTH = 23, TILE_HEIGHT = 5 };
    static float untiled[MAX_PIXELS][4], tiled[MAX_PIXELS][4];
    for (size_t i = 0; i < sizeof SPLAT_CASES / sizeof *SPLAT_CASES; i++) {
        int width = SPLAT_CASES[i].width, height = SPLAT_CASES[i].height;
        welkin_scene *scene = make_splat_scene(i);
        welkin_frame *frame = prepare_test_frame(scene, (welkin_shot){.width = width, .height = height, .threads = 1});
        welkin_image image = {untiled, .width = width, .height = height, .format = WELKIN_RGBA_FLOAT};
        assert_int_equal(welkin_draw(frame, &image, nullptr), WELKIN_OK);
        image.stride = (ptrdiff_t)sizeof *tiled * width;
        for (image.y = 0; image.y < height; image.y += TILE_HEIGHT)
            for (image.x = 0; image.x < width; image.x += TILE_WIDTH) {
                image.pixels = tiled[image.y * width + image.x];
                image.width = image.x + TILE_WIDTH < width ? TILE_WIDTH : width - image.x;
                image.height = image.y + TILE_HEIGHT < height ? TILE_HEIGHT : height - image.y;
                assert_int_equal(welkin_draw(frame, &image, nullptr), WELKIN_OK);
            }
        assert_memory_equal(untiled, tiled, (size_t)image.stride * (size_t)height);
        welkin_frame_destroy(frame);
        welkin_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_stars_are_round_equal_in_size_and_uniformly_distributed),
        cmocka_unit_test(test_stars_differ_in_brightness_and_faintly_in_color),
        cmocka_unit_test(test_more_density_gives_more_stars_of_same_brightness),
        cmocka_unit_test(test_scale_sets_star_spacing),
        cmocka_unit_test(test_star_pattern_has_no_autocorrelation),
        cmocka_unit_test(test_flux_is_independent_of_resolution),
        cmocka_unit_test(test_largest_pixels_converge_to_mean),
        cmocka_unit_test(test_panning_preserves_star_flux),
        cmocka_unit_test(test_panning_tiny_image_does_not_shimmer),
        cmocka_unit_test(test_stars_twinkle_independently_without_moving),
        cmocka_unit_test(test_panorama_does_not_distort_stars_at_pole),
        cmocka_unit_test(test_splatted_stars_match_per_pixel_evaluation),
        cmocka_unit_test(test_splatted_stars_are_independent_of_tiling),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
