#include "dead_code.h"

#include "core/error.h"
#include "printer.h"

/* Marks as reachable each function that `text` calls and each struct that it names. */
static void mark_reachable(Library *library, Span text) {
    for (Token token = wk_scan_code_token(text.start), next; token.text.start < text.end; token = next) {
        next = get_next_token(token);
        if (token.type != TOKEN_IDENTIFIER) continue;
        bool is_call = is_punctuator(next, '('), is_type = *token.text.start >= 'A' && *token.text.start <= 'Z';
        Declaration *declaration = is_call || is_type ? wk_find_declaration(library, token.text) : nullptr;
        if (declaration) declaration->is_reachable = true;
    }
}

welkin_status wk_eliminate_dead_code(Dialect dialect, const char *generated, const char *main, const Shader *globals,
                                     char **code, welkin_error *error) {
    Library library;
    TRY(wk_library_read(&library, dialect, generated, error));
    mark_reachable(&library, make_span(main));
    for (int i = library.count - 1; i >= 0; i--)
        if (library.declarations[i].is_reachable) mark_reachable(&library, library.declarations[i].text);

    StringBuilder builder;
    welkin_status status = wk_begin_string(&builder, error);
    if (status == WELKIN_OK) {
        Printer printer = {builder.out, dialect, globals};
        for (int i = 0; i < library.count; i++)
            if (library.declarations[i].is_reachable) wk_print_declaration(&printer, &library.declarations[i]);
        status = wk_end_string(&builder, code, error);
    }
    wk_library_free(&library);
    return status;
}
