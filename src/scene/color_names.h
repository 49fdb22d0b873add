/* The named colours of CSS. */
#ifndef WELKIN_SCENE_COLOR_NAMES_H
#define WELKIN_SCENE_COLOR_NAMES_H

#include <stdint.h>

typedef struct NamedColor {
    const char *name;
    uint32_t rgb; /* 0xRRGGBB, in sRGB */
} NamedColor;

/* Ends with a NULL name. */
extern const NamedColor wk_named_colors[];

#endif
