/* Shared by the targets whose runtime reruns a scene's passes, interpolates its ephemeris and probes its light. */
#ifndef WELKIN_EXPORT_LIVE_WRITER_H
#define WELKIN_EXPORT_LIVE_WRITER_H

#include "codegen/shader.h"
#include "export/ephemeris_table.h"
#include "export/export.h"

typedef struct LiveExport {
    Export *export;
    Shader *shader;
    EphemerisTable *ephemeris; /* null unless CelestialState is held in uniforms */
    double last_keyframe_s;
    bool light_depends_on_time; /* even if no uniform changes */
} LiveExport;

/* Creates a LiveExport, passes it to `write`, and frees it. */
welkin_status wk_write_live(Export *export, ShaderOptions options,
                            welkin_status (*write)(const LiveExport *live, welkin_error *error), welkin_error *error);

/* A shader's main, and the code reachable from it. */
typedef struct Program {
    char *main, *code;
} Program;

/* `template` may use {{pixel_ray}}, {{light_probe}} and {{bytes}}, and with `texture` also {{pass}} and {{size}}.
   `variables` and `texture` are nullable. Release `program` even after a failure. */
welkin_status wk_make_program(const LiveExport *live, const char *template, const TemplateVariable *variables,
                              const ShaderTexture *texture, Program *program, welkin_error *error);
void wk_release_program(Program *program);
bool wk_program_uses(const Program *program, const char *identifier);

/* Writes `count` comma-separated numbers. */
void wk_put_numbers(FILE *out, const double *numbers, int count);

/* Writes the ephemeris table's metadata as object members, in syntax valid for both JavaScript and Godot. */
void wk_put_ephemeris_members(FILE *out, const LiveExport *live);
size_t wk_get_ephemeris_bytes(const EphemerisTable *ephemeris);
/* The same for a texture's descriptor, without its pass or texels. */
void wk_put_texture_members(FILE *out, const Shader *shader, const ShaderTexture *texture);
/* Writes the quoted names of the parameter uniforms that the pass of `texture` depends on. */
void wk_put_parameter_uniforms(FILE *out, const Shader *shader, const ShaderTexture *texture, const char *separator);

#endif
