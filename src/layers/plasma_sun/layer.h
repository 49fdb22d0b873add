/* Stylised sun: a rotating sphere of animated fractal noise with sunspots, a flare corona and a halo. */
#define LAYER_TYPE PlasmaSun
#define LAYER_SUMMARY "A boiling, spotted globe in a corona of flares"
#define LAYER_TRAITS (STYLISED | SPRITE_CAPABLE)
#define LAYER_HAS_BEAM
#define LAYER_LUMINANCE 60000.0f

/* clang-format off */
#define LAYER_PARAMETERS(X) \
    X(COLOR, appearance, core_color, 1.0, 0.85, 0.45, "The brightest plasma") \
    X(COLOR, appearance, hot_color, 1.0, 0.55, 0.12, "The cooler plasma, the rim and the flares' hearts") \
    X(COLOR, appearance, corona_color, 1.0, 0.42, 0.06, "The corona and the halo") \
    X(COLOR, appearance, spot_color, 0.45, 0.18, 0.02, "The spots") \
    X(WHOLE, appearance, seed, 0, 0, 16777215, "", "Chooses the pattern") \
    X(NUMBER, shape, sun_radius, 0.3, 0.05, 0.45, "", "Radius of the globe, as a share of the sprite's side") \
    X(NUMBER, shape, corona_size, 0.18, 0, 0.35, "", "How far the flares reach past the globe") \
    X(NUMBER, shape, bloom_strength, 1.1, 0, 3, "", "Brightness of the halo") \
    X(NUMBER, shape, bloom_size, 0.18, 0.01, 0.5, "", "Width of the halo") \
    X(NUMBER, surface, surface_detail, 5, 1, 12, "", "Fineness of the plasma, and its octaves (up to six)") \
    X(NUMBER, surface, granulation, 0.55, 0, 1, "", "Brightness of the hottest cells") \
    X(NUMBER, surface, cell_edges, 0, 0, 1, "", "Turns soft mottling into cells with dark lanes between them") \
    X(NUMBER, surface, spot_amount, 0.35, 0, 1, "", "Darkness of the spots") \
    X(NUMBER, surface, spot_area, 0.69, 0, 1, "", "Share of the globe that spots cover") \
    X(NUMBER, surface, spot_sharpness, 0, 0, 1, "", "From soft blotches to crisp spots with a penumbra") \
    X(NUMBER, surface, limb_darkening, 1, 0, 1, "", "How much the globe dims towards its edge") \
    X(NUMBER, surface, limb_cooling, 0, 0, 1, "", "Heats the middle, and tints the edge with the corona's colour") \
    X(NUMBER, surface, rim_strength, 0.6, 0, 2, "", "Brightness of the hot rim") \
    X(RATE, surface, rotation_speed, 0.03, -1, 1, "turns/s", "Spin of the globe") \
    X(RATE, surface, boil_speed, 1, 0, 20, "", "How fast the plasma and the spots change") \
    X(NUMBER, flares, flare_detail, 4, 1, 12, "", "Fineness of the flares, and their octaves (up to six)") \
    X(NUMBER, flares, flare_intensity, 1.6, 0, 4, "", "Brightness of the flares") \
    X(NUMBER, flares, flare_streaks, 0, 0, 1, "", "From a ragged ring of fire to long, fine rays") \
    X(RATE, flares, flare_speed, 0.45, 0, 2, "", "How fast the flares stream outward") \
    X(NUMBER, sky, azimuth, 0, -360, 720, "deg", "Bearing in a sky, clockwise from north") \
    X(NUMBER, sky, elevation, 30, -90, 90, "deg", "Height in a sky") \
    X(NUMBER, sky, angular_size, 16, 0.1, 120, "deg", "Diameter of the globe in a sky") \
    X(NUMBER, sky, light_energy, 1, 0, 16, "", "Strength of the light that it gives a game") \
    X(OPTIONAL_NUMBER, sky, luminance, 0, 1e9, "cd/m2", \
      "Its white beside physical layers; with none, 60000 or what suits the exposure")

#define LAYER_REQUIREMENTS(X) \
    X("azimuth elevation angular_size", SKY_VIEW) \
    X("light_energy", LIGHT_OUTPUT) \
    X("bloom_size", NONZERO, "bloom_strength") \
    X("spot_color spot_area spot_sharpness", NONZERO, "spot_amount") \
    X("spot_color spot_amount spot_sharpness", NONZERO, "spot_area") \
    X("flare_detail flare_intensity flare_streaks flare_speed", NONZERO, "corona_size") \
    X("flare_detail flare_streaks flare_speed", NONZERO, "flare_intensity")

#define LAYER_PASSES(X) X(BOUNDED_WITH_FALLBACK, DRAW_ORDER_SUNS, shade_plasma_sun, intersects_plasma_globe, shade_plasma_corona)
/* clang-format on */
