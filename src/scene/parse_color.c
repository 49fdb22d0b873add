#include "scene/parse_color.h"

#include <math.h>

#include "core/error.h"
#include "scene/color_names.h"
#include "scene/number.h"
#include "scene/quantity.h"

enum { MAX_COMPONENTS = 4, ALPHA_INDEX = 3, MAX_NAME_BYTES = 32 };
/* A triple whose largest channel is over 1 and under this may be near-black in 0-255, or a high-dynamic-range colour.
 */
enum { MIN_EIGHT_BIT_PEAK = 8 };

#define SYNTAX_HINT "write a colour as #ff8800, orange, rgb(255, 136, 0), or three numbers from 0 to 1"
#define ALPHA_HINT "colours have no alpha; give red, green and blue only"

/* Writes the hint and yields false. */
#define reject_color(hint, ...) (wk_set_error_message(hint, __VA_ARGS__), false)

typedef struct Components {
    Span texts[MAX_COMPONENTS];
    int count;
} Components;

typedef struct Channels {
    double values[3]; /* a percentage is already divided by 100 */
    bool is_percentage[3];
    double max_number; /* of the channels that are not percentages */
    bool has_fraction; /* likewise */
} Channels;

static int parse_hex_digit(char c) {
    if (is_digit(c)) return c - '0';
    return fold_case(c) >= 'a' && fold_case(c) <= 'f' ? fold_case(c) - 'a' + 10 : -1;
}

/* Parses RGB, RGBA, RRGGBB or RRGGBBAA. Leaves the alpha unchanged if there is none. */
static bool parse_hex_digits(Span digits, double rgba[MAX_COMPONENTS]) {
    size_t length = span_length(digits), width = length < 6 ? 1 : 2;
    if (length != 3 * width && length != 4 * width) return false;
    for (size_t i = 0; i < length / width; i++) {
        int high = parse_hex_digit(digits.start[i * width]);
        int low = parse_hex_digit(digits.start[i * width + width - 1]);
        if (high < 0 || low < 0) return false;
        rgba[i] = (high * 16 + low) / 255.0;
    }
    return true;
}

/* Ignores the spaces and hyphens in "sky blue" and "dark-orange". */
static bool parse_color_name(Span text, double color[3], welkin_error *hint) {
    char name[MAX_NAME_BYTES] = "";
    size_t length = 0;
    for (const char *c = text.start; c < text.end && length + 1 < sizeof name; c++)
        if (!is_blank(*c) && fold_case(*c) != '_') name[length++] = *c;
    Suggestion suggestion = {.typed = make_span(name)};
    for (const NamedColor *named = wk_named_colors; named->name; named++) {
        wk_update_suggestion(&suggestion, named->name);
        if (!wk_is_same_name(suggestion.typed, named->name)) continue;
        for (int i = 0; i < 3; i++) color[i] = (named->rgb >> (16 - 8 * i) & 255) / 255.0;
        return true;
    }
    return reject_color(hint, "%s", wk_format_hint(&suggestion, SYNTAX_HINT));
}

/* All separators are commas or none is, so that a decimal comma is never taken for a separator. */
static bool split_components(Span rest, Components *components, welkin_error *hint) {
    bool has_commas = span_has(rest, ','), is_valid = true;
    components->count = 0;
    for (rest = wk_trim_span(rest); is_valid && !span_is_empty(rest) && components->count < MAX_COMPONENTS;) {
        if (components->count == ALPHA_INDEX && take_prefix(&rest, "/")) rest = wk_trim_span(rest);
        Span field = {rest.start, span_find(rest, ',')};
        components->texts[components->count++] = wk_take_word(&field);
        rest = wk_trim_span((Span){field.start, rest.end});
        if (has_commas && !span_is_empty(rest)) is_valid = take_prefix(&rest, ",") && !span_is_empty(rest);
        rest = wk_trim_span(rest);
    }
    if (is_valid && span_is_empty(rest) && components->count >= 3) return true;
    return reject_color(hint, has_commas ? "write three numbers with decimal points, not commas, as in 1 0.5 0"
                                         : SYNTAX_HINT);
}

static bool parse_component(Span text, double *value, bool *is_percentage) {
    if (!wk_take_number(&text, value)) return false;
    *is_percentage = take_prefix(&text, "%");
    if (*is_percentage) *value = wk_round_to_decimal(*value / 100);
    return span_is_empty(text);
}

static bool parse_channels(const Components *components, int first_index, Channels *channels) {
    *channels = (Channels){};
    for (int i = first_index; i < 3; i++) {
        if (!parse_component(components->texts[i], &channels->values[i], &channels->is_percentage[i])) return false;
        if (channels->is_percentage[i]) continue;
        channels->max_number = fmax(channels->max_number, channels->values[i]);
        channels->has_fraction |= channels->values[i] != floor(channels->values[i]);
    }
    return true;
}

static bool normalize_channels(const Channels *channels, double full_scale, double color[3], welkin_error *hint) {
    for (int i = 0; i < 3; i++) {
        color[i] = channels->values[i] / (channels->is_percentage[i] ? 1 : full_scale);
        if (color[i] < 0 || color[i] > 1)
            return reject_color(hint, "a channel is outside 0 to %g, or 0%% to 100%%", full_scale);
    }
    return true;
}

static bool convert_triple(const Channels *channels, double color[3], welkin_error *hint) {
    bool is_eight_bit = channels->max_number > 1;
    if (is_eight_bit && (channels->has_fraction || channels->max_number < MIN_EIGHT_BIT_PEAK))
        return reject_color(hint, "its scale is ambiguous: use 0 to 1 for every channel, as no colour is brighter "
                                  "than white, or write rgb(R, G, B) for 0 to 255");
    return normalize_channels(channels, is_eight_bit ? 255 : 1, color, hint);
}

static bool convert_rgb(const Channels *channels, double color[3], welkin_error *hint) {
    if (channels->max_number > 0 && channels->max_number <= 1)
        return reject_color(hint, "its scale is ambiguous: rgb() takes 0 to 255; drop rgb() for 0 to 1, or write a "
                                  "near-black as #010101");
    return normalize_channels(channels, 255, color, hint);
}

static bool convert_hsl(Span hue_text, const Channels *channels, double color[3], welkin_error *hint) {
    double hue_deg, normalized[3];
    if (!wk_parse_quantity(hue_text, "deg", &hue_deg, hint)) return false;
    if (channels->max_number > 0 && channels->max_number <= 1)
        return reject_color(hint, "its scale is ambiguous: write degrees and percentages, as in hsl(30, 100%%, 50%%)");
    if (!normalize_channels(channels, 100, normalized, hint)) return false;
    double lightness = normalized[2], amplitude = normalized[1] * fmin(lightness, 1 - lightness);
    for (int i = 0; i < 3; i++) {
        /* A channel is at its maximum within 60 degrees of its primary, and at its minimum beyond 120. */
        double distance_deg = fabs(remainder(hue_deg - 120 * i, 360));
        color[i] = wk_round_to_decimal(lightness + amplitude * fmax(-1, fmin(1, (90 - distance_deg) / 30)));
    }
    return true;
}

/* Parses the numbers of `function`, which is empty for a bare triple. */
static bool parse_components(Span function, Span arguments, double color[3], welkin_error *hint) {
    bool is_rgb = wk_list_has_name("rgb rgba", function), is_hsl = wk_list_has_name("hsl hsla", function);
    bool is_triple = span_is_empty(function) || wk_is_same_name(function, "color");
    Components components;
    Channels channels;
    wk_set_error_message(hint, SYNTAX_HINT);
    if (!(is_rgb || is_hsl || is_triple) || !split_components(arguments, &components, hint) ||
        !parse_channels(&components, is_hsl, &channels))
        return false;
    if (components.count > ALPHA_INDEX) {
        /* Outside a function, "0,5,0,1" could be a decimal comma. */
        if (span_is_empty(function)) return reject_color(hint, "write three numbers with decimal points, and no alpha");
        double alpha;
        bool is_percentage;
        if (!parse_component(components.texts[ALPHA_INDEX], &alpha, &is_percentage) || alpha != 1)
            return reject_color(hint, ALPHA_HINT);
    }
    if (is_hsl) return convert_hsl(components.texts[0], &channels, color, hint);
    return is_rgb ? convert_rgb(&channels, color, hint) : convert_triple(&channels, color, hint);
}

bool wk_parse_color(Span text, double color[3], welkin_error *hint) {
    if (span_is_empty(text)) return reject_color(hint, SYNTAX_HINT);
    Span digits = text;
    bool has_prefix = take_prefix(&digits, "#") || take_prefix(&digits, "0x");
    double rgba[MAX_COMPONENTS] = {[ALPHA_INDEX] = 1};
    if ((has_prefix || span_length(digits) >= 6) && parse_hex_digits(digits, rgba)) {
        memcpy(color, rgba, 3 * sizeof *color);
        return rgba[ALPHA_INDEX] == 1 || reject_color(hint, ALPHA_HINT);
    }
    const char *bracket = span_find(text, text.end[-1] == ']' ? '[' : '(');
    if (bracket != text.end && (text.end[-1] == ')' || text.end[-1] == ']'))
        return parse_components(wk_trim_span((Span){text.start, bracket}), (Span){bracket + 1, text.end - 1}, color,
                                hint);
    if (is_ascii_letter(*text.start)) return parse_color_name(text, color, hint);
    return parse_components(make_span(""), text, color, hint);
}
