/* Shared by all code generators: a string builder, and literal formatting. */
#ifndef WELKIN_CODEGEN_STRING_BUILDER_H
#define WELKIN_CODEGEN_STRING_BUILDER_H

#include <stdio.h>

#include <welkin/status.h>

/* A growable in-memory string, written through `out`. */
typedef struct StringBuilder {
    FILE *out;
    char *text;
    size_t length;
} StringBuilder;

welkin_status wk_begin_string(StringBuilder *builder, welkin_error *error);
/* Transfers ownership of the string to the caller, who frees `*text`. */
welkin_status wk_end_string(StringBuilder *builder, char **text, welkin_error *error);

/* A float literal that is valid in every dialect, independent of the locale. */
typedef struct Literal {
    char text[48];
} Literal;
Literal wk_format_literal(double number);

/* Writes a GLSL float, or a vector of `count` components. */
void wk_write_vector(FILE *out, const double *values, int count);

static inline const char *format_bool(bool value) { return value ? "true" : "false"; }

#endif
