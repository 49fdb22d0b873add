/* Enumerates a scene's uniforms and textures, and assigns their identifiers. */
#ifndef WELKIN_CODEGEN_GLOBALS_H
#define WELKIN_CODEGEN_GLOBALS_H

#include "declarations.h"

#define EPHEMERIS_PREFIX "heavens_"
enum { MAX_EPHEMERIS_UNIFORMS = sizeof(CelestialState) / sizeof(float) };

welkin_status wk_list_globals(Shader *shader, const Library *library, welkin_error *error);

/* Writes one Uniform per member of CelestialState, even if the scene has them as constants. Returns the count. */
int wk_list_ephemeris_uniforms(const Shader *shader, const Library *library, Uniform *uniforms);
static inline bool wk_has_ephemeris_uniforms(const Shader *shader) {
    return shader->is_physical && (shader->ephemeris_depends_on_time || !shader->options.frozen);
}

/* Sets the `parameter_masks`, `depends_on_time` and `depends_on_ephemeris` of the texture for `state`, which belongs to
   the section at `section_index`. `shader` must already hold the textures that it reads. */
void wk_resolve_dependencies(ShaderTexture *texture, const Shader *shader, int section_index,
                             const TextureState *state);
/* Likewise, for a pass that runs the layers' prepare or shading. */
void wk_depend_on_all_layers(ShaderTexture *texture);
const ShaderTexture *wk_get_shader_texture(const Shader *shader, const TextureState *state);

#endif
