/* Parses numbers with units, geographic coordinates and compass bearings. Scene files and options share these. */
#ifndef WELKIN_SCENE_QUANTITY_H
#define WELKIN_SCENE_QUANTITY_H

#include <welkin/status.h>

#include "scene/text.h"

typedef enum CoordinateAxis { AXIS_LATITUDE, AXIS_LONGITUDE } CoordinateAxis;

/* Each parser returns false if `text` is invalid. It then writes the cause and the remedy to `hint`, unless the text
   is no number at all: the caller presets `hint` for that case. `hint` may be NULL. */

/* Parses "1500", "1.5 km", "1 min 30 s" or "30000/1001", and converts it to `unit_name`, which is a parameter's unit
   such as "m/s" or "". A number with no unit is already in `unit_name`. */
bool wk_parse_quantity(Span text, const char *unit_name, double *value, welkin_error *hint);
/* Parses an angle with an optional hemisphere before or after it, such as "-33.9", "48°51'N" or "N 48 51 24". */
bool wk_parse_coordinate(Span text, CoordinateAxis axis, double *degrees, welkin_error *hint);
/* Parses an angle, or a compass point such as "NW" or "south". */
bool wk_parse_bearing(Span text, double *degrees, welkin_error *hint);

/* Returns whether `name` is a unit of time, such as "min". */
bool wk_is_time_unit(Span name);

#endif
