/* Builds a scene from a scene file's statements. */
#include "core/error.h"
#include "scene/number.h"
#include "scene/pins.h"
#include "scene/slot.h"
#include "scene/statements.h"

typedef struct Parser {
    welkin_scene *scene;
    Span directory;
    int section; /* -1 before the first header */
    int format;
    int line_of_key[MAX_SECTIONS][MAX_PARAMETERS];
} Parser;

static welkin_status open_section(Parser *parser, Span header, welkin_error *error) {
    parser->section = wk_get_section_index(parser->scene, header);
    if (parser->section >= 0 && parser->section < FIRST_LAYER) return WELKIN_OK;
    Span kind = wk_take_word(&header);
    parser->section = parser->scene->section_count;
    return wk_add_layer(parser->scene, kind, header, error);
}

static welkin_status read_format(Parser *parser, Span text, welkin_error *error) {
    Span rest = {text.start + (!span_is_empty(text) && is_quote(*text.start)), text.end};
    double format = 0;
    if (!wk_take_number(&rest, &format) || format < 1)
        return wk_fail(error, WELKIN_BAD_INPUT, "format is \"%.*s\"; use %d", QUOTED(text), SCENE_FORMAT);
    if (format > SCENE_FORMAT)
        return wk_fail(error, WELKIN_BAD_INPUT, "this file has format %.*s, and this Welkin reads up to %d; upgrade it",
                       QUOTED(text), SCENE_FORMAT);
    parser->format = (int)format;
    return WELKIN_OK;
}

static welkin_status apply_statement(void *context, const Statement *statement, welkin_error *error) {
    Parser *parser = context;
    if (statement->is_header) return open_section(parser, statement->name, error);
    if (parser->section <= SCENE_SECTION && wk_is_same_name(statement->name, "format"))
        return read_format(parser, statement->value, error);
    if (parser->section < 0)
        return wk_fail(error, WELKIN_BAD_INPUT, "\"%.*s\" is in no section; put a header such as [scene] above it",
                       QUOTED(statement->name));
    Slot slot;
    TRY(wk_find_parameter(parser->scene, parser->section, statement->name, &slot, error));
    int *line = &parser->line_of_key[slot.section][slot.index];
    if (*line) return wk_fail(error, WELKIN_BAD_INPUT, "%s is repeated from line %d; keep one", slot.key, *line);
    *line = statement->line;
    TRY(wk_store_text(parser->scene, &slot, statement->value, parser->directory, error));
    if (slot.parameter->type == WELKIN_TEXTURE)
        parser->scene->sections[slot.section].texture_origin = TEXTURE_FROM_SCENE_FILE;
    return WELKIN_OK;
}

welkin_status welkin_scene_parse(const char *text, size_t length, const char *path, welkin_scene **scene,
                                 welkin_error *error) {
    CHECK_NOT_NULL(scene);
    if (length > 0) CHECK_NOT_NULL(text);
    if (!path) path = "scene";
    if (length > WELKIN_MAX_SCENE_BYTES)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s is too large for a scene file; the limit is %d MiB", path,
                       WELKIN_MAX_SCENE_BYTES >> 20);
    Parser parser = {.scene = welkin_scene_create(),
                     .directory = wk_get_directory_prefix(path),
                     .section = -1,
                     .format = SCENE_FORMAT};
    if (!parser.scene) return wk_fail_no_memory(error);
    parser.scene->source = wk_join_spans(make_span(path), make_span(""));
    Span contents = length ? (Span){text, text + length} : make_span("");
    welkin_status status = parser.scene->source ? wk_read_statements(contents, path, apply_statement, &parser, error)
                                                : wk_fail_no_memory(error);
    if (status == WELKIN_OK && parser.format == 1) status = wk_migrate_pins(parser.scene, error);
    if (status == WELKIN_OK)
        *scene = parser.scene;
    else
        welkin_scene_destroy(parser.scene);
    return status;
}
