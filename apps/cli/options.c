/* Parses the values of a command's options. */
#include <limits.h>
#include <math.h>

#include "command.h"
#include "scene/format_value.h"
#include "scene/number.h"
#include "scene/quantity.h"

static constexpr double MAX_TIME_S = 1e9;

const char *get_option_text(const Arguments *arguments, const char *name) {
    for (int i = arguments->given_count - 1; i >= 0; i--)
        if (strcmp(arguments->given[i].name, name) == 0) return arguments->given[i].value;
    return nullptr;
}

welkin_status parse_quantity_option(const Arguments *arguments, const char *name, const char *unit, double min,
                                    double max, double *value, welkin_error *error) {
    const char *text = get_option_text(arguments, name);
    if (!text) return WELKIN_OK;
    welkin_error hint;
    wk_set_error_message(&hint, "use a number from %s to %s%s%s", wk_format_number(min).text,
                         wk_format_number(max).text, *unit ? " " : "", unit);
    double parsed;
    if (!wk_parse_quantity(make_span(text), unit, &parsed, &hint) || parsed < min || parsed > max)
        return wk_fail(error, WELKIN_BAD_INPUT, "--%s is \"%.100s\"; %s", name, text, hint.message);
    *value = parsed;
    return WELKIN_OK;
}

welkin_status parse_integer_option(const Arguments *arguments, const char *name, int min, int max, int *number,
                                   welkin_error *error) {
    double parsed = *number;
    if (parse_quantity_option(arguments, name, "", min, max, &parsed, nullptr) != WELKIN_OK || parsed != floor(parsed))
        return wk_fail(error, WELKIN_BAD_INPUT, "--%s is \"%s\"; expected an integer from %d to %d", name,
                       get_option_text(arguments, name), min, max);
    *number = (int)parsed;
    return WELKIN_OK;
}

welkin_status parse_choice_option(const Arguments *arguments, const char *name, const char *const *choices, int *index,
                                  welkin_error *error) {
    const char *text = get_option_text(arguments, name);
    if (!text) return WELKIN_OK;
    for (int i = 0; choices[i]; i++) {
        if (!wk_is_same_name(wk_trim_span(make_span(text)), choices[i])) continue;
        *index = i;
        return WELKIN_OK;
    }
    return wk_fail(error, WELKIN_BAD_INPUT, "--%s is \"%s\"; use %s", name, text, wk_format_choices(choices).text);
}

welkin_status parse_time_option(const Arguments *arguments, double *time_s, welkin_error *error) {
    const char *text = get_option_text(arguments, "time");
    if (text && strchr(text, ':'))
        return wk_fail(
            error, WELKIN_BAD_INPUT,
            "--time is \"%s\"; it counts seconds. A time of day goes in --date, as in 2025-06-21T18:30+02:00", text);
    return parse_quantity_option(arguments, "time", "s", -MAX_TIME_S, MAX_TIME_S, time_s, error);
}

/* Consumes a non-negative integer below INT_MAX, and the whitespace around it, from the start of `rest`. */
static bool consume_integer(Span *rest, int *count) {
    *rest = wk_trim_span(*rest);
    const char *start = rest->start;
    long long value = 0;
    for (; !span_is_empty(*rest) && is_digit(*rest->start) && value < INT_MAX; rest->start++)
        value = 10 * value + (*rest->start - '0');
    if (rest->start == start || value >= INT_MAX) return false;
    *count = (int)value;
    *rest = wk_trim_span(*rest);
    return true;
}

bool parse_integer_pair(Span text, const char *const *separators, int *first, int *second) {
    if (!consume_integer(&text, first)) return false;
    for (; *separators; separators++)
        if (take_prefix(&text, *separators)) return consume_integer(&text, second) && span_is_empty(text);
    return span_is_empty(text);
}

/* Converts "4k" or "1080p" to the size that this name has in `view`. */
static bool parse_size_name(Span text, welkin_view view, int *width, int *height) {
    enum { PIXELS_PER_K = 1024, UHD_PIXELS_PER_K = 960 };
    int count;
    if (!consume_integer(&text, &count) || count > WELKIN_MAX_SIDE) return false;
    if (wk_is_same_name(text, "k")) {
        bool is_video = view == WELKIN_VIEW_PERSPECTIVE;
        *width = count * (is_video && count % 4 == 0 ? UHD_PIXELS_PER_K : PIXELS_PER_K);
        if (is_video) *height = *width / 16 * 9;
        return true;
    }
    *height = count;
    if (view == WELKIN_VIEW_EQUIRECT || view == WELKIN_VIEW_CUBE)
        *width = view == WELKIN_VIEW_EQUIRECT ? 2 * count : count;
    else
        *width = 2 * (int)lround(count * 16.0 / 9 / 2); /* even, as video codecs require: 480p is 854 wide */
    return wk_is_same_name(text, "p");
}

welkin_status parse_size_option(const Arguments *arguments, welkin_view view, int *width, int *height,
                                welkin_error *error) {
    static const char *const separators[] = {"x", "X", "×", "*", nullptr};
    const char *text = get_option_text(arguments, "size");
    if (!text) return WELKIN_OK;
    Span size = wk_trim_span(make_span(text));
    take_suffix(&size, "px");
    int parsed_height = -1;
    bool is_valid = parse_integer_pair(size, separators, width, &parsed_height) ||
                    parse_size_name(size, view, width, &parsed_height);
    if (!is_valid || *width == 0 || parsed_height == 0)
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "--size is \"%.100s\"; write 1024, 1920x1080, 1080p or 4k, with 1 to %d pixels a side", text,
                       WELKIN_MAX_SIDE);
    if (parsed_height > 0) *height = parsed_height;
    return WELKIN_OK;
}

welkin_status parse_backend_option(const Arguments *arguments, welkin_backend *backend, welkin_error *error) {
    static const char *const names[] = {"auto", "cpu", "gpu", nullptr};
    int index = (int)*backend;
    TRY(parse_choice_option(arguments, "backend", names, &index, error));
    *backend = (welkin_backend)index;
    return WELKIN_OK;
}
