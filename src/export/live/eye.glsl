/* Returns the ray for a unit `direction` and its screen-space derivatives. The footprint is the major axis of the
   pixel's ellipse. */
Ray welkin_make_pixel_ray(vec3 direction, vec3 dx, vec3 dy) {
    float mean = 0.5 * (dot(dx, dx) + dot(dy, dy));
    float deviation = length(vec2(mean - dot(dy, dy), dot(dx, dy)));
    return make_ray(direction, max(sqrt(mean + deviation), 1e-7));
}

/* Adds up to half an 8-bit level of dither to sRGB values, to prevent banding. */
vec3 welkin_apply_dither(vec3 color, vec2 pixel) {
    float offset = compute_dither_offset(uint(pixel.x), uint(pixel.y)) - 0.5;
    return max(color + offset / 255.0, 0.0);
}
