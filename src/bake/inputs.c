#include "bake/inputs.h"

#include <welkin/render.h>

#include "bake/textures.h"
#include "core/error.h"
#include "image_io/input_file.h"

welkin_status wk_compare_with_stored_scene(const welkin_scene *scene, const char *path, SceneLoader load_scene,
                                           bool *is_equal, welkin_error *error) {
    *is_equal = false;
    welkin_scene *stored_scene = nullptr;
    welkin_status status = load_scene(path, &stored_scene, nullptr);
    if (status != WELKIN_OK) return status == WELKIN_NO_MEMORY ? wk_fail_no_memory(error) : WELKIN_OK;
    status = wk_load_available_textures(stored_scene, nullptr, error);
    /* "auto" equals the view that it resolves to. */
    if (status == WELKIN_OK && welkin_scene_view(stored_scene) == welkin_scene_view(scene))
        status = welkin_set(stored_scene, "scene.view", wk_evaluate_setting(scene, "view", 0), error);
    if (status == WELKIN_OK) status = wk_compare_scenes(scene, stored_scene, is_equal, error);
    welkin_scene_destroy(stored_scene);
    return status;
}

/* Returns the section whose texture is the file at `path`, or nullptr. */
static const Section *find_texture_user(const welkin_scene *scene, const char *path) {
    for (const Section *section = scene->sections; section < scene->sections + scene->section_count; section++) {
        const char *texture_path = section->loaded_texture_path ? section->loaded_texture_path : section->texture_path;
        if (texture_path && wk_is_same_file(path, texture_path)) return section;
    }
    return nullptr;
}

static bool is_source_file(const welkin_scene *scene, const char *path) {
    return scene->source && wk_is_same_file(path, scene->source);
}

bool wk_is_input_file(const welkin_scene *scene, const char *path) {
    return find_texture_user(scene, path) || is_source_file(scene, path);
}

welkin_status wk_check_output_is_not_input(const welkin_scene *scene, const char *output_path, SceneLoader load_scene,
                                           welkin_error *error) {
    const Section *texture_user = find_texture_user(scene, output_path);
    if (texture_user)
        return wk_fail(error, WELKIN_BAD_INPUT, "%.300s is an input, the texture of %s; choose another output path",
                       output_path, wk_get_texture_key(texture_user).text);
    if (!is_source_file(scene, output_path)) return WELKIN_OK;
    bool is_reproduced = false;
    if (load_scene) TRY(wk_compare_with_stored_scene(scene, output_path, load_scene, &is_reproduced, error));
    if (is_reproduced) return WELKIN_OK;
    return wk_fail(
        error, WELKIN_BAD_INPUT,
        "%.300s is an input, and replacing it would lose the scene that it holds; choose another output path",
        output_path);
}
