/* Formats values and ranges for scene files, `welkin list` and the docs. */
#ifndef WELKIN_SCENE_FORMAT_VALUE_H
#define WELKIN_SCENE_FORMAT_VALUE_H

#include <welkin/scene.h>

typedef struct FormattedValue {
    char text[256];
} FormattedValue;

/* Formats a `value` of any type except a texture; "none" for NULL. */
FormattedValue wk_format_value(const welkin_parameter *parameter, const double *value);
FormattedValue wk_format_default(const welkin_parameter *parameter);
/* Formats the NULL-terminated `choices` as "a, b or c". */
FormattedValue wk_format_choices(const char *const *choices);
/* Formats the valid range of `parameter`, such as "0 to 90 deg, or none". */
FormattedValue wk_format_range(const welkin_parameter *parameter);

/* Returns the type's name in JSON and JavaScript: "number", "color" and so on. */
const char *wk_get_type_name(const welkin_parameter *parameter);

#endif
