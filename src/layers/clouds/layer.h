/* Ray-marched volumetric clouds in a spherical shell, below a 2D cirrus layer. */
#define LAYER_TYPE Clouds
#define LAYER_SUMMARY "Cumulus, stratus and storm clouds with depth and light, under high cirrus"
#define LAYER_TRAITS (PHYSICAL | SINGLE_INSTANCE)
#define LAYER_NEEDS atmosphere
#define LAYER_UPDATES_CONTEXT

/* clang-format off */
#define LAYER_PARAMETERS(X) \
    X(NUMBER, shape, coverage, 0.45, 0, 1, "", "Share of the sky that they cover, from clear to overcast") \
    X(CHOICE, shape, kind, CLOUD_CUMULUS, "From a smooth sheet to towers", \
      "stratus", "stratocumulus", "cumulus", "storm") \
    X(NUMBER, shape, base_height, 1500, 100, 8000, "m", "Height of their bases above the ground") \
    X(NUMBER, shape, thickness, 1300, 100, 8000, "m", "From their bases to their highest tops") \
    X(NUMBER, shape, size, 1, 0.25, 4, "", "Width of each cloud and of its billows") \
    X(NUMBER, shape, billow, 1, 0, 1.5, "", "How lumpy they are; 0 is perfectly smooth") \
    X(NUMBER, shape, density, 40, 0.1, 200, "/km", "Extinction inside them: 3 is a veil, 40 a summer cloud") \
    X(NUMBER, shape, front, 0, 0, 1, "", "Gathers them upwind and clears the sky downwind") \
    X(WHOLE, shape, seed, 0, 0, 16777215, "", "Chooses the pattern") \
    X(NUMBER, cirrus, cirrus, 0.25, 0, 1, "", "Amount of high, fibrous ice cloud") \
    X(NUMBER, cirrus, cirrus_height, 9000, 5000, 16000, "m", "Its height; it stays above the other clouds") \
    X(RATE, motion, wind, 10, 0, 1000, "m/s", "Speed of the clouds; a few hundred makes a time-lapse") \
    X(NUMBER, motion, wind_from, 270, -360, 720, "deg", "Bearing that the wind blows from") \
    X(RATE, motion, evolution, 1, 0, 100, "", "How fast they grow, churn and dissolve; 1 is as in life")

#define LAYER_REQUIREMENTS(X) \
    X("kind base_height thickness size density front evolution", NONZERO, "coverage") \
    X("cirrus_height", NONZERO, "cirrus")

#define LAYER_TEXTURES(X) \
    X(PASS, cloud_worley_noise, CLOUD_DETAIL_SIZE, CLOUD_DETAIL_SIZE * CLOUD_DETAIL_SIZE, WRAP_CLAMP, detail_seed, \
      READS0) \
    X(PASS, cloud_detail_noise, CLOUD_DETAIL_SIZE, CLOUD_DETAIL_SIZE * CLOUD_DETAIL_SIZE, WRAP_CLAMP, detail_seed, \
      READS1(cloud_worley_noise)) \
    X(ANIMATED_PASS, cloud_weather_noise, CLOUD_MAP_SIZE, CLOUD_MAP_SIZE, WRAP_CLAMP, weather, READS0) \
    X(ANIMATED_PASS, cloud_coverage_bias, 16, 1, WRAP_CLAMP, weather, READS1(cloud_weather_noise)) \
    X(ANIMATED_PASS, cloud_weather_map, CLOUD_MAP_SIZE, CLOUD_MAP_SIZE, WRAP_CLAMP, weather, \
      READS2(cloud_weather_noise, cloud_coverage_bias))

#define LAYER_LIGHTING_PARAMETERS "coverage thickness density cirrus"

#define LAYER_DEPENDENCIES(X) \
    X(detail_seed, "") \
    X(weather, "kind base_height thickness size seed wind evolution scene.seed scene.loop")

#define LAYER_PASSES(X) \
    X(LOW_RES, DRAW_ORDER_CLOUDS, shade_clouds, READS0, compute_clouds_low_res, \
      READS4(cloud_weather_map, cloud_detail_noise, multiple_scattering_lut, sky_view_lut), low_res_spacing_rad)
/* clang-format on */
