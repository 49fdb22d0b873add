/* The Milky Way: a noise-modulated band along a great circle, with dust lanes. */

#define NIGHT_GALAXY_BAND_FALLOFF 6.0f
#define NIGHT_GALAXY_NOISE_SCALE 14.0f
#define NIGHT_GALAXY_DISC_WEIGHT 0.4f
#define NIGHT_GALAXY_BULGE_WEIGHT 0.6f
#define NIGHT_GALAXY_PLANE_FALLOFF 26.0f
#define NIGHT_GALAXY_NOISE_CONTRAST 0.7f
#define NIGHT_GALAXY_DUST_OPACITY 0.9f

/* Returns the band's intensity along `ray`: 0 outside it, and about 1 at the galactic centre. */
FN vfloat compute_night_galaxy_strength(NightGalaxy galaxy, Ray ray, uint seed) {
    vfloat sin_latitude = dot3(ray.direction, galaxy.pole);
    vfloat band = max_(1.0f - NIGHT_GALAXY_BAND_FALLOFF * sin_latitude * sin_latitude, 0.0f);
    if (!any_(band > 0.0f)) return broadcast(0.0f);
    vfloat projection_scale = NIGHT_GALAXY_NOISE_SCALE / (1.0f + max_(ray.direction.y, 0.0f));
    vfloat2 position = R2(ray.direction.x * projection_scale, ray.direction.z * projection_scale);
    vfloat footprint = ray.footprint_rad * projection_scale;
    vfloat2 noise_sums = R2(0.0f, 0.0f);
    float amplitude = 1.0f;
    for (int octave = 0; octave < 5; octave++) {
        vfloat noise_value =
            amplitude * compute_octave_weight(footprint) * sample_value_noise_2d(position.x, position.y, seed);
        noise_sums =
            R2(noise_sums.x + noise_value, noise_sums.y + (octave == 1 || octave == 2 ? -noise_value : noise_value));
        position =
            R2(1.7f * position.x - 1.3f * position.y + 0.6f * noise_value, 1.3f * position.x + 1.7f * position.y);
        footprint *= 2.14f;
        amplitude *= 0.6f;
        seed = derive_seed(seed);
    }
    vfloat bulge = max_(dot3(ray.direction, galaxy.center), 0.0f);
    bulge *= bulge * bulge;
    vfloat glow = band * band * (NIGHT_GALAXY_DISC_WEIGHT + NIGHT_GALAXY_BULGE_WEIGHT * bulge * bulge) /
                  (1.0f + NIGHT_GALAXY_PLANE_FALLOFF * sin_latitude * sin_latitude);
    vfloat dust = smoothstep_(0.12f, -0.07f, abs_(sin_latitude + 0.09f * noise_sums.x) + 0.19f * noise_sums.y);
    return glow * max_(1.0f + NIGHT_GALAXY_NOISE_CONTRAST * noise_sums.x, 0.0f) *
           (1.0f - NIGHT_GALAXY_DUST_OPACITY * dust) * smoothstep_(0.0f, 0.35f, ray.direction.y);
}

/* Returns the display-referred colour: `galaxy.color` at low `strength`, and warmer at high `strength`. */
FN vfloat3 compute_night_galaxy_color(NightGalaxy galaxy, vfloat strength) {
    return add3(scale3(galaxy.color, strength), scale3(F3(0.55f, 0.36f, 0.08f), galaxy.amount * strength * strength));
}
