/* The conditions under which a parameter has an effect. scene/key_effect.c evaluates them.

   The rows of a layer's LAYER_REQUIREMENTS are X("names", CONDITION) or X("names", CONDITION, "argument"), where
   CONDITION lacks its REQUIRES_ prefix, and names are separated by spaces. The name * stands for every parameter
   but those in `argument`. All of a parameter's rows must hold. */
#ifndef WELKIN_LAYERS_REQUIREMENT_H
#define WELKIN_LAYERS_REQUIREMENT_H

typedef enum Condition {
    REQUIRES_SPRITE_VIEW,
    REQUIRES_SKY_VIEW, /* any view but the sprite view */
    REQUIRES_PERSPECTIVE_VIEW,
    REQUIRES_CAMERA_OUTPUT, /* the output is drawn through the scene's camera */
    REQUIRES_LIGHT_OUTPUT,  /* the output has the scene's lights */
    REQUIRES_PHYSICAL_LAYER,
    REQUIRES_NO_PHYSICAL_LAYER,
    REQUIRES_NO_BACKDROP,     /* no layer draws at DRAW_ORDER_BACKDROP, which is opaque */
    REQUIRES_OTHER_LAYER,     /* the scene has one of the kinds of layer that `argument` names */
    REQUIRES_NO_OTHER_LAYER,  /* it has none of them */
    REQUIRES_LAYER_PARAMETER, /* some layer has the parameter that `argument` names */
    REQUIRES_NONZERO,         /* one of the section's parameters that `argument` names is not always 0 */
    REQUIRES_UNSET,           /* the section's optional parameter that `argument` names is "none" */
    REQUIRES_EPHEMERIS,       /* the sun follows the date, or the scene has one of the kinds that `argument` names */
} Condition;

typedef struct Requirement {
    const char *parameter_names;
    Condition condition;
    const char *argument;
} Requirement;

#define REQUIREMENT_ROW(...) REQUIREMENT_MEMBERS(__VA_ARGS__, "", ""),
#define REQUIREMENT_MEMBERS(names, condition_, argument_, ...) \
    {.parameter_names = (names), .condition = REQUIRES_##condition_, .argument = (argument_)}

#endif
