/* Scenes: layers, their parameters and keyframes, and scene files.

   A key is "section.name", such as "plasma_sun.sun_radius". A section is "scene", "camera", a layer's kind,
   or the name that a layer was added under.

   Ownership: you free a scene with welkin_scene_destroy. No call keeps a pointer that you pass. Pointers that
   calls return are static, unless they come from a scene: those last until it changes.
   Threads: any number may read or render one scene while none changes it. A failed call changes nothing. */
#ifndef WELKIN_SCENE_H
#define WELKIN_SCENE_H

#include <stddef.h>

#include "status.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { WELKIN_MAX_LAYERS = 16, WELKIN_MAX_KEYFRAMES = 1024, WELKIN_MAX_TEXTURE_SIDE = 8192 };
enum { WELKIN_MAX_SCENE_BYTES = 16 << 20 };

typedef struct welkin_scene welkin_scene;

typedef enum welkin_parameter_type {
    WELKIN_NUMBER,
    WELKIN_RATE,    /* a rate per second; its keyframes are integrated, so motion is continuous */
    WELKIN_WHOLE,   /* an integer */
    WELKIN_COLOR,   /* three sRGB values from 0 to 1 */
    WELKIN_SWITCH,  /* on (1) or off (0) */
    WELKIN_CHOICE,  /* one of `choices`, by name or index */
    WELKIN_TEXTURE, /* a greyscale image: a PNG or JPEG file's path, or welkin_set_texture */
    WELKIN_DATE,    /* ISO 8601 with an offset; as a number, seconds since 1970-01-01T00:00Z */
} welkin_parameter_type;

typedef struct welkin_parameter {
    const char *name, *group, *unit, *help;
    welkin_parameter_type type;
    double initial[3]; /* the default; only colours use all three */
    double min, max;
    const char *const *choices; /* ends with NULL; NULL unless the type is WELKIN_CHOICE */
    int optional;               /* may be "none", and is by default */
} welkin_parameter;

typedef struct welkin_section_kind {
    const char *name, *summary;
    const welkin_parameter *parameters;
    int parameter_count;
} welkin_section_kind;

/* The interpolation from a keyframe to the next. */
typedef enum welkin_easing { WELKIN_LINEAR, WELKIN_SMOOTH, WELKIN_HOLD } welkin_easing;

typedef struct welkin_keyframe {
    double time_s;
    double value[3];
    welkin_easing easing;
} welkin_keyframe;

typedef struct welkin_preset {
    const char *name, *summary, *text;
} welkin_preset;

/* The built-in presets, and the kinds of section ("scene", "camera", then the layers). NULL past the last. */
WELKIN_API const welkin_preset *welkin_preset_at(int index);
WELKIN_API const welkin_section_kind *welkin_kind_at(int index);

/* A scene with no layers; NULL when out of memory. */
WELKIN_API welkin_scene *welkin_scene_create(void);
/* A preset by name, or else a scene file by path. */
WELKIN_API welkin_status welkin_scene_load(const char *preset_or_path, welkin_scene **scene, welkin_error *error);
/* A scene file's text. Messages call it `path`, and relative texture paths resolve against its directory. */
WELKIN_API welkin_status welkin_scene_parse(const char *text, size_t length, const char *path, welkin_scene **scene,
                                            welkin_error *error);
WELKIN_API welkin_status welkin_scene_copy(const welkin_scene *original, welkin_scene **copy, welkin_error *error);
WELKIN_API void welkin_scene_destroy(welkin_scene *scene);

/* Writes a complete, commented scene file as snprintf would, and returns its full length. A texture's path is
   written as it was given, so save the text in the directory of the file that the scene came from. */
WELKIN_API size_t welkin_scene_write(const welkin_scene *scene, char *text, size_t capacity);

/* `name` may be NULL for the first layer of a kind, which is then called by its kind. */
WELKIN_API welkin_status welkin_add_layer(welkin_scene *scene, const char *kind, const char *name, welkin_error *error);
WELKIN_API welkin_status welkin_remove_layer(welkin_scene *scene, const char *name, welkin_error *error);
/* The name of a scene's section, and its kind if `kind` is not NULL. NULL past the last. */
WELKIN_API const char *welkin_section_at(const welkin_scene *scene, int index, const welkin_section_kind **kind);

/* Each setter replaces the key's value or keyframes. The first two never allocate. */
WELKIN_API welkin_status welkin_set(welkin_scene *scene, const char *key, double value, welkin_error *error);
WELKIN_API welkin_status welkin_set_color(welkin_scene *scene, const char *key, double red, double green, double blue,
                                          welkin_error *error);
/* Sets a value of any type from `text` in scene file syntax. */
WELKIN_API welkin_status welkin_set_text(welkin_scene *scene, const char *key, const char *text, welkin_error *error);
/* Times must increase. The first and last values hold before and after them. */
WELKIN_API welkin_status welkin_set_keyframes(welkin_scene *scene, const char *key, const welkin_keyframe *keyframes,
                                              int count, welkin_error *error);
/* Copies width x height grey bytes, top row first. The core library reads no image files: a path in a scene
   is kept as text until you, or welkin_load_textures in welkin-tools, supply its pixels. */
WELKIN_API welkin_status welkin_set_texture(welkin_scene *scene, const char *key, const unsigned char *grey, int width,
                                            int height, welkin_error *error);

/* A key's value at a time; NaN while an optional one is "none". Only colours fill all three. */
WELKIN_API welkin_status welkin_get(const welkin_scene *scene, const char *key, double time_s, double value[3],
                                    welkin_error *error);

/* Makes the scene repeat every `duration_s`, or names the key that cannot: a running date, or keyframes whose
   ends differ. */
WELKIN_API welkin_status welkin_set_loop(welkin_scene *scene, double duration_s, welkin_error *error);

#ifdef __cplusplus
}
#endif
#endif
