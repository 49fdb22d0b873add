/* A scene file's syntax: section headers, and "name = value" with comments and continued lines. */
#ifndef WELKIN_SCENE_STATEMENTS_H
#define WELKIN_SCENE_STATEMENTS_H

#include <welkin/status.h>

#include "scene/text.h"

typedef struct Statement {
    int line;
    bool is_header;
    Span name; /* for a header, the text between the brackets */
    Span value;
} Statement;

typedef welkin_status (*StatementHandler)(void *context, const Statement *statement, welkin_error *error);

/* Calls `handler` for each statement. Stops at the first failure, and prefixes its message with "path:line: ". */
welkin_status wk_read_statements(Span text, const char *path, StatementHandler handler, void *context,
                                 welkin_error *error);

#endif
