#include "export/scene_files.h"

#include <png.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "bake/inputs.h"
#include "bake/textures.h"
#include "core/error.h"
#include "export/directory.h"
#include "image_io/input_file.h"
#include "image_io/output_file.h"
#include "image_io/texture_file.h"

static welkin_status check_texture_root(const char *texture_root, welkin_error *error) {
    struct stat status;
    if (!texture_root || (stat(texture_root, &status) == 0 && S_ISDIR(status.st_mode))) return WELKIN_OK;
    return wk_fail(error, WELKIN_BAD_INPUT, "--texture-root is \"%.300s\"; expected an existing directory",
                   texture_root);
}

static welkin_status check_texture_is_publishable(const Section *section, const char *texture_root,
                                                  welkin_error *error) {
    if (!section->needs_texture_root) return WELKIN_OK;
    if (texture_root && wk_is_inside_directory(section->loaded_texture_path, texture_root)) return WELKIN_OK;
    return wk_fail(error, WELKIN_BAD_INPUT,
                   "%s is \"%.100s\", which resolves to %.200s, outside the scene's directory; to publish a copy of "
                   "it, pass a directory that holds it as --texture-root",
                   wk_get_texture_key(section).text, get_written_texture_path(section), section->loaded_texture_path);
}

/* Writes the path of the export's newest file. False unless a regular file, and not a link, is there already. */
static bool find_existing_file(const Export *export, const char *output_directory, char path[MAX_PATH_BYTES]) {
    struct stat status;
    return snprintf(path, MAX_PATH_BYTES, "%s/%s", output_directory, export->files->name) < MAX_PATH_BYTES &&
           lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static welkin_status compare_with_texture_file(const Section *section, const char *path, bool *is_equal,
                                               welkin_error *error) {
    GreyImage texture;
    welkin_status status = wk_read_texture_file(path, &texture, nullptr);
    *is_equal = status == WELKIN_OK && wk_hash_texture(&texture) == section->texture_hash;
    free(texture.grey);
    return status == WELKIN_NO_MEMORY ? wk_fail_no_memory(error) : WELKIN_OK;
}

/* The copy is encoded from the texels, so it holds none of the original's metadata. */
static welkin_status add_texture_file(Export *export, Section *section, const char *output_directory,
                                      welkin_error *error) {
    TRY(check_texture_is_publishable(section, export->options.texture_root, error));
    FILE *out;
    TRY(wk_export_open(export, section->name, TEXTURE_FILE_SUFFIX, &out, error));
    TRY(wk_rewrite_texture_path(section, make_span(""), make_span(export->files->name), error));
    section->expected_texture_hash = 0; /* the scene file and the copy are the user's to edit */
    char path[MAX_PATH_BYTES];
    if (find_existing_file(export, output_directory, path))
        TRY(compare_with_texture_file(section, path, &export->files->is_kept, error));
    if (export->files->is_kept) return WELKIN_OK;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)section->texture.width,
                       .height = (png_uint_32)section->texture.height,
                       .format = PNG_FORMAT_GRAY};
    return png_image_write_to_stdio(&image, out, 0, section->texture.grey, 0, nullptr) ? WELKIN_OK
                                                                                       : wk_fail_no_memory(error);
}

static welkin_status add_scene_file(Export *export, const char *output_directory, welkin_error *error) {
    FILE *out;
    TRY(wk_export_open(export, SCENE_FILE_NAME, "", &out, error));
    char path[MAX_PATH_BYTES];
    bool is_regular_file = find_existing_file(export, output_directory, path);
    const char *source = export->scene->source;
    if (is_regular_file || (source && wk_is_same_file(source, path)))
        TRY(wk_compare_with_stored_scene(export->scene, path, welkin_scene_load, &export->files->is_kept, error));
    if (export->files->is_kept) return WELKIN_OK;
    char *text = wk_format_scene(export->scene);
    if (!text) return wk_fail_no_memory(error);
    fputs(text, out);
    free(text);
    return WELKIN_OK;
}

welkin_status wk_add_scene_files(Export *export, const char *output_directory, welkin_error *error) {
    TRY(check_texture_root(export->options.texture_root, error));
    welkin_scene *scene = export->scene;
    for (Section *section = scene->sections; section < scene->sections + scene->section_count; section++)
        if (section->texture.grey) TRY(add_texture_file(export, section, output_directory, error));
    export->scene_text = wk_format_portable_scene(scene);
    if (!export->scene_text) return wk_fail_no_memory(error);
    return add_scene_file(export, output_directory, error);
}
