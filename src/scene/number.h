/* Numbers to and from text, with a decimal point under every locale. */
#ifndef WELKIN_SCENE_NUMBER_H
#define WELKIN_SCENE_NUMBER_H

#include "scene/text.h"

/* Consumes a finite decimal number from the start of `rest`. Returns false, with `rest` unchanged, if there is none. */
bool wk_take_number(Span *rest, double *number);
/* Returns whether `text` is exactly one such number. */
bool wk_parse_number(const char *text, double *number);

/* Rounds to 15 significant digits, which removes a unit conversion's error: 1.1 km is exactly 1100 m. */
double wk_round_to_decimal(double number);

typedef struct NumberText {
    char text[40];
} NumberText;

/* Returns a short decimal representation that round-trips to `number`. */
NumberText wk_format_number(double number);

#endif
