#include "declarations.h"

#include <stdlib.h>

#include "core/error.h"

extern const char wk_library_glsl[], wk_library_hlsl[];

static bool has_empty_line(Span whitespace) {
    const char *first = span_find(whitespace, '\n');
    return first != whitespace.end && span_has((Span){first + 1, whitespace.end}, '\n');
}

/* Skips whitespace and comments. Returns the start of the comment attached to the next declaration, else of that. */
static const char *find_declaration_start(const char *text) {
    const char *start = nullptr;
    Token token = wk_scan_token(text);
    for (; token.type == TOKEN_WHITESPACE || token.type == TOKEN_COMMENT; token = wk_scan_token(token.text.end)) {
        if (token.type == TOKEN_COMMENT) start = token.text.start;
        if (token.type == TOKEN_WHITESPACE && has_empty_line(token.text)) start = nullptr;
    }
    return start ? start : token.text.start;
}

/* Both `struct NAME {...};` and `TYPE NAME(...) {...}` have the name second. */
static bool parse_declaration(const char **text, Declaration *declaration) {
    const char *start = find_declaration_start(*text);
    Token token = wk_scan_code_token(start);
    if (token.type == TOKEN_END) return false;
    *declaration = (Declaration){.name = get_next_token(token).text, .is_struct = is_token_text(token, "struct")};
    for (int depth = 0; token.type != TOKEN_END; token = get_next_token(token)) {
        depth += is_punctuator(token, '{') - is_punctuator(token, '}');
        if (depth == 0 && is_punctuator(token, declaration->is_struct ? ';' : '}')) break;
    }
    declaration->text = (Span){start, token.text.end};
    *text = token.text.end;
    return true;
}

/* Returns the number of declarations in `text`, and stores them if `declarations` is not null. */
static int parse_declarations(const char *text, Declaration *declarations) {
    int count = 0;
    for (Declaration declaration; parse_declaration(&text, &declaration); count++)
        if (declarations) declarations[count] = declaration;
    return count;
}

welkin_status wk_library_read(Library *library, Dialect dialect, const char *generated, welkin_error *error) {
    const char *text = dialect == DIALECT_HLSL ? wk_library_hlsl : wk_library_glsl;
    *library = (Library){.dialect = dialect,
                         .count = parse_declarations(text, nullptr) + parse_declarations(generated, nullptr)};
    library->declarations = calloc((size_t)library->count + 1, sizeof(Declaration));
    if (!library->declarations) return wk_fail_no_memory(error);
    parse_declarations(generated, library->declarations + parse_declarations(text, library->declarations));
    return WELKIN_OK;
}

void wk_library_free(Library *library) { free(library->declarations); }

Declaration *wk_find_declaration(const Library *library, Span name) {
    for (int i = 0; i < library->count; i++)
        if (is_same_text(library->declarations[i].name, name)) return &library->declarations[i];
    return nullptr;
}
