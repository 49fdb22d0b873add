/* Traverses a shading struct's declaration, to generate code that packs or unpacks it. */
#ifndef WELKIN_CODEGEN_MEMBERS_H
#define WELKIN_CODEGEN_MEMBERS_H

#include "declarations.h"

typedef enum ScalarType { SCALAR_FLOAT, SCALAR_INT, SCALAR_UINT } ScalarType;

/* `path` is a member access expression, such as "uniforms.globe.spin.x". */
typedef void ScalarVisitor(void *context, const char *path, ScalarType type);

/* Calls `visit` for each 32-bit scalar of `variable`, in the order of its C memory layout. */
void wk_visit_scalars(const Library *library, const char *type, const char *variable, ScalarVisitor *visit,
                      void *context);

#endif
