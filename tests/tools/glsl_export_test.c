/* Renders the glsl export's files with OpenGL and compares them with the CPU back end. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for nftw */

#include "support/image_comparison.h"
#include "support/player.h"
#include "support/random_scenes.h"

enum { WIDTH = 112, HEIGHT = 63 };

constexpr double MONTH_S = 30 * 86400.0;

/* In levels of 255. */
static const ImageError PRESET_LIMITS = {.mean = 0.5, .p999 = 10, .max = 16};
static const ImageError AURORA_LIMITS = {.mean = 0.5, .p999 = 20, .max = 48}; /* thin rays differ by up to 31 */
static const ImageError PLASMA_SUN_LIMITS = {.mean = 0.05, .p999 = 2, .max = 4};
static const ImageError MOBILE_CLOUD_LIMITS = {.mean = 6, .p999 = 80, .max = 120};
static const ImageError NIGHT_CLOUD_LIMITS = {.mean = 1, .p999 = 10, .max = 16};

typedef struct Playback {
    GlContext context;
    Player player;
} Playback;

static void open_playback(Playback *playback, const welkin_scene *scene, bool is_frozen, bool is_es) {
    *playback = (Playback){.player = {.is_es = is_es}};
    assert_true(wk_gl_open_context(&playback->context, false) || wk_gl_open_context(&playback->context, true));
    welkin_error error;
    welkin_status status = open_player(&playback->player, scene, is_frozen, WIDTH, HEIGHT, &error);
    if (status != WELKIN_OK) fail_msg("%s", error.message);
}

static Image render_playback_frame(Playback *playback, double time_s) {
    static unsigned char rows[HEIGHT][4 * WIDTH], flipped[HEIGHT][4 * WIDTH];
    render_player_frame(&playback->player, time_s);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, rows);
    for (int y = 0; y < HEIGHT; y++) memcpy(flipped[y], rows[HEIGHT - 1 - y], sizeof *rows);
    return convert_to_image(&(welkin_image){.pixels = flipped, .width = WIDTH, .height = HEIGHT});
}

static bool compare_with_cpu(const char *label, Playback *playback, const welkin_scene *scene, double time_s,
                             ImageError limits) {
    Image actual = render_playback_frame(playback, time_s);
    Image expected =
        render_image(scene, (welkin_shot){WIDTH, HEIGHT, .time_s = time_s}, WELKIN_RGBA8, WELKIN_PREMULTIPLIED);
    bool is_match = compare_images(label, actual, expected, limits);
    free_image(actual);
    free_image(expected);
    return is_match;
}

/* Exports unfrozen GLSL ES, so that presets with the same layers share their source and the driver's shader cache.
   On a real GPU, also run with WELKIN_TEST_FROZEN set: constant folding takes other compiler paths. */
static bool compare_export(const char *label, const welkin_scene *exported, const welkin_scene *expected) {
    Playback playback;
    open_playback(&playback, exported, getenv("WELKIN_TEST_FROZEN"), true);
    bool has_aurora = welkin_get(expected, "aurora.curtains", 0, (double[3]){0}, nullptr) == WELKIN_OK;
    bool is_match = compare_with_cpu(label, &playback, expected, 7.25, has_aurora ? AURORA_LIMITS : PRESET_LIMITS);
    wk_gl_close_context(&playback.context);
    return is_match;
}

static void test_every_preset_matches(void **) {
    int failure_count = 0;
    for (int i = 0; welkin_preset_at(i); i++) {
        welkin_scene *scene = make_scene(welkin_preset_at(i)->name, "scene.time_lapse=0", nullptr);
        failure_count += !compare_export(welkin_preset_at(i)->name, scene, scene);
        welkin_scene_destroy(scene);
    }
    assert_int_equal(failure_count, 0);
}

static void test_comparison_detects_missing_features(void **) { assert_detects_missing_features(compare_export); }

/* The narrow field of view makes the CPU's pixels about as small as the direction cache's texels. */
static void test_mobile_clouds_keep_their_shapes_and_colors(void **) {
    const char *const pitches[] = {"camera.pitch=2", "camera.pitch=25", "camera.pitch=70"};
    for (int i = 0; i < 3; i++) {
        welkin_scene *scene = make_scene("cloudy-sky", "scene.quality=mobile", "camera.fov=12", pitches[i], nullptr);
        Playback playback;
        open_playback(&playback, scene, false, true);
        assert_int_equal(welkin_set_text(scene, "scene.quality", "standard", nullptr), WELKIN_OK);
        assert_true(compare_with_cpu(pitches[i], &playback, scene, 40, MOBILE_CLOUD_LIMITS));
        wk_gl_close_context(&playback.context);
        welkin_scene_destroy(scene);
    }
}

/* Returns the PSNR in dB of the frame at 9 s against the CPU's exact quality. Destroys `scene`. */
static double measure_night_cloud_psnr_db(welkin_scene *scene, bool fills_cache) {
    Playback playback;
    open_playback(&playback, scene, false, true);
    PlayerPass *cache_pass = &playback.player.passes[playback.player.texture_count - 1];
    glBindFramebuffer(GL_FRAMEBUFFER, cache_pass->framebuffer);
    glClear(GL_COLOR_BUFFER_BIT);
    cache_pass->is_stale = fills_cache;
    Image actual = render_playback_frame(&playback, 9);
    assert_int_equal(welkin_set_text(scene, "scene.quality", "exact", nullptr), WELKIN_OK);
    Image exact = render_image(scene, (welkin_shot){WIDTH, HEIGHT, .time_s = 9}, WELKIN_RGBA8, WELKIN_PREMULTIPLIED);
    assert_true(compare_images("night clouds", actual, exact, NIGHT_CLOUD_LIMITS));
    double psnr_db = compute_psnr_db(actual, exact);
    free_image(actual);
    free_image(exact);
    wk_gl_close_context(&playback.context);
    welkin_scene_destroy(scene);
    return psnr_db;
}

/* Interpolating the direction cache gives 45 to 60 dB; evaluating the clouds per pixel gives more. */
static void test_night_clouds_use_direction_cache_only_where_accurate(void **) {
    const char *const pitches[] = {"camera.pitch=1", "camera.pitch=14", "camera.pitch=55"};
    for (int i = 0; i < 3; i++)
        assert_between(measure_night_cloud_psnr_db(make_scene("night-sky", "camera.fov=9", pitches[i], nullptr), true),
                       45, 60);
    assert_between(measure_night_cloud_psnr_db(make_scene("night-sky", "camera.fov=9", pitches[1], nullptr), false), 60,
                   INFINITY);
    welkin_scene *hard_edged = make_scene("night-sky", "camera.fov=9", pitches[1], "night_sky.cloud_max=0.55", nullptr);
    assert_between(measure_night_cloud_psnr_db(hard_edged, true), 60, INFINITY);
    assert_between(measure_night_cloud_psnr_db(make_scene("night-sky", nullptr), true), 60, INFINITY);
}

static void test_keyframes_match_cpu_frozen_and_unfrozen(void **) {
    welkin_scene *scene = parse_scene("[scene]\nloop = 8\nexposure = 0s: 0 smooth, 20s: -1\n"
                                      "[plasma_sun]\ncore_color = 1s: #ffffff, 3s: #2040ff hold, 9s: #20ff40\n"
                                      "seed = 0s: 0, 12s: 3\n"
                                      "rotation_speed = 2s: 0 smooth, 6s: 0.2 hold, 10s: -0.1, 13s: 0.05\n");
    const double times_s[] = {-3, 0.5, 2.9, 5, 8.5, 11, 14, MONTH_S + 1};
    for (int is_frozen = 0; is_frozen < 2; is_frozen++) {
        Playback playback;
        open_playback(&playback, scene, is_frozen, false);
        for (size_t i = 0; i < sizeof times_s / sizeof *times_s; i++)
            assert_true(compare_with_cpu("plasma sun", &playback, scene, times_s[i], PLASMA_SUN_LIMITS));
        wk_gl_close_context(&playback.context);
    }
    welkin_scene_destroy(scene);
}

static void test_max_keyframe_count_matches_cpu(void **) {
    static welkin_keyframe keyframes[WELKIN_MAX_KEYFRAMES];
    for (int i = 0; i < WELKIN_MAX_KEYFRAMES; i++)
        keyframes[i] = (welkin_keyframe){i, {0.1 + 0.05 * (i % 7)}, (welkin_easing)(i % 3)};
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    assert_int_equal(welkin_set_keyframes(scene, "plasma_sun.sun_radius", keyframes, WELKIN_MAX_KEYFRAMES, nullptr),
                     WELKIN_OK);
    Playback playback;
    open_playback(&playback, scene, true, false);
    assert_true(compare_with_cpu("plasma sun", &playback, scene, WELKIN_MAX_KEYFRAMES - 3.4, PLASMA_SUN_LIMITS));
    wk_gl_close_context(&playback.context);
    welkin_scene_destroy(scene);
}

static double measure_frame_step(Playback *playback, double time_s) {
    Image before = render_playback_frame(playback, time_s - 0.5 / 60),
          after = render_playback_frame(playback, time_s + 0.5 / 60);
    double difference = compute_mean_difference(before, after);
    free_image(before);
    free_image(after);
    return difference;
}

static void test_motion_stays_smooth_for_30_days(void **) {
    welkin_scene *scene = make_scene("plasma-sun", "plasma_sun.boil_speed=0s: 1, 5184000s: 1.2", nullptr);
    Playback playback;
    open_playback(&playback, scene, false, false);
    double baseline = measure_frame_step(&playback, 1);
    assert_true(baseline > 0.01);
    assert_between(measure_frame_step(&playback, 3600) / baseline, 0.5, 1.5);
    for (int frame = 0; frame < 8; frame++)
        assert_between(measure_frame_step(&playback, MONTH_S + 9 + frame / 60.0) / baseline, 0.5, 1.5);
    wk_gl_close_context(&playback.context);
    welkin_scene_destroy(scene);
}

/* Each layer name yields a uniform name that collides with the language, the library or another layer. */
static void test_colliding_layer_names_match_cpu(void **) {
    welkin_scene *scene = parse_scene("[scene]\nview = dome\n[plasma_sun gl]\nazimuth = 90\n[plasma_sun layer]\n"
                                      "[plasma_sun welkin]\nazimuth = 200\n[plasma_sun layer_gl]\nelevation = 80\n"
                                      "[plasma_sun next]\nazimuth = 280\n");
    Playback playback;
    open_playback(&playback, scene, false, false);
    assert_true(compare_with_cpu("plasma sun", &playback, scene, 2, PLASMA_SUN_LIMITS));
    wk_gl_close_context(&playback.context);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_preset_matches),
        cmocka_unit_test(test_keyframes_match_cpu_frozen_and_unfrozen),
        cmocka_unit_test(test_max_keyframe_count_matches_cpu),
        cmocka_unit_test(test_motion_stays_smooth_for_30_days),
        cmocka_unit_test(test_colliding_layer_names_match_cpu),
        cmocka_unit_test(test_mobile_clouds_keep_their_shapes_and_colors),
        cmocka_unit_test(test_night_clouds_use_direction_cache_only_where_accurate),
        cmocka_unit_test(test_comparison_detects_missing_features),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
