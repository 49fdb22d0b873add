/* The start of the shader library: the code that all layers share. Only the preprocessor reads this file. */
#include "scene/settings.h"

#include "shading/low_res_cache.h"
#include "shading/sample_cache.h"
#include "shading/setup.h"

#include "shading/integrated_rate.h"

#include "playback.h"

/* clang-format off */
#define LAYER_FILE(file) QUOTE(layers/LAYER/file)
/* clang-format on */
