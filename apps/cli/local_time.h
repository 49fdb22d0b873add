/* Keeps the local time of day when a command line gives only one of the date and the longitude. */
#ifndef WELKIN_CLI_LOCAL_TIME_H
#define WELKIN_CLI_LOCAL_TIME_H

#include "command.h"

/* The scene's location before any option changed it. */
typedef struct Location {
    double lon_deg;
    bool is_default; /* scene.lat and scene.lon both have their default values */
} Location;

Location get_scene_location(const welkin_scene *scene);
/* Sets whichever of scene.date and scene.lon must follow the other. Call it once the options are applied. */
welkin_status resolve_local_time(const Arguments *arguments, Location original, bool is_preset, welkin_error *error);

#endif
