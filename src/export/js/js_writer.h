/* The JavaScript that the three.js module and the web page share. */
#ifndef WELKIN_EXPORT_JS_WRITER_H
#define WELKIN_EXPORT_JS_WRITER_H

#include "export/live/live_writer.h"

/* Appends `source` to a concatenated module, stripping its imports and `export` keywords. */
void wk_put_js(FILE *out, const char *source);
/* Writes the shared code, then the constant SCENE, whose image shader is the template `main`. */
welkin_status wk_put_js_scene(FILE *out, const LiveExport *live, const char *main, welkin_error *error);

#endif
