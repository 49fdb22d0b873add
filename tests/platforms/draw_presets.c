/* Usage: draw_presets save|compare FILE
   Renders every preset in its own view and as a panorama, and saves the pixels or compares them with those saved. */
#include <stdio.h>
#include <string.h>

#include "support/image_comparison.h"

enum { WIDTH = 192, HEIGHT = 96, IMAGE_BYTES = 4 * WIDTH * HEIGHT };

/* In levels of 255. */
static const ImageError LIMITS = {.mean = 0.25, .p999 = 2, .max = 2};

static bool save_or_compare(const char *preset, const char *view, FILE *file, bool is_saving) {
    static unsigned char rendered[IMAGE_BYTES], saved[IMAGE_BYTES];
    welkin_scene *scene = make_scene(preset, view, nullptr);
    welkin_image image = {.pixels = rendered, .width = WIDTH, .height = HEIGHT, .alpha = WELKIN_PREMULTIPLIED};
    assert_int_equal(welkin_render(scene, 7.25, &image, nullptr), WELKIN_OK);
    welkin_scene_destroy(scene);
    if ((is_saving ? fwrite(rendered, IMAGE_BYTES, 1, file) : fread(saved, IMAGE_BYTES, 1, file)) != 1) {
        fprintf(stderr, "cannot %s the image of %s\n", is_saving ? "write" : "read", preset);
        exit(EXIT_FAILURE);
    }
    if (is_saving) return true;
    Image actual = convert_to_image(&image);
    image.pixels = saved;
    Image expected = convert_to_image(&image);
    char label[128];
    (void)snprintf(label, sizeof label, "%s in %s", preset, view ? view : "its own view");
    bool is_match = compare_images(label, actual, expected, LIMITS);
    free_image(actual);
    free_image(expected);
    return is_match;
}

int main(int argc, char **argv) {
    bool is_saving = argc == 3 && strcmp(argv[1], "save") == 0, passed = true;
    FILE *file = argc == 3 ? fopen(argv[2], is_saving ? "wb" : "rb") : nullptr;
    if (!file) return EXIT_FAILURE;
    for (int i = 0; welkin_preset_at(i); i++) {
        passed &= save_or_compare(welkin_preset_at(i)->name, nullptr, file, is_saving);
        passed &= save_or_compare(welkin_preset_at(i)->name, "scene.view=equirect", file, is_saving);
    }
    return fclose(file) == 0 && passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
