#include "members.h"

typedef struct Traversal {
    const Library *library;
    ScalarVisitor *visit;
    void *context;
    char path[4 * MAX_IDENTIFIER_BYTES];
} Traversal;

static void visit_variable(Traversal *traversal, Span type);

/* NOLINTBEGIN(misc-no-recursion): bounded by the structs' nesting depth */
static void visit_member(Traversal *traversal, Span type, Span name) {
    size_t length = strlen(traversal->path);
    snprintf(traversal->path + length, sizeof traversal->path - length, ".%.*s", SPAN_PRINTF_ARGS(name));
    visit_variable(traversal, type);
    traversal->path[length] = '\0';
}

static void visit_struct(Traversal *traversal, const Declaration *declaration) {
    Token type = get_next_token(wk_scan_code_token(declaration->name.end));
    while (!is_punctuator(type, '}')) {
        Token token = get_next_token(type);
        for (; !is_punctuator(token, ';'); token = get_next_token(token))
            if (token.type == TOKEN_IDENTIFIER) visit_member(traversal, type.text, token.text);
        type = get_next_token(token);
    }
}

static void visit_variable(Traversal *traversal, Span type) {
    const Declaration *declaration = wk_find_declaration(traversal->library, type);
    if (declaration) {
        visit_struct(traversal, declaration);
    } else if (is_digit(type.end[-1])) {
        const char *axes = "xyzw";
        for (int i = 0; i < type.end[-1] - '0'; i++)
            visit_member(traversal, make_span("float"), (Span){axes + i, axes + i + 1});
    } else {
        traversal->visit(traversal->context, traversal->path,
                         *type.start == 'f'   ? SCALAR_FLOAT
                         : *type.start == 'i' ? SCALAR_INT
                                              : SCALAR_UINT);
    }
}
/* NOLINTEND(misc-no-recursion) */

void wk_visit_scalars(const Library *library, const char *type, const char *variable, ScalarVisitor *visit,
                      void *context) {
    Traversal traversal = {.library = library, .visit = visit, .context = context};
    snprintf(traversal.path, sizeof traversal.path, "%s", variable);
    visit_variable(&traversal, make_span(type));
}
