/* Vertical emission profiles: a sharp, bright lower border, and auroral rays that fade slowly above it. */

/* Height fractions: the extent of the border's profile, and those above which each profile is negligible. */
#define AURORA_BORDER_SPAN 0.36f
#define AURORA_BORDER_TOP 0.22f
#define AURORA_RAYS_TOP 0.9f
/* Half-width of the blur on the lower edge, as a height fraction. */
#define AURORA_BORDER_BLUR 0.006f

/* Returns the centroid of the emission on a segment, from -0.5 to 0.5. */
FN vfloat compute_aurora_centroid(vfloat density, vfloat first_moment) { return first_moment / max_(density, 1e-9f); }

/* Emission is accumulated as gradient weights. xyz are `emission` times the position in each of the gradient's three
   intervals, measured downward; w is `emission`. */
FN vfloat4 compute_aurora_gradient_weights(AuroraGradient gradient, vfloat height_fraction, vfloat emission) {
    vfloat3 weights = sub3(gradient.intercepts, scale3(gradient.slopes, height_fraction));
    return R4(sat_(weights.x) * emission, sat_(weights.y) * emission, sat_(weights.z) * emission, emission);
}

FN vfloat3 evaluate_aurora_gradient(AuroraGradient gradient, vfloat4 weights) {
    vfloat3 high =
        add3(scale3(gradient.top_color, weights.w - weights.z), scale3(gradient.upper_color, weights.z - weights.y));
    vfloat3 low = add3(scale3(gradient.main_color, weights.y - weights.x), scale3(gradient.fringe_color, weights.x));
    return max3(add3(high, low), 0.0f);
}

/* Returns the fraction of the integral of x (1 - x)^7 above `height_fraction`. With shells at 100 and 300 km, the
   profile peaks at 109 km. */
FN vfloat integrate_aurora_border(vfloat height_fraction) {
    vfloat remainder = 1.0f - sat_(height_fraction * (1.0f / AURORA_BORDER_SPAN));
    vfloat squared = remainder * remainder;
    return (squared * squared) * (squared * squared) * (9.0f - 8.0f * remainder);
}

#define AURORA_BORDER_COLOR_BIAS 0.62f
#define AURORA_BORDER_GAIN 0.026f

/* Returns the lower border's gradient weights for a ray segment between height fractions `low` and `high`. The density
   is modelled as the uniform distribution with these `moments`, over which the profile is integrated analytically, so
   there is no banding. */
FN vfloat4 compute_aurora_border_emission(AuroraUniforms aurora, vfloat4 moments, vfloat low, vfloat high,
                                          vfloat path_km) {
    vfloat density = max_(moments.x, 1e-9f);
    vfloat interval = high - low;
    vfloat mean_height = low + interval * (0.5f + moments.y * (1.0f / density));
    vfloat scaled_variance = max_(moments.z * density - moments.y * moments.y, 0.0f) * (3.0f * interval * interval);
    vfloat scaled_half_width = sqrt_(scaled_variance + density * density * (AURORA_BORDER_BLUR * AURORA_BORDER_BLUR));
    vfloat half_width = scaled_half_width * (1.0f / density);
    vfloat fraction = max_(
        integrate_aurora_border(mean_height - half_width) - integrate_aurora_border(mean_height + half_width), 0.0f);
    /* If the interval straddles the lower edge, the emission comes from its upper part. */
    return compute_aurora_gradient_weights(
        aurora.gradient, max_(mean_height, AURORA_BORDER_COLOR_BIAS * (mean_height + half_width)),
        fraction * (AURORA_BORDER_GAIN * path_km * moments.x * density / scaled_half_width));
}

#define AURORA_RAYS_ONSET 0.1f
#define AURORA_RAYS_GAIN 1.1f

/* Returns the auroral rays' gradient weights. The profile is smooth enough for one sample per block. */
FN vfloat4 compute_aurora_ray_emission(AuroraUniforms aurora, vfloat emission, vfloat height_fraction) {
    vfloat x = sat_(height_fraction);
    vfloat squared = (1.0f - x) * (1.0f - x);
    vfloat profile = x * x * squared * squared / (x + AURORA_RAYS_ONSET);
    return compute_aurora_gradient_weights(aurora.gradient, height_fraction,
                                           profile * emission * (AURORA_RAYS_GAIN * aurora.ray_height));
}
