#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "command.h"

enum { SIGNIFICANT_DIGITS = 12 };

json_t *append_json_item(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) return array;
    json_decref(array);
    return nullptr;
}

welkin_status print_json(struct json_t *value, welkin_error *error) {
    char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    json_decref(value);
    if (!text) return wk_fail_no_memory(error);
    puts(text);
    free(text);
    return WELKIN_OK;
}
