/* Converts dates between text and Unix seconds. The calendar is proleptic Gregorian; the host time zone is never
   read. */
#ifndef WELKIN_EPHEMERIS_DATE_H
#define WELKIN_EPHEMERIS_DATE_H

#include <welkin/almanac.h> /* for welkin_parse_date */

enum { DATE_TEXT_BYTES = 32, SECONDS_PER_DAY = 86400 };

/* The years 1000 to 2999, the valid range of ERFA's planetary theory. */
#define EARLIEST_DATE_S (-30610224000.0)
#define LATEST_DATE_S 32503679999.0
#define UNIX_EPOCH_JD 2440587.5

typedef struct ParsedDate {
    double unix_s;
    int utc_offset_s; /* east is positive; 0 for "now" */
} ParsedDate;

/* welkin_parse_date, with the offset from UTC that `text` has. */
welkin_status wk_parse_date(const char *text, ParsedDate *date, welkin_error *error);

/* Writes "2027-03-20T17:30:00Z", with milliseconds if there are any. */
void wk_format_date(double unix_s, char text[DATE_TEXT_BYTES]);

#endif
