#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <cmocka.h>
#include <erfa.h>
#include <erfam.h>
#include <welkin/almanac.h>

#include "ephemeris/ephemeris.h"
#include "support/reference_data.h"

enum { MAX_COLUMNS = 12 };

typedef struct CsvReader {
    FILE *file;
    char line[256];
    const char *text[MAX_COLUMNS];
    double number[MAX_COLUMNS];
    int row_count;
} CsvReader;

static int read_next_row(CsvReader *csv) {
    if (!fgets(csv->line, sizeof csv->line, csv->file)) {
        assert_int_equal(fclose(csv->file), 0);
        assert_true(csv->row_count > 100);
        return 0;
    }
    char *cell = csv->line;
    for (int i = 0; i < MAX_COLUMNS; ++i) {
        csv->text[i] = cell;
        csv->number[i] = strtod(cell, nullptr);
        cell += strcspn(cell, ",\r\n");
        if (*cell) *cell++ = '\0';
    }
    return ++csv->row_count;
}

static void open_csv(CsvReader *csv, const char *name) {
    *csv = (CsvReader){.file = open_reference_file("reference", name)};
    read_next_row(csv);
}

static welkin_observer make_observer(const char *date, double lat_deg, double lon_deg) {
    welkin_observer observer = {.lat_deg = lat_deg, .lon_deg = lon_deg};
    assert_int_equal(welkin_parse_date(date, &observer.unix_s, nullptr), WELKIN_OK);
    return observer;
}

static welkin_body find_body(const char *name) {
    welkin_body body = WELKIN_SUN;
    while (strcasecmp(welkin_body_name(body), name) != 0) ++body;
    return body;
}

static welkin_position compute_position(welkin_observer observer, welkin_body body) {
    welkin_position position;
    assert_int_equal(welkin_find_position(&observer, body, &position, nullptr), WELKIN_OK);
    return position;
}

static void update_max_error(double *max_error, double error) {
    if (!(fabs(error) <= *max_error)) *max_error = fabs(error);
}

static void assert_max_error(const char *label, double max_error, double limit) {
    print_message("%s: max error %.3f, limit %g\n", label, max_error, limit);
    assert_true(max_error <= limit);
}

static void test_positions_match_horizons(void **) {
    const char *files[] = {"positions_refracted.csv", "positions_airless.csv", "positions_daily_arc.csv"};
    double max_error_arcsec[WELKIN_BODY_COUNT] = {};
    for (int i = 0; i < 3; ++i) {
        CsvReader csv;
        for (open_csv(&csv, files[i]); read_next_row(&csv);) {
            const double *n = csv.number;
            welkin_body body = find_body(csv.text[0]);
            welkin_position actual = compute_position(make_observer(csv.text[1], n[2], n[3]), body);
            double elevation_deg = n[5] != 0 ? actual.apparent_elevation_deg : actual.elevation_deg;
            update_max_error(&max_error_arcsec[body],
                             ERFA_DR2AS * eraSeps(actual.azimuth_deg * ERFA_DD2R, elevation_deg * ERFA_DD2R,
                                                  n[10] * ERFA_DD2R, n[11] * ERFA_DD2R));
        }
    }
    for (welkin_body body = 0; body < WELKIN_BODY_COUNT; ++body)
        assert_max_error(welkin_body_name(body), max_error_arcsec[body], body <= WELKIN_MOON ? 20 : 120);
}

static void test_rise_and_set_match_naval_observatory(void **) {
    double max_error_s = 0, max_polar_error_arcmin = 0;
    CsvReader csv;
    for (open_csv(&csv, "rise_set.csv"); read_next_row(&csv);) {
        welkin_body body = find_body(csv.text[0]);
        welkin_observer at_event = make_observer(csv.text[3], csv.number[1], csv.number[2]), earlier = at_event;
        if (fabs(at_event.lat_deg) >= 80) {
            welkin_position actual = compute_position(at_event, body);
            update_max_error(&max_polar_error_arcmin, 60 * (actual.elevation_deg + actual.diameter_deg / 2) + 34);
            continue;
        }
        earlier.unix_s -= 20 * 3600;
        welkin_rise_set times;
        assert_int_equal(welkin_find_rise_set(&earlier, body, &times, nullptr), WELKIN_OK);
        update_max_error(&max_error_s,
                         (strcmp(csv.text[4], "rise") == 0 ? times.rise_unix_s : times.set_unix_s) - at_event.unix_s);
    }
    assert_max_error("seconds", max_error_s, 60);
    assert_max_error("arcminutes near the poles", max_polar_error_arcmin, 1.5);
}

static void test_magnitudes_match_horizons(void **) {
    double max_error[WELKIN_BODY_COUNT] = {};
    CsvReader csv;
    for (open_csv(&csv, "magnitudes.csv"); read_next_row(&csv);) {
        welkin_body body = find_body(csv.text[0]);
        update_max_error(&max_error[body],
                         compute_position(make_observer(csv.text[1], 90, 0), body).magnitude - csv.number[2]);
    }
    for (welkin_body body = WELKIN_MOON; body < WELKIN_SATURN; ++body)
        assert_max_error(welkin_body_name(body), max_error[body], 0.3);
}

static void test_quarters_match_naval_observatory(void **) {
    double max_error_deg = 0;
    CsvReader csv;
    for (open_csv(&csv, "moon_phases.csv"); read_next_row(&csv);) {
        welkin_observer observer = make_observer(csv.text[0], 10, 20);
        welkin_moon_face face;
        assert_int_equal(welkin_find_moon_face(&observer, &face, nullptr), WELKIN_OK);
        update_max_error(&max_error_deg, remainder(face.phase_deg - csv.number[2], 360));
    }
    assert_max_error("degrees of phase", max_error_deg, 0.03);
}

/* The reference is geocentric. The view from the sublunar point is the same, and at the pole "up" is north. */
static void test_libration_and_tilt_match_nasa(void **) {
    double max_libration_error_deg = 0, max_tilt_error_deg = 0, max_error_percent = 0;
    CsvReader csv;
    for (open_csv(&csv, "moon_face.csv"); read_next_row(&csv);) {
        welkin_observer pole = make_observer(csv.text[0], 90, 0), sublunar = pole;
        ObserverState equator = wk_make_observer_state(&(welkin_observer){.unix_s = pole.unix_s}),
                      geocenter = wk_make_geocentric(&equator);
        double moon[3];
        wk_transform_to_world(&geocenter, wk_compute_apparent_position(&geocenter, WELKIN_MOON).direction, moon);
        sublunar.lat_deg = asin(-moon[2]) * ERFA_DR2D;
        sublunar.lon_deg = atan2(moon[0], moon[1]) * ERFA_DR2D;
        welkin_moon_face face;
        assert_int_equal(welkin_find_moon_face(&sublunar, &face, nullptr), WELKIN_OK);
        update_max_error(&max_libration_error_deg,
                         hypot(face.libration_lon_deg - csv.number[6], face.libration_lat_deg - csv.number[7]));
        update_max_error(&max_error_percent,
                         100 * compute_position(sublunar, WELKIN_MOON).lit_fraction - csv.number[1]);
        assert_int_equal(welkin_find_moon_face(&pole, &face, nullptr), WELKIN_OK);
        update_max_error(&max_tilt_error_deg, remainder(face.tilt_deg + csv.number[8], 360));
    }
    assert_max_error("degrees of libration", max_libration_error_deg, 0.06);
    assert_max_error("degrees of tilt", max_tilt_error_deg, 0.2); /* parallax at the pole accounts for 0.12 */
    assert_max_error("percent lit", max_error_percent, 0.05);
}

/* Expected values are from Astronomy Engine, and from the worked example of NREL's Solar Position Algorithm. */
static void test_positions_match_published_values(void **) {
    welkin_position sun = compute_position(make_observer("2025-06-21T02:00Z", -33.87, 151.21), WELKIN_SUN);
    assert_float_equal(sun.elevation_deg, 32.685, 0.002);
    assert_float_equal(sun.azimuth_deg, 359.162, 0.002);
    sun = compute_position(make_observer("2003-10-17T12:30:30-07:00", 39.742476, -105.1786), WELKIN_SUN);
    assert_float_equal(sun.elevation_deg, 39.872046, 0.001);
    assert_float_equal(sun.azimuth_deg, 194.340241, 0.001);

    welkin_observer sydney = make_observer("2025-01-06T10:00Z", -33.87, 151.21);
    welkin_position moon = compute_position(sydney, WELKIN_MOON);
    welkin_moon_face face;
    assert_int_equal(welkin_find_moon_face(&sydney, &face, nullptr), WELKIN_OK);
    assert_float_equal(moon.elevation_deg, 35.85, 0.01);
    assert_float_equal(moon.azimuth_deg, 307.44, 0.01);
    assert_float_equal(moon.lit_fraction, 0.435, 0.008);
    assert_float_equal(face.bright_limb_deg, 252, 1);
}

static void test_saturn_is_brighter_with_its_rings_open(void **) {
    assert_float_equal(compute_position(make_observer("2003-12-31T21:00Z", 0, 0), WELKIN_SATURN).magnitude, -0.5, 0.1);
    assert_float_equal(compute_position(make_observer("2025-09-21T06:00Z", 0, 0), WELKIN_SATURN).magnitude, 0.6, 0.1);
}

static void test_midnight_sun_never_sets(void **) {
    welkin_observer tromso = make_observer("2027-06-21T00:00Z", 69.65, 18.96);
    welkin_rise_set times;
    assert_int_equal(welkin_find_rise_set(&tromso, WELKIN_SUN, &times, nullptr), WELKIN_OK);
    assert_true(isnan(times.rise_unix_s) && isnan(times.set_unix_s));
}

static void test_invalid_observers_are_rejected(void **) {
    const welkin_observer invalid_observers[] = {
        {.lat_deg = 91}, {.lat_deg = NAN}, {.lon_deg = -181}, {.unix_s = 1e12}, {.unix_s = NAN}};
    welkin_position position;
    for (size_t i = 0; i < sizeof invalid_observers / sizeof *invalid_observers; ++i)
        assert_int_equal(welkin_find_position(&invalid_observers[i], WELKIN_SUN, &position, nullptr), WELKIN_BAD_INPUT);
    assert_int_equal(welkin_find_position(&(welkin_observer){0}, WELKIN_BODY_COUNT, &position, nullptr),
                     WELKIN_BAD_INPUT);
}

int main(int argc, char **argv) {
    const struct CMUnitTest reference_tests[] = {
        cmocka_unit_test(test_positions_match_horizons),
        cmocka_unit_test(test_rise_and_set_match_naval_observatory),
        cmocka_unit_test(test_magnitudes_match_horizons),
        cmocka_unit_test(test_quarters_match_naval_observatory),
        cmocka_unit_test(test_libration_and_tilt_match_nasa),
    };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_positions_match_published_values),
        cmocka_unit_test(test_saturn_is_brighter_with_its_rings_open),
        cmocka_unit_test(test_midnight_sun_never_sets),
        cmocka_unit_test(test_invalid_observers_are_rejected),
    };
    if (has_reference_option(argc, argv))
        return get_exit_status(cmocka_run_group_tests(reference_tests, nullptr, nullptr));
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
