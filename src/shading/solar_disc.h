/* Solar limb darkening, and the fraction of sunlight that passes an occluding disc. */
#ifndef WELKIN_SHADING_SOLAR_DISC_H
#define WELKIN_SHADING_SOLAR_DISC_H

#include "math_functions.h"

/* Radiance relative to the centre is 1 - LIMB_DARKENING * profile(q), where q is the squared distance from the centre
   in radii. */
#define LIMB_DARKENING F3(0.52f, 0.61f, 0.72f)
#define MEAN_LIMB_PROFILE 0.33f
#define SOLAR_RING_COUNT 12

FN vfloat evaluate_limb_profile(vfloat q) { return 0.5f * q + 0.4f * (q * q) * (q * q); }

/* The integral of evaluate_limb_profile from 0 to q. */
FN float integrate_limb_profile(float q) { return q * q * (0.25f + 0.08f * q * q * q); }

/* The area of a disc of radius 1 beyond a chord at a signed `offset` from its centre, over pi. */
FN vfloat compute_segment_fraction(vfloat offset) {
    vfloat gap = 1.0f - min_(abs_(offset), 1.0f);
    vfloat fraction = gap * sqrt_(gap) * (0.60021f - gap * (0.0888f + 0.01141f * gap));
    return vselect(offset < 0.0f, 1.0f - fraction, fraction);
}

/* Returns the fraction of a disc's area that an occluder covers: two circular segments on their common chord. */
FN vfloat compute_covered_fraction(vfloat separation, vfloat radius, vfloat occluder_radius) {
    vfloat relative_separation = max_(separation / radius, 1e-4f);
    vfloat relative_radius = occluder_radius / radius;
    vfloat chord = 0.5f * (relative_separation + (1.0f - relative_radius * relative_radius) / relative_separation);
    return min_(compute_segment_fraction(chord) +
                    relative_radius * relative_radius *
                        compute_segment_fraction((relative_separation - chord) / relative_radius),
                1.0f);
}

/* Returns the fraction of sunlight, per channel, that passes an occluding disc. Sums concentric rings of constant
   radiance, narrowest at the limb. Exactly 1 with no overlap and exactly 0 in totality. */
FN vfloat3 compute_visible_sunlight(vfloat separation, float sun_radius, float occluder_radius) {
    vmask overlaps = separation < sun_radius + occluder_radius;
    if (!any_(overlaps)) return splat3(1.0f);
    vfloat area = broadcast(0.0f);
    vfloat profile_sum = broadcast(0.0f);
    float inner_q = 0.0f;
    for (int ring = 1; ring <= SOLAR_RING_COUNT; ring++) {
        float remaining = 1.0f - to_float(ring) / to_float(SOLAR_RING_COUNT);
        float q = 1.0f - remaining * remaining;
        vfloat covered =
            compute_covered_fraction(separation, sun_radius * sqrt_(broadcast(q)), broadcast(occluder_radius));
        vfloat outer_area = q * (1.0f - covered);
        float mean_profile = (integrate_limb_profile(q) - integrate_limb_profile(inner_q)) / (q - inner_q);
        profile_sum += (outer_area - area) * mean_profile;
        area = outer_area;
        inner_q = q;
    }
    vfloat3 light = sub3(splat3(area), scale3(LIMB_DARKENING, profile_sum));
    vfloat3 total = sub3(splat3(1.0f), scale3(LIMB_DARKENING, MEAN_LIMB_PROFILE));
    vfloat3 fraction = max3(min3(R3(light.x / total.x, light.y / total.y, light.z / total.z), 1.0f), 0.0f);
    return vselect3(overlaps, fraction, splat3(1.0f));
}

#endif
