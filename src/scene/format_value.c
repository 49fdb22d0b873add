#include "scene/format_value.h"

#include <math.h>
#include <stdio.h>

#include "ephemeris/date.h"
#include "scene/number.h"

static void append_text(FormattedValue *formatted, const char *first, const char *second) {
    size_t length = strlen(formatted->text);
    snprintf(formatted->text + length, sizeof formatted->text - length, "%s%s", first, second);
}

static bool is_eight_bit(double channel) { return channel <= 1 && round(channel * 255) / 255 == channel; }

static void format_color(FormattedValue *formatted, const double color[3]) {
    if (is_eight_bit(color[0]) && is_eight_bit(color[1]) && is_eight_bit(color[2]))
        snprintf(formatted->text, sizeof formatted->text, "#%02lx%02lx%02lx", lround(color[0] * 255),
                 lround(color[1] * 255), lround(color[2] * 255));
    else
        for (int i = 0; i < 3; i++) append_text(formatted, i ? " " : "", wk_format_number(color[i]).text);
}

FormattedValue wk_format_value(const welkin_parameter *parameter, const double *value) {
    if (!value) return (FormattedValue){"none"};
    FormattedValue formatted = {""};
    switch (parameter->type) {
    case WELKIN_COLOR: format_color(&formatted, value); break;
    case WELKIN_SWITCH: append_text(&formatted, "", *value != 0 ? "on" : "off"); break;
    case WELKIN_CHOICE: append_text(&formatted, "", parameter->choices[(int)*value]); break;
    case WELKIN_DATE: wk_format_date(*value, formatted.text); break;
    default: append_text(&formatted, "", wk_format_number(*value).text);
    }
    return formatted;
}

FormattedValue wk_format_default(const welkin_parameter *parameter) {
    return wk_format_value(parameter,
                           parameter->optional || parameter->type == WELKIN_TEXTURE ? nullptr : parameter->initial);
}

FormattedValue wk_format_choices(const char *const *choices) {
    FormattedValue formatted = {""};
    for (int i = 0; choices[i]; i++) append_text(&formatted, i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    return formatted;
}

FormattedValue wk_format_range(const welkin_parameter *parameter) {
    FormattedValue formatted = {""};
    switch (parameter->type) {
    case WELKIN_COLOR: append_text(&formatted, "", "a colour"); break;
    case WELKIN_SWITCH: append_text(&formatted, "", "on or off"); break;
    case WELKIN_TEXTURE: return (FormattedValue){"a PNG or JPEG file's path, or none"};
    case WELKIN_DATE: append_text(&formatted, "", "a date such as 2025-06-21T18:30+02:00"); break;
    case WELKIN_CHOICE: formatted = wk_format_choices(parameter->choices); break;
    default:
        append_text(&formatted, "", wk_format_number(parameter->min).text);
        append_text(&formatted, " to ", wk_format_number(parameter->max).text);
        if (parameter->unit && *parameter->unit) append_text(&formatted, " ", parameter->unit);
    }
    if (parameter->optional) append_text(&formatted, ", or ", "none");
    return formatted;
}

const char *wk_get_type_name(const welkin_parameter *parameter) {
    static const char *const names[] = {
        [WELKIN_NUMBER] = "number", [WELKIN_RATE] = "rate",     [WELKIN_WHOLE] = "whole",     [WELKIN_COLOR] = "color",
        [WELKIN_SWITCH] = "switch", [WELKIN_CHOICE] = "choice", [WELKIN_TEXTURE] = "texture", [WELKIN_DATE] = "date"};
    return names[parameter->type];
}
