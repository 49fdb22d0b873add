#include "printer.h"

/* Identifiers that are valid in C but reserved in some dialect. */
static bool is_reserved(Token name) {
    static const char *const keywords[] = {
        "active", "buffer",   "cast",  "centroid", "common",  "filter",    "fixed",  "flat",   "global",
        "half",   "in",       "input", "instance", "layout",  "line",      "linear", "matrix", "out",
        "output", "pass",     "patch", "point",    "precise", "precision", "sample", "shared", "smooth",
        "string", "template", "this",  "triangle", "uniform", "varying",   "vector",
    };
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (*name.text.start == *keywords[i] && is_token_text(name, keywords[i])) return true;
    return false;
}

static bool is_global(const Shader *globals, Token name) {
    if (!globals || !span_has(name.text, '_')) return false;
    for (int i = 0; i < globals->uniform_count; i++)
        if (is_token_text(name, globals->uniforms[i].identifier)) return true;
    for (int i = 0; i < globals->texture_count; i++)
        if (is_token_text(name, globals->textures[i].identifier)) return true;
    return false;
}

static void print_identifier(const Printer *printer, Token name, bool is_global_reference) {
    static const char *const hlsl[][2] = {{"vec2", "float2"}, {"vec3", "float3"}, {"vec4", "float4"}, {"mix", "lerp"}};
    for (size_t i = 0; printer->dialect == DIALECT_HLSL && i < sizeof hlsl / sizeof *hlsl; i++)
        if (is_token_text(name, hlsl[i][0])) name.text = make_span(hlsl[i][1]);
    bool renamed = !is_global_reference && (is_reserved(name) || is_global(printer->globals, name));
    fprintf(printer->out, "%.*s%s", SPAN_PRINTF_ARGS(name.text), renamed ? "_" : "");
}

static bool starts_expression(Token previous) {
    if (is_punctuator(previous, '=')) return !strchr("=<>!", previous.text.start[-1]);
    return is_punctuator(previous, '(') || is_punctuator(previous, ',') || is_token_text(previous, "return");
}

/* Whether the parentheses at `open` enclose a whole expression or a single operand, as macro expansion leaves them. */
static bool is_redundant_parenthesis(Token previous, Token open) {
    if (previous.type == TOKEN_IDENTIFIER && !is_token_text(previous, "return")) return false;
    bool is_single_operand = true;
    Token token = get_next_token(open);
    for (int depth = 1; (depth += is_punctuator(token, '(') - is_punctuator(token, ')')) > 0;
         token = get_next_token(token))
        is_single_operand &= token.type != TOKEN_PUNCTUATOR || is_punctuator(token, '.') || is_punctuator(token, '@');
    return is_single_operand || (starts_expression(previous) && strchr("),;", *get_next_token(token).text.start));
}

/* Drops the empty lines that a multi-line macro call leaves, and the space that an empty macro leaves. */
static void print_whitespace(const Printer *printer, Span whitespace) {
    const char *last_line = memrchr(whitespace.start, '\n', span_length(whitespace));
    if (last_line) whitespace = (Span){last_line, whitespace.end - last_line == 2 ? last_line + 1 : whitespace.end};
    fprintf(printer->out, "%.*s", SPAN_PRINTF_ARGS(whitespace));
}

/* `dropped` is a bit stack with one bit per open parenthesis. */
static void print_punctuator(const Printer *printer, Token previous, Token punctuator, uint64_t *dropped) {
    if (is_punctuator(punctuator, '(')) *dropped = *dropped << 1 | is_redundant_parenthesis(previous, punctuator);
    bool is_parenthesis = is_punctuator(punctuator, '(') || is_punctuator(punctuator, ')');
    if (is_parenthesis ? !(*dropped & 1) : !is_punctuator(punctuator, '@')) fputc(*punctuator.text.start, printer->out);
    if (is_punctuator(punctuator, ')')) *dropped >>= 1;
}

/* A macro-generated struct is on one line; it is printed with one member per line. */
void wk_print_declaration(const Printer *printer, const Declaration *declaration) {
    bool splits_members =
        declaration->is_struct && !span_has((Span){declaration->name.end, declaration->text.end}, '\n');
    uint64_t dropped = 0;
    Token previous = {.text = {declaration->text.start, declaration->text.start}};
    for (Token token = wk_scan_token(declaration->text.start); token.text.start < declaration->text.end;
         token = wk_scan_token(token.text.end)) {
        if (token.type == TOKEN_IDENTIFIER)
            print_identifier(printer, token, is_punctuator(previous, '@'));
        else if (token.type == TOKEN_PUNCTUATOR)
            print_punctuator(printer, previous, token, &dropped);
        else if (token.type != TOKEN_WHITESPACE)
            fprintf(printer->out, "%.*s", SPAN_PRINTF_ARGS(token.text));
        else if (splits_members && (is_punctuator(previous, '{') || is_punctuator(previous, ';')))
            fputs(is_punctuator(get_next_token(token), '}') ? "\n" : "\n    ", printer->out);
        else
            print_whitespace(printer, token.text);
        if (token.type != TOKEN_WHITESPACE && token.type != TOKEN_COMMENT) previous = token;
    }
    fputs("\n\n", printer->out);
}
