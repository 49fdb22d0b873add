/* The export target interface. A target writes files in memory; they are installed once all are complete. */
#ifndef WELKIN_EXPORT_EXPORT_H
#define WELKIN_EXPORT_EXPORT_H

#include <stdio.h>

#include <welkin/export.h>

#include "export/template.h"
#include "scene/scene.h"

enum { MAX_EXPORT_NAME_BYTES = 200, MAX_TITLE_BYTES = 256 };

typedef struct ExportFile {
    char name[MAX_EXPORT_NAME_BYTES];
    FILE *stream; /* null once closed; only then are `bytes` and `size` valid */
    char *bytes;
    size_t size;
    bool is_kept; /* the directory holds an equivalent file, which stays as it is; this one has no bytes */
    struct ExportFile *next;
} ExportFile;

typedef struct Export {
    welkin_scene *scene; /* a copy, with texture paths relative to the output directory; a billboard's view is sprite */
    welkin_export_options options;
    char title[MAX_TITLE_BYTES]; /* the preset's or the file's name: users' text, as valid UTF-8 */
    char *scene_text;            /* for embedding in a page: it holds each texture's hash */
    ExportFile *files;
} Export;

typedef struct Target {
    welkin_export_target info;
    welkin_status (*write)(Export *export, welkin_error *error);
} Target;

#define TARGET(name) extern const Target wk_target_##name;
#include "targets.h"
#undef TARGET

/* Opens an in-memory file named `stem` + `suffix`, both of a-z, A-Z, 0-9, _ and dots. The export closes and checks
   `stream`, so writes to it need no error checks. */
welkin_status wk_export_open(Export *export, const char *stem, const char *suffix, FILE **stream, welkin_error *error);
/* Writes the notice of each layer that has one, between `prefix` and `suffix`. */
void wk_put_notices(FILE *out, const welkin_scene *scene, const char *prefix, const char *suffix);
/* Renders `template` to the file `name`. Besides `variables` (nullable), it may use {{title|ESCAPE}}. */
welkin_status wk_export_template(Export *export, const char *name, const char *template,
                                 const TemplateVariable *variables, welkin_error *error);

#endif
