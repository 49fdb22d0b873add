/* Compares the GPU back end with the CPU back end. Without a GPU, this runs on Mesa. */
#include <stdio.h>
#include <string.h>

#include <welkin/gpu.h>

#include "support/image_comparison.h"
#include "support/random_scenes.h"

static welkin_gpu *gpu;

static void draw_on_gpu(const welkin_scene *scene, welkin_shot shot, const welkin_image *image) {
    welkin_error error;
    if (welkin_gpu_prepare(gpu, scene, &shot, &error) != WELKIN_OK || welkin_gpu_draw(gpu, image, &error) != WELKIN_OK)
        fail_msg("%s", error.message);
}

static welkin_image allocate_target(int width, int height, welkin_format format) {
    void *pixels = calloc((size_t)width * (size_t)height, welkin_pixel_bytes(format));
    return (welkin_image){.pixels = pixels, .width = width, .height = height, .format = format};
}

static Image render_gpu_image(const welkin_scene *scene, welkin_shot shot, welkin_format format, welkin_alpha alpha) {
    welkin_image target = allocate_target(shot.width, shot.height, format);
    target.alpha = alpha;
    draw_on_gpu(scene, shot, &target);
    Image image = convert_to_image(&target);
    free(target.pixels);
    return image;
}

/* Limits in levels of 255: 99.9% of the pixels are within `p999`, and no error exceeds 8. */
static ImageError make_limits(double p999) { return (ImageError){.mean = 0.25, .p999 = p999, .max = 8}; }

static bool compare_backends(const char *label, const welkin_scene *gpu_scene, const welkin_scene *cpu_scene,
                             welkin_shot shot, welkin_format format, welkin_alpha alpha, ImageError limits) {
    Image expected = render_image(cpu_scene, shot, format, alpha),
          actual = render_gpu_image(gpu_scene, shot, format, alpha);
    bool is_match = compare_images(label, actual, expected, limits);
    free_image(expected);
    free_image(actual);
    return is_match;
}

static bool compare_rgba8(const char *label, const welkin_scene *scene, welkin_shot shot, double p999) {
    return compare_backends(label, scene, scene, shot, WELKIN_RGBA8, WELKIN_STRAIGHT, make_limits(p999));
}

/* WELKIN_TEST_SCALE multiplies the image size, for a real GPU. */
static int get_size_scale(void) {
    const char *text = getenv("WELKIN_TEST_SCALE");
    return text ? (int)strtol(text, nullptr, 10) : 1;
}

static bool compare_preset_in_view(const welkin_preset *preset, welkin_view view) {
    welkin_scene *scene = make_scene(preset->name, nullptr);
    bool can_be_drawn = view != WELKIN_VIEW_SPRITE || welkin_scene_view(scene) == WELKIN_VIEW_SPRITE;
    set_number(scene, "scene.view", view);
    int height = (view == WELKIN_VIEW_CUBE ? 41 : 75) * get_size_scale();
    welkin_shot shot = {
        .width = view == WELKIN_VIEW_CUBE ? 6 * height : 131 * get_size_scale(), .height = height, .time_s = 7.25};
    char label[128];
    (void)snprintf(label, sizeof label, "%s in view %d", preset->name, view);
    bool is_match = !can_be_drawn || compare_rgba8(label, scene, shot, 2);
    welkin_scene_destroy(scene);
    return is_match;
}

static bool compare_scenes(const char *label, const welkin_scene *actual, const welkin_scene *expected) {
    welkin_shot shot = {.width = 131, .height = 75, .time_s = 7.25};
    return compare_backends(label, actual, expected, shot, WELKIN_RGBA8, WELKIN_STRAIGHT, make_limits(2));
}

static void test_comparison_detects_missing_features(void **) { assert_detects_missing_features(compare_scenes); }

static bool has_same_layers(const welkin_preset *a, const welkin_preset *b) {
    welkin_scene *first = make_scene(a->name, nullptr), *second = make_scene(b->name, nullptr);
    bool is_same = first->section_count == second->section_count;
    for (int i = 0; is_same && i < first->section_count; i++)
        is_same = first->sections[i].desc == second->sections[i].desc;
    welkin_scene_destroy(first);
    welkin_scene_destroy(second);
    return is_same;
}

/* Presets with the same layers run consecutively, so that each shader is compiled once. */
static void test_every_preset_agrees_in_every_view(void **) {
    int failure_count = 0;
    bool is_done[256] = {};
    for (int first = 0; welkin_preset_at(first); first++)
        for (int i = first; welkin_preset_at(i); i++) {
            if (is_done[i] || !has_same_layers(welkin_preset_at(first), welkin_preset_at(i))) continue;
            is_done[i] = true;
            for (welkin_view view = WELKIN_VIEW_SPRITE; view <= WELKIN_VIEW_CUBE; view++)
                failure_count += !compare_preset_in_view(welkin_preset_at(i), view);
        }
    assert_int_equal(failure_count, 0);
}

static void test_formats_alpha_and_output_transform_agree(void **) {
    welkin_shot shot = {.width = 67, .height = 50, .time_s = 1799};
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    for (welkin_format format = WELKIN_RGBA8; format <= WELKIN_RGBA_FLOAT; format++) {
        ImageError limits = format <= WELKIN_RGBA16 ? make_limits(1) : (ImageError){0.001, 0.004, 0.03};
        assert_true(compare_backends("format", scene, scene, shot, format, (welkin_alpha)(format % 2), limits));
    }
    set_number(scene, "scene.exposure", -1.5);
    assert_int_equal(welkin_set_color(scene, "scene.background", 0.1, 0.3, 0.6, nullptr), WELKIN_OK);
    assert_true(compare_rgba8("background", scene, shot, 1));
    /* Both back ends use the same dither, so nearly every byte is equal. */
    Image expected = render_image(scene, shot, WELKIN_RGBA8, WELKIN_STRAIGHT);
    Image actual = render_gpu_image(scene, shot, WELKIN_RGBA8, WELKIN_STRAIGHT);
    assert_between(compute_differing_fraction(expected, actual, 0), 0, 0.05);
    free_image(expected);
    free_image(actual);
    welkin_scene_destroy(scene);
}

static void test_region_matches_full_image(void **) {
    enum { SIDE = 1100, LEFT = SIDE - 37, TOP = 403, WIDTH = 90, HEIGHT = 45, ROW_BYTES = 4 * WIDTH };
    welkin_scene *scene = make_scene("night-sky", "scene.view=cube", nullptr);
    welkin_shot shot = {.width = 6 * SIDE, .height = SIDE};
    welkin_image band = allocate_target(2 * SIDE, 2 * HEIGHT, WELKIN_RGBA8);
    band.y = TOP - 20;
    draw_on_gpu(scene, shot, &band);
    static unsigned char rows[HEIGHT][ROW_BYTES + 12];
    welkin_image flipped = {rows[HEIGHT - 1], LEFT, TOP, WIDTH, HEIGHT, .stride = -(ptrdiff_t)sizeof *rows};
    draw_on_gpu(scene, shot, &flipped);
    for (int y = 0; y < HEIGHT; y++) {
        assert_memory_equal(rows[HEIGHT - 1 - y], (uint32_t *)band.pixels + (ptrdiff_t)(y + 20) * band.width + LEFT,
                            ROW_BYTES);
        assert_int_equal(rows[y][ROW_BYTES], 0);
    }
    free(band.pixels);
    welkin_scene_destroy(scene);
}

/* This width uses the low-resolution passes, and splits each row into several chunks. */
static void test_band_of_widest_image_agrees(void **) {
    welkin_scene *scene = make_scene("night-sky", "scene.view=equirect", nullptr);
    welkin_shot shot = {.width = 32768 + 50, .height = 16384};
    welkin_image expected = allocate_target(shot.width, 3, WELKIN_RGBA8),
                 actual = allocate_target(shot.width, 3, WELKIN_RGBA8);
    expected.y = actual.y = 5006;
    welkin_frame *frame = prepare_test_frame(scene, shot);
    assert_int_equal(welkin_draw(frame, &expected, nullptr), WELKIN_OK);
    draw_on_gpu(scene, shot, &actual);
    Image a = convert_to_image(&expected), b = convert_to_image(&actual);
    assert_true(compare_images("widest band", b, a, make_limits(2)));
    free_image(a);
    free_image(b);
    free(expected.pixels);
    free(actual.pixels);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

/* With cells this large, a thread culls stars for a whole strip of pixels. Culling must drop no lit pixel. */
static void test_strip_culling_drops_no_stars(void **) {
    welkin_scene *scene = make_scene("night-sky", "night_sky.star_scale=14", "night_sky.star_density=1",
                                     "night_sky.star_brightness=20", "camera.pitch=60", nullptr);
    for (welkin_view view = WELKIN_VIEW_PERSPECTIVE; view <= WELKIN_VIEW_DOME; view++) {
        set_number(scene, "scene.view", view);
        welkin_shot shot = {.width = view == WELKIN_VIEW_EQUIRECT ? 2000 : 1000, .height = 1000};
        assert_true(compare_rgba8("dense stars", scene, shot, 8));
    }
    welkin_scene_destroy(scene);
}

static void test_changed_texture_is_uploaded(void **) {
    welkin_scene *scene = make_scene("night-sky", nullptr);
    unsigned char gray_texels[16 * 16];
    for (int trial = 1; trial <= 2; trial++) {
        for (int i = 0; i < 16 * 16; i++) gray_texels[i] = (unsigned char)(i * 37 * trial);
        assert_int_equal(welkin_set_texture(scene, "night_sky.cloud_noise", gray_texels, 16, 16, nullptr), WELKIN_OK);
        assert_true(compare_rgba8("texture", scene, (welkin_shot){.width = 96, .height = 54}, 2));
    }
    welkin_scene_destroy(scene);
}

/* Every trial uses all layers, since each other set of layers would need a shader compilation. */
static void test_random_scenes_are_finite(void **) {
    uint64_t seed = 11;
    int drawn_count = 0;
    for (int trial = 0; trial < 1000 && drawn_count < 16; trial++) {
        welkin_scene *scene = make_all_layers_scene();
        randomize_scene(&seed, scene, 0.3);
        set_number(scene, "scene.view", WELKIN_VIEW_EQUIRECT);
        welkin_shot shot = {.width = 32, .height = 16, .time_s = 12 * draw_random_fraction(&seed)};
        if (welkin_gpu_prepare(gpu, scene, &shot, nullptr) != WELKIN_BAD_INPUT) {
            Image image = render_gpu_image(scene, shot, WELKIN_RGBA_FLOAT, WELKIN_STRAIGHT);
            for (int i = 0; i < 4 * shot.width * shot.height; i++)
                if (!isfinite(image.rgba[i]) || image.rgba[i] < 0) fail_msg("trial %d gave %g", trial, image.rgba[i]);
            free_image(image);
            drawn_count++;
        }
        welkin_scene_destroy(scene);
    }
    assert_int_equal(drawn_count, 16);
}

static void test_draw_is_rejected_after_failed_prepare(void **) {
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    welkin_error error;
    assert_rejected(welkin_gpu_prepare(gpu, scene, &(welkin_shot){.width = 0, .height = 8}, &error), &error, "size");
    assert_rejected(welkin_gpu_draw(gpu, &(welkin_image){.width = 8, .height = 8}, &error), &error, "not prepared");
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_preset_agrees_in_every_view),
        cmocka_unit_test(test_comparison_detects_missing_features),
        cmocka_unit_test(test_formats_alpha_and_output_transform_agree),
        cmocka_unit_test(test_region_matches_full_image),
        cmocka_unit_test(test_band_of_widest_image_agrees),
        cmocka_unit_test(test_strip_culling_drops_no_stars),
        cmocka_unit_test(test_changed_texture_is_uploaded),
        cmocka_unit_test(test_random_scenes_are_finite),
        cmocka_unit_test(test_draw_is_rejected_after_failed_prepare),
    };
    welkin_error error;
    if (welkin_gpu_open(true, &gpu, &error) != WELKIN_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("On %s\n", welkin_gpu_name(gpu));
    int failure_count = cmocka_run_group_tests(tests, nullptr, nullptr);
    welkin_gpu_close(gpu);
    return failure_count;
}
