/* The real stars, the planets and the Milky Way. */
#define LAYER_TYPE Stars
#define LAYER_SUMMARY "The real stars, planets and Milky Way, for the scene's date and place"
#define LAYER_TRAITS (PHYSICAL | SINGLE_INSTANCE)
#define LAYER_HAS_HOST
#define LAYER_NOTICE wk_star_catalogue_notice

/* clang-format off */
#define LAYER_PARAMETERS(X) \
    X(NUMBER, stars, brightness, 1, 0, 1e6, "", "Light of everything in this layer; 1 is true") \
    X(NUMBER, stars, saturation, 1, 0, 2, "", "Strength of the stars' colours") \
    X(NUMBER, stars, halo, 0.25, 0, 0.9, "", "Share of a star's light that spreads round it, as in a lens") \
    X(NUMBER, stars, twinkle, 1, 0, 4, "", "How much air makes stars flicker, most near the horizon") \
    X(RATE, stars, twinkle_speed, 1, 0, 10, "", "How fast they flicker") \
    X(NUMBER, stars, faint_stars, 1, 0, 10, "", "Light of the invented stars too faint for the catalogue") \
    X(NUMBER, sky, planets, 1, 0, 100, "", "Light of the five bright planets") \
    X(NUMBER, sky, milky_way, 1, 0, 100, "", "Light of the Milky Way and the nearest galaxies") \
    X(NUMBER, sky, constellations, 0, 0, 1, "", "Strength of the lines that join the constellations") \
    X(COLOR, sky, line_color, 0.35, 0.5, 0.75, "Those lines")

#define LAYER_REQUIREMENTS(X) \
    X("twinkle twinkle_speed", OTHER_LAYER, "atmosphere") \
    X("twinkle_speed", NONZERO, "twinkle") \
    X("line_color", NONZERO, "constellations") \
    X("*", NONZERO, "brightness")

#define LAYER_TEXTURES(X) X(EPOCH_DATA, star_grid, STAR_GRID_COLUMNS, STAR_GRID_ROWS, WRAP_CLAMP)

#define LAYER_PASSES(X) \
    X(LOW_RES, DRAW_ORDER_STARS, shade_stars, READS1(star_grid), compute_stars_low_res, READS0, low_res_spacing_rad)
/* clang-format on */
