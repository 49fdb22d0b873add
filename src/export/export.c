#include "export/export.h"

#include <stdlib.h>

#include "core/error.h"
#include "export/directory.h"
#include "export/scene_files.h"
#include "frame/frame.h"
#include "scene/text.h"

static const Target *const targets[] = {
#define TARGET(name) &wk_target_##name,
#include "targets.h"
#undef TARGET
    nullptr};

const welkin_export_target *welkin_export_target_at(int index) {
    for (int i = 0; targets[i]; i++)
        if (i == index) return &targets[i]->info;
    return nullptr;
}

welkin_status wk_export_open(Export *export, const char *stem, const char *suffix, FILE **stream, welkin_error *error) {
    ExportFile *file = calloc(1, sizeof *file);
    if (!file) return wk_fail_no_memory(error);
    snprintf(file->name, sizeof file->name, "%s%s", stem, suffix);
    file->next = export->files;
    export->files = file;
    *stream = file->stream = open_memstream(&file->bytes, &file->size);
    return *stream ? WELKIN_OK : wk_fail_no_memory(error);
}

welkin_status wk_export_template(Export *export, const char *name, const char *template,
                                 const TemplateVariable *variables, welkin_error *error) {
    FILE *out;
    TRY(wk_export_open(export, name, "", &out, error));
    wk_render_template(out, template,
                       (const TemplateVariable[]){{.name = "title", .text = export->title}, {.more = variables}});
    return WELKIN_OK;
}

static void format_target_names(char *text, size_t capacity, bool billboards_only) {
    size_t length = 0;
    *text = '\0';
    for (const Target *const *target = targets; *target && length < capacity; target++)
        if (!billboards_only || (*target)->info.has_billboard)
            length +=
                (size_t)snprintf(text + length, capacity - length, "%s%s", length ? ", " : "", (*target)->info.name);
}

static welkin_status find_target(const welkin_export_options *options, const Target **result, welkin_error *error) {
    char names[256];
    Span name = make_span(options->target ? options->target : "");
    for (const Target *const *target = targets; *target; target++) {
        if (!wk_is_same_name(name, (*target)->info.name)) continue;
        *result = *target;
        if (!options->billboard || (*target)->info.has_billboard) return WELKIN_OK;
        format_target_names(names, sizeof names, true);
        return wk_fail(error, WELKIN_BAD_INPUT, "%s has no billboard; these do: %s", (*target)->info.name, names);
    }
    format_target_names(names, sizeof names, false);
    return wk_fail(error, WELKIN_BAD_INPUT, "there is no target \"%.*s\"; use one of %s", QUOTED(name), names);
}

/* Sets the title to the source's base name without extension, so that no directory name is published. */
static void set_title(Export *export) {
    const char *source = export->scene->source ? export->scene->source : "scene";
    const char *slash = strrchr(source, '/'), *name = slash ? slash + 1 : source, *dot = strrchr(name, '.');
    wk_copy_utf8(export->title, sizeof export->title, name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

static welkin_status make_billboard(welkin_scene *scene, welkin_error *error) {
    for (int i = FIRST_LAYER; i < scene->section_count; i++)
        if (!(scene->sections[i].desc->traits & SPRITE_CAPABLE))
            return wk_fail(error, WELKIN_BAD_INPUT, "%s fills a sky, so it is no billboard; remove that layer",
                           scene->sections[i].name);
    return welkin_set(scene, "scene.view", WELKIN_VIEW_SPRITE, error);
}

void wk_put_notices(FILE *out, const welkin_scene *scene, const char *prefix, const char *suffix) {
    for (int i = FIRST_LAYER; i < scene->section_count; i++)
        if (scene->sections[i].desc->notice) fprintf(out, "%s%s%s", prefix, scene->sections[i].desc->notice, suffix);
}

static welkin_status add_notice_file(Export *export, welkin_error *error) {
    FILE *out = nullptr;
    for (int i = FIRST_LAYER; i < export->scene->section_count && !out; i++)
        if (export->scene->sections[i].desc->notice) TRY(wk_export_open(export, "NOTICE", ".txt", &out, error));
    if (out) wk_put_notices(out, export->scene, "", "");
    return WELKIN_OK;
}

static bool close_files(ExportFile *files) {
    bool are_complete = true;
    for (ExportFile *file = files; file; file = file->next) {
        if (!file->stream) continue;
        are_complete &= !ferror(file->stream);
        are_complete &= fclose(file->stream) == 0 && file->bytes;
        file->stream = nullptr;
    }
    return are_complete;
}

static void free_export(Export *export) {
    close_files(export->files);
    while (export->files) {
        ExportFile *file = export->files;
        export->files = file->next;
        free(file->bytes);
        free(file);
    }
    free(export->scene_text);
    welkin_scene_destroy(export->scene);
}

static welkin_status run_export(Export *export, const welkin_scene *input_scene, const Target *target,
                                const char *output_directory, welkin_error *error) {
    set_title(export);
    if (export->options.billboard) TRY(make_billboard(export->scene, error));
    TRY(wk_add_scene_files(export, output_directory, error));
    TRY(target->write(export, error));
    TRY(add_notice_file(export, error));
    if (!close_files(export->files)) return wk_fail_no_memory(error);
    return wk_install_files(export->files, input_scene, target->info.name, output_directory, error);
}

welkin_status welkin_export(const welkin_scene *scene, const welkin_export_options *options,
                            const char *output_directory, welkin_error *error) {
    CHECK_NOT_NULL(scene);
    CHECK_NOT_NULL(options);
    CHECK_NOT_NULL(output_directory);
    const Target *target;
    TRY(find_target(options, &target, error));
    if (options->days < 0 || options->days > WELKIN_MAX_EXPORT_DAYS)
        return wk_fail(error, WELKIN_BAD_INPUT, "days is %d; use 1 to %d", options->days, WELKIN_MAX_EXPORT_DAYS);
    if (scene->section_count == FIRST_LAYER)
        return wk_fail(error, WELKIN_BAD_INPUT, "the scene has no layers, so there is nothing to export; add one");
    Export export = {.options = *options};
    if (options->days == 0) export.options.days = WELKIN_DEFAULT_EXPORT_DAYS;
    TRY(welkin_scene_copy(scene, &export.scene, error));
    welkin_status status = run_export(&export, scene, target, output_directory, error);
    free_export(&export);
    return status;
}
