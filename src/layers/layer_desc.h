/* The descriptor of a layer type. describe.c generates one from each layer's layer.h. */
#ifndef WELKIN_LAYERS_LAYER_DESC_H
#define WELKIN_LAYERS_LAYER_DESC_H

#include <stddef.h>

#include <welkin/scene.h>

#include "requirement.h"

enum { MAX_PARAMETERS = 48, MAX_LAYER_TEXTURES = 8, MAX_LAYER_PASSES = 2, MAX_PASS_INPUTS = 6 };

/* Back to front. Passes with the same draw order follow the scene's layer order. */
typedef enum DrawOrder {
    DRAW_ORDER_BACKDROP,
    DRAW_ORDER_STARS,
    DRAW_ORDER_SUNS,
    DRAW_ORDER_MOON,
    DRAW_ORDER_AURORA,
    DRAW_ORDER_ATMOSPHERE,
    DRAW_ORDER_CLOUDS,
    DRAW_ORDER_COUNT
} DrawOrder;

typedef enum LayerTrait {
    STYLISED = 0,        /* display-referred; has a `luminance` parameter for use with physical layers */
    PHYSICAL = 1,        /* outputs linear radiance times FrameContext.exposure */
    SPRITE_CAPABLE = 2,  /* can be drawn in the sprite view */
    SINGLE_INSTANCE = 4, /* a scene holds at most one */
    MOONLIGHT = 8,       /* its beam is reported as the moon's, not the sun's */
} LayerTrait;

/* A user-supplied 8-bit greyscale image, top row first. `grey` is NULL if there is none. */
typedef struct GreyImage {
    unsigned char *grey;
    int width, height;
} GreyImage;

/* The inputs of a data texture. */
typedef struct DataSource {
    const GreyImage *texture; /* the layer's WELKIN_TEXTURE parameter */
    int epoch_year;           /* of the scene's date */
} DataSource;

/* A 2D RGBA float texture. A texture pass renders it with shading code; a data texture is filled by host code. */
typedef struct TextureDesc {
    const char *name; /* also the shading function of a pass */
    int width, height;
    bool repeats;                                /* WRAP_REPEAT if true, else WRAP_CLAMP */
    bool animated;                               /* the pass depends on time */
    const char *input;                           /* the member of the layer's uniforms that the pass receives */
    size_t input_offset, input_bytes;            /* it reruns only if these bytes or its input textures change */
    const char *input_textures[MAX_PASS_INPUTS]; /* names; unused entries are NULL */
    void (*fill)(float *rgba, const DataSource *source); /* NULL for a pass */
    bool from_texture;                                   /* `fill` reads source->texture */
    bool from_epoch;                                     /* `fill` reads source->epoch_year */
} TextureDesc;

/* The parameters that one member of a layer's uniforms is computed from. See LAYER_DEPENDENCIES in stages.h. */
typedef struct InputDependencies {
    const char *input, *names;
} InputDependencies;

/* One composited pass: a shading function, with an optional smooth term that back ends may evaluate at low
   resolution. */
typedef struct LayerPassDesc {
    /* Function names. All but `shade` may be NULL. */
    const char *shade, *low_res;
    /* Where `intersects_bounds` is false, the result is `shade_outside_bounds`, or transparent without one. */
    const char *intersects_bounds, *shade_outside_bounds;
    const char *tile_intersects_bounds; /* conservative bounds test for a neighbourhood of pixels */
    DrawOrder draw_order;
    bool sparse; /* a low-resolution value of zero draws nothing, and its w is unused */
    const char *shade_inputs[MAX_PASS_INPUTS], *low_res_inputs[MAX_PASS_INPUTS];
    const char *low_res_spacing; /* the float uniform that holds the maximum sample spacing, in radians */
    size_t low_res_spacing_offset;
} LayerPassDesc;

struct FrameContext;
struct Beam;

typedef struct LayerDesc {
    welkin_section_kind section;
    const Requirement *requirements;       /* terminated by NULL parameter_names */
    const InputDependencies *dependencies; /* one for each `input` of its texture passes */
    const char *lighting_parameters;       /* or NULL; see LAYER_LIGHTING_PARAMETERS in stages.h */
    unsigned traits;                       /* LayerTrait flags */
    const char *required_layer;            /* a layer type whose textures this one may read; or NULL */
    /* The parameter that, if above 0, is a ray-march step count that replaces all texture reads; or NULL. */
    const char *steps;
    const char *notice;            /* the credit and licence of data that an export of this layer holds; or NULL */
    float nominal_luminance_cd_m2; /* of a stylised layer's white, while its `luminance` parameter is none */
    /* The shading code's types. Params holds the parameters in order, as floats: see get_parameter_float_count. */
    const char *params_type, *uniforms_type;
    size_t uniforms_bytes;
    /* These wrap update_NAME_context, prepare_NAME_uniforms and compute_NAME_beam. Only `prepare` is required. */
    void (*update_context)(const float *params, struct FrameContext *context);
    void (*prepare)(const float *params, const struct FrameContext *context, void *uniforms);
    void (*beam)(const float *params, const struct FrameContext *context, struct Beam *beam);
    /* Optional. Returns NULL if `params` are consistent, else an error message with a hint. */
    const char *(*check)(const float *params);
    TextureDesc textures[MAX_LAYER_TEXTURES + 1]; /* terminated by a NULL name */
    LayerPassDesc passes[MAX_LAYER_PASSES];       /* unused entries have a NULL `shade` */
} LayerDesc;

/* "scene" and "camera" (which fill only `section` and `params_type`), then the layers in list.h, then NULL. */
enum { SCENE_SECTION, CAMERA_SECTION, FIRST_LAYER };
extern const LayerDesc *const wk_section_types[];

/* A colour is three floats and a rate two (its integral over the current loop so far, and over a full loop). A texture
   is one, 1 if set; a date is none. An optional parameter is followed by one more: 1 if set. */
static inline int get_parameter_float_count(const welkin_parameter *parameter) {
    switch (parameter->type) {
    case WELKIN_DATE: return 0;
    case WELKIN_TEXTURE: return 1;
    case WELKIN_COLOR: return 3 + parameter->optional;
    case WELKIN_RATE: return 2;
    default: return 1 + parameter->optional;
    }
}

#endif
