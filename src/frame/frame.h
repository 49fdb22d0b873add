/* A scene evaluated at one time and image size: all the state that a back end needs to render it. */
#ifndef WELKIN_FRAME_FRAME_H
#define WELKIN_FRAME_FRAME_H

#include <welkin/render.h>

#include "core/cube_faces.h"
#include "scene/scene.h"
#include "scene/settings.h"
#include "shading/output_transform.h"
#include "shading/view.h"

enum { MAX_LOW_RES_STEP = 16, MAX_PARAMETER_FLOATS = 4 * MAX_PARAMETERS };

typedef struct TextureState {
    const TextureDesc *desc;
    float *texels;
    const struct TextureState *input_textures[MAX_PASS_INPUTS];
    uint64_t version;        /* frame-wide counter value at the last invalidation */
    uint64_t filled_version; /* the version that `texels` holds */
    uint64_t source_key;     /* for a data texture: identifies the DataSource that filled it */
} TextureState;

typedef struct LayerState {
    const LayerDesc *desc;
    int type_index; /* index in layers/list.h */
    float params[MAX_PARAMETER_FLOATS];
    void *uniforms, *previous_uniforms; /* the layer's uniforms struct, for display output and texture passes */
    void *linear_uniforms;              /* prepared with is_scene_referred, for linear output and queries */
    float white_radiance;               /* for a stylised layer in a physical scene; else negative */
    TextureState textures[MAX_LAYER_TEXTURES];
    int texture_count;
} LayerState;

static inline bool is_linear(welkin_format format) { return format >= WELKIN_RGBA_HALF; }

typedef struct LayerPass {
    const LayerState *layer;
    const LayerPassDesc *desc;
    int low_res_step; /* pixels between low-resolution samples: a power of two up to MAX_LOW_RES_STEP */
    const TextureState *shade_inputs[MAX_PASS_INPUTS], *low_res_inputs[MAX_PASS_INPUTS];
} LayerPass;

static inline bool is_stylised_cloud_pass(const LayerPass *pass) {
    return pass->desc->draw_order == DRAW_ORDER_CLOUDS && !(pass->layer->desc->traits & PHYSICAL);
}

static inline bool is_disc_pass(const LayerPass *pass) {
    return pass->layer->desc->beam &&
           (pass->desc->draw_order == DRAW_ORDER_SUNS || pass->desc->draw_order == DRAW_ORDER_MOON);
}

struct welkin_frame {
    bool is_ready;
    welkin_shot shot;
    welkin_view view;
    /* An image is a row of faces: six for a cube map, else one. Low-resolution grids start at each face's corner. */
    View faces[CUBE_FACE_COUNT];
    int face_count, face_width;
    FrameContext context;
    int epoch_year; /* of the scene's date at the shot's time */
    OutputTransform output_transform;
    LayerState layers[WELKIN_MAX_LAYERS]; /* in the scene's order */
    int layer_count;
    LayerPass passes[WELKIN_MAX_LAYERS * MAX_LAYER_PASSES]; /* back to front */
    int pass_count;
    uint64_t last_version;
};

/* Performs welkin_prepare except for the texture passes. The back end runs those in order of `version`, for each
   texture that is out of date. Data textures are filled here. */
welkin_status wk_prepare_frame(welkin_frame *frame, const welkin_scene *scene, const welkin_shot *shot,
                               welkin_error *error);

/* Rejects an `image` region that exceeds the frame's size. Writes its row stride in bytes to `stride`. */
welkin_status wk_check_image(const welkin_frame *frame, const welkin_image *image, ptrdiff_t *stride,
                             welkin_error *error);

/* Returns the texture with the lowest version above `version`, or NULL. Writes its layer to `owner`. */
TextureState *wk_get_next_texture(welkin_frame *frame, uint64_t version, const LayerState **owner);

/* Writes the parameters of `section` at `time_s` to `params`, in the layout of its Params struct. */
void wk_pack_parameters(const Section *section, double time_s, double loop_s, float *params);
double wk_get_loop_seconds(const welkin_scene *scene);
/* Returns the scene's date at `time_s`, including scene.time_lapse, in Unix seconds. */
double wk_get_scene_date(const welkin_scene *scene, double time_s);
/* Evaluates the ephemeris for the scene's location and date at `time_s`. */
CelestialState wk_compute_scene_celestial_state(const welkin_scene *scene, double time_s);
/* Returns the days by which scene.time_lapse has advanced a pinned sun or moon at `time_s`. */
double wk_get_pin_elapsed_days(const welkin_scene *scene, double time_s);
bool wk_scene_is_physical(const welkin_scene *scene);

#endif
