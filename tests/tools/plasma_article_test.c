/* Compares the default plasma sun with the reference shader, by statistics over concentric rings. */
#include "support/article_shader.h"
#include "support/image.h"
#include "support/reference_data.h"

enum { IMAGE_SIZE = 384, FRAME_COUNT = 96, RING_COUNT = 40 };
constexpr double RING_WIDTH = 0.01;
constexpr double LIMB_RADIUS = 0.3;

typedef struct RingSums {
    double count, sum[3], square_sum[3];
} RingSums;

static void accumulate_rings(RingSums *rings, const float *rgba) {
    for (int y = 0; y < IMAGE_SIZE; y++)
        for (int x = 0; x < IMAGE_SIZE; x++, rgba += 4) {
            double radius = hypot(x + 0.5 - IMAGE_SIZE / 2.0, y + 0.5 - IMAGE_SIZE / 2.0) / IMAGE_SIZE;
            if (radius >= RING_COUNT * RING_WIDTH || fabs(radius - LIMB_RADIUS) < 1.0 / IMAGE_SIZE) continue;
            RingSums *ring = &rings[(int)(radius / RING_WIDTH)];
            ring->count++;
            for (int c = 0; c < 3; c++) {
                ring->sum[c] += rgba[c];
                ring->square_sum[c] += rgba[c] * rgba[c];
            }
        }
}

static double compute_ring_mean(RingSums ring, int c) { return ring.sum[c] / ring.count; }

static double compute_ring_contrast(RingSums ring) {
    double variance = 0;
    for (int c = 0; c < 3; c++)
        variance += ring.square_sum[c] / ring.count - compute_ring_mean(ring, c) * compute_ring_mean(ring, c);
    return sqrt(variance);
}

static double get_frame_time_s(int frame) { return 7.3 * frame; }

static void measure_reference_shader(const char *source, RingSums *rings) {
    static float rgba[IMAGE_SIZE * IMAGE_SIZE * 4];
    GlContext context;
    assert_true(wk_gl_open_context(&context, true));
    GLuint program = glCreateProgram();
    assert_int_equal(attach_reference_shader(program, source, nullptr), WELKIN_OK);
    assert_int_equal(bind_reference_shader(program, GL_RGBA32F, IMAGE_SIZE, IMAGE_SIZE, nullptr), WELKIN_OK);
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        glUniform1f(glGetUniformLocation(program, "TIME"), (float)get_frame_time_s(frame));
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glReadPixels(0, 0, IMAGE_SIZE, IMAGE_SIZE, GL_RGBA, GL_FLOAT, rgba);
        for (int i = 0; i < IMAGE_SIZE * IMAGE_SIZE * 4; i++)
            if (i % 4 < 3) rgba[i] = 255 * fminf(rgba[i] * rgba[i | 3], 1);
        accumulate_rings(rings, rgba);
    }
    wk_gl_close_context(&context);
}

static void test_rings_match_reference_shader(void **) {
    static char source[MAX_REFERENCE_SHADER_BYTES];
    assert_true(read_shader_file(open_reference_file("baselines", "plasma-sun.frag"), source));
    RingSums expected[RING_COUNT] = {}, actual[RING_COUNT] = {};
    measure_reference_shader(source, expected);
    welkin_scene *scene = make_scene("plasma-sun", nullptr);
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        Image image = render_levels(scene, IMAGE_SIZE, IMAGE_SIZE, get_frame_time_s(frame));
        accumulate_rings(actual, image.rgba);
        free_image(image);
    }
    welkin_scene_destroy(scene);
    double max_level_error = 0, max_contrast_error = 0;
    for (int i = 0; i < RING_COUNT; i++) {
        for (int c = 0; c < 3; c++)
            max_level_error =
                fmax(max_level_error, fabs(compute_ring_mean(actual[i], c) - compute_ring_mean(expected[i], c)));
        max_contrast_error =
            fmax(max_contrast_error, fabs(compute_ring_contrast(actual[i]) / compute_ring_contrast(expected[i]) - 1));
    }
    print_message("max ring error: %.1f levels in colour, %.0f%% in contrast\n", max_level_error,
                  100 * max_contrast_error);
    assert_between(max_level_error, 0, 8);
    assert_between(max_contrast_error, 0, 0.25);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_rings_match_reference_shader)};
    return get_exit_status(cmocka_run_group_tests(tests, nullptr, nullptr));
}
