/* String spans and name matching. Nothing here depends on the locale. */
#ifndef WELKIN_SCENE_TEXT_H
#define WELKIN_SCENE_TEXT_H

#include <stddef.h>
#include <string.h>

typedef struct Span {
    const char *start, *end;
} Span;

static inline Span make_span(const char *text) { return (Span){text, text + strlen(text)}; }
static inline size_t span_length(Span span) { return (size_t)(span.end - span.start); }
static inline bool span_is_empty(Span span) { return span.start == span.end; }
/* Returns the first occurrence of `character`, or `span.end`. */
static inline const char *span_find(Span span, char character) {
    const char *found = memchr(span.start, character, span_length(span));
    return found ? found : span.end;
}
static inline bool span_has(Span span, char character) { return span_find(span, character) != span.end; }
/* Removes `prefix` from the start of `span`, if present. */
static inline bool take_prefix(Span *span, const char *prefix) {
    bool found = span_length(*span) >= strlen(prefix) && memcmp(span->start, prefix, strlen(prefix)) == 0;
    if (found) span->start += strlen(prefix);
    return found;
}
/* Removes `suffix` from the end of `span`, if present. */
static inline bool take_suffix(Span *span, const char *suffix) {
    size_t length = strlen(suffix);
    bool found = span_length(*span) >= length && memcmp(span->end - length, suffix, length) == 0;
    if (found) span->end -= length;
    return found;
}

/* The arguments of "%.*s", truncated to 80 bytes so that a message has space for its hint. */
#define QUOTED(span) (int)(span_length(span) < 80 ? span_length(span) : 80), (span).start

static inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
static inline bool is_quote(char c) { return c == '"' || c == '\''; }
/* Removes one pair of matching quotes that encloses all of `text`. */
static inline Span strip_quotes(Span text) {
    bool is_quoted = span_length(text) >= 2 && is_quote(*text.start) && text.end[-1] == *text.start;
    return is_quoted ? (Span){text.start + 1, text.end - 1} : text;
}
/* Names are case-insensitive, and a hyphen is equivalent to an underscore. */
static inline char fold_case(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c == '-' ? '_' : c); }

/* Removes whitespace from both ends, including the no-break and thin spaces of typeset text. */
Span wk_trim_span(Span span);
/* Consumes the first word of `rest`, and the whitespace after it. */
Span wk_take_word(Span *rest);
bool wk_is_same_name(Span input, const char *name);
/* Returns whether `input` is one of `names`, which are separated by spaces. */
bool wk_list_has_name(const char *names, Span input);
/* Returns the concatenation, which the caller frees, or NULL if out of memory. */
char *wk_join_spans(Span first, Span second);

/* Finds the name nearest to `typed` by edit distance. Initialize only `typed`. */
typedef struct Suggestion {
    Span typed;
    const char *nearest;
    int distance;
    char text[96];
} Suggestion;

void wk_update_suggestion(Suggestion *suggestion, const char *name);
/* Returns "did you mean NAME?" if there is a near match, else `fallback`. */
const char *wk_format_hint(Suggestion *suggestion, const char *fallback);

#endif
