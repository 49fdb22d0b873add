/* Serializes a scene to a complete, commented scene file. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"
#include "scene/format_value.h"
#include "scene/number.h"
#include "scene/slot.h"

enum { COMMENT_COLUMN = 36 };

typedef enum TextureFormat { TEXTURE_AS_WRITTEN, TEXTURE_BASE_NAME_AND_HASH, TEXTURE_HASH_ONLY } TextureFormat;

typedef struct Writer {
    char *text;
    size_t capacity, length;
    TextureFormat texture_format;
} Writer;

__attribute__((format(printf, 2, 3))) static void write_text(Writer *writer, const char *format, ...) {
    bool has_capacity = writer->length < writer->capacity;
    va_list arguments;
    va_start(arguments, format);
    writer->length += (size_t)vsnprintf(has_capacity ? writer->text + writer->length : nullptr,
                                        has_capacity ? writer->capacity - writer->length : 0, format, arguments);
    va_end(arguments);
}

static void write_quoted_path(Writer *writer, const char *path) {
    char quote = strchr(path, '"') ? '\'' : '"';
    write_text(writer, " %c%s%c", quote, path, quote);
}

static void write_texture(Writer *writer, const Section *section) {
    TextureFormat format = writer->texture_format;
    bool uses_texels = format != TEXTURE_AS_WRITTEN && section->texture.grey;
    const char *path = section->texture_path ? get_written_texture_path(section) : "";
    if (!*path && !uses_texels) {
        write_text(writer, " none");
        return;
    }
    if (format == TEXTURE_BASE_NAME_AND_HASH) path = wk_get_base_name(path);
    if (format == TEXTURE_HASH_ONLY || span_is_empty(wk_trim_span(make_span(path))))
        write_text(writer, " \"%s" TEXTURE_FILE_SUFFIX "\"", section->name);
    else
        write_quoted_path(writer, path);
    uint64_t hash = uses_texels ? section->texture_hash : section->expected_texture_hash;
    if (hash) write_text(writer, " hash %016" PRIx64, hash);
}

static void write_keyframes(Writer *writer, const welkin_parameter *parameter, const Value *value) {
    for (int i = 0; i < value->keyframe_count; i++) {
        const welkin_keyframe *keyframe = &value->keyframes[i];
        write_text(writer, "    %ss: %s", wk_format_number(keyframe->time_s).text,
                   wk_format_value(parameter, keyframe->value).text);
        if (keyframe->easing != WELKIN_LINEAR) write_text(writer, " %s", wk_easing_names[keyframe->easing]);
        write_text(writer, "\n");
    }
}

static void write_parameter(Writer *writer, const Section *section, int index) {
    const welkin_parameter *parameter = &section->desc->section.parameters[index];
    const Value *value = &section->values[index];
    size_t line_start = writer->length;
    write_text(writer, "%s =", parameter->name);
    if (parameter->type == WELKIN_TEXTURE)
        write_texture(writer, section);
    else if (value->keyframe_count == 0)
        write_text(writer, " %s", wk_format_value(parameter, value->is_set ? value->constant : nullptr).text);
    int padding = COMMENT_COLUMN - (int)(writer->length - line_start);
    write_text(writer, "%*s; %s (%s)\n", padding > 1 ? padding : 1, "", parameter->help,
               wk_format_range(parameter).text);
    write_keyframes(writer, parameter, value);
}

static void write_section(Writer *writer, const Section *section) {
    const welkin_section_kind *kind = &section->desc->section;
    bool is_named = strcmp(section->name, kind->name) != 0;
    write_text(writer, "\n; %s\n[%s%s%s]\n", kind->summary, kind->name, is_named ? " " : "",
               is_named ? section->name : "");
    if (section->desc == wk_section_types[SCENE_SECTION]) write_text(writer, "format = %d\n", SCENE_FORMAT);
    for (int i = 0; i < kind->parameter_count; i++) write_parameter(writer, section, i);
}

static size_t write_scene(const welkin_scene *scene, TextureFormat texture_format, char *text, size_t capacity) {
    Writer writer = {.capacity = capacity, .texture_format = texture_format};
    writer.text = text;
    write_text(&writer, "; A Welkin scene. Numbers and colours also take keyframes, as in: 0s: 1 smooth, 10s: 2\n");
    for (int i = 0; i < scene->section_count; i++) write_section(&writer, &scene->sections[i]);
    return writer.length;
}

size_t welkin_scene_write(const welkin_scene *scene, char *text, size_t capacity) {
    if (!scene) return 0;
    if (!text) capacity = 0;
    return write_scene(scene, TEXTURE_AS_WRITTEN, text, capacity);
}

static char *format_scene(const welkin_scene *scene, TextureFormat texture_format) {
    size_t capacity = write_scene(scene, texture_format, nullptr, 0) + 1;
    char *text = malloc(capacity);
    if (text) write_scene(scene, texture_format, text, capacity);
    return text;
}

char *wk_format_scene(const welkin_scene *scene) { return format_scene(scene, TEXTURE_AS_WRITTEN); }

char *wk_format_portable_scene(const welkin_scene *scene) { return format_scene(scene, TEXTURE_BASE_NAME_AND_HASH); }

welkin_status wk_compare_scenes(const welkin_scene *first, const welkin_scene *second, bool *is_equal,
                                welkin_error *error) {
    char *first_text = format_scene(first, TEXTURE_HASH_ONLY), *second_text = format_scene(second, TEXTURE_HASH_ONLY);
    welkin_status status = first_text && second_text ? WELKIN_OK : wk_fail_no_memory(error);
    *is_equal = status == WELKIN_OK && strcmp(first_text, second_text) == 0;
    free(first_text);
    free(second_text);
    return status;
}
