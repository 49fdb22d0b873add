/* Auroral curtains: an emissive volume between two spherical shells. */
#define LAYER_TYPE Aurora
#define LAYER_SUMMARY "Folded, rayed curtains of light between two shells round the planet"
#define LAYER_TRAITS STYLISED
#define LAYER_STEPS steps
#define LAYER_LUMINANCE AURORA_LUMINANCE_CD_M2

/* clang-format off */
#define LAYER_PARAMETERS(X) \
    X(NUMBER, appearance, brightness, 1, 0, 20, "", "Light that it gives; the brightest parts burn to white") \
    X(NUMBER, appearance, glow, 1, 0, 10, "", "The diffuse light round the curtains") \
    X(NUMBER, appearance, top_glow, 1, 0, 10, "", "The soft light high above them") \
    X(NUMBER, appearance, haze, 1, 0, 4, "", "Dims and yellows it near the horizon, unless a layer is physical") \
    X(OPTIONAL_NUMBER, appearance, luminance, 0, 1e9, "cd/m2", \
      "Its white beside physical layers; with none, 0.02 or what suits the exposure") \
    X(WHOLE, appearance, seed, 0, 0, 16777215, "", "Chooses the pattern") \
    X(COLOR, gradient, fringe_color, 0.7, 0.4, 1.0, "At the lower shell") \
    X(COLOR, gradient, main_color, 0.36, 1.0, 0.33, "At main_level") \
    X(COLOR, gradient, upper_color, 0.08, 0.8, 0.48, "At upper_level") \
    X(COLOR, gradient, top_color, 0.82, 0.17, 0.4, "From top_level up") \
    X(NUMBER, gradient, main_level, 0.018, 0, 1, "", "From 0 at the lower shell to 1 at the upper") \
    X(NUMBER, gradient, upper_level, 0.22, 0, 1, "", "Likewise; no lower than main_level") \
    X(NUMBER, gradient, top_level, 0.55, 0, 1, "", "Likewise; no lower than upper_level") \
    X(NUMBER, place, bottom_height, 100, 60, 150, "km", "The lower shell, where the curtains end") \
    X(NUMBER, place, top_height, 300, 180, 600, "km", "The upper shell") \
    X(NUMBER, place, azimuth, 30, -360, 720, "deg", "Bearing of the curtains, which run across it") \
    X(NUMBER, place, ground_distance, 110, -1000, 1500, "km", "To the ground under the nearest curtain; 0 is overhead") \
    X(WHOLE, place, curtains, 3, 1, 6, "", "How many there are") \
    X(NUMBER, place, spacing, 130, 20, 500, "km", "From each curtain to the next") \
    X(NUMBER, shape, thickness, 6, 2, 40, "km", "Of a curtain") \
    X(NUMBER, shape, waves, 1, 0, 2, "", "How far the curtains swing") \
    X(NUMBER, shape, wave_size, 300, 150, 1000, "km", "Length of a swing") \
    X(NUMBER, shape, folds, 1, 0, 2, "", "Depth of the folds in them") \
    X(NUMBER, shape, fold_size, 150, 60, 300, "km", "Length of the largest folds") \
    X(NUMBER, shape, rays, 0.85, 0, 1, "", "From a smooth band to separate vertical rays") \
    X(NUMBER, shape, ray_size, 1.1, 0.5, 10, "km", "Width of the finest rays") \
    X(NUMBER, shape, ray_height, 1, 0, 4, "", "How much light the rays carry upward") \
    X(NUMBER, shape, patches, 0.7, 0, 1, "", "From unbroken curtains to stretches that come and go") \
    X(NUMBER, shape, patch_size, 220, 50, 2000, "km", "Length of those stretches") \
    X(RATE, motion, wave_speed, 1, 0, 50, "", "How fast the waves and folds travel") \
    X(RATE, motion, flicker_speed, 1, 0, 20, "", "How fast the rays race and flicker") \
    X(RATE, motion, patch_speed, 1, 0, 50, "", "How fast the patches come and go") \
    X(WHOLE, march, steps, 0, 0, 4096, "", "0 uses the fast tables; more marches each pixel in that many even steps")

#define LAYER_REQUIREMENTS(X) \
    X("haze", NO_PHYSICAL_LAYER) \
    X("*", NONZERO, "brightness") \
    X("fringe_color", NONZERO, "main_level") \
    X("wave_size", NONZERO, "waves") \
    X("ray_size flicker_speed", NONZERO, "rays")

#define LAYER_TEXTURES(X) \
    X(VARIABLE_WIDTH_PASS, aurora_ground, AURORA_COLUMNS, AURORA_ROWS, WRAP_CLAMP, pattern, READS0) \
    X(VARIABLE_WIDTH_PASS, aurora_blocks, AURORA_COLUMNS, AURORA_ROWS / AURORA_BLOCK_ROWS, WRAP_CLAMP, pattern, \
      READS1(aurora_ground)) \
    X(ANIMATED_PASS, aurora_diffuse_lut, AURORA_DIFFUSE_COLUMNS, AURORA_DIFFUSE_ROWS, WRAP_CLAMP, pattern, READS0)

#define LAYER_DEPENDENCIES(X) \
    X(pattern, "lighting luminance bottom_height top_height azimuth ground_distance curtains spacing thickness waves " \
               "wave_size folds fold_size rays ray_size patches patch_size wave_speed flicker_speed patch_speed seed " \
               "scene.seed scene.loop scene.quality")

#define LAYER_PASSES(X) \
    X(LOW_RES, DRAW_ORDER_AURORA, shade_aurora, READS0, \
      compute_aurora_low_res, READS3(aurora_ground, aurora_blocks, aurora_diffuse_lut), low_res_spacing_rad)
/* clang-format on */
