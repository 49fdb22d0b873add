#include "query.h"

#include "given_keys.h"

/* Queries use an equirectangular view, so that a sun-only scene is positioned in the sky and every direction is
   prepared. */
enum { PANORAMA_HEIGHT = 1024 };

welkin_status query_sky(const Arguments *arguments, OutputTraits output, Query query, welkin_error *error) {
    welkin_shot shot = {.width = 2 * PANORAMA_HEIGHT, .height = PANORAMA_HEIGHT};
    TRY(parse_time_option(arguments, &shot.time_s, error));
    if (!is_key_given(arguments, "scene.view") ||
        wk_evaluate_setting(arguments->scene, "view", 0) != WELKIN_VIEW_SPRITE)
        TRY(welkin_set(arguments->scene, "scene.view", WELKIN_VIEW_EQUIRECT, error));
    TRY(check_given_keys(arguments, output, error));
    welkin_frame *frame = welkin_frame_create();
    if (!frame) return wk_fail_no_memory(error);
    welkin_status status = welkin_prepare(frame, arguments->scene, &shot, error);
    if (status == WELKIN_OK) status = query(arguments, frame, error);
    welkin_frame_destroy(frame);
    return status;
}
