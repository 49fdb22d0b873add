#include "image.h"

#include <stdio.h>
#include <string.h>

void check_between(double value, double low, double high, const char *expression, const char *file, int line) {
    if (value >= low && value <= high) return;
    print_error("%s is %g; expected %g to %g\n", expression, value, low, high);
    _fail(file, line);
}

static void assert_success(welkin_status status, const welkin_error *error) {
    if (status != WELKIN_OK) fail_msg("%s", error->message);
}

static welkin_status apply_setting(welkin_scene *scene, const char *setting, welkin_error *error) {
    if (*setting == '+') return welkin_add_layer(scene, setting + 1, nullptr, error);
    if (*setting == '-') return welkin_remove_layer(scene, setting + 1, error);
    char key[128];
    int length = (int)strcspn(setting, "=");
    snprintf(key, sizeof key, "%.*s", length, setting);
    return welkin_set_text(scene, key, setting + length + 1, error);
}

welkin_scene *make_scene(const char *preset, ...) {
    welkin_error error;
    welkin_scene *scene = preset ? nullptr : welkin_scene_create();
    if (preset) assert_success(welkin_scene_load(preset, &scene, &error), &error);
    va_list settings;
    va_start(settings, preset);
    for (const char *setting; (setting = va_arg(settings, const char *));)
        assert_success(apply_setting(scene, setting, &error), &error);
    va_end(settings);
    return scene;
}

void set_number(welkin_scene *scene, const char *key, double value) {
    welkin_error error;
    assert_success(welkin_set(scene, key, value, &error), &error);
}

welkin_frame *prepare_test_frame(const welkin_scene *scene, welkin_shot shot) {
    welkin_error error;
    welkin_frame *frame = welkin_frame_create();
    assert_success(welkin_prepare(frame, scene, &shot, &error), &error);
    return frame;
}

static size_t get_float_count(Image image) { return 4 * (size_t)image.width * (size_t)image.height; }

Image make_blank_image(int width, int height) {
    Image image = {width, height, nullptr};
    image.rgba = calloc(get_float_count(image), sizeof(float));
    assert_non_null(image.rgba);
    return image;
}

static float convert_half_to_float(uint16_t half) {
    int exponent = half >> 10, mantissa = half & 1023;
    return exponent ? ldexpf((float)(1024 + mantissa), exponent - 25) : ldexpf((float)mantissa, -24);
}

Image convert_to_image(const welkin_image *source) {
    Image image = make_blank_image(source->width, source->height);
    for (size_t i = 0; i < get_float_count(image); i++) {
        switch (source->format) {
        case WELKIN_RGBA8: image.rgba[i] = ((const uint8_t *)source->pixels)[i]; break;
        case WELKIN_RGBA16: image.rgba[i] = (float)((const uint16_t *)source->pixels)[i] / 257.0f; break;
        case WELKIN_RGBA_HALF: image.rgba[i] = convert_half_to_float(((const uint16_t *)source->pixels)[i]); break;
        case WELKIN_RGBA_FLOAT: image.rgba[i] = ((const float *)source->pixels)[i]; break;
        }
    }
    return image;
}

Image render_image(const welkin_scene *scene, welkin_shot shot, welkin_format format, welkin_alpha alpha) {
    welkin_error error;
    welkin_frame *frame = prepare_test_frame(scene, shot);
    welkin_image target = {.width = shot.width, .height = shot.height, .format = format, .alpha = alpha};
    target.pixels = calloc((size_t)shot.width * (size_t)shot.height, welkin_pixel_bytes(format));
    assert_success(welkin_draw(frame, &target, &error), &error);
    Image image = convert_to_image(&target);
    free(target.pixels);
    welkin_frame_destroy(frame);
    return image;
}

Image render_levels(const welkin_scene *scene, int width, int height, double time_s) {
    welkin_shot shot = {.width = width, .height = height, .time_s = time_s};
    return render_image(scene, shot, WELKIN_RGBA16, WELKIN_PREMULTIPLIED);
}

Image downsample_image(Image source, int factor) {
    Image result = make_blank_image(source.width / factor, source.height / factor);
    for (int y = 0; y < result.height * factor; y++)
        for (int x = 0; x < result.width * factor; x++)
            for (int c = 0; c < 4; c++)
                result.rgba[4 * (y / factor * result.width + x / factor) + c] +=
                    get_pixel(source, x, y)[c] / (float)(factor * factor);
    free_image(source);
    return result;
}

void free_image(Image image) { free(image.rgba); }

const float *get_pixel(Image image, int x, int y) {
    return image.rgba + 4 * ((size_t)y * (size_t)image.width + (size_t)x);
}

double compute_mean(Image image, int channel) {
    double sum = 0;
    for (size_t i = (size_t)channel; i < get_float_count(image); i += 4) sum += image.rgba[i];
    return sum / ((double)image.width * image.height);
}

typedef struct DifferenceStats {
    double mean, mean_square, max;
} DifferenceStats;

static DifferenceStats measure_differences(Image a, Image b) {
    assert_true(a.width == b.width && a.height == b.height);
    DifferenceStats result = {};
    double count = 3.0 * a.width * a.height;
    for (size_t i = 0; i < get_float_count(a); i++) {
        double difference = i % 4 == 3 ? 0.0 : fabs((double)a.rgba[i] - b.rgba[i]);
        result.mean += difference / count;
        result.mean_square += difference * difference / count;
        result.max = fmax(result.max, difference);
    }
    if (isnan(result.mean)) fail_msg("an image contains a NaN");
    return result;
}

double compute_mean_difference(Image a, Image b) { return measure_differences(a, b).mean; }
double compute_max_difference(Image a, Image b) { return measure_differences(a, b).max; }
double compute_psnr_db(Image a, Image b) {
    return 10.0 * log10(255.0 * 255.0 / fmax(measure_differences(a, b).mean_square, 1e-12));
}

double measure_layer_removal(welkin_scene *scene, const char *layer_name, int width, int height) {
    Image with_layer = render_levels(scene, width, height, 0);
    assert_int_equal(welkin_remove_layer(scene, layer_name, nullptr), WELKIN_OK);
    Image without_layer = render_levels(scene, width, height, 0);
    double difference = compute_max_difference(with_layer, without_layer);
    free_image(with_layer);
    free_image(without_layer);
    return difference;
}

double compute_differing_fraction(Image a, Image b, double threshold) {
    assert_true(a.width == b.width && a.height == b.height);
    double differing_count = 0;
    for (size_t i = 0; i < get_float_count(a); i += 4) {
        int differs = 0;
        for (size_t c = i; c < i + 4; c++) differs |= !(fabs((double)a.rgba[c] - b.rgba[c]) <= threshold);
        differing_count += differs;
    }
    return differing_count / ((double)a.width * a.height);
}

double measure_frame_difference(const welkin_scene *scene, int width, int height, double from_s, double to_s) {
    Image from = render_levels(scene, width, height, from_s), to = render_levels(scene, width, height, to_s);
    double difference = compute_mean_difference(from, to);
    free_image(from);
    free_image(to);
    return difference;
}
