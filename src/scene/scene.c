/* Creates, copies and destroys scenes, and adds and removes their sections. */
#include <stdlib.h>

#include "core/error.h"
#include "scene/slot.h"

enum { MAX_LAYER_NAME_LENGTH = 32 };

const welkin_section_kind *welkin_kind_at(int index) {
    for (int i = 0; wk_section_types[i]; i++)
        if (i == index) return &wk_section_types[i]->section;
    return nullptr;
}

static void append_section(welkin_scene *scene, const LayerDesc *desc, Span name) {
    Section *section = &scene->sections[scene->section_count++];
    *section = (Section){.desc = desc};
    for (size_t i = 0; i < span_length(name); i++) section->name[i] = fold_case(name.start[i]);
    for (int i = 0; i < desc->section.parameter_count; i++)
        wk_reset_value(&section->values[i], &desc->section.parameters[i]);
}

static void release_section(Section *section) {
    for (int i = 0; i < section->desc->section.parameter_count; i++) free(section->values[i].keyframes);
    free(section->texture_path);
    free(section->loaded_texture_path);
    free(section->texture.grey);
}

welkin_scene *welkin_scene_create(void) {
    welkin_scene *scene = calloc(1, sizeof *scene);
    if (!scene) return nullptr;
    for (int i = 0; i < FIRST_LAYER; i++)
        append_section(scene, wk_section_types[i], make_span(wk_section_types[i]->section.name));
    return scene;
}

void welkin_scene_destroy(welkin_scene *scene) {
    if (!scene) return;
    for (int i = 0; i < scene->section_count; i++) release_section(&scene->sections[i]);
    free(scene->source);
    free(scene);
}

/* Returns NULL if `original` is NULL. If allocation fails, it also clears `succeeded`. */
static void *duplicate_memory(const void *original, size_t bytes, bool *succeeded) {
    if (!original) return nullptr;
    void *copy = malloc(bytes);
    if (copy) return memcpy(copy, original, bytes);
    *succeeded = false;
    return nullptr;
}

static char *duplicate_text(const char *text, bool *succeeded) {
    return text ? duplicate_memory(text, strlen(text) + 1, succeeded) : nullptr;
}

/* Replaces every pointer that `section` owns with a copy. */
static void deep_copy_section(Section *section, bool *succeeded) {
    for (int i = 0; i < section->desc->section.parameter_count; i++) {
        Value *value = &section->values[i];
        value->keyframes =
            duplicate_memory(value->keyframes, (size_t)value->keyframe_count * sizeof *value->keyframes, succeeded);
    }
    GreyImage *texture = &section->texture;
    texture->grey = duplicate_memory(texture->grey, (size_t)texture->width * (size_t)texture->height, succeeded);
    section->texture_path = duplicate_text(section->texture_path, succeeded);
    section->loaded_texture_path = duplicate_text(section->loaded_texture_path, succeeded);
}

welkin_status welkin_scene_copy(const welkin_scene *original, welkin_scene **copy, welkin_error *error) {
    CHECK_NOT_NULL(original);
    CHECK_NOT_NULL(copy);
    bool succeeded = true;
    welkin_scene *scene = duplicate_memory(original, sizeof *original, &succeeded);
    if (!scene) return wk_fail_no_memory(error);
    scene->source = duplicate_text(scene->source, &succeeded);
    for (int i = 0; i < scene->section_count; i++) deep_copy_section(&scene->sections[i], &succeeded);
    if (!succeeded) {
        welkin_scene_destroy(scene);
        return wk_fail_no_memory(error);
    }
    *copy = scene;
    return WELKIN_OK;
}

const char *welkin_section_at(const welkin_scene *scene, int index, const welkin_section_kind **kind) {
    if (!scene) return nullptr;
    if (index < 0 || index >= scene->section_count) return nullptr;
    if (kind) *kind = &scene->sections[index].desc->section;
    return scene->sections[index].name;
}

int wk_get_section_index(const welkin_scene *scene, Span name) {
    for (int i = 0; i < scene->section_count; i++)
        if (wk_is_same_name(name, scene->sections[i].name)) return i;
    return -1;
}

static const LayerDesc *find_desc_by_name(Span name) {
    for (int i = 0; wk_section_types[i]; i++)
        if (wk_is_same_name(name, wk_section_types[i]->section.name)) return wk_section_types[i];
    return nullptr;
}

static const Section *find_first_section(const welkin_scene *scene, const LayerDesc *desc) {
    for (int i = 0; i < scene->section_count; i++)
        if (scene->sections[i].desc == desc) return &scene->sections[i];
    return nullptr;
}

welkin_status wk_find_section(const welkin_scene *scene, Span name, int *section, welkin_error *error) {
    *section = wk_get_section_index(scene, name);
    if (*section >= 0) return WELKIN_OK;
    const LayerDesc *desc = find_desc_by_name(name);
    if (desc && !find_first_section(scene, desc))
        return wk_fail(error, WELKIN_BAD_INPUT, "this scene has no %s layer; add one first", desc->section.name);
    Suggestion suggestion = {.typed = name, .nearest = desc ? find_first_section(scene, desc)->name : nullptr};
    for (int i = 0; i < scene->section_count; i++) wk_update_suggestion(&suggestion, scene->sections[i].name);
    return wk_fail(error, WELKIN_BAD_INPUT, "this scene has no section \"%.*s\"; %s", QUOTED(name),
                   wk_format_hint(&suggestion, "`welkin show` lists its sections"));
}

welkin_status wk_find_section_type(Span name, const LayerDesc **desc, welkin_error *error) {
    *desc = find_desc_by_name(name);
    if (*desc) return WELKIN_OK;
    Suggestion suggestion = {.typed = name};
    for (int i = 0; wk_section_types[i]; i++) wk_update_suggestion(&suggestion, wk_section_types[i]->section.name);
    return wk_fail(error, WELKIN_BAD_INPUT, "there is no layer \"%.*s\"; %s", QUOTED(name),
                   wk_format_hint(&suggestion, "`welkin list` names the layers"));
}

/* A layer's name becomes part of identifiers in exported shaders, where two underscores in a row are reserved. */
static bool is_layer_name(Span name) {
    if (span_length(name) > MAX_LAYER_NAME_LENGTH || is_digit(*name.start)) return false;
    char previous = '_';
    for (const char *c = name.start; c < name.end; c++) {
        char letter = fold_case(*c);
        if (letter == '_' ? previous == '_' : !is_digit(letter) && (letter < 'a' || letter > 'z')) return false;
        previous = letter;
    }
    return previous != '_';
}

static welkin_status check_layer_name(const welkin_scene *scene, const LayerDesc *desc, Span name,
                                      welkin_error *error) {
    if (!is_layer_name(name))
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "\"%.*s\" cannot name a layer; use up to %d letters and digits, as in far_sun2", QUOTED(name),
                       MAX_LAYER_NAME_LENGTH);
    if (wk_get_section_index(scene, name) >= 0)
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "this scene already has a section \"%.*s\"; give the next its own name, as in \"%s second\"",
                       QUOTED(name), desc->section.name);
    if (find_desc_by_name(name) && find_desc_by_name(name) != desc)
        return wk_fail(error, WELKIN_BAD_INPUT, "\"%.*s\" is another kind of layer; choose a different name",
                       QUOTED(name));
    return WELKIN_OK;
}

welkin_status wk_add_layer(welkin_scene *scene, Span kind_name, Span name, welkin_error *error) {
    const LayerDesc *desc;
    TRY(wk_find_section_type(kind_name, &desc, error));
    bool is_single_instance = (desc->traits & SINGLE_INSTANCE) || desc == wk_section_types[SCENE_SECTION] ||
                              desc == wk_section_types[CAMERA_SECTION];
    if (is_single_instance && find_first_section(scene, desc))
        return wk_fail(error, WELKIN_BAD_INPUT, "a scene holds only one %s; change the one that it has",
                       desc->section.name);
    if (span_is_empty(name)) name = make_span(desc->section.name);
    TRY(check_layer_name(scene, desc, name, error));
    if (scene->section_count == MAX_SECTIONS)
        return wk_fail(error, WELKIN_BAD_INPUT, "a scene holds at most %d layers; remove one first", WELKIN_MAX_LAYERS);
    append_section(scene, desc, name);
    return WELKIN_OK;
}

welkin_status wk_add_dependency(welkin_scene *scene, Span kind_name, welkin_error *error) {
    const LayerDesc *desc;
    TRY(wk_find_section_type(kind_name, &desc, error));
    if (!desc->required_layer || find_first_section(scene, find_desc_by_name(make_span(desc->required_layer))))
        return WELKIN_OK;
    return wk_add_layer(scene, make_span(desc->required_layer), make_span(""), error);
}

welkin_status welkin_add_layer(welkin_scene *scene, const char *kind, const char *name, welkin_error *error) {
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(kind);
    return wk_add_layer(scene, wk_trim_span(make_span(kind)), wk_trim_span(make_span(name ? name : "")), error);
}

welkin_status welkin_remove_layer(welkin_scene *scene, const char *name, welkin_error *error) {
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(name);
    int index;
    Span input = wk_trim_span(make_span(name));
    const LayerDesc *desc = find_desc_by_name(input);
    if (desc && !find_first_section(scene, desc))
        return wk_fail(error, WELKIN_BAD_INPUT, "this scene has no %s layer to remove", desc->section.name);
    TRY(wk_find_section(scene, input, &index, error));
    Section *section = &scene->sections[index];
    if (index < FIRST_LAYER)
        return wk_fail(error, WELKIN_BAD_INPUT, "%s is part of every scene; only layers can be removed", section->name);
    release_section(section);
    scene->section_count--;
    memmove(section, section + 1, (size_t)(scene->section_count - index) * sizeof *section);
    return WELKIN_OK;
}
