/* Stylised sun with elevation-dependent colours, wavy rings and heat-distortion bars, over a matching sky. */
#define LAYER_TYPE PaintedSun
#define LAYER_SUMMARY "A cartoon sun cut by inky bars of heat, over a sky to match"
#define LAYER_TRAITS (STYLISED | SPRITE_CAPABLE)
#define LAYER_HAS_BEAM
#define LAYER_HAS_HOST
#define LAYER_HAS_CHECK
#define LAYER_LUMINANCE 30000.0f

/* clang-format off */
#define LAYER_PARAMETERS(X) \
    X(NUMBER, place, azimuth, 0, -360, 720, "deg", "Bearing in a sky, clockwise from north") \
    X(NUMBER, place, elevation, 8, -90, 90, "deg", "Height in a sky; it sets a sprite's colours too") \
    X(NUMBER, place, angular_size, 20, 0.1, 120, "deg", "Diameter of the disc in a sky") \
    X(NUMBER, place, sun_radius, 0.32, 0.05, 0.45, "", "Radius of the disc, as a share of the sprite's side") \
    X(COLOR, color, horizon_color, 1, 0.68, 0.1, "The sun at horizon_low and below") \
    X(COLOR, color, middle_color, 1, 0.8, 0.2, "The sun at horizon_high") \
    X(COLOR, color, peak_color, 1, 0.9, 0.5, "The sun at peak_height and above") \
    X(NUMBER, color, horizon_cutoff, -14, -90, 90, "deg", "Height at which it has faded away") \
    X(NUMBER, color, horizon_low, 0, -90, 90, "deg", "Height at which it starts to turn to the middle colour") \
    X(NUMBER, color, horizon_high, 11, -90, 90, "deg", "Height at which it starts to turn to the peak colour") \
    X(NUMBER, color, peak_height, 26, -90, 90, "deg", "Height at which it has the peak colour") \
    X(NUMBER, color, intensity, 1, 0, 3, "", "Whiteness of the core, which also grows with height") \
    X(NUMBER, color, light_energy, 1, 0, 16, "", "Strength of the light that it gives a game") \
    X(OPTIONAL_NUMBER, color, luminance, 0, 1e9, "cd/m2", \
      "Its white beside physical layers; with none, 30000 or what suits the exposure") \
    X(NUMBER, corona, corona_size, 0.5, 0, 2, "", "How far the rings reach past the disc, in its radii") \
    X(NUMBER, corona, corona_waviness, 0.5, 0, 1, "", "Depth of their waves") \
    X(NUMBER, corona, corona_softness, 0.3, 0, 1, "", "From cut paper to airbrush") \
    X(WHOLE, corona, ripple_count, 12, 2, 60, "", "Waves round the first ring; the others have their own counts") \
    X(RATE, corona, corona_speed, 0.2, 0, 4, "1/s", "How fast the waves pass") \
    X(NUMBER, heat, distortion_strength, 0.5, 0, 1, "", "Thickness of the bars") \
    X(NUMBER, heat, distortion_scale, 1, 0.25, 4, "", "More gives more and finer bars") \
    X(RATE, heat, distortion_speed, 0.25, -4, 4, "1/s", "How fast they drift up") \
    X(NUMBER, heat, distortion_low, -30, -90, 90, "deg", "Height below which there are none") \
    X(NUMBER, heat, distortion_high, 22, -90, 90, "deg", "Height above which there are none") \
    X(NUMBER, heat, band_width, 0.4, 0, 1, "", "Width of the band that they spare, as a share of the disc") \
    X(RATE, heat, band_speed, 0.02, -1, 1, "turns/s", "How fast that band turns") \
    X(NUMBER, sky, sky_opacity, 1, 0, 1, "", "0 leaves out its own sky and ground; so do a sprite and an atmosphere") \
    X(COLOR, sky, dawn_sky_color, 0.24, 0.01, 0.1, "High in the sky, while the sun has its horizon colour") \
    X(COLOR, sky, dawn_haze_color, 0.9, 0.17, 0.04, "Low in the sky, then") \
    X(COLOR, sky, morning_sky_color, 0.5, 0.1, 0.32, "High in the sky, while the sun has its middle colour") \
    X(COLOR, sky, morning_haze_color, 1, 0.42, 0.1, "Low in the sky, then") \
    X(COLOR, sky, day_sky_color, 0.07, 0.4, 0.85, "High in the sky, while the sun has its peak colour") \
    X(COLOR, sky, day_haze_color, 0.82, 0.94, 0.95, "Low in the sky, then") \
    X(COLOR, sky, ground_color, 0.6, 0.42, 0.17, "The ground by day") \
    X(NUMBER, sky, streaks, 0.5, 0, 1, "", "Strength of the sky's brush strokes") \
    X(WHOLE, sky, seed, 0, 0, 16777215, "", "Chooses the strokes and the bars")

#define PAINTED_SKY_PARAMETERS \
    "dawn_sky_color dawn_haze_color morning_sky_color morning_haze_color " \
    "day_sky_color day_haze_color ground_color streaks"
#define LAYER_REQUIREMENTS(X) \
    X("sun_radius", SPRITE_VIEW) \
    X("azimuth angular_size sky_opacity " PAINTED_SKY_PARAMETERS, SKY_VIEW) \
    X("sky_opacity " PAINTED_SKY_PARAMETERS, NO_OTHER_LAYER, "atmosphere") \
    X(PAINTED_SKY_PARAMETERS, NONZERO, "sky_opacity") \
    X("light_energy", LIGHT_OUTPUT) \
    X("corona_waviness ripple_count corona_speed", NONZERO, "corona_size") \
    X("ripple_count corona_speed", NONZERO, "corona_waviness") \
    X("distortion_scale distortion_low distortion_high band_width band_speed", NONZERO, "distortion_strength")

#define LAYER_PASSES(X) \
    X(LOW_RES, DRAW_ORDER_STARS, shade_painted_sky, READS0, compute_painted_sky_low_res, READS0, sky_spacing) \
    X(LOW_RES, DRAW_ORDER_SUNS, shade_painted_sun, READS0, compute_painted_heat_low_res, READS0, heat_spacing)
/* clang-format on */
