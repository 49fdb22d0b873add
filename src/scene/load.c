/* Loads a scene from a preset or a file. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include <welkin/scene.h>

#include "core/error.h"
#include "scene/text.h"

static welkin_status report_file_error(const char *path, int error_number, welkin_error *error) {
    if (error_number == ENOMEM) return wk_fail_no_memory(error);
    if (error_number == EISDIR)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s is a directory; name a scene file or a preset", path);
    if (error_number != ENOENT)
        return wk_fail(error, WELKIN_IO_FAILED, "cannot read %s: %s", path, strerror(error_number));
    Suggestion suggestion = {.typed = make_span(path)};
    for (int i = 0; welkin_preset_at(i); i++) wk_update_suggestion(&suggestion, welkin_preset_at(i)->name);
    return wk_fail(error, WELKIN_BAD_INPUT, "there is no preset or file \"%s\"; %s", path,
                   wk_format_hint(&suggestion, "`welkin list` names the presets"));
}

/* Stops soon after WELKIN_MAX_SCENE_BYTES, so that an unbounded stream is also rejected. The caller frees `text`. */
static welkin_status read_stream(FILE *file, const char *path, char **text, size_t *length, welkin_error *error) {
    for (size_t capacity = 16385; !feof(file) && *length <= WELKIN_MAX_SCENE_BYTES; capacity *= 4) {
        char *resized = realloc(*text, capacity);
        if (!resized) return wk_fail_no_memory(error);
        *text = resized;
        *length += fread(*text + *length, 1, capacity - *length, file);
        if (ferror(file)) return report_file_error(path, errno, error);
    }
    return WELKIN_OK;
}

static welkin_status load_file(const char *path, welkin_scene **scene, welkin_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) return report_file_error(path, errno, error);
    char *text = nullptr;
    size_t length = 0;
    welkin_status status = read_stream(file, path, &text, &length, error);
    fclose(file);
    /* `welkin show a.ini > a.ini` leaves such a file, and so does an editor in the middle of saving. */
    if (status == WELKIN_OK && length == 0)
        status =
            wk_fail(error, WELKIN_BAD_INPUT, "%s is empty; `welkin show PRESET` prints a scene to start from", path);
    if (status == WELKIN_OK) status = welkin_scene_parse(text, length, path, scene, error);
    free(text);
    return status;
}

welkin_status welkin_scene_load(const char *preset_or_path, welkin_scene **scene, welkin_error *error) {
    CHECK_NOT_NULL(preset_or_path);
    CHECK_NOT_NULL(scene);
    for (int i = 0; welkin_preset_at(i); i++) {
        const welkin_preset *preset = welkin_preset_at(i);
        if (wk_is_same_name(make_span(preset_or_path), preset->name))
            return welkin_scene_parse(preset->text, strlen(preset->text), preset->name, scene, error);
    }
    return load_file(preset_or_path, scene, error);
}
