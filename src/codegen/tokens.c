#include "tokens.h"

#include "shader.h"

static bool is_letter(char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

static const char *find_token_end(const char *c, bool is_number) {
    while (is_letter(*c) || is_digit(*c) || (is_number && (*c == '.' || (*c == '-' && c[-1] == 'e')))) c++;
    return c;
}

Token wk_scan_token(const char *text) {
    if (!*text) return (Token){TOKEN_END, {text, text}};
    if (is_blank(*text)) return (Token){TOKEN_WHITESPACE, {text, text + strspn(text, " \t\r\n")}};
    if (is_letter(*text)) return (Token){TOKEN_IDENTIFIER, {text, find_token_end(text, false)}};
    if (is_digit(*text)) return (Token){TOKEN_NUMBER, {text, find_token_end(text, true)}};
    if (text[0] == '/' && text[1] == '/') return (Token){TOKEN_COMMENT, {text, text + strcspn(text, "\n")}};
    const char *close = text[0] == '/' && text[1] == '*' ? strstr(text + 2, "*/") : nullptr;
    return close ? (Token){TOKEN_COMMENT, {text, close + 2}} : (Token){TOKEN_PUNCTUATOR, {text, text + 1}};
}

Token wk_scan_code_token(const char *text) {
    Token token = wk_scan_token(text);
    while (token.type == TOKEN_WHITESPACE || token.type == TOKEN_COMMENT) token = wk_scan_token(token.text.end);
    return token;
}

bool wk_has_identifier(const char *code, const char *identifier) {
    size_t length = strlen(identifier);
    for (const char *match = strstr(code, identifier); match; match = strstr(match + length, identifier)) {
        bool starts_identifier = match == code || !(is_letter(match[-1]) || is_digit(match[-1]) || match[-1] == '.');
        if (starts_identifier && find_token_end(match, false) == match + length) return true;
    }
    return false;
}
