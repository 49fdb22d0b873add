/* The units that values may be typed in. */
#ifndef WELKIN_SCENE_UNITS_H
#define WELKIN_SCENE_UNITS_H

#include <welkin/status.h>

#include "scene/text.h"

typedef enum Dimension {
    DIMENSION_NONE,
    DIMENSION_LENGTH,    /* in metres */
    DIMENSION_TIME,      /* in seconds */
    DIMENSION_ANGLE,     /* in degrees */
    DIMENSION_LUMINANCE, /* in cd/m^2 */
    DIMENSION_EXPOSURE,  /* in stops */
    DIMENSION_OZONE,     /* in Dobson units */
} Dimension;

/* One of this unit is `scale` base units of `numerator` per base unit of `denominator`. */
typedef struct Unit {
    double scale;
    Dimension numerator, denominator;
} Unit;

/* Finds "km", "km/h" or "/s", ignoring letter case. The empty name is the dimensionless 1. */
bool wk_find_unit(Span name, Unit *unit);
bool wk_are_units_convertible(Unit first, Unit second);
/* Writes why `name` is no unit for a value in `expected`, and some that are, to `hint`. */
void wk_describe_unit_mismatch(Span name, Unit expected, welkin_error *hint);

#endif
