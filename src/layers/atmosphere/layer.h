/* Physical sky: a planet's atmosphere and ground, lit by its sun and moon. */
#define LAYER_TYPE Atmosphere
#define LAYER_SUMMARY "The real sky: air, haze, ozone and ground, from noon to starlight"
#define LAYER_TRAITS (PHYSICAL | SINGLE_INSTANCE)
#define LAYER_UPDATES_CONTEXT

/* clang-format off */
#define LAYER_PARAMETERS(X) \
    X(NUMBER, haze, haze, 0.075, 0, 3, "", "Optical depth of low haze at 550 nm: 0.02 is alpine, 0.3 a murky city") \
    X(NUMBER, haze, high_haze, 0.004, 0, 1, "", "The same for haze spread through all the air, as after a volcano") \
    X(NUMBER, haze, haze_height, 1.3, 0.2, 30, "km", "Rise over which low haze thins e times") \
    X(NUMBER, haze, haze_fineness, 1.1, -1, 3, "", "Angstrom exponent: 0 is coarse grey dust, 2 fine blue smoke") \
    X(COLOR, haze, haze_color, 0.905, 0.905, 0.905, "What haze scatters and does not absorb") \
    X(NUMBER, haze, haze_anisotropy, 0.5, -0.5, 0.85, "", "How far forward haze scatters, outside its halo") \
    X(NUMBER, haze, halo, 0.3, 0, 1, "", "Share of that light in the halo round the sun and the moon") \
    X(COLOR, haze, halo_color, 1, 1, 1, "Tint of the halo; Martian dust makes it blue") \
    X(NUMBER, air, ozone, 320, 0, 2000, "DU", "Ozone, which makes the blue hour blue") \
    X(NUMBER, ground, ground_albedo, 0.055, 0, 1, "", "Share of light that the ground reflects: 0.2 for land, 0.8 for snow") \
    X(OPTIONAL_COLOR, ground, ground_color, "Tint of the ground; with none, dark ground is sea and bright is grey") \
    X(NUMBER, ground, height, 2, -500, 60000, "m", "The observer's height; below the ground counts as on it") \
    X(NUMBER, night, airglow, 1, 0, 100, "", "The night sky's own light; 1 is 0.0002 cd/m2 overhead") \
    X(COLOR, night, airglow_color, 0.62, 0.76, 1, "Tint of that light") \
    X(NUMBER, night, city_glow, 0, 0, 10, "", "Light pollution: 0.1 is a suburb and 1 a city, 0.01 cd/m2 overhead") \
    X(COLOR, night, city_color, 1, 0.8, 0.62, "Tint of the city's lamps") \
    X(NUMBER, planet, air, 1, 0, 10, "", "Amount of gas overhead, against the Earth's") \
    X(NUMBER, planet, air_height, 7, 5, 30, "km", "Rise over which the gas thins e times") \
    X(NUMBER, planet, planet_radius, 6371, 2000, 20000, "km", "Radius of the planet") \
    X(NUMBER, planet, sun_distance, 1, 0.1, 50, "", "Distance from the sun, against the Earth's") \
    X(OPTIONAL_NUMBER, exposure, white_luminance, 1e-4, 1e7, "cd/m2", \
      "Fixes the exposure, as the luminance of a float pixel of 1; with none it adapts")

#define LAYER_REQUIREMENTS(X) \
    X("haze_fineness haze_color", NONZERO, "haze high_haze") \
    X("halo_color", NONZERO, "halo") \
    X("ground_color", NONZERO, "ground_albedo") \
    X("airglow_color", NONZERO, "airglow") \
    X("city_color", NONZERO, "city_glow")

#define LAYER_TEXTURES(X) \
    X(PASS, multiple_scattering_lut, SCATTERING_LUT_WIDTH, SCATTERING_LUT_HEIGHT, WRAP_CLAMP, medium, READS0) \
    X(PASS, sky_view_lut, SKY_VIEW_WIDTH, SKY_VIEW_HEIGHT, WRAP_CLAMP, view, READS1(multiple_scattering_lut))

#define LAYER_LIGHTING_PARAMETERS \
    "haze high_haze haze_height haze_fineness haze_color height airglow airglow_color city_glow city_color air " \
    "air_height planet_radius sun_distance white_luminance"

#define LAYER_DEPENDENCIES(X) \
    X(medium, "haze high_haze haze_height haze_fineness haze_color ozone ground_albedo ground_color air air_height " \
              "planet_radius") \
    X(view, "lighting scene.quality")

#define LAYER_PASSES(X) \
    X(LOW_RES, DRAW_ORDER_ATMOSPHERE, shade_atmosphere, READS1(sky_view_lut), shade_atmosphere_low_res, READS1(sky_view_lut), spacing)
/* clang-format on */
