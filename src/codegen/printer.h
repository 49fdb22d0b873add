/* Prints a declaration in a dialect, without macro expansion artifacts. dead_code.h describes the input syntax. */
#ifndef WELKIN_CODEGEN_PRINTER_H
#define WELKIN_CODEGEN_PRINTER_H

#include "declarations.h"

typedef struct Printer {
    FILE *out;
    Dialect dialect;
    const Shader *globals;
} Printer;

void wk_print_declaration(const Printer *printer, const Declaration *declaration);

#endif
