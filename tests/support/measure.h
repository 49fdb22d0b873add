/* Image statistics shared by the stylised layers' tests. */
#ifndef WELKIN_TESTS_MEASURE_H
#define WELKIN_TESTS_MEASURE_H

#include <string.h>

#include "image.h"

/* Renders linear RGB, premultiplied by alpha. */
static inline Image render_linear_at_time(const welkin_scene *scene, int width, int height, double time_s) {
    welkin_shot shot = {.width = width, .height = height, .time_s = time_s};
    return render_image(scene, shot, WELKIN_RGBA_FLOAT, WELKIN_PREMULTIPLIED);
}

/* Returns the pixel of a square `sprite` at `radius`, a fraction of its width, and `angle_rad` counterclockwise from
 * +x. */
static inline const float *get_polar_pixel(Image sprite, double radius, double angle_rad) {
    return get_pixel(sprite, (int)(sprite.width * (0.5 + radius * cos(angle_rad))),
                     (int)(sprite.height * (0.5 - radius * sin(angle_rad))));
}

typedef struct PairSums {
    double count, a, b, aa, bb, ab;
} PairSums;

static inline void add_pair(PairSums *sums, double a, double b) {
    *sums = (PairSums){sums->count + 1, sums->a + a, sums->b + b, sums->aa + a * a, sums->bb + b * b, sums->ab + a * b};
}

/* Returns the standard deviation of the `a` samples. */
static inline double compute_deviation(PairSums sums) {
    return sqrt(sums.count * sums.aa - sums.a * sums.a) / sums.count;
}

static inline double compute_correlation(PairSums sums) {
    return (sums.count * sums.ab - sums.a * sums.b) /
           sqrt((sums.count * sums.aa - sums.a * sums.a) * (sums.count * sums.bb - sums.b * sums.b));
}

/* Fails unless rendering `scene` is rejected with a message that contains `expected_fragment`. Destroys `scene`. */
static inline void assert_render_rejected(welkin_scene *scene, const char *expected_fragment) {
    uint8_t pixel[4];
    welkin_error error;
    assert_int_not_equal(welkin_render(scene, 0, &(welkin_image){pixel, .width = 1, .height = 1}, &error), WELKIN_OK);
    if (!strstr(error.message, expected_fragment)) fail_msg("\"%s\" lacks \"%s\"", error.message, expected_fragment);
    welkin_scene_destroy(scene);
}

#endif
