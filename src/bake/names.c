#include "bake/names.h"

#include <stdio.h>
#include <string.h>

/* Returns the length of the frame number field at `cursor`, or 0 if there is none. */
static int get_field_length(const char *cursor) {
    if (cursor[0] != '%') return 0;
    if (cursor[1] == 'd') return 2;
    return cursor[1] == '0' && cursor[2] >= '1' && cursor[2] <= '9' && cursor[3] == 'd' ? 4 : 0;
}

int wk_count_frame_fields(const char *pattern) {
    int count = 0;
    for (const char *cursor = pattern; *cursor; cursor++) count += get_field_length(cursor) > 0;
    return count;
}

FileName wk_format_file_name(const char *pattern, int frame, const char *suffix, const char *extension) {
    FileName name;
    const char *dot = strrchr(pattern, '.');
    size_t name_length = 0;
    for (const char *cursor = pattern; cursor < dot;) {
        int length = get_field_length(cursor);
        if (length)
            name_length += (size_t)snprintf(name.text + name_length, sizeof name.text - name_length, "%0*d",
                                            length == 4 ? cursor[2] - '0' : 1, frame);
        else
            name.text[name_length++] = *cursor;
        cursor += length ? length : 1;
    }
    snprintf(name.text + name_length, sizeof name.text - name_length, "%s%s", suffix, extension ? extension : dot);
    return name;
}
