/* Appends the layer LAYER to the shader library. Only the preprocessor reads this file, once per layer. */
#include LAYER_FILE(uniforms.h)
#include LAYER_FILE(layer.h)

/* clang-format off */

STRUCT(PASTE(LAYER_TYPE, Params)) { LAYER_PARAMETERS(PARAMETER_MEMBER) };

/* clang-format on */

#include LAYER_FILE(prepare.h)
#include LAYER_FILE(shade.h)

#undef LAYER
#undef LAYER_TYPE
#undef LAYER_PARAMETERS
