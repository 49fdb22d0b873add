#include "export/escape.h"

#include <stdint.h>

#include "scene/text.h"

static bool is_control(char c) { return (unsigned char)c < ' ' || c == 0x7f; }
static bool is_alphanumeric(char c) { return is_digit(c) || (fold_case(c) >= 'a' && fold_case(c) <= 'z'); }

/* Writes ASCII only: Unicode has its own line terminators, and some shader compilers reject it even in a comment. */
void wk_put_comment(FILE *out, const char *text) {
    for (const char *c = text; *c; c++) {
        bool continues_character = ((unsigned char)*c & 0xc0U) == 0x80;
        if (is_alphanumeric(*c) || strchr(" .,:;'()+-=%_", *c))
            fputc(*c, out);
        else if (*c == '/' && c > text && is_alphanumeric(c[-1]) && is_alphanumeric(c[1]))
            fputc('/', out);
        else if (!continues_character)
            fputc(is_control(*c) ? ' ' : '_', out);
    }
}

void wk_put_string(FILE *out, const char *text) {
    for (const char *c = text; *c; c++) {
        if (*c == '\n')
            fputs("\\n", out);
        else if (*c == '"' || *c == '\\')
            fprintf(out, "\\%c", *c);
        else if (is_control(*c) || *c == '<')
            fprintf(out, "\\u%04x", (unsigned)*c);
        else
            fputc(*c, out);
    }
}

void wk_put_html(FILE *out, const char *text) {
    for (const char *c = text; *c; c++) {
        if (is_control(*c))
            fputc(' ', out);
        else if (strchr("<>&\"'", *c))
            fprintf(out, "&#%d;", *c);
        else
            fputc(*c, out);
    }
}

void wk_put_base64(FILE *out, const void *bytes, size_t count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *byte = bytes;
    for (size_t offset = 0; offset < count; offset += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) group = group << 8U | (offset + i < count ? byte[offset + i] : 0U);
        for (size_t i = 0; i < 4; i++) fputc(offset + i <= count ? digits[group >> (18 - 6 * i) & 63U] : '=', out);
    }
}

/* Returns the byte length of the UTF-8 sequence at `text`, or 0 if it is invalid or a Unicode line terminator. */
static size_t get_utf8_length(const unsigned char *text, size_t length) {
    static const uint32_t min_code_points[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*text < 0x80) return 1;
    size_t count = *text >= 0xf8 ? 0 : *text >= 0xf0 ? 4 : *text >= 0xe0 ? 3 : *text >= 0xc0 ? 2 : 0;
    if (count == 0 || count > length) return 0;
    uint32_t code = *text & 0x7fU >> count;
    for (size_t i = 1; i < count; i++) {
        if ((text[i] & 0xc0U) != 0x80) return 0;
        code = code << 6U | (text[i] & 0x3fU);
    }
    bool ends_line = code == 0x85 || code == 0x2028 || code == 0x2029;
    return !ends_line && code >= min_code_points[count] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? count
                                                                                                                : 0;
}

void wk_copy_utf8(char *destination, size_t capacity, const char *text, size_t length) {
    size_t offset = 0;
    while (offset < length) {
        size_t count = get_utf8_length((const unsigned char *)text + offset, length - offset), step = count ? count : 1;
        if (offset + step >= capacity) break;
        memcpy(destination + offset, count ? text + offset : "?", step);
        offset += step;
    }
    destination[offset] = '\0';
}
