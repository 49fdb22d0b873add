/* Builds the FrameContext, OutputTransform and View from the [scene] and [camera] sections. For use in prepare. */
#ifndef WELKIN_SHADING_SETUP_H
#define WELKIN_SHADING_SETUP_H

#include "output_transform.h"
#include "view.h"

/* The luminance of white in a stylised scene, as on a monitor. */
#define DISPLAY_WHITE_CD_M2 100.0f
/* The default white point of a physical scene, for a dark night. A sun or an atmosphere overrides it. */
#define NIGHT_WHITE_CD_M2 0.05f
/* The white point of a scene with a sun and no atmosphere, and so no auto-exposure. */
#define AIRLESS_WHITE_CD_M2 45000.0f

/* Returns the exposed radiance of a stylised layer's white in a physical scene.

   `luminance` holds the parameter in x, and in y 1 if it is set. If it is unset, the layer has `nominal_cd_m2`, and its
   exposure is limited by that of its native time of day. Without an atmosphere it has exactly that exposure. */
FN float compute_stylised_white(float2 luminance, float nominal_cd_m2, float exposure, float gain,
                                bool has_atmosphere) {
    if (luminance.y > 0.5f) return luminance.x * exposure;
    bool is_daytime_layer = nominal_cd_m2 > DISPLAY_WHITE_CD_M2;
    float native_white = nominal_cd_m2 * gain / (is_daytime_layer ? AIRLESS_WHITE_CD_M2 : NIGHT_WHITE_CD_M2);
    /* The exposure of a clear day is up to twice that of a day with no atmosphere. */
    return has_atmosphere ? min_(nominal_cd_m2 * exposure, 2.0f * native_white) : native_white;
}

/* Runs first. Each layer's update_context follows, in the order of the layer type list, then each layer's prepare. */
FN FrameContext prepare_frame_context(SceneParams scene, Clock clock, CelestialState celestial, bool sprite,
                                      bool physical) {
    FrameContext context;
    context.clock = clock;
    context.seed = float_as_uint(scene.seed);
    context.quality = to_int(scene.quality);
    context.sprite = sprite ? 1 : 0;
    context.physical = physical ? 1 : 0;
    context.is_scene_referred = 0;
    context.gain = scene.exposure == 0.0f ? 1.0f : exp2_(scene.exposure);
    context.exposure = context.gain / (physical ? NIGHT_WHITE_CD_M2 : DISPLAY_WHITE_CD_M2);
    context.pixel_rad = 0.0f;
    context.celestial = celestial;
    context.daylight = make_airless_daylight();
    context.diurnal_rotation = with_w(make_direction(0.0f, scene.lat * DEGREE), TWO_PI * clock.elapsed_days);
    if (scene.has_sun_azimuth + scene.has_sun_elevation > 0.0f)
        context.celestial.sun =
            pin_direction(context.diurnal_rotation, celestial.sun, F2(scene.sun_azimuth, scene.has_sun_azimuth),
                          F2(scene.sun_elevation, scene.has_sun_elevation));
    return context;
}

FN OutputTransform prepare_output_transform(SceneParams scene, FrameContext context) {
    OutputTransform transform;
    transform.background = scale3(scene.background, scene.has_background);
    if (context.physical == 1) transform.background = decode_srgb(transform.background);
    transform.transparent = scene.has_background > 0.0f ? 0 : context.sprite;
    transform.sprite = context.sprite;
    transform.physical = context.physical;
    transform.stops = scene.exposure;
    return transform;
}

/* Combines the scene's seed with a layer's `seed` parameter. */
FN uint make_layer_seed(FrameContext context, float seed) {
    return hash_u32(context.seed * 0x9e3779b1u + 0x7a7b19abu + to_uint(seed));
}

FN View make_oriented_view(float yaw_deg, float pitch_deg, float2 size_px, float2 pixel_pitch) {
    View view;
    view.forward = make_direction(yaw_deg * DEGREE, pitch_deg * DEGREE);
    view.right = F3(cos_(yaw_deg * DEGREE), 0.0f, sin_(yaw_deg * DEGREE));
    view.up = cross3(view.right, view.forward);
    view.centre_px = F2(0.5f * size_px.x, 0.5f * size_px.y);
    view.pitch = pixel_pitch;
    return view;
}

/* The sprite fits the image's shorter side. */
FN View make_sprite_view(CameraParams camera, float2 size_px) {
    float pixel_pitch = 1.0f / min_(size_px.x, size_px.y);
    return make_oriented_view(camera.yaw, 0.0f, size_px, F2(pixel_pitch, pixel_pitch));
}

FN View make_perspective_view(CameraParams camera, float2 size_px) {
    float half_fov = 0.5f * camera.fov * DEGREE;
    float pixel_pitch = 2.0f * sin_(half_fov) / (cos_(half_fov) * size_px.y);
    return make_oriented_view(camera.yaw, camera.pitch, size_px, F2(pixel_pitch, pixel_pitch));
}

FN View make_equirect_view(CameraParams camera, float2 size_px) {
    return make_oriented_view(camera.yaw, 0.0f, size_px, F2(TWO_PI / size_px.x, PI / size_px.y));
}

FN View make_dome_view(CameraParams camera, float2 size_px) {
    float pixel_pitch = PI / min_(size_px.x, size_px.y);
    return make_oriented_view(camera.yaw, 0.0f, size_px, F2(pixel_pitch, pixel_pitch));
}

#endif
