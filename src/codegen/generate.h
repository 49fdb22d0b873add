/* The parts of a scene's generated code, in output order. dead_code.h describes its syntax. */
#ifndef WELKIN_CODEGEN_GENERATE_H
#define WELKIN_CODEGEN_GENERATE_H

#include "declarations.h"

/* welkin_SECTION_params for each section, and welkin_get_celestial_state. */
void wk_write_values(FILE *out, const Shader *shader, const Library *library);
/* welkin_prepare_context, and welkin_prepare_SECTION_uniforms for each layer. */
void wk_write_prepare(FILE *out, const Shader *shader);
/* The pass that packs the uniforms into texture 0, and the functions that load them. Returns that texture's width. */
int wk_write_packed_uniforms(FILE *out, const Shader *shader, const Library *library);
/* The passes, and the entry points that shader.h lists. */
void wk_write_stages(FILE *out, const Shader *shader);

/* The infix of a view's functions, as in make_sprite_view and make_sprite_ray. Cube faces are perspective views. */
const char *wk_get_projection_name(welkin_view view);

#endif
