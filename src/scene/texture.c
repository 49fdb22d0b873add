/* A layer's texture parameter: its path and texels. */
#include <stdlib.h>

#include "core/error.h"
#include "scene/slot.h"

enum { MAX_PATH_BYTES = 4096, HASH_DIGIT_COUNT = 16 };

static void update_texture_value(welkin_scene *scene, const Slot *slot) {
    const Section *section = &scene->sections[slot->section];
    bool has_texture = section->texture_path || section->texture.grey;
    *get_slot_value(scene, slot) =
        (Value){.is_set = has_texture || !slot->parameter->optional, .constant = {has_texture}};
}

Span wk_get_directory_prefix(const char *path) {
    Span prefix = make_span(path);
    while (!span_is_empty(prefix) && prefix.end[-1] != '/' && prefix.end[-1] != '\\') prefix.end--;
    return prefix;
}

const char *wk_get_base_name(const char *path) { return wk_get_directory_prefix(path).end; }

/* Frees the texels and resets all that is known of their file, except its path. */
static void clear_texels(Section *section) {
    free(section->texture.grey);
    free(section->loaded_texture_path);
    section->texture = (GreyImage){};
    section->loaded_texture_path = nullptr;
    section->texture_hash = section->expected_texture_hash = 0;
    section->texture_origin = TEXTURE_FROM_CALLER;
    section->needs_texture_root = false;
}

static bool is_absolute_path(Span path) {
    return *path.start == '/' || *path.start == '\\' || (span_length(path) > 1 && path.start[1] == ':');
}

/* One pair of quotes on one line must be able to hold `path`. */
static welkin_status check_path_is_representable(const Section *section, Span path, welkin_error *error) {
    if (span_length(path) <= MAX_PATH_BYTES && !span_has(path, '\n') && !span_has(path, '\r') &&
        !(span_has(path, '"') && span_has(path, '\'')))
        return WELKIN_OK;
    return wk_fail(
        error, WELKIN_BAD_INPUT,
        "the texture path of %s is \"%.*s\"; use a path of up to %d bytes on one line, with at most one kind of quote",
        section->name, QUOTED(path), MAX_PATH_BYTES);
}

/* Takes ownership of `path`, which may be NULL. */
static void replace_path(Section *section, char *path, size_t directory_length) {
    free(section->texture_path);
    section->texture_path = path;
    section->texture_directory_length = directory_length;
}

welkin_status wk_rewrite_texture_path(Section *section, Span prefix, Span path, welkin_error *error) {
    char *joined = wk_join_spans(prefix, path);
    if (!joined) return wk_fail_no_memory(error);
    welkin_status status = check_path_is_representable(section, make_span(joined), error);
    if (status == WELKIN_OK)
        replace_path(section, joined, 0);
    else
        free(joined);
    return status;
}

/* Splits `"PATH" hash HEX` into the quoted path and `*hash`. Any other text is left unchanged. */
static welkin_status take_hash_suffix(const Slot *slot, Span *text, uint64_t *hash, welkin_error *error) {
    if (span_is_empty(*text) || !is_quote(*text->start)) return WELKIN_OK;
    const char *closing_quote = span_find((Span){text->start + 1, text->end}, *text->start);
    if (closing_quote == text->end) return WELKIN_OK;
    Span rest = wk_trim_span((Span){closing_quote + 1, text->end});
    if (!wk_is_same_name(wk_take_word(&rest), "hash")) return WELKIN_OK;
    char digits[HASH_DIGIT_COUNT + 1] = "";
    if (span_length(rest) == HASH_DIGIT_COUNT) memcpy(digits, rest.start, HASH_DIGIT_COUNT);
    if (strspn(digits, "0123456789abcdefABCDEF") != HASH_DIGIT_COUNT || !(*hash = strtoull(digits, nullptr, 16)))
        return wk_fail(error, WELKIN_BAD_INPUT, "%s has the hash \"%.*s\"; expected %d hexadecimal digits, or no hash",
                       slot->key, QUOTED(rest), HASH_DIGIT_COUNT);
    text->end = closing_quote + 1;
    return WELKIN_OK;
}

welkin_status wk_store_texture_text(welkin_scene *scene, const Slot *slot, Span text, Span directory,
                                    welkin_error *error) {
    Section *section = &scene->sections[slot->section];
    uint64_t hash = 0;
    TRY(take_hash_suffix(slot, &text, &hash, error));
    text = strip_quotes(text);
    if (span_is_empty(wk_trim_span(text)))
        return wk_fail(error, WELKIN_BAD_INPUT, "%s has no value; give it one, or none", slot->key);
    TRY(check_path_is_representable(section, text, error));
    if (is_absolute_path(text)) directory = make_span("");
    bool is_none = !hash && wk_is_same_name(wk_trim_span(text), "none");
    char *path = is_none ? nullptr : wk_join_spans(directory, text);
    if (!is_none && !path) return wk_fail_no_memory(error);
    clear_texels(section);
    replace_path(section, path, span_length(directory));
    section->expected_texture_hash = hash;
    update_texture_value(scene, slot);
    return WELKIN_OK;
}

uint64_t wk_hash_texture(const GreyImage *texture) {
    uint64_t hash = 0xcbf29ce484222325U + (uint64_t)texture->width;
    for (size_t i = 0; i < (size_t)texture->width * (size_t)texture->height; i++)
        hash = (hash ^ texture->grey[i]) * 0x100000001b3U;
    return hash ? hash : 1;
}

welkin_status welkin_set_texture(welkin_scene *scene, const char *key, const unsigned char *grey, int width, int height,
                                 welkin_error *error) {
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(key);
    Slot slot;
    TRY(wk_find_key(scene, key, &slot, error));
    if (slot.parameter->type != WELKIN_TEXTURE)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s is not a texture; use welkin_set_text", slot.key);
    if (!grey || width < 1 || height < 1 || width > WELKIN_MAX_TEXTURE_SIDE || height > WELKIN_MAX_TEXTURE_SIDE)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s is %dx%d; give it pixels, 1 to %d a side", slot.key, width, height,
                       WELKIN_MAX_TEXTURE_SIDE);
    size_t bytes = (size_t)width * (size_t)height;
    unsigned char *copy = malloc(bytes);
    if (!copy) return wk_fail_no_memory(error);
    memcpy(copy, grey, bytes);
    Section *section = &scene->sections[slot.section];
    clear_texels(section);
    section->texture = (GreyImage){copy, width, height};
    section->texture_hash = wk_hash_texture(&section->texture);
    update_texture_value(scene, &slot);
    return WELKIN_OK;
}
