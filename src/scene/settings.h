/* The parameters of the [scene] and [camera] sections. */
#ifndef WELKIN_SCENE_SETTINGS_H
#define WELKIN_SCENE_SETTINGS_H

#ifndef SHADER_TEXT
#include "shading/intrinsics/cpu.h"
#include "ephemeris/celestial_state.h"
#include "ephemeris/date.h"
#endif
#include "layers/parameters.h"
#include "shading/frame_context.h"

/* clang-format off */
#define SCENE_PARAMETERS(X) \
    X(CHOICE, picture, view, 0, "Projection; auto is sprite for stylised suns alone, else perspective", \
      "auto", "sprite", "perspective", "equirect", "dome", "cube") \
    X(CHOICE, picture, quality, QUALITY_STANDARD, "Care taken over marched layers; exact disables approximations", \
      "mobile", "game", "standard", "final", "exact") \
    X(NUMBER, picture, exposure, 0, -20, 20, "stops", "Brightens or darkens the whole image") \
    X(OPTIONAL_COLOR, picture, background, "Colour behind the layers; with none, a sprite is transparent") \
    X(WHOLE, motion, seed, 0, 0, 16777215, "", "Chooses every layer's pattern") \
    X(NUMBER, motion, loop, 3600, 0.1, 86400, "s", "Time after which all ambient motion repeats") \
    X(DATE, place, date, "Date and time with an offset, such as 2027-03-20T18:30+01:00") \
    X(NUMBER, place, time_lapse, 0, -1000000, 1000000, "s/s", "Seconds that the date runs on in each second") \
    X(NUMBER, place, lat, DEFAULT_LAT_DEG, -90, 90, "deg", "Latitude; north is positive") \
    X(NUMBER, place, lon, DEFAULT_LON_DEG, -180, 180, "deg", "Longitude; east is positive") \
    X(OPTIONAL_NUMBER, place, sun_elevation, -90, 90, "deg", "The real sun's airless height, in place of the date's") \
    X(OPTIONAL_NUMBER, place, sun_azimuth, -360, 720, "deg", "Its bearing clockwise from north, in place of the date's")

#define SCENE_REQUIREMENTS(X) \
    X("background", NO_BACKDROP) \
    X("seed", LAYER_PARAMETER, "seed") \
    X("date time_lapse lat lon sun_elevation sun_azimuth", PHYSICAL_LAYER) \
    X("sun_elevation sun_azimuth", OTHER_LAYER, "sun moon atmosphere") \
    X("date lat lon", EPHEMERIS, "moon stars")

/* See LAYER_LIGHTING_PARAMETERS in layers/stages.h. */
#define SCENE_LIGHTING_PARAMETERS "exposure date time_lapse lat lon sun_elevation sun_azimuth"

#define CAMERA_PARAMETERS(X) \
    X(NUMBER, camera, yaw, 0, -720, 720, "deg", "Bearing faced, clockwise from north") \
    X(NUMBER, camera, pitch, 30, -90, 90, "deg", "Height faced, in the perspective view") \
    X(NUMBER, camera, fov, 60, 0.1, 170, "deg", "Vertical field of the perspective view")

#define CAMERA_REQUIREMENTS(X) \
    X("yaw pitch fov", CAMERA_OUTPUT) \
    X("yaw", SKY_VIEW) \
    X("pitch fov", PERSPECTIVE_VIEW)

STRUCT(SceneParams) { SCENE_PARAMETERS(PARAMETER_MEMBER) };
STRUCT(CameraParams) { CAMERA_PARAMETERS(PARAMETER_MEMBER) };
/* clang-format on */

#endif
