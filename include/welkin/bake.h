/* Renders a scene to files, and recovers it from them. Part of welkin-tools.

   Ownership: no call keeps a pointer that you pass. Threads: any number may bake one scene while none changes it. */
#ifndef WELKIN_BAKE_H
#define WELKIN_BAKE_H

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { WELKIN_MAX_FRAMES = 1000000, WELKIN_MAX_FPS = 1000, WELKIN_MAX_SHEET_FRAMES = 4096, WELKIN_MAX_PADDING = 256 };

typedef enum welkin_backend {
    WELKIN_BACKEND_AUTO, /* a hardware GPU if the job is long enough to amortize its startup */
    WELKIN_BACKEND_CPU,
    WELKIN_BACKEND_GPU, /* a software one if there is no other */
} welkin_backend;

/* Rotates a cube map or panorama to the engine's axis convention, so that east is preserved. Overrides camera.yaw. */
typedef enum welkin_engine {
    WELKIN_FOR_ANY,
    WELKIN_FOR_GODOT,
    WELKIN_FOR_UNITY,
    WELKIN_FOR_THREE,
    WELKIN_FOR_RAYLIB,
    WELKIN_FOR_BLENDER,
} welkin_engine;

/* How a cube's faces are arranged, in columns x rows. */
typedef enum welkin_layout {
    WELKIN_LAYOUT_AUTO,   /* what the engine loads with no settings changed; else a strip */
    WELKIN_LAYOUT_FACES,  /* six files */
    WELKIN_LAYOUT_STRIP,  /* 6x1 */
    WELKIN_LAYOUT_COLUMN, /* 1x6 */
    WELKIN_LAYOUT_GRID,   /* 2x3 */
    WELKIN_LAYOUT_CROSS,  /* 4x3 */
} welkin_layout;

typedef enum welkin_bake_alpha {
    WELKIN_ALPHA_AUTO, /* premultiplied in EXR, over black in GIF, HDR and MP4, else straight */
    WELKIN_ALPHA_STRAIGHT,
    WELKIN_ALPHA_PREMULTIPLIED,
} welkin_bake_alpha;

/* Only `path` is required. The members follow the options of `welkin render`, and messages use those names. */
typedef struct welkin_bake_job {
    /* Its extension selects the format, and "%d" or "%04d" in it numbers frames. "-" is raw RGBA8 on standard output.
     */
    const char *path;
    int width, height; /* of a cube's face or a sheet's frame; with 0, the view decides */
    int depth;         /* bits per channel: 8 or 16 in PNG, 16 or 32 in EXR and KTX2; 0 for the default */
    welkin_bake_alpha alpha;

    double time_s;                /* of the first frame */
    double duration_s;            /* 0 for a still, or for scene.loop where the output needs frames */
    double fps;                   /* 0 for 30, or 25 in a GIF */
    int loop;                     /* makes the motion repeat over the duration */
    int first_frame, frame_count; /* a zero-based frame range; a count of 0 means all remaining frames */
    int resume;                   /* skips intact files that hold this scene and these settings already */

    welkin_engine engine;
    welkin_layout layout;
    int prefilter, harmonics; /* for KTX2: GGX levels in place of plain mips; a NAME.sh.json beside it */

    int sheet;            /* all frames in one PNG, with a NAME.json beside it */
    int columns, padding; /* of the sheet: 0 columns for a square; pixels between frames */

    welkin_backend backend;
    int threads; /* 0 for every core */

    /* Called often, by one of the job's threads at a time, with the completed fraction from 0 to 1. Any result but 0
       stops the job with WELKIN_IO_FAILED. May be NULL. */
    int (*progress)(void *user, double done);
    void *user;
} welkin_bake_job;

/* Each file is written atomically: an existing file of that name is unchanged until then. Before anything is
   written, a job is rejected if it would replace one of the scene's textures, an edited JSON file, or the file that
   the scene was read from, unless that is an image and the scene is unchanged. */
WELKIN_API welkin_status welkin_bake(const welkin_scene *scene, const welkin_bake_job *job, welkin_error *error);

/* Reads the PNG and JPEG files that the scene names, unless their pixels have been supplied. A texture that is
   stored with a hash, as in an image, must match it, and is looked up beside the image and in the current directory. */
WELKIN_API welkin_status welkin_load_textures(welkin_scene *scene, welkin_error *error);

/* Returns whether the extension of `path` is of a format that embeds its scene: PNG, EXR, HDR or KTX2. */
WELKIN_API int welkin_carries_scene(const char *path);
/* Reads the scene that welkin_bake embedded in such an image. */
WELKIN_API welkin_status welkin_scene_recover(const char *path, welkin_scene **scene, welkin_error *error);

#ifdef __cplusplus
}
#endif
#endif
