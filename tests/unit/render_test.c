/* The CPU back end's guarantees: regions, threads, strides, formats, instruction sets and views. */
#include <string.h>

#include <welkin/light.h>

#include "support/image_comparison.h"

enum { WIDTH = 150, HEIGHT = 25, IMAGE_BYTES = WIDTH * HEIGHT * 4, SPRITE_SIZE = 101 };
static const char *const SKY_VIEWS[] = {"perspective", "equirect", "dome", "cube"};

static void draw_image(const welkin_frame *frame, welkin_image image) {
    assert_int_equal(welkin_draw(frame, &image, nullptr), WELKIN_OK);
}

static void draw_in_tiles(const welkin_frame *frame, uint8_t *pixels, int tile_width, int tile_height) {
    for (int y = 0; y < HEIGHT; y += tile_height)
        for (int x = 0; x < WIDTH; x += tile_width)
            draw_image(frame, (welkin_image){.pixels = pixels + 4 * ((ptrdiff_t)y * WIDTH + x),
                                             .x = x,
                                             .y = y,
                                             .width = x + tile_width < WIDTH ? tile_width : WIDTH - x,
                                             .height = y + tile_height < HEIGHT ? tile_height : HEIGHT - y,
                                             .stride = (ptrdiff_t)WIDTH * 4});
}

static void assert_tiling_invariant(const welkin_scene *scene, const char *name) {
    static uint8_t untiled[IMAGE_BYTES], tiled[IMAGE_BYTES];
    welkin_shot shot = {.width = WIDTH, .height = HEIGHT, .time_s = 2, .threads = 3};
    welkin_frame *frame = prepare_test_frame(scene, shot);
    draw_in_tiles(frame, untiled, WIDTH, HEIGHT);
    welkin_frame_destroy(frame);
    shot.threads = 1;
    frame = prepare_test_frame(scene, shot);
    memset(tiled, 0x55, IMAGE_BYTES);
    draw_in_tiles(frame, tiled, 37, 7);
    if (memcmp(untiled, tiled, IMAGE_BYTES) != 0) fail_msg("%s depends on the tiling or the thread count", name);
    welkin_frame_destroy(frame);
}

static void test_bytes_are_independent_of_tiling_and_threads(void **) {
    const welkin_preset *preset;
    for (int i = 0; (preset = welkin_preset_at(i)); i++) {
        /* The narrow field of view makes pixels small enough to enable the low-resolution passes. */
        welkin_scene *scene = make_scene(preset->name, "camera.fov=0.6", nullptr);
        assert_tiling_invariant(scene, preset->name);
        assert_int_equal(welkin_set_text(scene, "scene.view", SKY_VIEWS[i % 4], nullptr), WELKIN_OK);
        set_number(scene, "camera.fov", 60);
        assert_tiling_invariant(scene, preset->name);
        welkin_scene_destroy(scene);
    }
}

static void test_every_instruction_set_agrees(void **) {
    const welkin_preset *preset;
    for (int i = 0; (preset = welkin_preset_at(i)); i++) {
        welkin_scene *scene = make_scene(preset->name, nullptr);
        welkin_shot shot = {.width = 133, .height = 75, .time_s = 1};
        Image expected = render_image(scene, shot, WELKIN_RGBA8, WELKIN_PREMULTIPLIED);
        for (shot.simd = WELKIN_SIMD_SSE2; shot.simd <= WELKIN_SIMD_NEON; shot.simd++) {
            if (!welkin_simd_available(shot.simd)) continue;
            Image actual = render_image(scene, shot, WELKIN_RGBA8, WELKIN_PREMULTIPLIED);
            if (!compare_images(preset->name, actual, expected, (ImageError){.mean = 0.05, .p999 = 2, .max = 16}))
                fail_msg("%s differs on instruction set %d", preset->name, shot.simd);
            free_image(actual);
        }
        free_image(expected);
        welkin_scene_destroy(scene);
    }
}

static double convert_srgb_to_linear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static void test_formats_encode_same_image(void **) {
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    welkin_shot shot = {.width = SPRITE_SIZE, .height = SPRITE_SIZE};
    for (shot.simd = WELKIN_SIMD_SSE2; shot.simd <= WELKIN_SIMD_NEON; shot.simd++) {
        if (!welkin_simd_available(shot.simd)) continue;
        Image images[4];
        for (welkin_format format = 0; format < 4; format++) images[format] = render_image(scene, shot, format, 0);
        for (int i = 0; i < SPRITE_SIZE * SPRITE_SIZE * 4; i++) {
            double encoded = images[WELKIN_RGBA16].rgba[i] / 255.0, exact = images[WELKIN_RGBA_FLOAT].rgba[i];
            assert_near(images[WELKIN_RGBA8].rgba[i], 255 * encoded, 1.01);
            assert_near(exact, i % 4 == 3 ? encoded : convert_srgb_to_linear(encoded), 1e-4);
            assert_near(images[WELKIN_RGBA_HALF].rgba[i], exact, exact / 2047 + 3e-8);
        }
        for (int format = 0; format < 4; format++) free_image(images[format]);
    }
    welkin_scene_destroy(scene);
}

static void test_negative_stride_flips_rows_and_preserves_padding(void **) {
    enum { ROW_BYTES = SPRITE_SIZE * 4, STRIDE = ROW_BYTES + 3 };
    static uint8_t packed[SPRITE_SIZE][ROW_BYTES], flipped[SPRITE_SIZE][STRIDE];
    memset(flipped, 0x55, sizeof flipped);
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    welkin_image image = {.pixels = packed, .width = SPRITE_SIZE, .height = SPRITE_SIZE};
    assert_int_equal(welkin_render(scene, 0, &image, nullptr), WELKIN_OK);
    image.pixels = flipped[SPRITE_SIZE - 1];
    image.stride = -STRIDE;
    assert_int_equal(welkin_render(scene, 0, &image, nullptr), WELKIN_OK);
    for (int y = 0; y < SPRITE_SIZE; y++) {
        assert_memory_equal(packed[y], flipped[SPRITE_SIZE - 1 - y], ROW_BYTES);
        assert_memory_equal(flipped[y] + ROW_BYTES, "\x55\x55\x55", 3);
    }
    welkin_scene_destroy(scene);
}

static void test_invalid_shots_and_images_are_rejected(void **) {
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    welkin_frame *frame = welkin_frame_create();
    const welkin_shot shots[] = {{.width = 0, .height = 8},
                                 {.width = 65537, .height = 8},
                                 {.width = 65536, .height = 65536},
                                 {.width = 8, .height = 8, .time_s = NAN},
                                 {.width = 8, .height = 8, .threads = -1}};
    for (size_t i = 0; i < sizeof shots / sizeof *shots; i++)
        assert_int_equal(welkin_prepare(frame, scene, &shots[i], nullptr), WELKIN_BAD_INPUT);
    uint8_t pixels[8 * 8 * 4];
    welkin_image valid_image = {.pixels = pixels, .width = 8, .height = 8};
    assert_int_equal(welkin_draw(frame, &valid_image, nullptr), WELKIN_BAD_INPUT);
    assert_int_equal(welkin_prepare(frame, scene, &(welkin_shot){.width = 8, .height = 8}, nullptr), WELKIN_OK);
    const welkin_image images[] = {{.width = 8, .height = 8},
                                   {.pixels = pixels, .x = 1, .width = 8, .height = 8},
                                   {.pixels = pixels, .y = -1, .width = 8, .height = 8},
                                   {.pixels = pixels, .width = 8, .height = 8, .stride = 31}};
    for (size_t i = 0; i < sizeof images / sizeof *images; i++)
        assert_int_equal(welkin_draw(frame, &images[i], nullptr), WELKIN_BAD_INPUT);
    draw_image(frame, valid_image);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

/* Asserts that a small sun at `azimuth` and `elevation`, in degrees, has its centroid at normalized (`u`, `v`). */
static void assert_sun_position(const char *view, int width, int height, double azimuth, double elevation, double u,
                                double v) {
    welkin_scene *scene = make_scene("plasma-sun", view, "plasma_sun.angular_size=3", "plasma_sun.spot_area=0",
                                     "plasma_sun.corona_size=0", "plasma_sun.bloom_strength=0", nullptr);
    set_number(scene, "plasma_sun.azimuth", azimuth);
    set_number(scene, "plasma_sun.elevation", elevation);
    Image image = render_levels(scene, width, height, 0);
    double sum = 0, sum_x = 0, sum_y = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            sum += get_pixel(image, x, y)[0];
            sum_x += get_pixel(image, x, y)[0] * (x + 0.5);
            sum_y += get_pixel(image, x, y)[0] * (y + 0.5);
        }
    assert_near(sum_x / sum, u * width, 0.3);
    assert_near(sum_y / sum, v * height, 0.3);
    free_image(image);
    welkin_scene_destroy(scene);
}

static void test_views_project_sun_to_expected_position(void **) {
    const double tan_10 = 0.176327, tan_30 = 0.577350;
    assert_sun_position("scene.view=perspective", 200, 100, 0, 40, 0.5, 0.5 - 0.5 * tan_10 / tan_30);
    assert_sun_position("scene.view=equirect", 400, 200, 90, 45, 0.75, 0.25);
    /* Facing north, the front is at the bottom and east is on the audience's right. */
    assert_sun_position("scene.view=dome", 200, 200, 0, 45, 0.5, 0.75);
    assert_sun_position("scene.view=dome", 200, 200, 90, 30, 0.5 + 1.0 / 3, 0.5);
    /* OpenGL's +X face has s = -z and t = -y, its +Y face s = x and t = z; there, z is north. */
    assert_sun_position("scene.view=cube", 600, 100, 100, 0, (0.5 + 0.5 * tan_10) / 6, 0.5);
    assert_sun_position("scene.view=cube", 600, 100, 270, 10, 1.5 / 6, 0.5 - 0.5 * tan_10);
    assert_sun_position("scene.view=cube", 600, 100, 0, 80, 2.5 / 6, 0.5 + 0.5 * tan_10);
    assert_sun_position("scene.view=cube", 600, 100, 0, -80, 3.5 / 6, 0.5 - 0.5 * tan_10);
    assert_sun_position("scene.view=cube", 600, 100, 10, 0, (4.5 + 0.5 * tan_10) / 6, 0.5);
    assert_sun_position("scene.view=cube", 600, 100, 170, 0, (5.5 - 0.5 * tan_10) / 6, 0.5);
}

static void test_uniform_sky_gives_analytic_light(void **) {
    const double pi = acos(-1.0);
    welkin_scene *scene = make_scene("plasma-sun", "scene.view=equirect", "scene.background=#ffffff",
                                     "plasma_sun.azimuth=90", "plasma_sun.elevation=30", nullptr);
    welkin_frame *frame = prepare_test_frame(scene, (welkin_shot){.width = 64, .height = 32});
    welkin_light light;
    assert_int_equal(welkin_frame_light(frame, &light, nullptr), WELKIN_OK);
    assert_near(light.sun.direction[0], sqrt(0.75), 1e-5);
    assert_near(light.sun.direction[1], 0.5, 1e-5);
    assert_true(light.sun.color[0] > light.sun.color[2] && light.sun.illuminance_lx > 0);
    assert_true(light.moon.illuminance_lx == 0);
    assert_near(light.horizontal_illuminance_lx, pi * 100 + 0.5 * light.sun.illuminance_lx, 0.5);
    assert_near(light.ambient_sh[0][1], sqrt(4 * pi), 0.005);
    for (int k = 1; k < 9; k++) assert_near(light.ambient_sh[k][1], 0, 0.005);
    assert_near(light.ambient_color[2], 1, 0.002);
    assert_near(light.fog_color[0], 1, 0.002);
    float rgb_cd_m2[3];
    assert_int_equal(welkin_probe(frame, (float[]){-2, 0, 0}, 1, 0.001f, rgb_cd_m2, nullptr), WELKIN_OK);
    assert_near(rgb_cd_m2[1], 100, 0.01);
    assert_int_equal(welkin_probe(frame, (float[]){0, 0, 0}, 1, 0.001f, rgb_cd_m2, nullptr), WELKIN_BAD_INPUT);
    welkin_frame_destroy(frame);
    welkin_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_bytes_are_independent_of_tiling_and_threads),
        cmocka_unit_test(test_every_instruction_set_agrees),
        cmocka_unit_test(test_formats_encode_same_image),
        cmocka_unit_test(test_negative_stride_flips_rows_and_preserves_padding),
        cmocka_unit_test(test_invalid_shots_and_images_are_rejected),
        cmocka_unit_test(test_views_project_sun_to_expected_position),
        cmocka_unit_test(test_uniform_sky_gives_analytic_light),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
