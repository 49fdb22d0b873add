#include "string_builder.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "scene/number.h"

welkin_status wk_begin_string(StringBuilder *builder, welkin_error *error) {
    *builder = (StringBuilder){};
    builder->out = open_memstream(&builder->text, &builder->length);
    return builder->out ? WELKIN_OK : wk_fail_no_memory(error);
}

welkin_status wk_end_string(StringBuilder *builder, char **text, welkin_error *error) {
    bool failed = ferror(builder->out);
    if (fclose(builder->out) != 0 || failed || !builder->text) {
        free(builder->text);
        return wk_fail_no_memory(error);
    }
    *text = builder->text;
    return WELKIN_OK;
}

/* Returns the shortest decimal that round-trips to `number` as a float. */
static double round_to_shortest_decimal(float number) {
    for (int digits = 0; number != 0.0f && digits < FLT_DECIMAL_DIG; digits++) {
        int decimal_places = digits - (int)floor(log10(fabs((double)number)));
        double scale = pow(10.0, abs(decimal_places));
        double rounded = decimal_places >= 0 ? round(number * scale) / scale : round(number / scale) * scale;
        if ((float)rounded == number) return rounded;
    }
    return number;
}

Literal wk_format_literal(double number) {
    NumberText formatted = wk_format_number(round_to_shortest_decimal((float)number));
    int mantissa_length = (int)strcspn(formatted.text, "e");
    Literal literal;
    snprintf(literal.text, sizeof literal.text, "%.*s%s%.5s", mantissa_length, formatted.text,
             strchr(formatted.text, '.') ? "" : ".0", formatted.text + mantissa_length);
    return literal;
}

void wk_write_vector(FILE *out, const double *values, int count) {
    if (count > 1) fprintf(out, "vec%d(", count);
    for (int i = 0; i < count; i++) fprintf(out, "%s%s", i ? ", " : "", wk_format_literal(values[i]).text);
    if (count > 1) fputc(')', out);
}
