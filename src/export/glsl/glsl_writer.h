/* Complete GLSL files and their textures, for the glsl, raylib and shadertoy targets. */
#ifndef WELKIN_EXPORT_GLSL_WRITER_H
#define WELKIN_EXPORT_GLSL_WRITER_H

#include "export/live/live_writer.h"

/* Only GLSL 3.30 has uniform initializers. */
typedef enum GlslVersion { GLSL_330, GLSL_ES_300, GLSL_SHADERTOY } GlslVersion;

/* File name suffixes, indexed by GlslVersion. */
extern const char *const wk_fragment_suffixes[3];

/* Writes a fragment shader whose main is `template`; see wk_make_program. */
welkin_status wk_write_fragment(const LiveExport *live, GlslVersion version, const char *stem, const char *template,
                                const TemplateVariable *variables, const ShaderTexture *texture, welkin_error *error);
welkin_status wk_write_vertex(const LiveExport *live, GlslVersion version, const char *stem, const char *template,
                              const TemplateVariable *variables, welkin_error *error);
/* Writes one shader per pass, named after its texture. */
welkin_status wk_write_passes(const LiveExport *live, GlslVersion version, welkin_error *error);
/* Writes an RGBA16F file per data texture, named after it, and with `has_ephemeris` the float file "almanac". */
welkin_status wk_write_data(const LiveExport *live, const char *suffix, bool has_ephemeris, welkin_error *error);

/* Writes the uniform's description and range on one line, escaped for a comment. */
void wk_put_uniform_help(FILE *out, const Uniform *uniform);

#endif
