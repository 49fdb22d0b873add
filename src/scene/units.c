#include "scene/units.h"

#include "core/error.h"

#define DEGREES_PER_RADIAN 57.29577951308232
#define METRES_PER_MILE 1609.344

/* Names are separated by spaces. A quotient of two of these, such as km/h, needs no row. */
static const struct {
    const char *names;
    double scale;
    Dimension numerator, denominator;
} unit_rows[] = {
    {"1 x ×", 1, DIMENSION_NONE, DIMENSION_NONE},
    {"% percent", 0.01, DIMENSION_NONE, DIMENSION_NONE},
    {"mm", 0.001, DIMENSION_LENGTH, DIMENSION_NONE},
    {"cm", 0.01, DIMENSION_LENGTH, DIMENSION_NONE},
    {"m metre metres meter meters", 1, DIMENSION_LENGTH, DIMENSION_NONE},
    {"km kilometre kilometres kilometer kilometers", 1000, DIMENSION_LENGTH, DIMENSION_NONE},
    {"in inch inches", 0.0254, DIMENSION_LENGTH, DIMENSION_NONE},
    {"ft foot feet", 0.3048, DIMENSION_LENGTH, DIMENSION_NONE},
    {"yd yard yards", 0.9144, DIMENSION_LENGTH, DIMENSION_NONE},
    {"mi mile miles", METRES_PER_MILE, DIMENSION_LENGTH, DIMENSION_NONE},
    {"nmi", 1852, DIMENSION_LENGTH, DIMENSION_NONE},
    {"ms msec millisecond milliseconds", 0.001, DIMENSION_TIME, DIMENSION_NONE},
    {"s sec secs second seconds", 1, DIMENSION_TIME, DIMENSION_NONE},
    {"min mins minute minutes", 60, DIMENSION_TIME, DIMENSION_NONE},
    {"h hr hrs hour hours", 3600, DIMENSION_TIME, DIMENSION_NONE},
    {"d day days", 86400, DIMENSION_TIME, DIMENSION_NONE},
    /* Keyboards and word processors substitute look-alikes for the degree sign and the primes. */
    {"deg degree degrees ° º ˚", 1, DIMENSION_ANGLE, DIMENSION_NONE},
    {"arcmin ' ′ ’ ‘ ´", 1.0 / 60, DIMENSION_ANGLE, DIMENSION_NONE},
    {"arcsec \" ″ ” “ '' ′′ ’’ ´´", 1.0 / 3600, DIMENSION_ANGLE, DIMENSION_NONE},
    {"rad radian radians", DEGREES_PER_RADIAN, DIMENSION_ANGLE, DIMENSION_NONE},
    {"mrad", DEGREES_PER_RADIAN / 1000, DIMENSION_ANGLE, DIMENSION_NONE},
    {"turn turns rev", 360, DIMENSION_ANGLE, DIMENSION_NONE},
    {"kph kmh", 1000.0 / 3600, DIMENSION_LENGTH, DIMENSION_TIME},
    {"mph", METRES_PER_MILE / 3600, DIMENSION_LENGTH, DIMENSION_TIME},
    {"kn kt kts knot knots", 1852.0 / 3600, DIMENSION_LENGTH, DIMENSION_TIME},
    {"hz fps", 1, DIMENSION_NONE, DIMENSION_TIME},
    {"rpm", 360.0 / 60, DIMENSION_ANGLE, DIMENSION_TIME},
    {"cd/m2 cd/m^2 cd/m² nit nits", 1, DIMENSION_LUMINANCE, DIMENSION_NONE},
    {"mcd/m2 mcd/m^2 mcd/m²", 0.001, DIMENSION_LUMINANCE, DIMENSION_NONE},
    {"kcd/m2 kcd/m^2 kcd/m²", 1000, DIMENSION_LUMINANCE, DIMENSION_NONE},
    {"stop stops ev", 1, DIMENSION_EXPOSURE, DIMENSION_NONE},
    {"du", 1, DIMENSION_OZONE, DIMENSION_NONE},
};

typedef struct QuantityKind {
    Dimension numerator, denominator;
    const char *description, *example_units;
} QuantityKind;

static const QuantityKind quantity_kinds[] = {
    {DIMENSION_NONE, DIMENSION_NONE, "a ratio", "no unit, or %"},
    {DIMENSION_LENGTH, DIMENSION_NONE, "a length", "m, km, ft or mi"},
    {DIMENSION_TIME, DIMENSION_NONE, "a time", "s, ms, min or h"},
    {DIMENSION_ANGLE, DIMENSION_NONE, "an angle", "deg, rad or turns"},
    {DIMENSION_LUMINANCE, DIMENSION_NONE, "a luminance", "cd/m2 or nits"},
    {DIMENSION_EXPOSURE, DIMENSION_NONE, "an exposure", "stops or EV"},
    {DIMENSION_OZONE, DIMENSION_NONE, "an ozone column", "DU"},
    {DIMENSION_LENGTH, DIMENSION_TIME, "a speed", "m/s, km/h, mph or knots"},
    {DIMENSION_ANGLE, DIMENSION_TIME, "an angular speed", "deg/s, rad/s, turns/s or rpm"},
    {DIMENSION_NONE, DIMENSION_TIME, "a frequency", "Hz, /s or /min"},
    {DIMENSION_TIME, DIMENSION_TIME, "a ratio of times", "s/s, min/s or h/s"},
    {DIMENSION_NONE, DIMENSION_LENGTH, "an inverse length", "/km or /m"},
};

static bool find_unit_row(Span name, Unit *unit) {
    name = span_is_empty(name) ? make_span("1") : name;
    for (size_t i = 0; i < sizeof unit_rows / sizeof *unit_rows; i++) {
        if (!wk_list_has_name(unit_rows[i].names, name)) continue;
        *unit = (Unit){unit_rows[i].scale, unit_rows[i].numerator, unit_rows[i].denominator};
        return true;
    }
    return false;
}

bool wk_find_unit(Span name, Unit *unit) {
    if (find_unit_row(name, unit)) return true;
    const char *slash = span_find(name, '/');
    Unit dividend, divisor;
    if (slash == name.end || !find_unit_row(wk_trim_span((Span){name.start, slash}), &dividend) ||
        !find_unit_row(wk_trim_span((Span){slash + 1, name.end}), &divisor))
        return false;
    *unit = (Unit){dividend.scale / divisor.scale, dividend.numerator, divisor.numerator};
    return divisor.numerator != DIMENSION_NONE && dividend.denominator == DIMENSION_NONE &&
           divisor.denominator == DIMENSION_NONE;
}

bool wk_are_units_convertible(Unit first, Unit second) {
    bool are_ratios = first.numerator == first.denominator && second.numerator == second.denominator;
    return are_ratios || (first.numerator == second.numerator && first.denominator == second.denominator);
}

static QuantityKind get_quantity_kind(Unit unit) {
    for (size_t i = 0; i < sizeof quantity_kinds / sizeof *quantity_kinds; i++)
        if (quantity_kinds[i].numerator == unit.numerator && quantity_kinds[i].denominator == unit.denominator)
            return quantity_kinds[i];
    return (QuantityKind){.description = "another quantity", .example_units = "no unit"};
}

void wk_describe_unit_mismatch(Span name, Unit expected, welkin_error *hint) {
    QuantityKind expected_kind = get_quantity_kind(expected);
    Unit actual;
    if (wk_find_unit(name, &actual))
        wk_set_error_message(hint, "%.*s measures %s, but the value is %s; use %s", QUOTED(name),
                             get_quantity_kind(actual).description, expected_kind.description,
                             expected_kind.example_units);
    else
        wk_set_error_message(hint, "\"%.*s\" is not a known unit; use %s", QUOTED(name), expected_kind.example_units);
}
