#include "bake/textures.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <welkin/bake.h>

#include "core/error.h"
#include "image_io/input_file.h"
#include "image_io/output_file.h"
#include "image_io/texture_file.h"

enum { MAX_CANDIDATE_COUNT = 5 };

/* A texture's search paths, in order. Only existing paths are listed. */
typedef struct Candidates {
    char paths[MAX_CANDIDATE_COUNT][MAX_PATH_BYTES];
    int count;
} Candidates;

TextureKey wk_get_texture_key(const Section *section) {
    const welkin_parameter *parameter = section->desc->section.parameters;
    while (parameter->type != WELKIN_TEXTURE) parameter++;
    TextureKey key;
    snprintf(key.text, sizeof key.text, "%s.%s", section->name, parameter->name);
    return key;
}

/* Not wk_get_directory_prefix: this decides what may be published, and on POSIX a backslash separates nothing. */
static void get_scene_directory(const welkin_scene *scene, char directory[MAX_PATH_BYTES]) {
    const char *slash = scene->source ? strrchr(scene->source, '/') : nullptr;
    snprintf(directory, MAX_PATH_BYTES, "%.*s", slash ? (int)(slash + 1 - scene->source) : 0,
             slash ? scene->source : "");
}

static void add_candidate(Candidates *candidates, const char *directory, const char *name) {
    char *path = candidates->paths[candidates->count];
    const char *separator = *directory && directory[strlen(directory) - 1] != '/' ? "/" : "";
    int length = snprintf(path, MAX_PATH_BYTES, "%s%s%s", directory, separator, name);
    if (length < MAX_PATH_BYTES && access(path, F_OK) == 0) candidates->count++;
}

static void list_candidates(const Section *section, const char *scene_directory, const char *texture_root,
                            Candidates *candidates) {
    const char *written_path = get_written_texture_path(section), *base_name = wk_get_base_name(written_path);
    if (section->expected_texture_hash) {
        add_candidate(candidates, scene_directory, base_name);
        add_candidate(candidates, "", section->texture_path);
        add_candidate(candidates, "", written_path);
    } else if (section->texture_origin == TEXTURE_FROM_IMAGE) {
        /* Release 0.1.0 stored the path from the current directory. */
        add_candidate(candidates, "", written_path);
        add_candidate(candidates, scene_directory, base_name);
    } else {
        add_candidate(candidates, "", section->texture_path);
        /* `welkin show art/a.ini | tee art/b.ini` cannot know its destination, and writes "art/n.png". */
        if (wk_is_inside_directory(written_path, scene_directory)) add_candidate(candidates, "", written_path);
    }
    if (!texture_root) return;
    add_candidate(candidates, texture_root, written_path);
    add_candidate(candidates, texture_root, base_name);
}

/* The caller frees `texture->grey`, even on failure. */
static welkin_status read_candidate(const Section *section, const char *path, GreyImage *texture, welkin_error *error) {
    TextureKey key = wk_get_texture_key(section);
    welkin_error cause;
    welkin_status status = wk_read_texture_file(path, texture, &cause);
    if (status != WELKIN_OK) return wk_fail(error, status, "%s: %s", key.text, cause.message);
    uint64_t expected_hash = section->expected_texture_hash;
    if (!expected_hash || wk_hash_texture(texture) == expected_hash) return WELKIN_OK;
    return wk_fail(error, WELKIN_BAD_INPUT,
                   "%s: %.200s has changed since the scene was stored: its hash is %016" PRIx64 ", expected %016" PRIx64
                   "; restore it, or accept it with --set %s=PATH",
                   key.text, path, wk_hash_texture(texture), expected_hash, key.text);
}

static welkin_status load_candidate(Section *section, const char *path, const char *scene_directory,
                                    welkin_error *error) {
    GreyImage texture;
    welkin_status status = read_candidate(section, path, &texture, error);
    char real_path[MAX_PATH_BYTES];
    if (status == WELKIN_OK) {
        section->loaded_texture_path =
            wk_join_spans(make_span(realpath(path, real_path) ? real_path : path), make_span(""));
        if (!section->loaded_texture_path) status = wk_fail_no_memory(error);
    }
    if (status != WELKIN_OK) {
        free(texture.grey);
        return status;
    }
    section->texture = texture;
    section->texture_hash = wk_hash_texture(&texture);
    section->needs_texture_root = section->texture_origin != TEXTURE_FROM_CALLER &&
                                  !wk_is_inside_directory(section->loaded_texture_path, scene_directory);
    return WELKIN_OK;
}

static welkin_status load_texture(const welkin_scene *scene, Section *section, const char *texture_root,
                                  welkin_error *error) {
    if (!section->texture_path || section->texture.grey) return WELKIN_OK;
    char scene_directory[MAX_PATH_BYTES] = "";
    if (section->texture_origin != TEXTURE_FROM_CALLER) get_scene_directory(scene, scene_directory);
    Candidates candidates = {};
    list_candidates(section, scene_directory, texture_root, &candidates);
    TextureKey key = wk_get_texture_key(section);
    if (candidates.count == 0 && section->expected_texture_hash && scene->source)
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "%s: cannot find %.150s; put it beside %.150s, or give its path with --set %s=PATH", key.text,
                       get_written_texture_path(section), scene->source, key.text);
    /* The first candidate's failure is the one reported. Only a hash can tell that a later one is the right file. */
    welkin_error cause;
    welkin_status status = load_candidate(section, candidates.count ? candidates.paths[0] : section->texture_path,
                                          scene_directory, &cause);
    for (int i = 1; status == WELKIN_BAD_INPUT && section->expected_texture_hash && i < candidates.count; i++)
        status = load_candidate(section, candidates.paths[i], scene_directory, nullptr);
    if (status == WELKIN_NO_MEMORY) return wk_fail_no_memory(error);
    return status == WELKIN_OK ? status : wk_fail(error, status, "%s", cause.message);
}

welkin_status wk_load_textures(welkin_scene *scene, const char *texture_root, welkin_error *error) {
    for (int i = 0; i < scene->section_count; i++) TRY(load_texture(scene, &scene->sections[i], texture_root, error));
    return WELKIN_OK;
}

welkin_status wk_load_available_textures(welkin_scene *scene, const char *texture_root, welkin_error *error) {
    for (int i = 0; i < scene->section_count; i++)
        if (load_texture(scene, &scene->sections[i], texture_root, nullptr) == WELKIN_NO_MEMORY)
            return wk_fail_no_memory(error);
    return WELKIN_OK;
}

welkin_status welkin_load_textures(welkin_scene *scene, welkin_error *error) {
    CHECK_NOT_NULL(scene);
    return wk_load_textures(scene, nullptr, error);
}
