/* Any text is rejected with a message, or parses to a date that round-trips through formatting. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "ephemeris/date.h"
#include "scene/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = wk_join_spans((Span){(const char *)data, (const char *)data + size}, make_span(""));
    double date_s, reparsed_s;
    welkin_error error = {""};
    if (welkin_parse_date(text, &date_s, &error) == WELKIN_OK) {
        char formatted[DATE_TEXT_BYTES];
        wk_format_date(date_s, formatted);
        if (welkin_parse_date(formatted, &reparsed_s, nullptr) != WELKIN_OK || fabs(reparsed_s - date_s) > 1e-3)
            abort();
    } else if (!error.message[0]) {
        abort();
    }
    free(text);
    return 0;
}
