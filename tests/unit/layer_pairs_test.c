/* Any layer added to any preset gives an image that is neither underexposed nor overexposed. */
#include <string.h>

#include "scene/slot.h"
#include "support/image.h"

enum { WIDTH = 48, HEIGHT = 27, FIRST_LAYER_TYPE = 2 };

typedef struct Exposure {
    double mean_level; /* of the brightest channel */
    double clipped_fraction;
} Exposure;

static Exposure measure_exposure(welkin_frame *frame, const welkin_scene *scene) {
    uint8_t pixels[WIDTH * HEIGHT][4];
    welkin_shot shot = {.width = WIDTH, .height = HEIGHT, .threads = 1};
    welkin_error error;
    if (welkin_prepare(frame, scene, &shot, &error) != WELKIN_OK) fail_msg("%s", error.message);
    welkin_image image = {pixels, .width = WIDTH, .height = HEIGHT, .alpha = WELKIN_PREMULTIPLIED};
    assert_int_equal(welkin_draw(frame, &image, nullptr), WELKIN_OK);
    Exposure exposure = {};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double level = fmax(pixels[i][0], fmax(pixels[i][1], pixels[i][2]));
        exposure.mean_level += level / (WIDTH * HEIGHT);
        exposure.clipped_fraction += (pixels[i][0] + pixels[i][1] + pixels[i][2] > 3 * 245) / (double)(WIDTH * HEIGHT);
    }
    return exposure;
}

static void test_every_pair_is_well_exposed(void **) {
    welkin_frame *frame = welkin_frame_create();
    int failure_count = 0, pair_count = 0;
    for (int p = 0; welkin_preset_at(p); p++) {
        const char *preset = welkin_preset_at(p)->name;
        /* A sprite preset switches to a sky view when a sky layer is added. */
        welkin_scene *original = make_scene(preset, "scene.view=perspective", "scene.quality=mobile", nullptr);
        Exposure before = measure_exposure(frame, original);
        for (int k = FIRST_LAYER_TYPE; welkin_kind_at(k); k++) {
            const char *type_name = welkin_kind_at(k)->name;
            welkin_scene *scene;
            welkin_error error;
            assert_int_equal(welkin_scene_copy(original, &scene, nullptr), WELKIN_OK);
            if (welkin_add_layer(scene, type_name, "added", &error) == WELKIN_OK) {
                assert_int_equal(wk_add_dependency(scene, make_span(type_name), nullptr), WELKIN_OK);
                Exposure after = measure_exposure(frame, scene);
                bool is_black = after.mean_level < 0.5 * fmin(before.mean_level, 40);
                if (is_black || after.clipped_fraction > before.clipped_fraction + 0.1) {
                    print_message("%s + %s: mean level %.0f, was %.0f; %.0f%% clipped\n", preset, type_name,
                                  after.mean_level, before.mean_level, 100 * after.clipped_fraction);
                    failure_count++;
                }
                pair_count++;
            } else {
                assert_non_null(strstr(error.message, "only one"));
            }
            welkin_scene_destroy(scene);
        }
        welkin_scene_destroy(original);
    }
    welkin_frame_destroy(frame);
    assert_int_equal(failure_count, 0);
    assert_true(pair_count > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_every_pair_is_well_exposed)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
