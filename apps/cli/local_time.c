#include "local_time.h"

#include <math.h>

#include "frame/frame.h"
#include "given_keys.h"

static constexpr double SECONDS_PER_DEGREE = SECONDS_PER_DAY / 360.0;

static bool has_default_value(const welkin_scene *scene, const char *name, double default_value) {
    const Value *value = wk_get_setting(scene, name);
    return value->keyframe_count == 0 && value->constant[0] == default_value;
}

Location get_scene_location(const welkin_scene *scene) {
    return (Location){.lon_deg = wk_evaluate_setting(scene, "lon", 0),
                      .is_default = has_default_value(scene, "lat", DEFAULT_LAT_DEG) &&
                                    has_default_value(scene, "lon", DEFAULT_LON_DEG)};
}

static bool is_solar_eclipse_visible(const welkin_scene *scene) {
    CelestialState celestial_state = wk_compute_scene_celestial_state(scene, 0);
    return celestial_state.sun.y > 0 && length3(sub3(celestial_state.sun, celestial_state.moon)) <
                                            celestial_state.sun_radius_rad + celestial_state.moon_radius_rad;
}

/* Shifts the date so that the mean solar time at the new longitude is what it was at `original_lon_deg`. */
static welkin_status shift_date(welkin_scene *scene, double original_lon_deg, welkin_error *error) {
    double shift_s = round((original_lon_deg - wk_evaluate_setting(scene, "lon", 0)) * SECONDS_PER_DEGREE);
    /* An eclipse is an instant: a shift of minutes would lose it. */
    if (shift_s == 0 || is_solar_eclipse_visible(scene)) return WELKIN_OK;
    return welkin_set(scene, "scene.date", wk_get_scene_date(scene, 0) + shift_s, error);
}

/* Moves the observer to the meridian whose mean solar time is the clock time in `date_text`. */
static welkin_status set_longitude_from_utc_offset(welkin_scene *scene, const char *date_text, welkin_error *error) {
    int utc_offset_s;
    TRY(wk_parse_utc_offset(make_span(date_text), &utc_offset_s, error));
    return welkin_set(scene, "scene.lon", remainder(utc_offset_s / SECONDS_PER_DEGREE, 360), error);
}

welkin_status resolve_local_time(const Arguments *arguments, Location original, bool is_preset, welkin_error *error) {
    welkin_scene *scene = arguments->scene;
    bool has_date = wk_get_setting(scene, "date")->is_set;
    const char *date_text = has_date ? get_given_value(arguments, "scene.date") : nullptr;
    if (!is_key_given(arguments, "scene.lon"))
        return date_text && original.is_default ? set_longitude_from_utc_offset(scene, date_text, error) : WELKIN_OK;
    /* A date that the user wrote, here or in a scene file, is never changed. */
    bool is_users_date = date_text || (has_date && !is_preset);
    return is_users_date ? WELKIN_OK : shift_date(scene, original.lon_deg, error);
}
