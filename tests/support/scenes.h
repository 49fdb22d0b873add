/* Test helpers that parse, format and query scenes. */
#ifndef WELKIN_TESTS_SCENES_H
#define WELKIN_TESTS_SCENES_H

#include <stdio.h>
#include <string.h>

#include "image.h"

static inline welkin_scene *parse_scene(const char *text) {
    welkin_scene *scene = nullptr;
    welkin_error error;
    if (welkin_scene_parse(text, strlen(text), "test.ini", &scene, &error) != WELKIN_OK) fail_msg("%s", error.message);
    return scene;
}

/* Returns the scene file text of `scene`. The caller frees it. */
static inline char *format_scene(const welkin_scene *scene) {
    size_t capacity = welkin_scene_write(scene, nullptr, 0) + 1;
    char *text = malloc(capacity);
    welkin_scene_write(scene, text, capacity);
    return text;
}

static inline double get_value(const welkin_scene *scene, const char *key, double time_s) {
    double value[3] = {};
    assert_int_equal(welkin_get(scene, key, time_s, value, nullptr), WELKIN_OK);
    return value[0];
}

static inline void assert_rejected(welkin_status status, const welkin_error *error, const char *expected_fragment) {
    if (status != WELKIN_BAD_INPUT)
        fail_msg("status is %d; expected WELKIN_BAD_INPUT with \"%s\"", status, expected_fragment);
    if (!strstr(error->message, expected_fragment)) fail_msg("\"%s\" lacks \"%s\"", error->message, expected_fragment);
}

#endif
