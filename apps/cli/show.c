#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "bake/textures.h"
#include "command.h"
#include "image_io/input_file.h"

/* A canonical absolute path that ends in a slash. */
typedef struct Directory {
    char path[PATH_MAX + 1];
} Directory;

/* `prefix` is empty for the current directory. False if it does not exist. */
static bool resolve_directory(Span prefix, Directory *directory) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%.*s.", (int)span_length(prefix), prefix.start) >= PATH_MAX ||
        !realpath(path, directory->path))
        return false;
    size_t length = strlen(directory->path);
    if (length > 1) memcpy(directory->path + length, "/", sizeof "/");
    return true;
}

/* The directory of the file that standard output is redirected to; for a pipe or a terminal, the current one. */
static bool get_output_directory(Directory *directory) {
    char path[PATH_MAX];
    struct stat status;
    bool is_file = realpath("/proc/self/fd/1", path) && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    return resolve_directory(is_file ? wk_get_directory_prefix(path) : make_span(""), directory);
}

/* Writes the relative path between two directories, with its final slash. `result` has room for the longest. */
static void format_relative_path(const Directory *from, const Directory *to, char *result) {
    size_t common_length = 0;
    for (size_t i = 0; from->path[i] && from->path[i] == to->path[i]; i++)
        if (from->path[i] == '/') common_length = i + 1;
    for (const char *c = from->path + common_length; *c; c++)
        if (*c == '/') result = stpcpy(result, "../");
    stpcpy(result, to->path + common_length);
}

/* Rewrites the texture's path so that it resolves from `output_directory`. */
static welkin_status rebase_texture_path(Section *section, const Directory *output_directory, welkin_error *error) {
    const char *loaded_path = section->loaded_texture_path, *name = get_written_texture_path(section);
    Span prefix = {section->texture_path, name};
    if (loaded_path && !wk_is_same_file(loaded_path, section->texture_path))
        prefix = wk_get_directory_prefix(loaded_path);
    else if (loaded_path && span_is_empty(prefix) && *name != '/')
        prefix = wk_get_directory_prefix(name); /* so that "art/n.png" becomes "n.png" in art, not "../art/n.png" */
    name = prefix.end;
    bool is_location_unknown = !loaded_path && section->expected_texture_hash;
    Directory texture_directory;
    if (*name == '/' || is_location_unknown || !resolve_directory(prefix, &texture_directory)) return WELKIN_OK;
    char relative_path[3 * PATH_MAX];
    format_relative_path(output_directory, &texture_directory, relative_path);
    /* A relative prefix is already right from the current directory, and resolving it would expand its links. */
    bool keeps_prefix = *relative_path && *prefix.start != '/' && wk_is_same_file(output_directory->path, ".");
    return wk_rewrite_texture_path(section, keeps_prefix ? prefix : make_span(relative_path), make_span(name), error);
}

static welkin_status rebase_texture_paths(const Arguments *arguments, welkin_error *error) {
    welkin_scene *scene = arguments->scene;
    TRY(wk_load_available_textures(scene, get_option_text(arguments, "texture-root"), error));
    Directory output_directory;
    if (!get_output_directory(&output_directory)) return WELKIN_OK;
    for (Section *section = scene->sections; section < scene->sections + scene->section_count; section++)
        if (section->texture_path) TRY(rebase_texture_path(section, &output_directory, error));
    return WELKIN_OK;
}

static welkin_status run_show(const Arguments *arguments, welkin_error *error) {
    TRY(rebase_texture_paths(arguments, error));
    char *text = wk_format_scene(arguments->scene);
    if (!text) return wk_fail_no_memory(error);
    fputs(text, stdout);
    free(text);
    return WELKIN_OK;
}

const Command show_command = {
    .name = "show",
    .usage = "SCENE",
    .summary = "Print a scene as a complete, commented scene file",
    .examples = "welkin show plasma-sun > my-sun.ini\n"
                "welkin show night-sky --add aurora --set camera.pitch=30\n",
    .operand = SCENE_OPERAND,
    .run = run_show,
};
