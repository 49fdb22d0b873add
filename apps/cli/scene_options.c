/* The options of every command that takes a scene. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include <welkin/bake.h>
#include <welkin/export.h>

#include "arguments.h"
#include "given_keys.h"
#include "local_time.h"

const Option scene_options[] = {
    {"set", "SECTION.NAME=VALUE", "Set a parameter, in scene file syntax", 0},
    {"add", "LAYER", "Add a layer; \"LAYER NAME\" adds another of the same type", 0},
    {"remove", "LAYER", "Remove a layer", 0},
    {"view", "VIEW", "sprite, perspective, equirect, dome or cube", 0},
    {"quality", "QUALITY", "Short for --set scene.quality=QUALITY; exact disables approximations", 0},
    {"date", "DATE", "With its offset, as in 2025-06-21T18:30+02:00; or now", 0},
    {"lat", "DEGREES", "Latitude, as in -33.9 or 33.9S", 0},
    {"lon", "DEGREES", "Longitude, as in 151.2 or 151.2E; without --date, keeps a preset's local time", 0},
    {},
};

static welkin_status add_layer(welkin_scene *scene, const char *text, welkin_error *error) {
    Span name = wk_trim_span(make_span(text));
    Span type_name = wk_take_word(&name);
    return wk_add_layer(scene, type_name, name, error);
}

static welkin_status set_joined_key(welkin_scene *scene, Span key_prefix, Span key_suffix, const char *value,
                                    welkin_error *error) {
    char *key = wk_join_spans(key_prefix, key_suffix);
    if (!key) return wk_fail_no_memory(error);
    welkin_status status = welkin_set_text(scene, key, value, error);
    free(key);
    return status;
}

static welkin_status apply_layer_option(welkin_scene *scene, GivenOption option, welkin_error *error) {
    if (strcmp(option.name, "add") == 0) return add_layer(scene, option.value, error);
    if (strcmp(option.name, "remove") == 0) return welkin_remove_layer(scene, option.value, error);
    return WELKIN_OK;
}

/* Adds the layer that an added one needs. After a --remove, the scene may lack it on purpose. */
static welkin_status add_dependency(const Arguments *arguments, GivenOption option, welkin_error *error) {
    if (strcmp(option.name, "add") != 0 || is_option_given(arguments, "remove")) return WELKIN_OK;
    Span text = wk_trim_span(make_span(option.value));
    return wk_add_dependency(arguments->scene, wk_take_word(&text), error);
}

static welkin_status apply_assignment(welkin_scene *scene, GivenOption option, welkin_error *error) {
    Assignment assignment;
    TRY(parse_assignment(scene, option, &assignment, error));
    return assignment.value_text ? welkin_set_text(scene, assignment.slot.key, assignment.value_text, error)
                                 : WELKIN_OK;
}

/* Copies a given scene.sun_elevation or scene.sun_azimuth to the scene's only sun, if that is stylised. */
static welkin_status position_stylised_sun(const Arguments *arguments, GivenOption option, welkin_error *error) {
    welkin_scene *scene = arguments->scene;
    Assignment assignment;
    Slot sun_slot;
    TRY(parse_assignment(scene, option, &assignment, error));
    if (!assignment.value_text || find_stylised_sun_slots(scene, &assignment.slot, &sun_slot) != 1 ||
        !get_slot_value(scene, &assignment.slot)->is_set || is_key_given(arguments, sun_slot.key))
        return WELKIN_OK;
    return welkin_set_text(scene, sun_slot.key, get_given_value(arguments, assignment.slot.key), error);
}

/* --date implies the ephemeris's sun and moon, so it clears the scene's manual positions and lit fraction. */
static welkin_status clear_position_overrides(welkin_scene *scene, GivenOption option, welkin_error *error) {
    if (strcmp(option.name, "date") != 0) return WELKIN_OK;
    TRY(welkin_set_text(scene, "scene.sun_elevation", "none", error));
    TRY(welkin_set_text(scene, "scene.sun_azimuth", "none", error));
    const char *const override_suffixes[] = {".elevation", ".azimuth", ".lit_fraction"};
    const welkin_section_kind *section_type;
    const char *name;
    for (int section = 0; (name = welkin_section_at(scene, section, &section_type)); section++)
        for (size_t i = 0;
             i < sizeof override_suffixes / sizeof *override_suffixes && strcmp(section_type->name, "moon") == 0; i++)
            TRY(set_joined_key(scene, make_span(name), make_span(override_suffixes[i]), "none", error));
    return WELKIN_OK;
}

static welkin_status open_scene(const char *name, welkin_scene **scene, welkin_error *error) {
    if (welkin_carries_scene(name)) return welkin_scene_recover(name, scene, error);
    return (welkin_is_export(name) ? welkin_export_recover : welkin_scene_load)(name, scene, error);
}

/* Returns whether open_scene treats `name` as a preset. */
static bool is_preset_name(const char *name) {
    for (int i = 0; welkin_preset_at(i); i++)
        if (wk_is_same_name(make_span(name), welkin_preset_at(i)->name)) return !welkin_is_export(name);
    return false;
}

static void report_shadowed_path(const char *preset_name) {
    char path[MAX_SECTION_NAME_BYTES + 2];
    snprintf(path, sizeof path, "./%s", preset_name);
    struct stat status;
    bool is_file = stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    if (is_file || welkin_is_export(path))
        fprintf(stderr, "welkin: using the preset %s; to open the %s of that name, write %s\n", preset_name,
                is_file ? "file" : "export directory", path);
}

/* Layers are added and removed first, so that --set may precede the --add that it needs or the --date that it
   overrides. */
welkin_status load_scene(Arguments *arguments, welkin_error *error) {
    if (!arguments->operand)
        return wk_fail(error, WELKIN_BAD_INPUT, "name a scene file or a preset; `welkin list` shows the presets");
    TRY(open_scene(arguments->operand, &arguments->scene, error));
    bool is_preset = is_preset_name(arguments->operand);
    if (is_preset) report_shadowed_path(arguments->operand);
    Location original_location = get_scene_location(arguments->scene);
    for (int i = 0; i < arguments->given_count; i++)
        TRY(apply_layer_option(arguments->scene, arguments->given[i], error));
    for (int i = 0; i < arguments->given_count; i++) TRY(add_dependency(arguments, arguments->given[i], error));
    for (int i = 0; i < arguments->given_count; i++)
        TRY(clear_position_overrides(arguments->scene, arguments->given[i], error));
    for (int i = 0; i < arguments->given_count; i++)
        TRY(apply_assignment(arguments->scene, arguments->given[i], error));
    for (int i = 0; i < arguments->given_count; i++) TRY(position_stylised_sun(arguments, arguments->given[i], error));
    return resolve_local_time(arguments, original_location, is_preset, error);
}
