/* The inputs and outputs of a layer. */
#ifndef WELKIN_SHADING_FRAME_CONTEXT_H
#define WELKIN_SHADING_FRAME_CONTEXT_H

#include "celestial_state.h"
#include "daylight.h"
#include "noise.h"

/* The values of scene.quality. */
#define QUALITY_MOBILE 0
#define QUALITY_GAME 1
#define QUALITY_STANDARD 2
#define QUALITY_FINAL 3
#define QUALITY_EXACT 4

/* A frame's position in the scene's loop: `phase` is from 0 to 1. */
STRUCT(Clock) {
    float phase;
    float loop_s;
    float elapsed_days; /* scene.time_lapse's advance of a pinned sun or moon; integer days may be dropped */
};

/* The integral of a rate from the start of the loop to the current time, and over one full loop. */
STRUCT(IntegratedRate) {
    float integral;
    float per_loop;
};

/* Per-frame state shared by all layers. */
STRUCT(FrameContext) {
    Clock clock;
    uint seed;
    float4 diurnal_rotation; /* the celestial pole, and in w the angle of clock.elapsed_days in radians */
    int quality;
    int sprite;            /* 1 in the sprite view */
    int physical;          /* 1 if any layer is physical: colours are then linear and tone mapped */
    int is_scene_referred; /* 1 for linear output and queries; at 0 a layer may compress its range for display */
    float gain;            /* scene.exposure, as a factor */
    float exposure;        /* converts cd/m^2 to a linear pixel value; includes `gain` */
    float pixel_rad;       /* footprint at the image centre, which selects low-resolution spacings; 0 in exports */
    CelestialState celestial;
    Daylight daylight;
};

/* A pixel's unit direction and its angular width. In the sprite view the direction is (x, y, 0), from -0.5 to 0.5 with
   y up, and the footprint is in those units. */
STRUCT(Ray) {
    vfloat3 direction;
    vfloat footprint_rad;
};

/* Composited as emitted + transmittance * background. */
STRUCT(LayerSample) {
    vfloat3 emitted;
    vfloat3 transmittance;
};

/* A directional light before attenuation by atmosphere and clouds, in linear Rec. 709. `color` is in lux for a physical
   layer; for a stylised layer it is the value of a white surface that faces the light. */
STRUCT(Beam) {
    float3 direction;
    float3 color;
    float radius_rad;
};

#if LANES == 1
/* Rotates `direction` westwards about the pole in rotation.xyz by `angle_sign` * rotation.w (Rodrigues' formula). */
FN float3 apply_diurnal_rotation(float4 rotation, float angle_sign, float3 direction) {
    if (rotation.w == 0.0f) return direction;
    float3 pole = xyz(rotation);
    float3 axial = scale3(pole, dot3(pole, direction));
    float3 rotated = add3(scale3(sub3(direction, axial), cos_(rotation.w)),
                          scale3(cross3(direction, pole), angle_sign * sin_(rotation.w)));
    return normalize3(add3(axial, rotated));
}

/* Overrides the azimuth or elevation that `ephemeris_direction` had at time 0, then applies the diurnal `rotation`.
   `azimuth` and `elevation` hold degrees in x, and in y 1 if the override is set. */
FN float3 pin_direction(float4 rotation, float3 ephemeris_direction, float2 azimuth, float2 elevation) {
    float3 start = apply_diurnal_rotation(rotation, -1.0f, ephemeris_direction);
    float3 pinned = make_direction(azimuth.y > 0.5f ? azimuth.x * DEGREE : get_azimuth(start),
                                   elevation.y > 0.5f ? elevation.x * DEGREE : get_elevation(start));
    return apply_diurnal_rotation(rotation, 1.0f, pinned);
}
#endif

FN LayerSample make_layer_sample(vfloat3 emitted, vfloat3 transmittance) {
    LayerSample result;
    result.emitted = emitted;
    result.transmittance = transmittance;
    return result;
}

FN LayerSample make_transparent_sample() { return make_layer_sample(splat3(0.0f), splat3(1.0f)); }

#endif
