#include "export/ephemeris_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <welkin/export.h>

#include "core/error.h"
#include "ephemeris/date.h"
#include "frame/checks.h"

enum { HOURS_PER_DAY = 24, SECONDS_PER_HOUR = 3600, KEYFRAMED_ROW_COUNT = 1024 };

/* Returns the last midnight at or before `date_s`, in the nautical time zone of the scene's longitude. */
static double get_previous_midnight(const welkin_scene *scene, double date_s) {
    double utc_offset_s = round(wk_evaluate_setting(scene, "lon", 0.0) / 15.0) * SECONDS_PER_HOUR;
    return floor((date_s + utc_offset_s) / SECONDS_PER_DAY) * SECONDS_PER_DAY - utc_offset_s;
}

static double interpolate_step(double first, double last, int index, int count) {
    return count > 1 ? first + (last - first) * index / (count - 1) : first;
}

/* Samples the date at uniform steps over the keyframe range of `time_lapse`. */
static void sample_dates(EphemerisTable *ephemeris, const welkin_scene *scene) {
    double first_s = 0.0, last_s = 0.0;
    wk_extend_time_range(wk_get_setting(scene, "time_lapse"), &first_s, &last_s);
    ephemeris->point_count = last_s > first_s ? MAX_TIME_MAPPING_POINTS : 1;
    for (int i = 0; i < ephemeris->point_count; i++) {
        ephemeris->time_mapping[i][0] = interpolate_step(first_s, last_s, i, ephemeris->point_count);
        ephemeris->time_mapping[i][1] = wk_get_scene_date(scene, ephemeris->time_mapping[i][0]);
    }
    ephemeris->rate_before = wk_evaluate_setting(scene, "time_lapse", first_s) / SECONDS_PER_HOUR;
    ephemeris->rate_after = wk_evaluate_setting(scene, "time_lapse", last_s) / SECONDS_PER_HOUR;
}

/* Returns false if the date range is too long for one row per hour. */
static bool map_rows_to_hours(EphemerisTable *ephemeris, const welkin_scene *scene, int days) {
    sample_dates(ephemeris, scene);
    double earliest_s = INFINITY, latest_s = -INFINITY;
    for (int i = 0; i < ephemeris->point_count; i++) {
        earliest_s = fmin(earliest_s, ephemeris->time_mapping[i][1]);
        latest_s = fmax(latest_s, ephemeris->time_mapping[i][1]);
    }
    ephemeris->midnight_s = get_previous_midnight(scene, earliest_s);
    double days_crossed = floor((latest_s - ephemeris->midnight_s) / SECONDS_PER_DAY) + 1.0;
    if (days_crossed > WELKIN_MAX_EXPORT_DAYS + 1) return false;
    /* A negative time lapse needs the preceding days. */
    double spare_days = fmax(days - days_crossed, 0.0);
    if (ephemeris->rate_after < 0.0) ephemeris->midnight_s -= spare_days * SECONDS_PER_DAY;
    ephemeris->period = (int)(days_crossed + spare_days) * HOURS_PER_DAY;
    for (int i = 0; i < ephemeris->point_count; i++)
        ephemeris->time_mapping[i][1] = (ephemeris->time_mapping[i][1] - ephemeris->midnight_s) / SECONDS_PER_HOUR;
    return true;
}

static void map_rows_to_times(EphemerisTable *ephemeris, const welkin_scene *scene) {
    wk_get_keyframe_range(scene, &ephemeris->time_mapping[0][0], &ephemeris->time_mapping[1][0]);
    ephemeris->time_mapping[0][1] = 0.0;
    ephemeris->time_mapping[1][1] = KEYFRAMED_ROW_COUNT;
    ephemeris->point_count = 2;
    ephemeris->rate_before = ephemeris->rate_after = 0.0;
    ephemeris->period = KEYFRAMED_ROW_COUNT + 1;
}

static CelestialState compute_row(const EphemerisTable *ephemeris, const welkin_scene *scene, int position) {
    if (!ephemeris->has_clock)
        return wk_compute_scene_celestial_state(scene, interpolate_step(ephemeris->time_mapping[0][0],
                                                                        ephemeris->time_mapping[1][0], position,
                                                                        KEYFRAMED_ROW_COUNT + 1));
    CelestialState state;
    wk_compute_celestial_state(ephemeris->midnight_s + (double)position * SECONDS_PER_HOUR, ephemeris->lat_deg,
                               ephemeris->lon_deg, &state);
    return state;
}

/* After the last keyframe the table wraps or clamps, so later dates need no check. */
static welkin_status check_keyframed_dates(const welkin_scene *scene, welkin_error *error) {
    double first_s, last_s;
    wk_get_keyframe_range(scene, &first_s, &last_s);
    for (int row = 0; row <= KEYFRAMED_ROW_COUNT; row++)
        TRY(wk_check_date(scene, interpolate_step(first_s, last_s, row, KEYFRAMED_ROW_COUNT + 1), error));
    return WELKIN_OK;
}

welkin_status wk_ephemeris_table_create(const welkin_scene *scene, int days, EphemerisTable **result,
                                        welkin_error *error) {
    TRY(check_keyframed_dates(scene, error));
    EphemerisTable *ephemeris = calloc(1, sizeof *ephemeris);
    if (!ephemeris) return wk_fail_no_memory(error);
    bool is_observer_animated =
        wk_get_setting(scene, "lat")->keyframe_count > 1 || wk_get_setting(scene, "lon")->keyframe_count > 1;
    ephemeris->lat_deg = wk_evaluate_setting(scene, "lat", 0.0);
    ephemeris->lon_deg = wk_evaluate_setting(scene, "lon", 0.0);
    ephemeris->has_clock = !is_observer_animated && map_rows_to_hours(ephemeris, scene, days);
    if (!ephemeris->has_clock) map_rows_to_times(ephemeris, scene);
    ephemeris->row_count = ephemeris->period + 2 * EPHEMERIS_MARGIN;
    ephemeris->rows = calloc((size_t)ephemeris->row_count, EPHEMERIS_ROW_FLOATS * sizeof(float));
    if (!ephemeris->rows) {
        free(ephemeris);
        return wk_fail_no_memory(error);
    }
    for (int row = 0; row < ephemeris->row_count; row++) {
        CelestialState state = compute_row(ephemeris, scene, row - EPHEMERIS_MARGIN);
        memcpy(ephemeris->rows + (ptrdiff_t)row * EPHEMERIS_ROW_FLOATS, &state, sizeof state);
    }
    *result = ephemeris;
    return WELKIN_OK;
}

void wk_ephemeris_table_destroy(EphemerisTable *ephemeris) {
    if (ephemeris) free(ephemeris->rows);
    free(ephemeris);
}

double wk_get_ephemeris_start(const EphemerisTable *ephemeris) {
    int next = 0;
    while (next < ephemeris->point_count - 1 && ephemeris->time_mapping[next][0] < 0.0) next++;
    if (next == 0) return ephemeris->time_mapping[0][1];
    const double *from = ephemeris->time_mapping[next - 1], *to = ephemeris->time_mapping[next];
    return from[1] + (to[1] - from[1]) * from[0] / (from[0] - to[0]);
}
