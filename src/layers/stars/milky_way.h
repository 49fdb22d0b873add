/* A procedural Milky Way in galactic longitude (x) and latitude (y), in degrees. The major star clouds and dark nebulae
   are at their true coordinates; noise distorts their edges and adds detail between them. */

/* A smooth elliptical kernel with a peak of 1 at (`x`, `y`). `shear` is its axis's change in latitude per degree of
   longitude. */
FN vfloat evaluate_galaxy_ellipse(vfloat2 lon_lat, float x, float y, float width, float height, float shear) {
    vfloat u = (lon_lat.x - x) * (1.0f / width);
    vfloat v = (lon_lat.y - y - shear * (lon_lat.x - x)) * (1.0f / height);
    vfloat falloff = max_(1.0f - 0.25f * (u * u + v * v), 0.0f);
    return falloff * falloff * falloff * falloff;
}

#define GALAXY_LACUNARITY 2.2f
#define GALAXY_OCTAVE_GAIN 0.68f

/* fBm within 1.23 of zero, with cell sizes from 360 / `cell_count` degrees down to a tenth of that. */
FN vfloat sample_galaxy_fbm(vfloat2 lon_lat, float cell_count, uint seed) {
    vfloat turns = fract_(lon_lat.x * (1.0f / 360.0f));
    vfloat sum = broadcast(0.0f);
    float weight = 1.0f;
    for (int octave = 0; octave < 4; octave++) {
        sum += weight * sample_cylinder_noise(fract_(turns + lon_lat.y * (0.0011f * to_float(octave) - 0.0019f)),
                                              cell_count, lon_lat.y * (cell_count * (1.3f / 360.0f)), seed);
        cell_count = to_float(to_int(GALAXY_LACUNARITY * cell_count));
        weight *= GALAXY_OCTAVE_GAIN;
        seed = derive_seed(seed);
    }
    return sum;
}

FN vfloat compute_galaxy_star_clouds(vfloat2 lon_lat) {
    return 1.5f * evaluate_galaxy_ellipse(lon_lat, 1.5f, -4.5f, 5.0f, 3.0f, 0.0f) +  /* Sagittarius */
           1.3f * evaluate_galaxy_ellipse(lon_lat, 12.5f, -0.9f, 1.4f, 0.9f, 0.0f) + /* M24 */
           1.2f * evaluate_galaxy_ellipse(lon_lat, 27.0f, -3.0f, 3.2f, 2.2f, 0.0f) + /* Scutum */
           0.7f * evaluate_galaxy_ellipse(lon_lat, 71.0f, 2.5f, 9.0f, 2.6f, 0.0f) +  /* Cygnus */
           0.5f *
               evaluate_galaxy_ellipse(lon_lat, 89.0f, -1.5f, 6.0f, 2.6f, 0.0f) + /* around the North America nebula */
           0.8f * evaluate_galaxy_ellipse(lon_lat, -31.0f, -2.5f, 5.0f, 2.5f, 0.0f) + /* Norma */
           1.1f * evaluate_galaxy_ellipse(lon_lat, -70.0f, -0.8f, 8.0f, 2.2f, 0.0f);  /* Carina */
}

/* Returns the optical depth of the dark nebulae. */
FN vfloat compute_galaxy_dust_depth(vfloat2 lon_lat) {
    return 1.7f * evaluate_galaxy_ellipse(lon_lat, -2.0f, 0.6f, 34.0f, 1.9f, 0.0f) +   /* the lane across the centre */
           2.2f * evaluate_galaxy_ellipse(lon_lat, 26.0f, 4.5f, 14.0f, 4.0f, -0.12f) + /* the Aquila Rift */
           1.5f *
               evaluate_galaxy_ellipse(lon_lat, 60.0f, -0.3f, 22.0f, 2.0f, -0.06f) + /* the Great Rift, on to Cygnus */
           1.6f * evaluate_galaxy_ellipse(lon_lat, 93.0f, 3.5f, 3.0f, 3.0f, 0.0f) +  /* Le Gentil 3 */
           1.6f * evaluate_galaxy_ellipse(lon_lat, 0.5f, 5.2f, 3.2f, 1.2f, -0.4f) +  /* the Pipe */
           1.1f *
               evaluate_galaxy_ellipse(lon_lat, -2.5f, 12.5f, 4.0f, 1.4f, -1.0f) + /* the streamers of Rho Ophiuchi */
           0.8f * evaluate_galaxy_ellipse(lon_lat, -41.0f, 0.3f, 8.0f, 2.0f, 0.25f) + /* Circinus */
           2.4f * evaluate_galaxy_ellipse(lon_lat, -58.0f, -1.0f, 2.6f, 2.2f, 0.0f);  /* the Coalsack */
}

FN vfloat compute_nearby_galaxies(vfloat2 lon_lat) {
    vfloat2 lmc_offset = R2(0.84f * (lon_lat.x + 79.5f), lon_lat.y + 32.9f);
    return 0.4f * evaluate_galaxy_ellipse(lmc_offset, 0.0f, 0.0f, 3.8f, 3.5f, 0.0f) + /* the Magellanic Clouds */
           0.9f * evaluate_galaxy_ellipse(lmc_offset, 0.0f, 0.0f, 0.7f, 1.8f, 0.0f) +
           0.25f * evaluate_galaxy_ellipse(lon_lat, -58.0f, -44.0f, 3.2f, 1.8f, -0.2f) +
           0.5f * evaluate_galaxy_ellipse(lon_lat, -56.9f, -44.3f, 1.3f, 0.6f, -0.3f) +
           0.9f * evaluate_galaxy_ellipse(lon_lat, 121.2f, -21.6f, 0.6f, 0.55f, -0.8f); /* Andromeda */
}

/* Coefficients of a polynomial approximation of asin(z). */
#define GALAXY_ASIN_CUBIC 0.1585f
#define GALAXY_ASIN_QUINTIC 0.124f
#define GALAXY_LUMINANCE_CD_M2 6.5e-4f

/* Returns RGB in cd/m^2. The brightest star clouds are about 20 magnitudes per square arcsecond. */
FN vfloat3 compute_milky_way_radiance(vfloat3 galactic) {
    if (!any_(abs_(galactic.z) < 0.75f)) return splat3(0.0f);
    vfloat z_squared = galactic.z * galactic.z;
    vfloat2 lon_lat =
        R2(compute_atan2(galactic.x, galactic.y) / DEGREE,
           galactic.z * (1.0f + z_squared * (GALAXY_ASIN_CUBIC + GALAXY_ASIN_QUINTIC * z_squared)) / DEGREE);
    vfloat fine_noise = sample_galaxy_fbm(lon_lat, 110.0f, 0x1f3a9c47u);
    vfloat coarse_noise = sample_galaxy_fbm(R2(lon_lat.x, 1.2f * lon_lat.y + 1.5f * fine_noise), 70.0f, 0x7be4d215u);
    vfloat2 warped = R2(lon_lat.x + 2.2f * coarse_noise, lon_lat.y + 1.7f * fine_noise);

    vfloat center_weight = 0.5f + 0.5f * galactic.x;
    vfloat disc_profile = 1.0f / (1.0f + lon_lat.y * lon_lat.y * (1.0f / 75.0f));
    vfloat band = disc_profile * (0.3f + 0.7f * disc_profile) * sat_(1.0f - 1.8f * z_squared);
    vfloat bulge = evaluate_galaxy_ellipse(lon_lat, 0.0f, -0.5f, 17.0f, 10.5f, 0.0f);
    vfloat emission =
        (band * (0.36f + 0.5f * center_weight * center_weight) + 0.8f * bulge + compute_galaxy_star_clouds(warped)) *
        (1.0f + 0.5f * fine_noise);
    vfloat filaments = max_(1.0f - 5.0f * abs_(coarse_noise - 0.22f), 0.0f);
    vfloat optical_depth = compute_galaxy_dust_depth(warped) * max_(1.0f + 1.3f * coarse_noise, 0.0f) +
                           disc_profile * (0.9f * max_(coarse_noise, 0.0f) + 0.45f * filaments * filaments);
    vfloat3 color = mix3(F3(0.92f, 1.0f, 1.25f), F3(1.16f, 0.96f, 0.9f),
                         sat_(bulge + 0.4f * center_weight * center_weight * center_weight * disc_profile));
    vfloat3 radiance = mul3(scale3(color, emission), exp3(scale3(F3(-0.85f, -1.0f, -1.12f), optical_depth)));
    return scale3(
        add3(radiance, scale3(F3(0.96f, 1.0f, 1.1f), compute_nearby_galaxies(R2(lon_lat.x + 0.5f * coarse_noise,
                                                                                lon_lat.y + 0.5f * fine_noise)) *
                                                         (1.0f + 0.8f * fine_noise))),
        GALAXY_LUMINANCE_CD_M2);
}
