/* Validation that precedes frame preparation. */
#ifndef WELKIN_FRAME_CHECKS_H
#define WELKIN_FRAME_CHECKS_H

#include "frame.h"

welkin_status wk_check_shot(const welkin_shot *shot, welkin_view view, welkin_error *error);
/* Checks that scene.time_lapse keeps a physical scene's date at `time_s` within the ephemeris range. */
welkin_status wk_check_date(const welkin_scene *scene, double time_s, welkin_error *error);
/* Checks the date, and that each layer supports the view, has its texture and required layer, and has consistent
   parameters. */
welkin_status wk_check_layers(const welkin_scene *scene, double time_s, welkin_error *error);

#endif
