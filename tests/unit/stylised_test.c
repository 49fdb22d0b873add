/* Properties shared by the night sky and the layered and painted suns: continuous motion, looping, seamless
   projections and correct compositing. */
#include "support/image_comparison.h"
#include "support/measure.h"

static const char *const LAYERS[] = {"+night_sky", "+layered_sun", "+painted_sun"};
enum { LAYER_COUNT = 3, IMAGE_SIZE = 96 };
constexpr double FRAME_S = 1.0 / 60;

static double measure_frame_step(const welkin_scene *scene, double time_s) {
    return measure_frame_difference(scene, IMAGE_SIZE, IMAGE_SIZE, time_s - 0.5 * FRAME_S, time_s + 0.5 * FRAME_S);
}

static void test_motion_stays_smooth_after_1_hour_and_30_days(void **) {
    for (int i = 0; i < LAYER_COUNT; i++) {
        welkin_scene *scene = make_scene(nullptr, LAYERS[i], nullptr);
        double baseline = measure_frame_step(scene, 1);
        assert_between(baseline, 0.005, 2);
        assert_near(measure_frame_step(scene, 30 * 86400 + 1) / baseline, 1, 0.1);
        for (const double *time_s = (const double[]){1800, 3599, 3600, 30 * 86400, 0}; *time_s > 0; time_s++)
            assert_between(measure_frame_step(scene, *time_s) / baseline, 0.5, 1.5);
        welkin_scene_destroy(scene);
    }
}

static void test_speed_change_is_continuous(void **) {
    static const char *const speeds[][2] = {
        {"+night_sky", "night_sky.cloud_speed=0s: 0.01 hold, 600s: 0.011"},
        {"+night_sky", "night_sky.twinkle_speed=0s: 2 hold, 600s: 2.2"},
        {"+layered_sun", "layered_sun.plane_rate=0s: 0.5 hold, 600s: 0.55"},
        {"+painted_sun", "painted_sun.corona_speed=0s: 0.2 hold, 600s: 0.22"},
        {"+painted_sun", "painted_sun.distortion_speed=0s: 0.25 hold, 600s: 0.27"},
    };
    for (size_t i = 0; i < sizeof speeds / sizeof *speeds; i++) {
        welkin_scene *scene = make_scene(nullptr, speeds[i][0], speeds[i][1], nullptr);
        assert_near(measure_frame_step(scene, 600) / measure_frame_step(scene, 600 - FRAME_S), 1, 0.2);
        welkin_scene_destroy(scene);
    }
}

static void test_short_loop_is_seamless_and_continuous(void **) {
    for (int i = 0; i < LAYER_COUNT; i++) {
        welkin_scene *scene = make_scene(nullptr, LAYERS[i], nullptr);
        assert_int_equal(welkin_set_loop(scene, 4, nullptr), WELKIN_OK);
        assert_near(measure_frame_difference(scene, 48, 48, 0.5, 4.5), 0, 1e-3);
        double previous = measure_frame_difference(scene, 48, 48, -0.04, 0);
        for (int frame = 0; frame < 100; frame++) {
            double step = measure_frame_difference(scene, 48, 48, 0.04 * frame, 0.04 * (frame + 1));
            assert_between(step / previous, 0.67, 1.5);
            previous = step;
        }
        welkin_scene_destroy(scene);
    }
}

/* Compares a straight-alpha sprite composited over a colour with the scene rendered on that background. */
static void assert_no_fringe(const char *preset, const char *background, const float *levels) {
    welkin_scene *transparent = make_scene(preset, "scene.view=sprite", nullptr);
    welkin_scene *opaque = make_scene(preset, "scene.view=sprite", background, nullptr);
    Image sprite = render_image(transparent, (welkin_shot){.width = 64, .height = 64}, WELKIN_RGBA8, WELKIN_STRAIGHT);
    Image expected = render_levels(opaque, 64, 64, 0);
    for (int i = 0; i < 64; i++)
        assert_true(get_pixel(sprite, i, 0)[3] + get_pixel(sprite, i, 63)[3] + get_pixel(sprite, 0, i)[3] +
                        get_pixel(sprite, 63, i)[3] ==
                    0);
    for (float *pixel = sprite.rgba; pixel < sprite.rgba + (size_t)4 * 64 * 64; pixel += 4)
        for (int c = 0; c < 3; c++) pixel[c] = levels[c] + (pixel[c] - levels[c]) * pixel[3] / 255;
    assert_between(compute_max_difference(sprite, expected), 0, 2);
    free_image(sprite);
    free_image(expected);
    welkin_scene_destroy(transparent);
    welkin_scene_destroy(opaque);
}

static void test_sprites_have_no_fringe_on_black_white_or_blue(void **) {
    for (const char *const *preset =
             (const char *const[]){"layered-sun", "painted-sun", "cartoon-sun", "blue-flame", nullptr};
         *preset; preset++) {
        assert_no_fringe(*preset, "scene.background=#000000", (const float[]){0, 0, 0});
        assert_no_fringe(*preset, "scene.background=#ffffff", (const float[]){255, 255, 255});
        assert_no_fringe(*preset, "scene.background=#3060e0", (const float[]){0x30, 0x60, 0xe0});
    }
}

static void test_suns_have_expected_position_and_size(void **) {
    welkin_scene *scenes[] = {
        make_scene(nullptr, "+layered_sun", "layered_sun.azimuth=90", "layered_sun.elevation=20",
                   "layered_sun.angular_size=12", "layered_sun.inner_stop=0.667", "layered_sun.outer_stop=0.667",
                   "layered_sun.corona_intensity=0", nullptr),
        make_scene(nullptr, "+painted_sun", "painted_sun.azimuth=90", "painted_sun.elevation=20",
                   "painted_sun.angular_size=12", "painted_sun.corona_size=0", "painted_sun.distortion_strength=0",
                   "painted_sun.sky_opacity=0", nullptr),
    };
    for (int i = 0; i < 2; i++) {
        set_number(scenes[i], "scene.view", WELKIN_VIEW_EQUIRECT);
        Image sky = render_levels(scenes[i], 720, 360, 0);
        double area = 0, column = 0, row = 0;
        for (int y = 0; y < 360; y++)
            for (int x = 0; x < 720; x++) {
                double coverage = get_pixel(sky, x, y)[0] / 255;
                area += coverage;
                column += coverage * (x + 0.5);
                row += coverage * (y + 0.5);
            }
        assert_near(column / area / 2 - 180, 90, 0.1);
        assert_near(90 - row / area / 2, 20, 0.1);
        assert_near(sqrt(area * 0.9397 / 3.1416), 12, 0.2); /* the cosine of 20 degrees, and pi */
        free_image(sky);
        welkin_scene_destroy(scenes[i]);
    }
}

static void test_low_res_passes_are_within_45_db_of_exact(void **) {
    static const char *const views[][2] = {
        {"night-sky", "camera.fov=20"},       {"two-suns", "camera.fov=18"},
        {"painted-sun", "camera.fov=15"},     {"blue-flame", "scene.view=auto"},
        {"painted-sun", "scene.view=sprite"}, {"layered-sun", "layered_sun.noise_size=0.02"},
        {"night-sky", "camera.fov=88"},       {"night-sky", "night_sky.cloud_color=1 1 1"},
    };
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        welkin_scene *scene = make_scene(views[i][0], views[i][1], nullptr);
        Image approximate = render_levels(scene, 420, 420, 2);
        assert_int_equal(welkin_set_text(scene, "scene.quality", "exact", nullptr), WELKIN_OK);
        Image exact = render_levels(scene, 420, 420, 2);
        assert_between(compute_psnr_db(approximate, exact), 45, 120);
        assert_true(compare_images(views[i][0], approximate, exact, (ImageError){.mean = 0.5, .p999 = 14, .max = 24}));
        free_image(approximate);
        free_image(exact);
        welkin_scene_destroy(scene);
    }
}

static const char *const SKIES[] = {"milky-way", "night-sky", "two-suns", "painted-sun", nullptr};

static double compute_pixel_difference(const float *a, const float *b) {
    return fabsf(a[0] - b[0]) + fabsf(a[1] - b[1]) + fabsf(a[2] - b[2]);
}

static void test_panoramas_have_no_seam_or_pole_artifact(void **) {
    for (const char *const *sky = SKIES; *sky; sky++) {
        welkin_scene *scene = make_scene(*sky, "scene.view=equirect", nullptr);
        Image image = render_levels(scene, 512, 256, 0);
        double seam = 0, neighbor_difference = 0, poles = 0, near_poles = 0;
        for (int y = 0; y < 256; y++) {
            seam += compute_pixel_difference(get_pixel(image, 511, y), get_pixel(image, 0, y));
            neighbor_difference += 0.5 * (compute_pixel_difference(get_pixel(image, 510, y), get_pixel(image, 511, y)) +
                                          compute_pixel_difference(get_pixel(image, 0, y), get_pixel(image, 1, y)));
        }
        for (int x = 0; x < 512; x++)
            for (int y = 0; y < 256; y += 255) {
                poles += compute_pixel_difference(get_pixel(image, x, y), get_pixel(image, (x + 256) % 512, y));
                near_poles +=
                    fmax(compute_pixel_difference(get_pixel(image, x, y), get_pixel(image, x, y ? 254 : 1)),
                         compute_pixel_difference(get_pixel(image, x, y ? 254 : 1), get_pixel(image, x, y ? 253 : 2)));
            }
        assert_between(seam, 0, 1.5 * neighbor_difference + 1);
        assert_between(poles, 0, 1.5 * near_poles + 512 * 0.1);
        free_image(image);
        welkin_scene_destroy(scene);
    }
}

enum { FACE_SIZE = 96 };

/* Returns the pixel of the cube map `strip` in direction `d`, by OpenGL's face selection table. */
static const float *get_cube_pixel(Image strip, const double *d) {
    int axis = fabs(d[0]) > fmax(fabs(d[1]), fabs(d[2])) ? 0 : fabs(d[1]) > fabs(d[2]) ? 1 : 2;
    double sign = d[axis] > 0 ? 1 : -1;
    double s = axis == 0 ? -sign * d[2] : axis == 1 ? d[0] : sign * d[0], t = axis == 1 ? sign * d[2] : -d[1];
    return get_pixel(strip, (2 * axis + (sign < 0)) * FACE_SIZE + (int)(0.5 * FACE_SIZE * (s / fabs(d[axis]) + 1)),
                     (int)(0.5 * FACE_SIZE * (t / fabs(d[axis]) + 1)));
}

static void assert_seamless_edge(Image strip, int edge_axis, double first_sign, double second_sign) {
    double edge_difference = 0, neighbor_difference = 0;
    for (int i = 0; i < FACE_SIZE; i++) {
        const float *pixels[4];
        for (int k = 0; k < 4; k++) {
            double d[3];
            d[edge_axis] = (2 * i + 1.0) / FACE_SIZE - 1;
            d[(edge_axis + 1) % 3] = first_sign * (1 - fmax(2 * k - 3, 0) / FACE_SIZE);
            d[(edge_axis + 2) % 3] = second_sign * (1 - fmax(3 - 2 * k, 0) / FACE_SIZE);
            pixels[k] = get_cube_pixel(strip, d);
        }
        edge_difference += compute_pixel_difference(pixels[1], pixels[2]);
        neighbor_difference +=
            fmax(compute_pixel_difference(pixels[0], pixels[1]), compute_pixel_difference(pixels[2], pixels[3]));
    }
    assert_between(edge_difference, 0, 1.5 * neighbor_difference + 1);
}

static void test_cube_faces_are_seamless(void **) {
    for (const char *const *sky = SKIES; *sky; sky++) {
        welkin_scene *scene = make_scene(*sky, "scene.view=cube", "camera.yaw=45", nullptr);
        Image strip = render_levels(scene, 6 * FACE_SIZE, FACE_SIZE, 0);
        for (int edge = 0; edge < 12; edge++)
            assert_seamless_edge(strip, edge / 4, edge & 1 ? 1 : -1, edge & 2 ? 1 : -1);
        free_image(strip);
        welkin_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_motion_stays_smooth_after_1_hour_and_30_days),
        cmocka_unit_test(test_speed_change_is_continuous),
        cmocka_unit_test(test_short_loop_is_seamless_and_continuous),
        cmocka_unit_test(test_sprites_have_no_fringe_on_black_white_or_blue),
        cmocka_unit_test(test_suns_have_expected_position_and_size),
        cmocka_unit_test(test_low_res_passes_are_within_45_db_of_exact),
        cmocka_unit_test(test_panoramas_have_no_seam_or_pole_artifact),
        cmocka_unit_test(test_cube_faces_are_seamless),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
