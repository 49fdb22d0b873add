/* Physical sun, positioned by the date or by scene.sun_elevation. */
#define LAYER_TYPE Sun
#define LAYER_SUMMARY "The real sun: its disc, its light, and its corona in an eclipse"
#define LAYER_TRAITS (PHYSICAL | SINGLE_INSTANCE)
#define LAYER_UPDATES_CONTEXT
#define LAYER_HAS_BEAM

/* clang-format off */
#define LAYER_PARAMETERS(X) \
    X(SWITCH, appearance, disc, 1, "Draws the disc; turn it off when a directional light stands for it") \
    X(NUMBER, appearance, size, 1, 0.25, 40, "", "Magnifies the disc, keeping its light") \
    X(NUMBER, appearance, corona, 1, 0, 10, "", "Brightness of the corona in a total eclipse") \
    X(NUMBER, light, brightness, 1, 0, 100, "", "Its light, on the sky too, against our own sun's") \
    X(COLOR, light, color, 1, 1, 1, "Tint of that light")

#define LAYER_REQUIREMENTS(X) \
    X("corona", OTHER_LAYER, "moon") \
    X("*", NONZERO, "brightness")

#define LAYER_LIGHTING_PARAMETERS "brightness color"

#define LAYER_PASSES(X) X(BOUNDED, DRAW_ORDER_SUNS, shade_sun, intersects_sun_bounds)
/* clang-format on */
