/* The internal representation of a scene, for the renderer and the exporters. */
#ifndef WELKIN_SCENE_SCENE_H
#define WELKIN_SCENE_SCENE_H

#include <stdint.h>

#include "layers/layer_desc.h"
#include "scene/text.h"

enum { MAX_SECTION_NAME_BYTES = 64, MAX_SECTIONS = FIRST_LAYER + WELKIN_MAX_LAYERS };

typedef struct Value {
    bool is_set;        /* false only while an optional parameter is "none" */
    double constant[3]; /* unless it has keyframes */
    welkin_keyframe *keyframes;
    int keyframe_count;
} Value;

/* The origin of a texture's path. Only the caller is trusted; a scene file or an image is untrusted input. */
typedef enum TextureOrigin { TEXTURE_FROM_CALLER, TEXTURE_FROM_SCENE_FILE, TEXTURE_FROM_IMAGE } TextureOrigin;

typedef struct Section {
    const LayerDesc *desc;
    char name[MAX_SECTION_NAME_BYTES];
    Value values[MAX_PARAMETERS]; /* in the order of the kind's parameters */
    double loop_origin_s;         /* start time of a baked loop, or 0: rates are integrated over loops from it */
    /* A kind has at most one WELKIN_TEXTURE parameter. */
    char *texture_path;              /* the scene file's directory, then the path as it was written */
    size_t texture_directory_length; /* of that first part; 0 for an absolute path or one from the caller */
    TextureOrigin texture_origin;
    uint64_t expected_texture_hash; /* written after the path, or 0 */
    char *loaded_texture_path;      /* the canonical path of the file that welkin_load_textures decoded, or NULL */
    bool needs_texture_root;        /* that file is untrusted, and outside the scene file's directory */
    GreyImage texture;
    uint64_t texture_hash; /* of the pixels; 0 with none */
} Section;

struct welkin_scene {
    char *source; /* the preset's name or the file's path; NULL if built by calls */
    Section sections[MAX_SECTIONS];
    int section_count; /* SCENE_SECTION, CAMERA_SECTION, then layers in the order added */
};

/* Returns the index of the parameter `name`, or -1. */
int wk_get_parameter_index(const LayerDesc *desc, const char *name);

/* Return the [scene] parameter `name`, and its value at `time_s`, respectively. */
const Value *wk_get_setting(const welkin_scene *scene, const char *name);
double wk_evaluate_setting(const welkin_scene *scene, const char *name, double time_s);

/* Returns the output of welkin_scene_write, which the caller frees, or NULL if out of memory. */
char *wk_format_scene(const welkin_scene *scene);
/* The same, for storing in an output: each texture is its base name and its hash. */
char *wk_format_portable_scene(const welkin_scene *scene);
/* Compares every value. Textures are compared by hash, not by path. */
welkin_status wk_compare_scenes(const welkin_scene *first, const welkin_scene *second, bool *is_equal,
                                welkin_error *error);

/* Follows a layer's name in the file name of a texture that Welkin names itself. */
#define TEXTURE_FILE_SUFFIX "_texture.png"

/* `path` up to and including its last slash or backslash; and the rest. */
Span wk_get_directory_prefix(const char *path);
const char *wk_get_base_name(const char *path);

/* Requires a `texture_path`. */
static inline const char *get_written_texture_path(const Section *section) {
    return section->texture_path + section->texture_directory_length;
}
/* Makes `prefix` followed by `path` the written path, and changes nothing else. Both may point into the old path. */
welkin_status wk_rewrite_texture_path(Section *section, Span prefix, Span path, welkin_error *error);
/* FNV-1a of the texels, seeded with the width so that the same bytes in another shape differ. Never 0. Scene text
   stores it, so it must not change between releases. */
uint64_t wk_hash_texture(const GreyImage *texture);

/* Extends the range from `first_s` to `last_s` to include the keyframes of `value`. */
void wk_extend_time_range(const Value *value, double *first_s, double *last_s);
/* Writes the time range of all keyframes, extended to include 0. Returns false if its length is 0. */
bool wk_get_keyframe_range(const welkin_scene *scene, double *first_s, double *last_s);

/* welkin_set_loop, for a loop that is played from `start_s`. */
welkin_status wk_set_loop(welkin_scene *scene, double start_s, double duration_s, welkin_error *error);

void wk_evaluate_value(const Value *value, double time_s, double result[3]);
/* Returns the exact integral of a scalar `value` from `from_s` to `to_s`, which may be in either order. */
double wk_integrate_value(const Value *value, double from_s, double to_s);

#endif
