#include "ephemeris/date.h"

#include <erfa.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "core/error.h"
#include "scene/text.h"

#define EXAMPLE_DATE "2027-03-20T18:30+01:00"
#define UNICODE_MINUS "\xE2\x88\x92"
#define EN_DASH "\xE2\x80\x93"

typedef struct CivilTime {
    int year, month, day, hour, minute;
    double second;
} CivilTime;

static void skip_spaces(const char **cursor) { *cursor = wk_trim_span(make_span(*cursor)).start; }

static bool accept_one_of(const char **cursor, const char *choices) {
    if (**cursor == '\0' || !strchr(choices, **cursor)) return false;
    ++*cursor;
    return true;
}

static bool accept_string(const char **cursor, const char *word) {
    size_t length = strlen(word);
    if (strncmp(*cursor, word, length) != 0) return false;
    *cursor += length;
    return true;
}

static bool read_digits(const char **cursor, int min_count, int max_count, int *value) {
    int count = 0;
    for (*value = 0; count < max_count && is_digit(**cursor); ++count, ++*cursor)
        *value = *value * 10 + (**cursor - '0');
    return count >= min_count;
}

/* Consumes the next sequence of letters if it is in the space-separated list `names`. */
static bool accept_name(const char **cursor, const char *names) {
    Span word = {*cursor, *cursor};
    while (is_ascii_letter(*word.end)) word.end++;
    if (!wk_list_has_name(names, word)) return false;
    *cursor = word.end;
    return true;
}

static void skip_separator(const char **cursor) {
    skip_spaces(cursor);
    accept_one_of(cursor, ",.-");
    skip_spaces(cursor);
}

static bool read_month_name(const char **cursor, int *month) {
    static const char *const names[] = {
        "jan january", "feb february", "mar march",          "apr april",   "may",          "jun june",
        "jul july",    "aug august",   "sep sept september", "oct october", "nov november", "dec december"};
    skip_separator(cursor);
    for (*month = 1; *month <= 12; ++*month)
        if (accept_name(cursor, names[*month - 1])) return true;
    return false;
}

/* Reads "21 June 2025", "21-Jun-2025" or "June 21st, 2025". */
static bool read_day_with_month_name(const char **cursor, CivilTime *civil) {
    bool is_month_first = read_month_name(cursor, &civil->month);
    skip_separator(cursor);
    if (!read_digits(cursor, 1, 2, &civil->day) || is_digit(**cursor)) return false;
    accept_name(cursor, "st nd rd th");
    if (!is_month_first && !read_month_name(cursor, &civil->month)) return false;
    skip_separator(cursor);
    return read_digits(cursor, 4, 4, &civil->year) && !is_digit(**cursor);
}

/* A numeric date must start with its year, since 01/02/2025 is ambiguous. */
static bool read_day(const char **cursor, CivilTime *civil) {
    if (strspn(*cursor, "0123456789") < 4) return read_day_with_month_name(cursor, civil);
    read_digits(cursor, 4, 4, &civil->year);
    if (is_digit(**cursor)) return read_digits(cursor, 2, 2, &civil->month) && read_digits(cursor, 2, 2, &civil->day);
    return accept_one_of(cursor, "-/.") && read_digits(cursor, 1, 2, &civil->month) && accept_one_of(cursor, "-/.") &&
           read_digits(cursor, 1, 2, &civil->day) && !is_digit(**cursor);
}

static bool read_seconds(const char **cursor, double *second) {
    int integer_part;
    if (!read_digits(cursor, 2, 2, &integer_part)) return false;
    *second = integer_part;
    if (!accept_one_of(cursor, ".,")) return true;
    if (!is_digit(**cursor)) return false;
    double digit_weight = 1.0;
    for (; is_digit(**cursor); ++*cursor) {
        digit_weight /= 10.0;
        *second += digit_weight * (**cursor - '0');
    }
    return true;
}

static bool read_time(const char **cursor, CivilTime *civil) {
    if (!accept_one_of(cursor, "Tt")) {
        accept_one_of(cursor, ",");
        skip_spaces(cursor);
    }
    if (!read_digits(cursor, 1, 2, &civil->hour)) return false;
    bool has_colons = accept_one_of(cursor, ":");
    if (!has_colons && !is_digit(**cursor)) return true;
    if (!read_digits(cursor, 2, 2, &civil->minute)) return false;
    if (has_colons ? accept_one_of(cursor, ":") : is_digit(**cursor)) return read_seconds(cursor, &civil->second);
    return true;
}

/* Converts a 12-hour time, if am or pm follows it. Returns false if its hour is outside 1 to 12. */
static bool read_meridiem(const char **cursor, CivilTime *civil) {
    skip_spaces(cursor);
    bool is_pm = accept_name(cursor, "pm");
    if (!is_pm && !accept_name(cursor, "am")) return true;
    if (civil->hour < 1 || civil->hour > 12) return false;
    civil->hour = civil->hour % 12 + (is_pm ? 12 : 0);
    return true;
}

static bool read_offset(const char **cursor, int *offset_s) {
    *offset_s = 0;
    if (accept_one_of(cursor, "Zz")) return true;
    bool has_zone_name = accept_name(cursor, "utc gmt");
    bool is_west = accept_one_of(cursor, "-") || accept_string(cursor, UNICODE_MINUS) || accept_string(cursor, EN_DASH);
    if (!is_west && !accept_one_of(cursor, "+")) return has_zone_name;
    int hours, minutes = 0;
    if (!read_digits(cursor, 1, 2, &hours)) return false;
    if ((accept_one_of(cursor, ":") || is_digit(**cursor)) && !read_digits(cursor, 2, 2, &minutes)) return false;
    *offset_s = (is_west ? -60 : 60) * (hours * 60 + minutes);
    return hours <= 14 && minutes < 60;
}

/* ISO 8601 allows a leap second, and 24:00 for the end of a day. */
static bool is_time_of_day(const CivilTime *civil) {
    if (civil->hour == 24) return civil->minute == 0 && civil->second == 0.0;
    return civil->hour < 24 && civil->minute < 60 && civil->second < 61.0;
}

static welkin_status reject_date(const char *text, const char *reason, welkin_error *error) {
    return wk_fail(error, WELKIN_BAD_INPUT, "the date \"%.60s\" %s; write it as " EXAMPLE_DATE ", or with Z for UTC",
                   text, reason);
}

welkin_status wk_parse_date(const char *text, ParsedDate *date, welkin_error *error) {
    if (wk_is_same_name(wk_trim_span(make_span(text)), "now")) {
        *date = (ParsedDate){.unix_s = (double)time(nullptr)};
        return WELKIN_OK;
    }
    CivilTime civil = {};
    int offset_s;
    const char *cursor = text;
    skip_spaces(&cursor);
    if (!read_day(&cursor, &civil)) return reject_date(text, "does not start with year-month-day", error);
    if (!read_time(&cursor, &civil)) return reject_date(text, "needs a 24-hour time and an offset from UTC", error);
    if (!read_meridiem(&cursor, &civil)) return reject_date(text, "has am or pm after an hour outside 1 to 12", error);
    skip_spaces(&cursor);
    if (*cursor == '\0') return reject_date(text, "has no offset from UTC", error);
    bool has_offset = read_offset(&cursor, &offset_s);
    skip_spaces(&cursor);
    if (!has_offset || *cursor != '\0')
        return reject_date(text, "must end in a 24-hour time and an offset from -14:00 to +14:00", error);

    double mjd_zero, mjd;
    if (eraCal2jd(civil.year, civil.month, civil.day, &mjd_zero, &mjd) != 0)
        return reject_date(text, "names a month or day that does not exist", error);
    if (!is_time_of_day(&civil)) return reject_date(text, "names a time of day that does not exist", error);

    double seconds = (mjd_zero - UNIX_EPOCH_JD + mjd) * SECONDS_PER_DAY + civil.hour * 3600.0 + civil.minute * 60.0 +
                     civil.second - offset_s;
    if (seconds < EARLIEST_DATE_S || seconds > LATEST_DATE_S)
        return reject_date(text, "is outside the years 1000 to 2999", error);
    *date = (ParsedDate){.unix_s = seconds, .utc_offset_s = offset_s};
    return WELKIN_OK;
}

welkin_status welkin_parse_date(const char *text, double *unix_s, welkin_error *error) {
    CHECK_NOT_NULL(text);
    CHECK_NOT_NULL(unix_s);
    ParsedDate date;
    TRY(wk_parse_date(text, &date, error));
    *unix_s = date.unix_s;
    return WELKIN_OK;
}

void wk_format_date(double unix_s, char text[DATE_TEXT_BYTES]) {
    const double day_ms = 1000.0 * SECONDS_PER_DAY;
    double total_ms = round(unix_s * 1000.0), days = floor(total_ms / day_ms), fraction;
    int ms = (int)(total_ms - days * day_ms), year = 0, month = 0, day = 0;
    eraJd2cal(UNIX_EPOCH_JD, days, &year, &month, &day, &fraction);
    int length = snprintf(text, DATE_TEXT_BYTES, "%04d-%02d-%02dT%02d:%02d:%02d", year, month, day, ms / 3600000,
                          ms / 60000 % 60, ms / 1000 % 60);
    (void)snprintf(text + length, (size_t)(DATE_TEXT_BYTES - length), ms % 1000 ? ".%03dZ" : "Z", ms % 1000);
}
