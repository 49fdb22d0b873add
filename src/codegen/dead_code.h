/* Dead code elimination: keeps the library and generated declarations that are reachable from `main`. */
#ifndef WELKIN_CODEGEN_DEAD_CODE_H
#define WELKIN_CODEGEN_DEAD_CODE_H

#include "shader.h"

/* `generated` uses GLSL's vector types and `mix`, and prefixes each uniform or texture with @. Godot forbids
   shadowing those, so other identifiers that match one in `globals` (nullable) are renamed. The caller frees
   `*code`. */
welkin_status wk_eliminate_dead_code(Dialect dialect, const char *generated, const char *main, const Shader *globals,
                                     char **code, welkin_error *error);

#endif
