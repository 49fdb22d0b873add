/* A tokenizer for shader text. The text is Welkin's own, so it is well formed. */
#ifndef WELKIN_CODEGEN_TOKENS_H
#define WELKIN_CODEGEN_TOKENS_H

#include "scene/text.h"

typedef enum TokenType {
    TOKEN_END,
    TOKEN_WHITESPACE,
    TOKEN_COMMENT,
    TOKEN_IDENTIFIER,
    TOKEN_NUMBER,
    TOKEN_PUNCTUATOR
} TokenType;

typedef struct Token {
    TokenType type;
    Span text;
} Token;

/* Returns the token that starts at `text`. */
Token wk_scan_token(const char *text);
/* Returns the first token from `text` that is neither whitespace nor a comment. */
Token wk_scan_code_token(const char *text);

static inline Token get_next_token(Token token) { return wk_scan_code_token(token.text.end); }
static inline bool is_punctuator(Token token, char punctuator) {
    return token.type == TOKEN_PUNCTUATOR && *token.text.start == punctuator;
}
static inline bool is_same_text(Span a, Span b) {
    return span_length(a) == span_length(b) && memcmp(a.start, b.start, span_length(a)) == 0;
}
static inline bool is_token_text(Token token, const char *text) { return is_same_text(token.text, make_span(text)); }

/* The arguments of "%.*s". */
#define SPAN_PRINTF_ARGS(span) (int)span_length(span), (span).start

#endif
