/* The part of the disc above the horizon, as a directional light, so that the light and the disc set together. */
#include "limb.h"
#include "shading/sky_setup.h"

#define SUN_STRIP_COUNT 16

/* Returns the mean of evaluate_limb_darkening along the horizontal chord at `chord_y`, by Gauss quadrature. */
FN float3 compute_sun_chord_mean(float chord_y) {
    float half_squared = 1.0f - chord_y * chord_y;
    return mix3(evaluate_limb_darkening(chord_y * chord_y + 0.115587f * half_squared, 1e-3f),
                evaluate_limb_darkening(chord_y * chord_y + 0.741556f * half_squared, 1e-3f), 0.347855f);
}

/* Returns half the range of sin(elevation) covered by a disc that extends `half_height_rad` above `centre`. */
FN float compute_disc_sine_extent(float3 centre, float half_height_rad) {
    return half_height_rad * sqrt_(max_(1.0f - centre.y * centre.y, 1e-6f));
}

FN float compute_visible_height(PointSpread beam, float3 centre, float half_height_rad) {
    return sat_(0.5f + 0.5f * (centre.y - beam.transmittance.horizon_sine) /
                           compute_disc_sine_extent(centre, half_height_rad));
}

/* Returns the disc's mean transmittance, including occlusion by the horizon, over that of the beam's central ray.
   Strips are uniform in the angle from the top of the disc, in which the outline is smooth. */
FN float3 integrate_visible_disc(PointSpread beam, float3 centre, float half_height_rad) {
    float height = compute_visible_height(beam, centre, half_height_rad);
    float step_rad = 2.0f * compute_atan2(sqrt_(1.0f - height), sqrt_(height)) / to_float(SUN_STRIP_COUNT);
    float3 sum = splat3(0.0f);
    for (int strip = 0; strip < SUN_STRIP_COUNT; strip++) {
        float chord_y = cos_(step_rad * (to_float(strip) + 0.5f));
        float3 transmittance =
            compute_spread_transmittance(beam, centre.y + compute_disc_sine_extent(centre, half_height_rad) * chord_y);
        sum = add3(sum, scale3(mul3(transmittance, compute_sun_chord_mean(chord_y)), 1.0f - chord_y * chord_y));
    }
    return divide_channels(scale3(sum, 2.0f * step_rad / PI), compute_spread_transmittance(beam, beam.sin_elevation));
}

FN float3 compute_channel_gain(float3 target, float3 actual) {
    return R3(target.x / max_(actual.x, 1e-9f), target.y / max_(actual.y, 1e-9f), target.z / max_(actual.z, 1e-9f));
}

FN VisibleSunDisc compute_visible_sun_disc(FrameContext context, ApparentDisc disc, float radius_rad) {
    AtmosphereState atmosphere = context.daylight.atmosphere;
    float3 centre = disc.centre;
    VisibleSunDisc visible;
    visible.centre = centre;
    visible.spread = make_point_spread(atmosphere, centre, context.celestial.sun_radius_rad);
    visible.gain = splat3(1.0f);
    visible.height = 1.0f;
    if (atmosphere.altitude_km <= 0.0f) return visible;

    float half_height_rad = radius_rad * disc.flattening;
    visible.height = compute_visible_height(visible.spread, centre, half_height_rad);
    visible.gain = splat3(0.0f);
    if (visible.height <= 0.0f) return visible;

    float3 up = cross3(get_horizontal_right(centre), centre);
    visible.centre = normalize3(add3(centre, scale3(up, half_height_rad * (1.0f - visible.height))));
    visible.spread.sin_elevation = visible.centre.y;
    /* Consumers of the beam soften the horizon by a quarter of its radius, so the radius leaves that margin. */
    float clearance_rad = 0.75f * (visible.centre.y - visible.spread.transmittance.horizon_sine);
    visible.spread.radius_rad = clamp_(clearance_rad, 1e-7f, visible.spread.radius_rad);
    visible.gain = compute_channel_gain(integrate_visible_disc(visible.spread, centre, half_height_rad),
                                        compute_spread_gain(visible.spread, visible.centre.y));
    return visible;
}
