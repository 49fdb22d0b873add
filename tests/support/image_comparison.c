#include "image_comparison.h"

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

ImageError measure_image_error(Image actual, Image expected) {
    double mean = compute_mean_difference(actual, expected);
    size_t pixel_count = (size_t)actual.width * (size_t)actual.height;
    double *pixel_errors = calloc(pixel_count, sizeof *pixel_errors);
    assert_non_null(pixel_errors);
    for (size_t i = 0; i < 4 * pixel_count; i++) {
        double difference = fabs((double)actual.rgba[i] - expected.rgba[i]);
        pixel_errors[i / 4] = fmax(pixel_errors[i / 4], isnan(difference) ? INFINITY : difference);
    }
    qsort(pixel_errors, pixel_count, sizeof *pixel_errors, compare_doubles);
    ImageError error = {mean, pixel_errors[pixel_count - 1 - pixel_count / 1000], pixel_errors[pixel_count - 1]};
    free(pixel_errors);
    return error;
}

bool compare_images(const char *label, Image actual, Image expected, ImageError limits) {
    ImageError error = measure_image_error(actual, expected);
    bool is_match = error.mean <= limits.mean && error.p999 <= limits.p999 && error.max <= limits.max;
    print_message("%s: mean %.3g, p99.9 %.3g, max %.3g (limits %g, %g, %g)%s\n", label, error.mean, error.p999,
                  error.max, limits.mean, limits.p999, limits.max, is_match ? "" : ": MISMATCH");
    return is_match;
}

void assert_detects_missing_features(SceneComparison *compare_scenes) {
    /* Each `removal` keeps the feature's light on the sky. In a small image, only a narrow `fov` resolves stars. */
    static const struct {
        const char *preset, *fov, *removal;
    } cases[] = {
        {"sunset", "camera.fov=36", "sun.disc=0"},
        {"moonlit-night", "camera.fov=38", "moon.disc=0"},
        {"starry-night", "camera.fov=8", "stars.faint_stars=0"},
        {"night-sky", "camera.fov=4", "night_sky.star_brightness=0"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        welkin_scene *intact = make_scene(cases[i].preset, cases[i].fov, nullptr);
        welkin_scene *altered = make_scene(cases[i].preset, cases[i].fov, cases[i].removal, nullptr);
        assert_true(compare_scenes(cases[i].preset, intact, intact));
        if (compare_scenes(cases[i].removal, altered, intact))
            fail_msg("%s with %s passes the comparison; expected a mismatch", cases[i].preset, cases[i].removal);
        welkin_scene_destroy(altered);
        welkin_scene_destroy(intact);
    }
}
