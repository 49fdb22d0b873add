/* Template rendering. {{name}} inserts a variable verbatim; {{name|comment}}, {{name|string}} and {{name|html}}
   escape it. To keep a template valid in its own language, a placeholder may be the only content of a block comment,
   or directly follow the # that starts a line: those delimiters are removed with it. Unknown names are left
   unchanged. */
#ifndef WELKIN_EXPORT_TEMPLATE_H
#define WELKIN_EXPORT_TEMPLATE_H

#include "export/escape.h"

/* An array of variables is terminated by an entry whose `name` is null. */
typedef struct TemplateVariable {
    const char *name;
    const char *text;
    void (*put)(FILE *out, const void *context); /* used if `text` is NULL; it does its own escaping */
    const void *context;
    const struct TemplateVariable *more; /* in the terminator: another array to search, or null */
} TemplateVariable;

void wk_render_template(FILE *out, const char *template, const TemplateVariable *variables);

#endif
