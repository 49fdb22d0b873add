/* Locates, decodes and verifies the texture files that a scene names. */
#ifndef WELKIN_BAKE_TEXTURES_H
#define WELKIN_BAKE_TEXTURES_H

#include "scene/scene.h"

typedef struct TextureKey {
    char text[2 * MAX_SECTION_NAME_BYTES];
} TextureKey;

/* Returns "section.parameter" for a section whose type has a texture. */
TextureKey wk_get_texture_key(const Section *section);

/* welkin_load_textures, which also searches `texture_root` unless that is nullptr. */
welkin_status wk_load_textures(welkin_scene *scene, const char *texture_root, welkin_error *error);

/* Loads those textures that can be found, and fails only when out of memory. */
welkin_status wk_load_available_textures(welkin_scene *scene, const char *texture_root, welkin_error *error);

#endif
