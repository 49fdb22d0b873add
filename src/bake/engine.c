#include "bake/engine.h"

#define AXIS_SUFFIXES {"_px", "_nx", "_py", "_ny", "_pz", "_nz"}

const Engine wk_engines[WELKIN_FOR_BLENDER + 1] = {
    [WELKIN_FOR_ANY] = {1, -1, 0, WELKIN_LAYOUT_STRIP, AXIS_SUFFIXES},
    /* Godot and raylib sample with an unmodified right-handed direction, so their faces are mirrored. */
    [WELKIN_FOR_GODOT] = {1, 1, 180, WELKIN_LAYOUT_GRID, AXIS_SUFFIXES},
    [WELKIN_FOR_RAYLIB] = {1, 1, 90, WELKIN_LAYOUT_STRIP, AXIS_SUFFIXES},
    /* Unity is left-handed, with north at +Z. The suffixes match its inspector's six slot labels. */
    [WELKIN_FOR_UNITY] = {1, -1, 90, WELKIN_LAYOUT_CROSS, {"_+X", "_-X", "_+Y", "_-Y", "_+Z", "_-Z"}},
    /* three.js negates X before sampling. */
    [WELKIN_FOR_THREE] = {-1, 1, 90, WELKIN_LAYOUT_FACES, AXIS_SUFFIXES},
    /* Blender's world shader accepts no cubemap, so the faces are textures for a box mesh. */
    [WELKIN_FOR_BLENDER] = {1, -1, 90, WELKIN_LAYOUT_FACES, {"_east", "_west", "_up", "_down", "_north", "_south"}},
};
