/* Parses colours. */
#ifndef WELKIN_SCENE_PARSE_COLOR_H
#define WELKIN_SCENE_PARSE_COLOR_H

#include <welkin/status.h>

#include "scene/text.h"

/* Parses hexadecimal, three numbers, rgb(), hsl() or a CSS colour name into sRGB values, where 1 is full intensity.
   Returns false, with the cause and the remedy in `hint`, if `text` is invalid or ambiguous. */
bool wk_parse_color(Span text, double color[3], welkin_error *hint);

#endif
