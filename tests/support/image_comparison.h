/* The image comparison that the C tests share. */
#ifndef WELKIN_TESTS_IMAGE_COMPARISON_H
#define WELKIN_TESTS_IMAGE_COMPARISON_H

#include "image.h"

/* Statistics of the absolute difference between two images, or inclusive limits on them, in the images' units.
   A pixel's error is the largest over its four channels. A sun can cover a single pixel, which moves neither `mean`
   nor `p999`, so `max` must stay below its contrast. */
typedef struct ImageError {
    double mean; /* over red, green and blue */
    double p999; /* 99.9th percentile of the pixel errors, by nearest rank */
    double max;  /* of the pixel errors */
} ImageError;

/* Fails the test if the sizes differ or a color channel is NaN. */
ImageError measure_image_error(Image actual, Image expected);

/* Prints `label`, the measured error and `limits`. Returns whether every statistic is within its limit. */
bool compare_images(const char *label, Image actual, Image expected, ImageError limits);

/* Returns whether an image of `actual` passes a test's comparison with the reference image of `expected`. */
typedef bool SceneComparison(const char *label, const welkin_scene *actual, const welkin_scene *expected);

/* Fails the test unless `compare_scenes` accepts intact scenes, and rejects each without its sun, its moon or
   its stars. */
void assert_detects_missing_features(SceneComparison *compare_scenes);

#endif
