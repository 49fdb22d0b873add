/* Stylised night sky: a gradient and twinkling stars as the backdrop, and drifting clouds in front of other layers. */
#define LAYER_TYPE NightSky
#define LAYER_SUMMARY "A night gradient, twinkling stars and drifting clouds"
#define LAYER_TRAITS STYLISED
#define LAYER_HAS_HOST
#define LAYER_HAS_CHECK
#define LAYER_LUMINANCE 0.02f

/* clang-format off */
#define LAYER_PARAMETERS(X) \
    X(COLOR, sky, sky_color_a, 0.07, 0.12, 0.25, "The sky at the horizon") \
    X(COLOR, sky, sky_color_b, 0.02, 0.03, 0.1, "The sky at the zenith") \
    X(COLOR, sky, glow_color, 0, 0, 0, "Light added along the horizon, as from a town or the last of dusk") \
    X(WHOLE, sky, seed, 0, 0, 16777215, "", "Chooses the stars and the clouds") \
    X(OPTIONAL_NUMBER, sky, luminance, 0, 1e9, "cd/m2", \
      "Its white beside physical layers; with none, 0.02 or what suits the exposure") \
    X(NUMBER, stars, star_density, 0.5, 0, 1, "", "Share of the sky's cells that hold a star") \
    X(NUMBER, stars, star_brightness, 1, 0, 20, "", "Light of every star") \
    X(NUMBER, stars, star_scale, 80, 10, 200, "", "Cells in two radians: more gives closer, smaller stars") \
    X(NUMBER, stars, star_tint, 0.5, 0, 1, "", "From all white to strongly blue and orange") \
    X(NUMBER, stars, twinkle_amount, 0.6, 0, 1, "", "How far a star's light swings") \
    X(RATE, stars, twinkle_speed, 2, 0, 20, "rad/s", "How fast it swings, on average") \
    X(NUMBER, galaxy, galaxy_brightness, 0, 0, 4, "", "Light of the Milky Way") \
    X(COLOR, galaxy, galaxy_color, 0.22, 0.28, 0.48, "Its fainter parts") \
    X(NUMBER, galaxy, galaxy_azimuth, 0, -360, 720, "deg", "Bearing at which it leaves the horizon") \
    X(NUMBER, galaxy, galaxy_tilt, 40, -90, 90, "deg", "How far it leans to the right from there") \
    X(COLOR, clouds, cloud_color, 0.33, 0.4, 0.56, "The clouds, where they are lit") \
    X(NUMBER, clouds, cloud_shading, 0.85, 0, 1, "", "How far their undersides sink into the sky's colour") \
    X(NUMBER, clouds, cloud_opacity, 0.7, 0, 1, "", "The most that they hide") \
    X(NUMBER, clouds, cloud_min, 0.5, 0, 1, "", "Level of the noise at which cloud begins") \
    X(NUMBER, clouds, cloud_max, 0.8, 0, 1, "", "Level at which it is whole") \
    X(NUMBER, clouds, cloud_scale, 1, 0.1, 4, "", "More gives smaller clouds") \
    X(NUMBER, clouds, cloud_swirl, 0.35, 0, 1, "", "From puffs to curling wisps") \
    X(RATE, clouds, cloud_speed, 0.01, -1, 1, "rad/s", "Drift, as seen overhead") \
    X(NUMBER, clouds, cloud_heading, 60, -360, 720, "deg", "Bearing that they drift towards") \
    X(TEXTURE, clouds, cloud_noise, "A grey image in place of the built-in noise; it need not tile")

#define LAYER_REQUIREMENTS(X) \
    X("star_brightness star_scale star_tint twinkle_amount twinkle_speed", NONZERO, "star_density") \
    X("star_density star_scale star_tint twinkle_amount twinkle_speed", NONZERO, "star_brightness") \
    X("twinkle_speed", NONZERO, "twinkle_amount") \
    X("galaxy_color galaxy_azimuth galaxy_tilt", NONZERO, "galaxy_brightness") \
    X("cloud_color cloud_shading cloud_min cloud_max cloud_scale", NONZERO, "cloud_opacity") \
    X("cloud_swirl cloud_speed cloud_heading cloud_noise", NONZERO, "cloud_opacity") \
    X("cloud_swirl", UNSET, "cloud_noise")

#define LAYER_TEXTURES(X) X(TEXTURE_DATA, night_cloud_texture, NIGHT_TEXTURE_SIZE, NIGHT_TEXTURE_SIZE, WRAP_REPEAT)

#define LAYER_PASSES(X) \
    X(POINT_SOURCES, DRAW_ORDER_BACKDROP, shade_night_backdrop, intersects_night_star_bounds, shade_night_gradient, \
      tile_intersects_night_star_bounds, shade_night_backdrop_with_splats, \
      stars, get_night_cell_range, make_night_star) \
    X(SPARSE_LOW_RES, DRAW_ORDER_CLOUDS, shade_night_clouds, READS0, compute_night_cloud_low_res, \
      READS1(night_cloud_texture), cloud_spacing)
/* clang-format on */
