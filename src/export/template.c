#include "export/template.h"

#include "scene/text.h"

static bool is_equal_text(Span span, const char *name) { return take_prefix(&span, name) && span_is_empty(span); }

static const TemplateVariable *find_variable(const TemplateVariable *variable, Span name) {
    while (variable && !(variable->name && is_equal_text(name, variable->name)))
        variable = variable->name ? variable + 1 : variable->more;
    return variable;
}

static void put_variable(FILE *out, const TemplateVariable *variable, Span escape) {
    if (!variable->text)
        variable->put(out, variable->context);
    else if (is_equal_text(escape, "|comment"))
        wk_put_comment(out, variable->text);
    else if (is_equal_text(escape, "|string"))
        wk_put_string(out, variable->text);
    else if (is_equal_text(escape, "|html"))
        wk_put_html(out, variable->text);
    else
        fputs(variable->text, out);
}

/* Extends `braces` over the comment delimiters that belong to the placeholder. */
static Span include_delimiters(Span braces, const char *template) {
    ptrdiff_t offset = braces.start - template;
    if (offset >= 2 && strncmp(braces.start - 2, "/*", 2) == 0 && strncmp(braces.end, "*/", 2) == 0)
        return (Span){braces.start - 2, braces.end + 2};
    if (offset >= 2 && strncmp(braces.start - 2, "\n#", 2) == 0) braces.start--;
    return braces;
}

void wk_render_template(FILE *out, const char *template, const TemplateVariable *variables) {
    const char *rest = template;
    for (const char *open = strstr(rest, "{{"); open; open = strstr(open + 1, "{{")) {
        const char *close = strstr(open, "}}");
        if (!close) break;
        const char *bar = span_find((Span){open, close}, '|');
        const TemplateVariable *variable = find_variable(variables, (Span){open + 2, bar});
        if (!variable) continue;
        Span placeholder = include_delimiters((Span){open, close + 2}, template);
        fwrite(rest, 1, (size_t)(placeholder.start - rest), out);
        put_variable(out, variable, (Span){bar, close});
        rest = placeholder.end;
    }
    fputs(rest, out);
}
