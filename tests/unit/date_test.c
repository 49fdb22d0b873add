#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <time.h>

#include <cmocka.h>

#include "ephemeris/date.h"

static double parse_date(const char *text) {
    double unix_s = 0;
    welkin_error error;
    if (welkin_parse_date(text, &unix_s, &error) != WELKIN_OK) fail_msg("%s", error.message);
    return unix_s;
}

static void test_formats_of_one_instant_agree(void **) {
    const char *notations[] = {"2001-09-09T01:46:40Z",
                               "2001-09-09t01:46:40z",
                               " 2001-09-09 01:46:40 UTC\r\n",
                               "2001-9-9 1:46:40 GMT",
                               "20010909T014640Z",
                               "2001/09/09 03:46:40 +02",
                               "2001-09-09T07:16:40+05:30",
                               "2001-09-08T20:46:40-0500",
                               "2001-09-09 02:46:40 UTC+1",
                               "2001-09-09T01:46:40.000+00:00",
                               "2001.09.09, 01:46:40 Utc",
                               "9 September 2001 01:46:40Z",
                               "08-Sep-2001 9:46:40 pm -04:00",
                               "Sept. 9th, 2001, 12:46:40\u202fAM GMT-1",
                               "2001-09-09 12:46:40pm +11",
                               "2001-09-08T17:46:40\u221208:00"};
    for (size_t i = 0; i < sizeof notations / sizeof *notations; ++i) assert_true(parse_date(notations[i]) == 1e9);
    assert_true(parse_date("1969-12-31T23:59:59,5Z") == -0.5);
    assert_true(parse_date("1970-01-01T24:00Z") == 86400);
    assert_true(parse_date("1970-01-01T02Z") == 7200);
    assert_true(parse_date("1000-01-01T00:00Z") == EARLIEST_DATE_S);
    assert_true(parse_date("2999-12-31T23:59:59Z") == LATEST_DATE_S);
}

static void test_errors_name_cause_and_example(void **) {
    const char *cases[][2] = {{"2027-03-20T18:30", "no offset"},       {"2027-03-20", "24-hour time"},
                              {"20/03/2027 18:30Z", "year-month-day"}, {"", "year-month-day"},
                              {"2027-02-29T00:00Z", "does not exist"}, {"2027-03-20T25:00Z", "does not exist"},
                              {"2027-03-20 18:30 pm +01", "1 to 12"},  {"31 June 2027 18:30Z", "does not exist"},
                              {"01/02/2027 18:30Z", "year-month-day"}, {"2027-03-20T18:30 CET", "offset"},
                              {"2027-03-20T18:30+15:00", "offset"},    {"0999-03-20T18:30Z", "1000 to 2999"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        double unix_s = 7;
        welkin_error error;
        assert_int_equal(welkin_parse_date(cases[i][0], &unix_s, &error), WELKIN_BAD_INPUT);
        assert_non_null(strstr(error.message, cases[i][1]));
        assert_non_null(strstr(error.message, "2027-03-20T18:30+01:00"));
        assert_true(unix_s == 7);
    }
}

static void test_formatting_round_trips(void **) {
    const char *dates[] = {"2024-02-29T23:59:59Z", "1950-01-01T00:00:00Z", "1969-12-31T23:59:59.250Z"};
    for (size_t i = 0; i < sizeof dates / sizeof *dates; ++i) {
        char text[DATE_TEXT_BYTES];
        wk_format_date(parse_date(dates[i]), text);
        assert_string_equal(text, dates[i]);
    }
}

static void test_now_is_current_instant(void **) {
    double before_s = (double)time(nullptr), now_s = parse_date(" Now ");
    assert_true(before_s <= now_s && now_s <= (double)time(nullptr));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_formats_of_one_instant_agree), cmocka_unit_test(test_errors_name_cause_and_example),
        cmocka_unit_test(test_now_is_current_instant), cmocka_unit_test(test_formatting_round_trips)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
