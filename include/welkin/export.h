/* Exports a scene to a directory that an engine runs unmodified. Part of welkin-tools.

   Ownership: no call keeps a pointer that you pass. Threads: any number may export one scene, to different
   directories, while none changes it. */
#ifndef WELKIN_EXPORT_H
#define WELKIN_EXPORT_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { WELKIN_DEFAULT_EXPORT_DAYS = 30, WELKIN_MAX_EXPORT_DAYS = 366 };

typedef struct welkin_export_target {
    const char *name, *summary;
    int has_billboard;
} welkin_export_target;

/* Zero is a suitable default for every member except `target`. */
typedef struct welkin_export_options {
    const char *target; /* a target's name */
    int freeze;         /* parameters become constants, not live uniforms */
    int billboard;      /* a stylised sun becomes a quad that faces the camera of a 3D world */
    int days;           /* duration of the exported ephemeris, after which it repeats */
    /* An export holds a copy of each texture. One that a scene file, image or page names is rejected unless it lies,
       with links resolved, under that file's directory or under this one. NULL adds no directory. Textures given to
       welkin_set_text or welkin_set_texture are always allowed. */
    const char *texture_root;
} welkin_export_options;

/* Returns NULL if `index` is out of range. */
WELKIN_API const welkin_export_target *welkin_export_target_at(int index);

/* Writes the target's files, and the scene as scene.ini, into the directory `output_directory`, creating it if needed.
   The scene's textures must be loaded. Only unmodified files of an earlier export are replaced or removed: if any other
   file conflicts, nothing is written. Nor is anything written if the export would change the scene of another target in
   the directory, or replace the file that the scene or a texture was read from. */
WELKIN_API welkin_status welkin_export(const welkin_scene *scene, const welkin_export_options *options,
                                       const char *output_directory, welkin_error *error);

/* Returns whether `path` is an export directory, or the name of an HTML page. */
WELKIN_API int welkin_is_export(const char *path);
/* Reads the scene from which such a directory or page was exported. */
WELKIN_API welkin_status welkin_export_recover(const char *path, welkin_scene **scene, welkin_error *error);

#ifdef __cplusplus
}
#endif
#endif
