/* Physical moon, positioned by the date or by the layer's parameters. */
#define LAYER_TYPE Moon
#define LAYER_SUMMARY "The real moon: its face, phase, light and eclipses"
#define LAYER_TRAITS (PHYSICAL | SINGLE_INSTANCE | MOONLIGHT)
#define LAYER_UPDATES_CONTEXT
#define LAYER_HAS_BEAM

/* clang-format off */
#define LAYER_PARAMETERS(X) \
    X(SWITCH, appearance, disc, 1, "Draws the disc; its light stays either way") \
    X(NUMBER, appearance, size, 1, 0.25, 40, "", "Magnifies the disc") \
    X(NUMBER, appearance, earthshine, 1, 0, 10, "", "Brightness of the night side") \
    X(SWITCH, appearance, true_brightness, 0, "Burns out its face in images too; linear pixels always hold its true light") \
    X(NUMBER, light, brightness, 1, 0, 100, "", "Its light, on the sky too, against the real moon's") \
    X(COLOR, light, color, 0.8, 0.89, 1, "Tint of that light, as the eye has it at night; a meter reads 1 0.94 0.87") \
    X(OPTIONAL_NUMBER, place, elevation, -90, 90, "deg", "Airless height, in place of the date's") \
    X(OPTIONAL_NUMBER, place, azimuth, -360, 720, "deg", "Bearing clockwise from north, in place of the date's") \
    X(OPTIONAL_NUMBER, place, lit_fraction, 0, 1, "", "Phase, from new to full, in place of what the sun gives")

#define LAYER_REQUIREMENTS(X) \
    X("earthshine", NONZERO, "disc") \
    X("earthshine true_brightness color lit_fraction", NONZERO, "brightness")

#define LAYER_LIGHTING_PARAMETERS "brightness color elevation azimuth lit_fraction"

#define LAYER_PASSES(X) X(BOUNDED, DRAW_ORDER_MOON, shade_moon, intersects_moon_bounds)
/* clang-format on */
