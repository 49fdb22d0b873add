/* Recovers the scene from an export. */
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "core/error.h"
#include "export/directory.h"
#include "image_io/input_file.h"
#include "image_io/output_file.h"

/* In a page, the line after this one is the scene file as a JSON string. */
#define SCENE_ELEMENT "<script type=\"application/json\" id=\"scene-file\">"

static bool is_page(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && (strcasecmp(dot, ".html") == 0 || strcasecmp(dot, ".htm") == 0);
}

static bool find_scene_file(const char *directory, char path[MAX_PATH_BYTES]) {
    struct stat status;
    return snprintf(path, MAX_PATH_BYTES, "%s/" SCENE_FILE_NAME, directory) < MAX_PATH_BYTES &&
           stat(path, &status) == 0;
}

/* A preset's name still means the preset after it has been exported to a directory of that name. */
static bool is_preset(const char *name) {
    for (int i = 0; welkin_preset_at(i); i++)
        if (strcmp(welkin_preset_at(i)->name, name) == 0) return true;
    return false;
}

int welkin_is_export(const char *path) {
    if (!path) return 0;
    char scene_path[MAX_PATH_BYTES];
    return is_page(path) || (*path && !is_preset(path) && find_scene_file(path, scene_path));
}

static json_t *find_scene_text(FILE *page) {
    char line[256];
    while (fgets(line, sizeof line, page))
        if (strstr(line, SCENE_ELEMENT)) return json_loadf(page, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, nullptr);
    return nullptr;
}

static welkin_status recover_from_page(const char *path, welkin_scene **scene, welkin_error *error) {
    FILE *page = fopen(path, "r");
    if (!page) return wk_fail(error, WELKIN_BAD_INPUT, "cannot open %s: %s", path, strerror(errno));
    json_t *text = find_scene_text(page);
    fclose(page);
    welkin_status status =
        json_is_string(text)
            ? welkin_scene_parse(json_string_value(text), json_string_length(text), path, scene, error)
            : wk_fail(error, WELKIN_BAD_INPUT, "%s holds no scene; only pages from `welkin export --to web` do", path);
    json_decref(text);
    return status;
}

welkin_status welkin_export_recover(const char *path, welkin_scene **scene, welkin_error *error) {
    CHECK_NOT_NULL(path);
    CHECK_NOT_NULL(scene);
    char scene_path[MAX_PATH_BYTES];
    if (!find_scene_file(path, scene_path)) return recover_from_page(path, scene, error);
    const char *export_directory = path;
    if (!wk_is_inside_directory(scene_path, export_directory))
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "%.300s is a symbolic link to a file outside the export; to use that file, give its own path",
                       scene_path);
    return welkin_scene_load(scene_path, scene, error);
}
