#include "scene/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_DIGITS = 40, MAX_EXPONENT = 99999 };

/* An integer significand and a decimal exponent. Without a decimal point, strtod is locale-independent. */
typedef struct Decimal {
    char digits[MAX_DIGITS + 1];
    int digit_count;
    long exponent;
} Decimal;

static int take_sign(Span *rest) {
    /* Typeset text has a minus sign or an en dash. */
    if (take_prefix(rest, "-") || take_prefix(rest, "\u2212") || take_prefix(rest, "\u2013")) return -1;
    take_prefix(rest, "+");
    return 1;
}

static bool starts_with_digit(Span span) { return !span_is_empty(span) && is_digit(*span.start); }

static bool take_digits(Span *rest, Decimal *decimal, bool after_point) {
    bool has_digits = starts_with_digit(*rest);
    for (; starts_with_digit(*rest); rest->start++) {
        decimal->exponent -= after_point;
        if (decimal->digit_count == MAX_DIGITS)
            decimal->exponent++;
        else if (decimal->digit_count > 0 || *rest->start != '0')
            decimal->digits[decimal->digit_count++] = *rest->start;
    }
    return has_digits;
}

/* An E with no digits after it is not consumed, since it may mean east. */
static long take_exponent(Span *rest) {
    if (span_is_empty(*rest) || fold_case(*rest->start) != 'e') return 0;
    Span after = {rest->start + 1, rest->end};
    long sign = take_sign(&after), exponent = 0;
    if (!starts_with_digit(after)) return 0;
    for (; starts_with_digit(after); after.start++)
        if (exponent <= MAX_EXPONENT) exponent = exponent * 10 + (*after.start - '0');
    *rest = after;
    return sign * exponent;
}

bool wk_take_number(Span *rest, double *number) {
    Span after = *rest;
    Decimal decimal = {};
    int sign = take_sign(&after);
    bool has_digits = take_digits(&after, &decimal, false);
    if (take_prefix(&after, ".")) has_digits |= take_digits(&after, &decimal, true);
    if (!has_digits) return false;
    decimal.exponent += take_exponent(&after);

    char normalized[MAX_DIGITS + 32];
    snprintf(normalized, sizeof normalized, "0%se%ld", decimal.digits, decimal.exponent);
    double magnitude = strtod(normalized, nullptr);
    if (!isfinite(magnitude)) return false;
    *number = sign * magnitude;
    *rest = after;
    return true;
}

bool wk_parse_number(const char *text, double *number) {
    Span rest = wk_trim_span(make_span(text));
    return wk_take_number(&rest, number) && span_is_empty(rest);
}

static NumberText format_with_precision(double number, int digits) {
    char localized[sizeof(NumberText)];
    snprintf(localized, sizeof localized, "%.*g", digits, number);
    NumberText formatted = {};
    char *out = formatted.text;
    for (const char *c = localized; *c; c++) {
        bool is_point = isfinite(number) && !is_digit(*c) && !strchr("e+-", *c);
        if (!is_point)
            *out++ = *c;
        else if (!strchr(formatted.text, '.')) /* a locale's point may take several bytes */
            *out++ = '.';
    }
    return formatted;
}

double wk_round_to_decimal(double number) {
    double rounded;
    return wk_parse_number(format_with_precision(number, DBL_DIG).text, &rounded) ? rounded : number;
}

NumberText wk_format_number(double number) {
    for (int digits = DBL_DIG; digits < DBL_DECIMAL_DIG; digits++) {
        NumberText formatted = format_with_precision(number, digits);
        double parsed;
        if (wk_parse_number(formatted.text, &parsed) && parsed == number) return formatted;
    }
    return format_with_precision(number, DBL_DECIMAL_DIG);
}
