/* A dialect's shader library, followed by any generated code, parsed into structs and functions. */
#ifndef WELKIN_CODEGEN_DECLARATIONS_H
#define WELKIN_CODEGEN_DECLARATIONS_H

#include "shader.h"
#include "tokens.h"

typedef struct Declaration {
    Span name;
    Span text; /* including the comment directly above it */
    bool is_struct;
    bool is_reachable;
} Declaration;

/* Each declaration uses only those before it. */
typedef struct Library {
    Dialect dialect;
    Declaration *declarations;
    int count;
} Library;

/* The library points into `generated`. */
welkin_status wk_library_read(Library *library, Dialect dialect, const char *generated, welkin_error *error);
void wk_library_free(Library *library);
/* Returns the first declaration of `name`, or null. A header that two of a layer's files include occurs twice. */
Declaration *wk_find_declaration(const Library *library, Span name);

#endif
