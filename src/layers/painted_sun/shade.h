/* Per-pixel shading of the painted sun. Lengths are in disc radii; `position.z` is the pixel footprint. */
#include "sky.h"

/* A pixel in polar coordinates. `height` is 0 at the disc and 1 at the corona's edge. */
STRUCT(PaintedPolar) {
    vfloat height;
    vfloat angle;
    vfloat sharpness; /* slope of an edge's coverage per unit of height */
    vfloat waviness;
};

/* Returns the pixel's coverage by one sinusoidal ring of `wave_count` waves around `mean_height`. */
FN vfloat compute_painted_ring(PaintedPolar polar, float mean_height, float wave_count, float phase) {
    vfloat edge_distance = mean_height - polar.height +
                           polar.waviness * (0.6f + 0.6f * mean_height) * sin_(wave_count * polar.angle + phase);
    return sat_(edge_distance * polar.sharpness + 0.5f);
}

/* Opacity and mean height of each ring, from the innermost. */
#define PAINTED_RING1_OPACITY 0.3f
#define PAINTED_RING1_HEIGHT 0.1f
#define PAINTED_RING2_OPACITY 0.18f
#define PAINTED_RING2_HEIGHT 0.22f
#define PAINTED_RING3_OPACITY 0.14f
#define PAINTED_RING3_HEIGHT 0.35f
#define PAINTED_RING4_OPACITY 0.11f
#define PAINTED_RING5_OPACITY 0.08f
#define PAINTED_RING6_OPACITY 0.06f
#define PAINTED_RING4_HEIGHT 0.49f
#define PAINTED_RING5_HEIGHT 0.64f
#define PAINTED_RING6_HEIGHT 0.8f

/* Returns the summed opacity of the six rings. */
FN vfloat compute_painted_corona(PaintedRings rings, vfloat3 position, vfloat radius) {
    PaintedPolar polar;
    polar.height = (radius - 1.0f) * (1.0f / rings.size);
    polar.angle = compute_atan2(position.x, position.y);
    polar.sharpness = rings.size / (1.3f * position.z + rings.size * rings.softness * (0.4f + sat_(polar.height)));
    polar.waviness = rings.waviness * compute_octave_weight(position.z * (0.4f * rings.inner_counts.x));
    vfloat sum = broadcast(0.0f);
    /* Further than `margin` from its mean height, a ring's coverage is exactly 0 or 1. */
    vfloat margin = 1.1f * polar.waviness + 0.5f / polar.sharpness;
    if (any_(polar.height < PAINTED_RING3_HEIGHT + margin))
        sum = PAINTED_RING1_OPACITY *
                  compute_painted_ring(polar, PAINTED_RING1_HEIGHT, rings.inner_counts.x, rings.inner_phases.x) +
              PAINTED_RING2_OPACITY *
                  compute_painted_ring(polar, PAINTED_RING2_HEIGHT, rings.inner_counts.y, rings.inner_phases.y) +
              PAINTED_RING3_OPACITY *
                  compute_painted_ring(polar, PAINTED_RING3_HEIGHT, rings.inner_counts.z, rings.inner_phases.z);
    vfloat3 outer = splat3(1.0f);
    if (any_(polar.height > PAINTED_RING4_HEIGHT - margin))
        outer = R3(compute_painted_ring(polar, PAINTED_RING4_HEIGHT, rings.outer_counts.x, rings.outer_phases.x),
                   compute_painted_ring(polar, PAINTED_RING5_HEIGHT, rings.outer_counts.y, rings.outer_phases.y),
                   compute_painted_ring(polar, PAINTED_RING6_HEIGHT, rings.outer_counts.z, rings.outer_phases.z));
    return (sum + dot3(outer, F3(PAINTED_RING4_OPACITY, PAINTED_RING5_OPACITY, PAINTED_RING6_OPACITY))) *
           sat_((1.0f + rings.size - radius) * 8.0f);
}

FN vfloat3 get_painted_position(PaintedSunUniforms sun, Ray ray) {
    return scale3(project_to_sprite(sun.placement, ray), 1.0f / sun.radius);
}

/* Vertical frequencies of the four waves, in radians per disc radius at `scale` 1. */
#define PAINTED_BROAD_FREQUENCY 7.3f
#define PAINTED_CARRIER_FREQUENCY 17.1f
#define PAINTED_FINE_FREQUENCY 27.7f
#define PAINTED_RIPPLE_FREQUENCY 9.7f

/* Amplitudes relative to the carrier. */
#define PAINTED_BROAD_AMPLITUDE 0.4f
#define PAINTED_FINE_AMPLITUDE 0.27f
#define PAINTED_RIPPLE_AMPLITUDE 0.07f

/* Low-resolution pass. Returns the sum of four sine waves in x, a bar's half-width in units of that sum in y, and the
   horizontal distortion in z. A bar lies where |x| < y, so its thickness is proportional to `strength`. The half-width
   crosses zero in the band, where the bar tapers to a point. */
FN vfloat4 compute_painted_heat_low_res(PaintedSunUniforms sun, Ray ray) {
    PaintedBars bars = sun.bars;
    vfloat3 position = get_painted_position(sun, ray);
    vmask in_bounds =
        position.x * position.x + position.y * position.y < (1.3f + sun.rings.size) * (1.3f + sun.rings.size);
    if (bars.strength == 0.0f || !any_(in_bounds)) return splat4(0.0f);
    vfloat y = bars.scale * (position.y + 0.07f * bars.band_normal.x * bars.band_normal.y * position.x);
    vfloat broad = sin_(PAINTED_BROAD_FREQUENCY * y + 0.5f * position.x - bars.phases.x);
    vfloat carrier = sin_(PAINTED_CARRIER_FREQUENCY * y - 0.15f * position.x - bars.phases.y);
    vfloat fine = sin_(PAINTED_FINE_FREQUENCY * y + 0.9f * position.x - bars.phases.z);
    vfloat ripple = sin_(PAINTED_RIPPLE_FREQUENCY * y - 6.5f * position.x - bars.phases.w);
    /* The band is a soft-edged rectangle. The waves displace its edge, to vary the bars' lengths. */
    vfloat band_u = abs_(position.x * bars.band_normal.x + position.y * bars.band_normal.y);
    vfloat band_v = abs_(position.y * bars.band_normal.x - position.x * bars.band_normal.y);
    vfloat band_distance =
        min_(max_(band_u, band_v - 0.3f) - bars.band_width * (1.0f + 0.4f * broad - 0.3f * fine), 0.8f);
    vfloat half_width =
        bars.strength * (1.1f - 0.3f * broad + 0.15f * ripple) * band_distance * (2.2f - 1.35f * band_distance);
    vfloat4 heat = R4(PAINTED_BROAD_AMPLITUDE * broad + carrier + PAINTED_FINE_AMPLITUDE * fine +
                          PAINTED_RIPPLE_AMPLITUDE * ripple,
                      half_width, 0.03f * bars.strength * (broad + 0.5f * carrier), 0.0f);
    return vselect4(in_bounds, heat, splat4(0.0f));
}

/* Returns the pixel's coverage by the bars, which mask the sun. */
FN vfloat compute_painted_bar_coverage(PaintedBars bars, vfloat4 heat, vfloat pixels_per_radius) {
    vfloat sharpness = pixels_per_radius * (0.05f / bars.scale);
    vfloat half_width = max_(heat.y, 0.0f);
    return sat_((half_width - heat.x) * sharpness + 0.5f) - sat_((-half_width - heat.x) * sharpness + 0.5f);
}

/* Radial gradient from a white core through `sun.color` to `sun.edge_color`. */
FN vfloat3 compute_painted_disc_color(PaintedSunUniforms sun, vfloat radius) {
    vfloat falloff = max_(1.0f - radius * radius, 0.0f);
    vfloat core = min_(sun.whiteness * falloff, 1.0f);
    /* Like film, the colour brightens in its own hue before it desaturates to white. */
    vfloat3 color =
        mix3(min3(scale3(sun.color, 1.0f + 0.33f * core), 1.0f), splat3(1.0f), core * evaluate_hermite(core));
    return mix3(color, sun.edge_color, 0.25f * smoothstep_(0.75f, 1.0f, radius));
}

FN LayerSample shade_painted_sun(PaintedSunUniforms sun, Ray ray, vfloat4 heat) {
    vfloat3 position = get_painted_position(sun, ray);
    position.x += heat.z;
    vfloat radius = sqrt_(position.x * position.x + position.y * position.y);
    vmask in_bounds = radius < 1.02f + sun.rings.size + position.z;
    if (sun.opacity == 0.0f || !any_(in_bounds)) return make_transparent_sample();
    vfloat pixels_per_radius = 1.0f / position.z;
    /* Coverage is limited to the disc's area, for a sun smaller than a pixel. */
    vfloat coverage = vselect(in_bounds, sun.opacity, 0.0f) * min_(PI * pixels_per_radius * pixels_per_radius, 1.0f);
    coverage *= 1.0f - compute_painted_bar_coverage(sun.bars, heat, pixels_per_radius);
    if (sun.in_sky == 1)
        coverage *= compute_painted_sky_coverage(ray);
    else
        coverage *= sat_((0.5f - max_(abs_(ray.direction.x), abs_(ray.direction.y))) *
                             (pixels_per_radius * (1.0f / sun.radius)) -
                         0.75f);

    vfloat disc = sat_((1.0f - radius) / (1.2f * position.z + 0.1f * sun.rings.softness) + 0.5f);
    vfloat corona = broadcast(0.0f);
    if (any_(disc < 1.0f)) corona = compute_painted_corona(sun.rings, position, radius);
    vfloat3 ring_color = mix3(sun.fringe_color, sun.edge_color, corona);
    corona *= 1.0f - disc;
    vfloat3 color = scale3(ring_color, corona);
    if (any_(disc > 0.0f)) color = add3(color, scale3(compute_painted_disc_color(sun, radius), disc));
    /* The rings' emission exceeds their opacity; otherwise they would desaturate and darken a blue sky. */
    return make_layer_sample(scale3(color, coverage),
                             splat3(1.0f - coverage * (disc + corona * (0.7f + 0.3f * corona))));
}
