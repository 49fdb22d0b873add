/* Godot's shader files. */
#ifndef WELKIN_EXPORT_GODOT_SHADER_WRITER_H
#define WELKIN_EXPORT_GODOT_SHADER_WRITER_H

#include "export/live/live_writer.h"

/* The functions that every shader file defines, for ShaderOptions. */
#define COLOR_READER "welkin_read_color"
#define PACKED_READER "welkin_read_packed_float"
#define LIGHT_PROBE_STEM "welkin_meter"

/* Returns "sky", "sprite" or "billboard": the stem of the scene and shader file names. */
const char *wk_godot_get_stem(const LiveExport *live);
bool wk_godot_has_light_probe(const LiveExport *live);
/* Whether `uniform` is a user-editable parameter of the material. */
bool wk_godot_is_parameter(const LiveExport *live, const Uniform *uniform);
/* `color` (nullable) is the vector's constructor, and `color_end` follows its last component. */
void wk_godot_put_value(FILE *out, const Uniform *uniform, const char *color, const char *color_end);

welkin_status wk_godot_write_shaders(const LiveExport *live, welkin_error *error);

#endif
