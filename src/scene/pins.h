/* Pins: optional angles that override the ephemeris direction of the physical sun or moon. */
#ifndef WELKIN_SCENE_PINS_H
#define WELKIN_SCENE_PINS_H

#include "scene/scene.h"

/* Returns whether scene.time_lapse rotates pinned directions with the sky: true unless any pin has keyframes. */
bool wk_pins_follow_time_lapse(const welkin_scene *scene);

/* Migrates scene format 1, in which a time-lapse moved no pin: gives one pin its value as a single keyframe. */
welkin_status wk_migrate_pins(welkin_scene *scene, welkin_error *error);

#endif
