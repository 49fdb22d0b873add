#include "bake/metadata.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "scene/number.h"
#include "scene/scene.h"

char *wk_format_metadata(const ResolvedBakeJob *resolved, int frame, bool on_gpu) {
    enum { SETTINGS_BYTES = 512 };
    const welkin_bake_job *job = &resolved->job;
    char settings[SETTINGS_BYTES];
    size_t length = (size_t)snprintf(
        settings, sizeof settings,
        "; Welkin " WELKIN_RELEASE " on the %s: %dx%d at %s s, depth %d, alpha %d, for %d, layout %d, prefilter %d",
        on_gpu ? "GPU" : "CPU", job->width, job->height, wk_format_number(wk_get_frame_time_s(resolved, frame)).text,
        job->depth, (int)job->alpha, (int)job->engine, (int)job->layout, !!job->prefilter);
    if (job->sheet)
        length += (size_t)snprintf(settings + length, sizeof settings - length,
                                   ", %d frames at %s fps, %d columns, padding %d, loop %d", job->frame_count,
                                   wk_format_number(job->fps).text, job->columns, job->padding, !!job->loop);
    /* Keyframed rates are integrated from the loop's start, which the scene text does not hold. */
    if (job->loop && job->time_s != 0)
        length += (size_t)snprintf(settings + length, sizeof settings - length, ", loop from %s s",
                                   wk_format_number(job->time_s).text);
    settings[length++] = '\n';
    char *scene_text = wk_format_portable_scene(resolved->scene);
    char *metadata = scene_text ? wk_join_spans((Span){settings, settings + length}, make_span(scene_text)) : nullptr;
    free(scene_text);
    return metadata;
}

/* Release 0.1.0 stored no hash after a texture's path. Its first line has ", textures HEX" instead: the sections'
   hashes as the digits of a base-31 number, modulo 2^64. With one texture, dividing by 31 recovers its hash. */
static void migrate_texture_hash(const char *metadata, welkin_scene *scene) {
    static const char label[] = ", textures ";
    static const uint64_t inverse_of_31 = 0xef7bdef7bdef7bdfU;
    const char *field = memmem(metadata, strcspn(metadata, "\n"), label, strlen(label));
    if (!field) return;
    uint64_t hash = strtoull(field + strlen(label), nullptr, 16);
    Section *textured_section = nullptr;
    for (Section *section = scene->sections; section < scene->sections + scene->section_count; section++) {
        if (textured_section && section->texture_path) return;
        if (textured_section) hash *= inverse_of_31;
        if (section->texture_path) textured_section = section;
    }
    if (textured_section) textured_section->expected_texture_hash = hash;
}

int welkin_carries_scene(const char *path) {
    if (!path) return 0;
    const FileType *file_type = wk_find_file_type(path);
    return file_type && file_type->format->read_metadata;
}

welkin_status welkin_scene_recover(const char *path, welkin_scene **scene, welkin_error *error) {
    CHECK_NOT_NULL(path);
    CHECK_NOT_NULL(scene);
    *scene = nullptr;
    if (access(path, R_OK) != 0) return REJECT_JOB(error, "cannot read %.300s: %s", path, strerror(errno));
    errno = 0;
    char *metadata = welkin_carries_scene(path) ? wk_find_file_type(path)->format->read_metadata(path) : nullptr;
    if (!metadata && errno == ENOMEM) return wk_fail_no_memory(error);
    if (!metadata)
        return REJECT_JOB(error, "%.300s carries no scene; expected a complete image, as Welkin wrote it", path);
    welkin_status status = welkin_scene_parse(metadata, strlen(metadata), path, scene, error);
    if (status == WELKIN_OK) {
        migrate_texture_hash(metadata, *scene);
        for (int i = 0; i < (*scene)->section_count; i++) (*scene)->sections[i].texture_origin = TEXTURE_FROM_IMAGE;
    }
    free(metadata);
    return status;
}
