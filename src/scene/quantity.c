#include "scene/quantity.h"

#include <math.h>

#include "core/error.h"
#include "scene/number.h"
#include "scene/units.h"

static const Unit DEGREE_UNIT = {1, DIMENSION_ANGLE, DIMENSION_NONE};

static Span take_unit_name(Span *rest) {
    Span name = {rest->start, rest->start};
    while (name.end < rest->end && !is_digit(*name.end)) name.end++;
    rest->start = name.end;
    return wk_trim_span(name);
}

static bool find_convertible_unit(Span name, Unit target, Unit *unit, welkin_error *hint) {
    if (wk_find_unit(name, unit) && wk_are_units_convertible(*unit, target)) return true;
    wk_describe_unit_mismatch(name, target, hint);
    return false;
}

/* Parses terms in decreasing units, such as 48°51'24" or 1 min 30 s. The first term's sign applies to the sum. With
   `is_sexagesimal`, a term with no unit is in degrees, arcminutes or arcseconds, by its position. */
static bool parse_sum(Span rest, Unit target, bool is_sexagesimal, double *value, welkin_error *hint) {
    double sum = 0, sign = 1, previous_number = 0, previous_scale = 0;
    do {
        double number;
        if (!wk_take_number(&rest, &number)) return false;
        bool is_first = previous_scale == 0;
        Span name = take_unit_name(&rest);
        Unit unit = {.scale = is_first ? 1 : previous_scale / 60};
        if (span_is_empty(name) ? !is_sexagesimal : !find_convertible_unit(name, target, &unit, hint)) return false;
        if (is_first) sign = copysign(1, number);
        bool is_remainder = wk_round_to_decimal(previous_scale / unit.scale) > fmax(number, 1);
        if (!is_first && !(is_remainder && previous_number == floor(previous_number))) {
            wk_set_error_message(hint,
                                 "each part must be less than one of the unit before it, and only the last may have a "
                                 "fraction");
            return false;
        }
        sum += fabs(number) * unit.scale;
        previous_number = number;
        previous_scale = unit.scale;
    } while (!span_is_empty(rest));
    *value = wk_round_to_decimal(sign * sum / target.scale);
    return true;
}

/* Takes a number, or a fraction such as 30000/1001. An angle is never a fraction: 48.9/2.3 is two coordinates. */
static bool take_fraction(Span *rest, Unit target, double *number) {
    if (!wk_take_number(rest, number)) return false;
    Span after_slash = wk_trim_span(*rest);
    double divisor;
    if (!take_prefix(&after_slash, "/")) return true;
    after_slash = wk_trim_span(after_slash);
    if (!wk_take_number(&after_slash, &divisor)) return true;
    *number /= divisor;
    *rest = after_slash;
    return isfinite(*number) && !wk_are_units_convertible(target, DEGREE_UNIT);
}

static bool parse_in_unit(Span text, Unit target, bool is_sexagesimal, double *value, welkin_error *hint) {
    if (span_has(text, ',')) {
        wk_set_error_message(hint, "write one number with a decimal point and no comma, as in 0.5");
        return false;
    }
    Span rest = wk_trim_span(text);
    if (!take_fraction(&rest, target, value)) return false;
    rest = wk_trim_span(rest);
    if (span_is_empty(rest)) return true;
    Unit unit;
    /* A lone 1 is a second number, although it is a unit in 1/s. */
    if (wk_is_same_name(rest, "1") || !wk_find_unit(rest, &unit))
        return parse_sum(wk_trim_span(text), target, is_sexagesimal, value, hint);
    if (!find_convertible_unit(rest, target, &unit, hint)) return false;
    if (unit.scale != target.scale) *value = wk_round_to_decimal(*value * unit.scale / target.scale);
    return true;
}

bool wk_parse_quantity(Span text, const char *unit_name, double *value, welkin_error *hint) {
    Unit target;
    return wk_find_unit(make_span(unit_name), &target) && parse_in_unit(text, target, false, value, hint);
}

bool wk_is_time_unit(Span name) {
    Unit unit;
    return wk_find_unit(name, &unit) && unit.numerator == DIMENSION_TIME && unit.denominator == DIMENSION_NONE;
}

/* Returns the index of a compass point, clockwise from north in steps of 22.5 degrees, or -1. */
static int find_compass_point(Span name) {
    static const char *const points[] = {
        "n north", "nne", "ne northeast north_east", "ene", "e east", "ese", "se southeast south_east", "sse",
        "s south", "ssw", "sw southwest south_west", "wsw", "w west", "wnw", "nw northwest north_west", "nnw"};
    for (int i = 0; i < (int)(sizeof points / sizeof *points); i++)
        if (wk_list_has_name(points[i], name)) return i;
    return -1;
}

bool wk_parse_bearing(Span text, double *degrees, welkin_error *hint) {
    int point_index = find_compass_point(wk_trim_span(text));
    *degrees = 22.5 * point_index;
    return point_index >= 0 || parse_in_unit(text, DEGREE_UNIT, false, degrees, hint);
}

/* Takes a compass point off either end of `text`, and returns its index, or -1. */
static int take_hemisphere(Span *text) {
    Span prefix = {text->start, text->start}, suffix = {text->end, text->end};
    while (prefix.end < text->end && is_ascii_letter(*prefix.end)) prefix.end++;
    while (suffix.start > text->start && is_ascii_letter(suffix.start[-1])) suffix.start--;
    int prefix_index = find_compass_point(prefix), suffix_index = find_compass_point(suffix);
    if (prefix_index >= 0)
        text->start = prefix.end;
    else if (suffix_index >= 0)
        text->end = suffix.start;
    return prefix_index >= 0 ? prefix_index : suffix_index;
}

bool wk_parse_coordinate(Span text, CoordinateAxis axis, double *degrees, welkin_error *hint) {
    enum { NORTH = 0, EAST = 4, OPPOSITE = 8 };
    text = wk_trim_span(text);
    int hemisphere = take_hemisphere(&text), positive_hemisphere = axis == AXIS_LATITUDE ? NORTH : EAST;
    /* Without a hemisphere, "48 2" could be a latitude and a longitude. */
    if (!parse_in_unit(text, DEGREE_UNIT, hemisphere >= 0, degrees, hint)) return false;
    if (hemisphere < 0) return true;
    if (hemisphere % OPPOSITE != positive_hemisphere) {
        wk_set_error_message(hint, axis == AXIS_LATITUDE
                                       ? "a latitude ends in N or S, or is a number from -90 to 90"
                                       : "a longitude ends in E or W, or is a number from -180 to 180");
        return false;
    }
    if (*degrees < 0) {
        wk_set_error_message(hint, "use a minus sign or a hemisphere, not both");
        return false;
    }
    if (hemisphere != positive_hemisphere) *degrees = -*degrees;
    return true;
}
