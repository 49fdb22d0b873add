/* Shared test helpers: scene construction, floating-point images and image metrics. */
#ifndef WELKIN_TESTS_IMAGE_H
#define WELKIN_TESTS_IMAGE_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include <welkin/render.h>

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
void check_between(double value, double low, double high, const char *expression, const char *file, int line);

/* RGBA floats, top row first. 8-bit and 16-bit formats are converted to levels from 0 to 255. */
typedef struct Image {
    int width, height;
    float *rgba;
} Image;

/* Loads `preset` (empty if null) and applies the null-terminated arguments: "key=value" sets a parameter, "+kind"
   adds a layer and "-name" removes one. */
__attribute__((sentinel)) welkin_scene *make_scene(const char *preset, ...);
void set_number(welkin_scene *scene, const char *key, double value);
welkin_frame *prepare_test_frame(const welkin_scene *scene, welkin_shot shot);

Image make_blank_image(int width, int height);
Image convert_to_image(const welkin_image *source);
Image render_image(const welkin_scene *scene, welkin_shot shot, welkin_format format, welkin_alpha alpha);
/* Renders undithered display levels from 0 to 255, composited over black. */
Image render_levels(const welkin_scene *scene, int width, int height, double time_s);
/* Box-filters blocks of `factor` x `factor` pixels, and frees `source`. */
Image downsample_image(Image source, int factor);
void free_image(Image image);

const float *get_pixel(Image image, int x, int y);
double compute_mean(Image image, int channel);
/* These three cover the RGB channels. A NaN in either image fails the test. */
double compute_mean_difference(Image a, Image b);
double compute_max_difference(Image a, Image b);
double compute_psnr_db(Image a, Image b);

/* Removes `layer_name` from `scene`. Returns the largest resulting change at time 0, in levels of 255. */
double measure_layer_removal(welkin_scene *scene, const char *layer_name, int width, int height);
/* Returns the mean absolute difference, in levels, between the frames at `from_s` and `to_s`. */
double measure_frame_difference(const welkin_scene *scene, int width, int height, double from_s, double to_s);
/* Returns the fraction of pixels in which any RGBA channel differs by more than `threshold`. */
double compute_differing_fraction(Image a, Image b, double threshold);

#endif
