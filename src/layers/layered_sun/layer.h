/* Stylised sun: a three-stop radial gradient, with a corona of two expanding, cross-faded noise planes. */
#define LAYER_TYPE LayeredSun
#define LAYER_SUMMARY "A white-hot glow, ringed by flames that stream outward"
#define LAYER_TRAITS (STYLISED | SPRITE_CAPABLE)
#define LAYER_HAS_BEAM
#define LAYER_HAS_HOST
#define LAYER_HAS_CHECK
#define LAYER_LUMINANCE 30000.0f

/* clang-format off */
#define LAYER_PARAMETERS(X) \
    X(NUMBER, glow, size, 1, 0.05, 1, "", "Diameter of the gradient, as a share of the sprite's side") \
    X(COLOR, glow, inner_color, 1, 1, 1, "The gradient's first colour") \
    X(COLOR, glow, middle_color, 0.98, 0.922, 0.38, "Its second") \
    X(COLOR, glow, outer_color, 1, 0, 0, "Its last, at which it has faded away") \
    X(NUMBER, glow, inner_stop, 0.522, 0, 1, "", "Where the first colour lies, as a share of the radius") \
    X(NUMBER, glow, middle_stop, 0.667, 0.05, 1, "", "Where the second lies") \
    X(NUMBER, glow, outer_stop, 0.867, 0.05, 1, "", "Where the last lies") \
    X(NUMBER, glow, inner_opacity, 1, 0, 1, "", "Opacity of the first colour, in each of two coats") \
    X(NUMBER, glow, middle_opacity, 0.8, 0, 1, "", "Opacity of the second") \
    X(COLOR, corona, corona_color, 1, 0.12, 0, "The flames") \
    X(NUMBER, corona, corona_intensity, 1, 0, 4, "", "Their brightness") \
    X(NUMBER, corona, corona_heat, 0.4, 0, 1, "", "How far the brightest turn to the gradient's second colour") \
    X(NUMBER, corona, mask_radius, 1, 0.05, 1, "", "Where they end, as a share of the radius") \
    X(NUMBER, corona, noise_size, 0.01, 0.002, 0.2, "", "Width of a flame, as a share of the diameter") \
    X(NUMBER, corona, noise_stretch, 3, 1, 12, "", "Its length over its width") \
    X(NUMBER, corona, gusts, 0.6, 0, 1, "", "Gathers the flames into broad, curling tongues") \
    X(WHOLE, corona, seed, 0, 0, 16777215, "", "Chooses the planes of noise") \
    X(RATE, corona, plane_rate, 0.5, 0, 10, "1/s", "How often a new plane of noise takes over") \
    X(NUMBER, corona, plane_growth, 1.4, 1, 3, "", "How much a plane grows in its life") \
    X(NUMBER, sky, azimuth, 0, -360, 720, "deg", "Bearing in a sky, clockwise from north") \
    X(NUMBER, sky, elevation, 30, -90, 90, "deg", "Height in a sky") \
    X(NUMBER, sky, angular_size, 16, 0.1, 120, "deg", "Diameter of the second colour's ring in a sky") \
    X(NUMBER, sky, light_energy, 1, 0, 16, "", "Strength of the light that it gives a game") \
    X(OPTIONAL_NUMBER, sky, luminance, 0, 1e9, "cd/m2", \
      "Its white beside physical layers; with none, 30000 or what suits the exposure")

#define LAYER_REQUIREMENTS(X) \
    X("size", SPRITE_VIEW) \
    X("azimuth elevation angular_size", SKY_VIEW) \
    X("light_energy", LIGHT_OUTPUT) \
    X("corona_color corona_heat mask_radius noise_size noise_stretch gusts seed plane_rate plane_growth", \
      NONZERO, "corona_intensity") \
    X("plane_growth", NONZERO, "plane_rate")

#define LAYER_PASSES(X) \
    X(LOW_RES, DRAW_ORDER_SUNS, shade_layered_sun, READS0, compute_layered_sun_low_res, READS0, low_res_spacing)
/* clang-format on */
