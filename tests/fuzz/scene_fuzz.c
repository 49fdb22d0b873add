/* Any text is rejected with a message, or parses to a scene that round-trips through formatting. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <welkin/scene.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *serialize_scene(const welkin_scene *scene) {
    size_t capacity = welkin_scene_write(scene, nullptr, 0) + 1;
    char *text = malloc(capacity);
    if (!text || welkin_scene_write(scene, text, capacity) != capacity - 1) abort();
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    welkin_scene *scene, *reparsed;
    welkin_error error = {""};
    if (welkin_scene_parse((const char *)data, size, "fuzz.ini", &scene, &error) != WELKIN_OK) {
        if (!strstr(error.message, "fuzz.ini") || strchr(error.message, '\n')) abort();
        return 0;
    }
    char *first = serialize_scene(scene);
    if (welkin_scene_parse(first, strlen(first), "fuzz.ini", &reparsed, &error) != WELKIN_OK) abort();
    char *second = serialize_scene(reparsed);
    if (strcmp(first, second) != 0) abort();
    free(first);
    free(second);
    welkin_scene_destroy(scene);
    welkin_scene_destroy(reparsed);
    return 0;
}
