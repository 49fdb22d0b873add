/* Usage: golden_test [--update [NAME...]]
   Compares the CPU back end with the golden images on every available instruction set, or rewrites those images.
   Linear output skips the tone curve and the moon's display dimming, so each case has a display image too. */
#include "frame/frame.h"
#include "golden_files.h"
#include "support/image_comparison.h"

enum { FORMAT_COUNT = 2 };
static const welkin_format FORMATS[FORMAT_COUNT] = {WELKIN_RGBA_FLOAT, WELKIN_RGBA8};
constexpr double TIME_S = 7.25;

/* In levels of 255. */
static const ImageError DISPLAY_LIMITS = {.mean = 0.5, .p999 = 1, .max = 1};
/* As fractions of a pixel's brightest expected channel plus LINEAR_FLOOR. At black, `max` is then one sRGB level. */
static const ImageError LINEAR_LIMITS = {.mean = 0.005, .p999 = 0.01, .max = 0.01};
constexpr float LINEAR_FLOOR = 0.03f;

typedef struct GoldenCase {
    const char *name, *preset;
    welkin_shot shot;
    welkin_image region; /* the rectangle of `shot` that is stored */
} GoldenCase;

/* Crops of 1920x1080 frames. At the presets' small size the low-resolution passes are off, discs are unresolved and
   stars fade into a uniform glow. */
static const GoldenCase LARGE_CASES[] = {
    {"cloudy-sky-1080p",
     "cloudy-sky",
     {.width = 1920, .height = 1080},
     {.x = 851, .y = 483, .width = 160, .height = 90}},
    {"aurora-1080p", "aurora", {.width = 1920, .height = 1080}, {.x = 560, .y = 600, .width = 80, .height = 80}},
    {"sunset-1080p", "sunset", {.width = 1920, .height = 1080}, {.x = 1132, .y = 884, .width = 80, .height = 80}},
    {"moonlit-night-1080p",
     "moonlit-night",
     {.width = 1920, .height = 1080},
     {.x = 810, .y = 400, .width = 80, .height = 80}},
    {"starry-night-1080p",
     "starry-night",
     {.width = 1920, .height = 1080},
     {.x = 900, .y = 500, .width = 80, .height = 80}},
    {"night-sky-1080p", "night-sky", {.width = 1920, .height = 1080}, {.x = 900, .y = 330, .width = 80, .height = 80}},
    {0},
};

static GoldenCase make_preset_case(const char *preset) {
    welkin_scene *scene = make_scene(preset, nullptr);
    bool is_sprite = welkin_scene_view(scene) == WELKIN_VIEW_SPRITE;
    welkin_scene_destroy(scene);
    int width = is_sprite ? 48 : 64, height = is_sprite ? 48 : 36;
    return (GoldenCase){preset, preset, {.width = width, .height = height}, {.width = width, .height = height}};
}

/* Returns the presets' cases, then LARGE_CASES. `name` is null after the last. */
static GoldenCase get_case(int index) {
    int preset_count = 0;
    while (welkin_preset_at(preset_count)) preset_count++;
    return index < preset_count ? make_preset_case(welkin_preset_at(index)->name) : LARGE_CASES[index - preset_count];
}

static GoldenCase find_case(const char *name) {
    GoldenCase golden;
    for (int i = 0; (golden = get_case(i)).name; i++)
        if (strcmp(golden.name, name) == 0) return golden;
    fail_msg("no golden case is named %s; expected a preset or an entry of LARGE_CASES", name);
    return golden;
}

/* `setting` is a "key=value" to apply to the case's preset, or null. */
static welkin_frame *prepare_case(GoldenCase golden, const char *setting) {
    welkin_scene *scene = make_scene(golden.preset, setting, nullptr);
    golden.shot.time_s = TIME_S;
    welkin_frame *frame = prepare_test_frame(scene, golden.shot);
    welkin_scene_destroy(scene);
    return frame;
}

static Image draw_region(const welkin_frame *frame, welkin_image region, welkin_format format) {
    region.format = format;
    region.alpha = WELKIN_PREMULTIPLIED;
    region.pixels = calloc((size_t)region.width * (size_t)region.height, welkin_pixel_bytes(format));
    assert_int_equal(welkin_draw(frame, &region, nullptr), WELKIN_OK);
    Image image = convert_to_image(&region);
    free(region.pixels);
    return image;
}

/* Scales both images in place so that their difference is relative to `expected`. Clears alpha, which PFM lacks. */
static void normalize_linear_images(Image actual, Image expected) {
    for (int i = 0; i < 4 * expected.width * expected.height; i += 4) {
        float scale = fmaxf(fmaxf(expected.rgba[i], expected.rgba[i + 1]), expected.rgba[i + 2]) + LINEAR_FLOOR;
        for (int c = i; c < i + 3; c++) {
            actual.rgba[c] /= scale;
            expected.rgba[c] /= scale;
        }
        actual.rgba[i + 3] = 0;
    }
}

/* Frees `actual`. */
static bool compare_with_golden(const char *label, GoldenCase golden, Image actual, welkin_format format) {
    Image expected = read_golden_image(golden.name, format, golden.region.width, golden.region.height);
    if (is_linear(format)) normalize_linear_images(actual, expected);
    char full_label[256];
    (void)snprintf(full_label, sizeof full_label, "%s, %s, %s", golden.name, label,
                   is_linear(format) ? "linear" : "display");
    bool is_match = compare_images(full_label, actual, expected, is_linear(format) ? LINEAR_LIMITS : DISPLAY_LIMITS);
    free_image(actual);
    free_image(expected);
    return is_match;
}

/* Returns how many of the two images of `golden` differ from what `frame` draws. Destroys `frame`. */
static int count_mismatches(const char *label, GoldenCase golden, welkin_frame *frame) {
    int mismatch_count = 0;
    for (int i = 0; i < FORMAT_COUNT; i++)
        mismatch_count +=
            !compare_with_golden(label, golden, draw_region(frame, golden.region, FORMATS[i]), FORMATS[i]);
    welkin_frame_destroy(frame);
    return mismatch_count;
}

static void test_every_case_matches_on_every_instruction_set(void **) {
    static const char *const simd_names[] = {[WELKIN_SIMD_SSE2] = "SSE2", "AVX2", "AVX-512", "NEON"};
    int mismatch_count = 0;
    GoldenCase golden;
    for (int i = 0; (golden = get_case(i)).name; i++)
        for (golden.shot.simd = WELKIN_SIMD_SSE2; golden.shot.simd <= WELKIN_SIMD_NEON; golden.shot.simd++)
            if (welkin_simd_available(golden.shot.simd))
                mismatch_count += count_mismatches(simd_names[golden.shot.simd], golden, prepare_case(golden, nullptr));
    assert_int_equal(mismatch_count, 0);
}

static void test_large_case_uses_low_resolution_cloud_pass(void **) {
    GoldenCase golden = find_case("cloudy-sky-1080p");
    welkin_frame *frame = prepare_case(golden, nullptr);
    int step_px = 0;
    for (LayerPass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        if (pass->desc->draw_order != DRAW_ORDER_CLOUDS) continue;
        step_px = pass->low_res_step;
        pass->low_res_step = 1;
    }
    assert_between(step_px, 2, MAX_LOW_RES_STEP);
    /* The pass affects the crop: with clouds shaded at every pixel, neither image matches. */
    assert_int_equal(count_mismatches("full-resolution clouds", golden, frame), FORMAT_COUNT);
}

static void test_both_images_detect_missing_features(void **) {
    static const struct {
        const char *name, *setting;
    } removals[] = {
        {"sunset", "sun.disc=0"},
        {"moonlit-night", "moon.disc=0"},
        {"starry-night-1080p", "stars.faint_stars=0"},
        {"night-sky-1080p", "night_sky.star_brightness=0"},
    };
    for (size_t i = 0; i < sizeof removals / sizeof *removals; i++) {
        GoldenCase golden = find_case(removals[i].name);
        const char *setting = removals[i].setting;
        assert_int_equal(count_mismatches(setting, golden, prepare_case(golden, setting)), FORMAT_COUNT);
    }
}

/* Values over 100 display as white with or without a 2% change, so only the linear image can show it. */
static void test_linear_image_detects_dimmer_sun_disc(void **) {
    GoldenCase golden = find_case("clear-sky");
    welkin_frame *frame = prepare_case(golden, nullptr);
    Image actual = draw_region(frame, golden.region, WELKIN_RGBA_FLOAT);
    for (int i = 0; i < 4 * actual.width * actual.height; i++)
        if (actual.rgba[i] > 100) actual.rgba[i] *= 0.98f;
    assert_false(compare_with_golden("disc 2% dimmer", golden, actual, WELKIN_RGBA_FLOAT));
    welkin_frame_destroy(frame);
}

static void update_case(GoldenCase golden) {
    welkin_frame *frame = prepare_case(golden, nullptr);
    for (int i = 0; i < FORMAT_COUNT; i++) {
        Image image = draw_region(frame, golden.region, FORMATS[i]);
        write_golden_image(golden.name, FORMATS[i], image);
        free_image(image);
    }
    welkin_frame_destroy(frame);
}

/* `*state` is a null-terminated array of case names. An empty one selects every case. */
static void test_update_golden_images(void **state) {
    char **names = *state;
    if (!*names)
        for (int i = 0; get_case(i).name; i++) update_case(get_case(i));
    for (; *names; names++) update_case(find_case(*names));
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--update") == 0) {
        const struct CMUnitTest update[] = {cmocka_unit_test_prestate(test_update_golden_images, argv + 2)};
        return cmocka_run_group_tests(update, nullptr, nullptr);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_case_matches_on_every_instruction_set),
        cmocka_unit_test(test_large_case_uses_low_resolution_cloud_pass),
        cmocka_unit_test(test_both_images_detect_missing_features),
        cmocka_unit_test(test_linear_image_detects_dimmer_sun_disc),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
