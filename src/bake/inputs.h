/* Prevents bakes and exports from overwriting their scene's input files. */
#ifndef WELKIN_BAKE_INPUTS_H
#define WELKIN_BAKE_INPUTS_H

#include "scene/scene.h"

/* welkin_scene_load, welkin_scene_recover or welkin_export_recover. */
typedef welkin_status (*SceneLoader)(const char *path, welkin_scene **scene, welkin_error *error);

/* Sets `*is_equal` to whether `load_scene` reads from `path` the values and texels of `scene`. A file that cannot
   be loaded is unequal, and is no error. */
welkin_status wk_compare_with_stored_scene(const welkin_scene *scene, const char *path, SceneLoader load_scene,
                                           bool *is_equal, welkin_error *error);

/* Whether `path` is the scene's source or one of its textures, under any name. */
bool wk_is_input_file(const welkin_scene *scene, const char *path);

/* Rejects `output_path` if it is an input. The source alone may be replaced, if the output reproduces it: that is,
   if `load_scene`, the output format's loader, reads an equal scene from it. It is nullptr for a format with no
   scene. */
welkin_status wk_check_output_is_not_input(const welkin_scene *scene, const char *output_path, SceneLoader load_scene,
                                           welkin_error *error);

#endif
