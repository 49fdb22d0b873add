/* The Earth's shadow on the moon. */
#ifndef WELKIN_LAYERS_MOON_ECLIPSE_H
#define WELKIN_LAYERS_MOON_ECLIPSE_H

#include "shading/solar_disc.h"

#define MOON_OVER_EARTH_RADIUS 0.2724f

#define MOON_UMBRA_TINT F3(2.5f, 0.62f, 0.27f)
#define MOON_UMBRA_CENTRE_LIGHT 1.5e-5f
#define MOON_UMBRA_EDGE_LIGHT 3e-4f
#define MOON_UMBRA_DECAY 4.0f
#define MOON_FRINGE_TINT F3(0.75f, 1.0f, 1.25f)
#define MOON_FRINGE_LIGHT 9e-4f
#define MOON_FRINGE_DECAY 16.0f

/* Returns the fraction of sunlight at a point where the centres of the Earth and the sun are `separation_rad` apart. In
   the umbra all of it is refracted by the Earth's atmosphere: dim and red at the centre, and bluer at the edge from
   ozone absorption. */
FN vfloat3 compute_sunlight_past_earth(vfloat separation_rad, float sun_radius, float earth_radius) {
    vfloat3 direct = compute_visible_sunlight(separation_rad, sun_radius, earth_radius);
    vfloat depth = max_(1.0f - separation_rad / (earth_radius - sun_radius), 0.0f);
    vfloat3 umbra =
        scale3(MOON_UMBRA_TINT, MOON_UMBRA_CENTRE_LIGHT + MOON_UMBRA_EDGE_LIGHT * exp_(-MOON_UMBRA_DECAY * depth));
    vfloat3 ozone_fringe = scale3(MOON_FRINGE_TINT, MOON_FRINGE_LIGHT * exp_(-MOON_FRINGE_DECAY * depth));
    return add3(direct, scale3(add3(umbra, ozone_fringe), 1.0f - direct.y));
}

/* Returns that fraction at the surface point with `normal`. `sun` and `earth` are directions from the moon's centre. */
FN vfloat3 compute_sunlight_at_normal(vfloat3 normal, float3 sun, float3 earth, float sun_radius, float earth_radius) {
    vfloat3 to_earth = normalize3(sub3(earth, scale3(normal, MOON_OVER_EARTH_RADIUS * earth_radius)));
    return compute_sunlight_past_earth(length3(sub3(to_earth, sun)), sun_radius, earth_radius);
}

#endif
