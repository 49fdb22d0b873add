#include <jansson.h>
#include <math.h>
#include <stdio.h>

#include <welkin/almanac.h>

#include "command.h"
#include "ephemeris/date.h"

#define EXAMPLE "welkin almanac --date 2027-03-20T18:30+01:00 --lat 69.65 --lon 18.96"

/* The moon's phase angle advances about this much in half a day. */
static constexpr double PRINCIPAL_PHASE_TOLERANCE_DEG = 6.0;

typedef struct Almanac {
    welkin_observer observer;
    welkin_position positions[WELKIN_BODY_COUNT];
    welkin_rise_set times[WELKIN_BODY_COUNT];
    welkin_moon_face face;
} Almanac;

/* Parses `option` as the scene parameter `key`, so that its syntax and errors match every other command's. */
static welkin_status read_setting(const Arguments *arguments, const char *option, const char *key, double *number,
                                  welkin_error *error) {
    const char *text = get_option_text(arguments, option);
    welkin_scene *scene = welkin_scene_create();
    if (!scene) return wk_fail_no_memory(error);
    double value[3] = {NAN};
    welkin_status status = welkin_add_layer(scene, "atmosphere", nullptr, error);
    if (text && status == WELKIN_OK) status = welkin_set_text(scene, key, text, error);
    if (text && status == WELKIN_OK) status = welkin_get(scene, key, 0.0, value, error);
    welkin_scene_destroy(scene);
    TRY(status);
    if (isnan(value[0])) return wk_fail(error, WELKIN_BAD_INPUT, "almanac needs --%s, as in: " EXAMPLE, option);
    *number = value[0];
    return WELKIN_OK;
}

static welkin_status compute_almanac(const Arguments *arguments, Almanac *almanac, welkin_error *error) {
    TRY(read_setting(arguments, "date", "scene.date", &almanac->observer.unix_s, error));
    TRY(read_setting(arguments, "lat", "scene.lat", &almanac->observer.lat_deg, error));
    TRY(read_setting(arguments, "lon", "scene.lon", &almanac->observer.lon_deg, error));
    if (is_option_given(arguments, "height"))
        TRY(read_setting(arguments, "height", "atmosphere.height", &almanac->observer.height_m, error));
    for (welkin_body body = WELKIN_SUN; body < WELKIN_BODY_COUNT; body++) {
        TRY(welkin_find_position(&almanac->observer, body, &almanac->positions[body], error));
        TRY(welkin_find_rise_set(&almanac->observer, body, &almanac->times[body], error));
    }
    return welkin_find_moon_face(&almanac->observer, &almanac->face, error);
}

/* The name of a principal phase applies for half a day before and after its instant. */
static const char *get_phase_name(double phase_deg) {
    static const char *const principal_phases[] = {"new", "first quarter", "full", "last quarter"};
    static const char *const intermediate_phases[] = {"waxing crescent", "waxing gibbous", "waning gibbous",
                                                      "waning crescent"};
    if (fabs(remainder(phase_deg, 90.0)) < PRINCIPAL_PHASE_TOLERANCE_DEG)
        return principal_phases[lround(phase_deg / 90.0) % 4];
    return intermediate_phases[(int)(phase_deg / 90.0)];
}

/* Returns nullptr if `unix_s` is NaN, which means that the event does not occur. */
static const char *format_event_date(double unix_s, char text[DATE_TEXT_BYTES]) {
    if (isnan(unix_s)) return nullptr;
    wk_format_date(round(unix_s), text);
    return text;
}

static json_t *make_body_json(const welkin_position *position, const welkin_rise_set *times) {
    char rise[DATE_TEXT_BYTES], set[DATE_TEXT_BYTES];
    return json_pack("{sf sf sf s[fff] sf sf sf sf ss? ss?}", "azimuth_deg", position->azimuth_deg, "elevation_deg",
                     position->elevation_deg, "apparent_elevation_deg", position->apparent_elevation_deg, "direction",
                     position->direction[0], position->direction[1], position->direction[2], "distance_km",
                     position->distance_km, "diameter_deg", position->diameter_deg, "magnitude", position->magnitude,
                     "lit_fraction", position->lit_fraction, "rise", format_event_date(times->rise_unix_s, rise), "set",
                     format_event_date(times->set_unix_s, set));
}

static json_t *make_moon_face_json(const welkin_moon_face *face) {
    return json_pack("{ss sf sf sf sf sf}", "phase", get_phase_name(face->phase_deg), "phase_deg", face->phase_deg,
                     "bright_limb_deg", face->bright_limb_deg, "tilt_deg", face->tilt_deg, "libration_lon_deg",
                     face->libration_lon_deg, "libration_lat_deg", face->libration_lat_deg);
}

static json_t *make_almanac_json(const Almanac *almanac) {
    json_t *bodies = json_object();
    int failed = 0;
    for (welkin_body body = WELKIN_SUN; body < WELKIN_BODY_COUNT; body++)
        failed |= json_object_set_new(bodies, welkin_body_name(body),
                                      make_body_json(&almanac->positions[body], &almanac->times[body]));
    failed |= json_object_update_new(json_object_get(bodies, "moon"), make_moon_face_json(&almanac->face));
    if (!failed) return bodies;
    json_decref(bodies);
    return nullptr;
}

static void print_almanac(const Almanac *almanac) {
    const char *no_event_text = "not within 48 hours";
    printf("%-8s %8s %10s %9s %10s  %-21s %s\n", "", "azimuth", "elevation", "apparent", "magnitude", "next rise",
           "next set");
    for (welkin_body body = WELKIN_SUN; body < WELKIN_BODY_COUNT; body++) {
        const welkin_position *position = &almanac->positions[body];
        char rise_text[DATE_TEXT_BYTES], set_text[DATE_TEXT_BYTES];
        const char *rise = format_event_date(almanac->times[body].rise_unix_s, rise_text);
        const char *set = format_event_date(almanac->times[body].set_unix_s, set_text);
        printf("%-8s %8.3f %10.3f %9.3f %10.1f  %-21s %s\n", welkin_body_name(body), position->azimuth_deg,
               position->elevation_deg, position->apparent_elevation_deg, position->magnitude,
               rise ? rise : no_event_text, set ? set : no_event_text);
    }
    printf("\nMoon: %s, %.1f%% lit, its bright limb %.0f degrees clockwise from up.\n",
           get_phase_name(almanac->face.phase_deg), 100.0 * almanac->positions[WELKIN_MOON].lit_fraction,
           almanac->face.bright_limb_deg);
}

static welkin_status run_almanac(const Arguments *arguments, welkin_error *error) {
    Almanac almanac = {};
    TRY(compute_almanac(arguments, &almanac, error));
    if (is_option_given(arguments, "json")) return print_json(make_almanac_json(&almanac), error);
    print_almanac(&almanac);
    return WELKIN_OK;
}

const Command almanac_command = {
    .name = "almanac",
    .usage = "--date DATE --lat DEGREES --lon DEGREES",
    .summary = "Print where the sun, moon and planets are, and when they rise and set",
    .examples = EXAMPLE "\nwelkin almanac --date 2025-01-06T10:00Z --lat 33.87S --lon 151.21E --json\n",
    .operand = NO_OPERAND,
    .options = {{"date", "DATE", "With its offset, as in 2025-06-21T18:30+02:00", 0},
                {"lat", "DEGREES", "Latitude, as in -33.9 or 33.9S", 0},
                {"lon", "DEGREES", "Longitude, as in 151.2 or 151.2E", 0},
                {"height", "METRES", "Height above level ground, which lowers the horizon (default 0)", 0},
                JSON_OPTION},
    .run = run_almanac,
};
