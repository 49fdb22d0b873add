/* inih is not used: its usual builds truncate lines at 200 bytes, skip sections with no keys, and treat an indented key
   as a continuation line. */
#include "scene/statements.h"

#include <stdlib.h>

#include "core/error.h"

typedef struct Reader {
    char *text; /* a copy, in which each value's lines are joined in place */
    Span rest;
    int next_line_number;
} Reader;

static Span peek_line(Span rest) {
    Span line = {rest.start, rest.start};
    while (line.end < rest.end && *line.end != '\n' && *line.end != '\r') line.end++;
    return line;
}

static Span take_line(Reader *reader) {
    Span line = peek_line(reader->rest);
    const char *next = line.end;
    if (next < reader->rest.end && *next == '\r') next++;
    if (next < reader->rest.end && *next == '\n') next++;
    reader->rest.start = next;
    reader->next_line_number++;
    return wk_trim_span(line);
}

static bool is_blank_or_comment(Span line) {
    line = wk_trim_span(line);
    return span_is_empty(line) || *line.start == ';' || *line.start == '#';
}

/* Skips blank and comment lines, and returns the next line; empty at the end of the text. */
static Span peek_statement(Reader *reader) {
    while (!span_is_empty(reader->rest) && is_blank_or_comment(peek_line(reader->rest))) take_line(reader);
    return peek_line(reader->rest);
}

/* A # at the start of a value, or after a keyframe's colon, begins a colour rather than a comment. */
static Span strip_comment(Span text) {
    text = wk_trim_span(text);
    const char *c = text.start;
    if (c < text.end && is_quote(*c)) c = span_find((Span){c + 1, text.end}, *c);
    for (char last_nonblank = ':'; c < text.end; c++) {
        bool after_blank = c == text.start || is_blank(c[-1]);
        if (after_blank && (*c == ';' || (*c == '#' && last_nonblank != ':'))) break;
        if (!is_blank(*c)) last_nonblank = *c;
    }
    return wk_trim_span((Span){text.start, c});
}

/* Only keyframes continue over lines, so an indented key is still a key. */
static bool is_continuation_line(Span line) {
    if (span_is_empty(line) || !is_blank(*line.start)) return false;
    char first = *wk_trim_span(line).start;
    return is_digit(first) || first == '-' || first == '+' || first == '.';
}

static Span join_value_lines(Reader *reader, Span part) {
    char *start = reader->text + (part.start - reader->text), *end = start;
    for (;;) {
        part = strip_comment(part);
        memmove(end, part.start, span_length(part));
        end += span_length(part);
        if (!is_continuation_line(peek_statement(reader))) return wk_trim_span((Span){start, end});
        *end++ = ' ';
        part = take_line(reader);
    }
}

static welkin_status take_statement(Reader *reader, Statement *statement, welkin_error *error) {
    *statement = (Statement){.line = reader->next_line_number};
    Span line = take_line(reader);
    statement->is_header = *line.start == '[';
    const char *delimiter = span_find(line, statement->is_header ? ']' : '=');
    if (delimiter == line.end || (statement->is_header && !is_blank_or_comment((Span){delimiter + 1, line.end})))
        return wk_fail(error, WELKIN_BAD_INPUT, "cannot read \"%.*s\"; write \"[section]\" or \"name = value\"",
                       QUOTED(line));
    statement->name = wk_trim_span((Span){line.start + statement->is_header, delimiter});
    if (!statement->is_header) statement->value = join_value_lines(reader, (Span){delimiter + 1, line.end});
    return WELKIN_OK;
}

/* Text copied from a web page often contains U+00A0. */
static void replace_no_break_spaces(char *text) {
    char *out = text;
    for (Span rest = make_span(text); !span_is_empty(rest);)
        *out++ = take_prefix(&rest, "\xc2\xa0") ? ' ' : *rest.start++;
    *out = '\0';
}

welkin_status wk_read_statements(Span text, const char *path, StatementHandler handler, void *context,
                                 welkin_error *error) {
    if (span_has(text, '\0'))
        return wk_fail(error, WELKIN_BAD_INPUT, "%s is UTF-16, or not text; save the scene file as UTF-8", path);
    take_prefix(&text, "\xef\xbb\xbf"); /* a byte-order mark */
    Reader reader = {.text = wk_join_spans(text, make_span("")), .next_line_number = 1};
    if (!reader.text) return wk_fail_no_memory(error);
    replace_no_break_spaces(reader.text);
    reader.rest = make_span(reader.text);
    Statement statement;
    welkin_error cause;
    welkin_status status = WELKIN_OK;
    while (status == WELKIN_OK && !span_is_empty(peek_statement(&reader))) {
        status = take_statement(&reader, &statement, &cause);
        if (status == WELKIN_OK) status = handler(context, &statement, &cause);
    }
    free(reader.text);
    if (status != WELKIN_OK) wk_set_error_message(error, "%s:%d: %s", path, statement.line, cause.message);
    return status;
}
