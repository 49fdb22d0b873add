/* Each engine's cubemap and equirectangular panorama conventions. */
#ifndef WELKIN_BAKE_ENGINE_H
#define WELKIN_BAKE_ENGINE_H

#include <welkin/bake.h>

#include "core/cube_faces.h"

typedef struct Engine {
    /* The texel that OpenGL samples for (x, y, z) holds the world direction (sign_x * x, y, sign_z * z). */
    int sign_x, sign_z;
    double panorama_yaw_deg; /* the azimuth at the centre of an equirect */
    welkin_layout layout;
    const char *face_suffixes[CUBE_FACE_COUNT];
} Engine;

/* Indexed by welkin_engine. */
extern const Engine wk_engines[WELKIN_FOR_BLENDER + 1];

#endif
