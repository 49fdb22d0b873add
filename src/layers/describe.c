/* Generates a layer's LayerDesc from its layer.h. Compiled once per layer, with one SIMD lane. */
#include "stages.h"

/* clang-format off */
STRUCT(LayerParams) { LAYER_PARAMETERS(PARAMETER_MEMBER) };
/* clang-format on */

#include "shading/setup.h"
#include LAYER_FILE(prepare.h)
#ifdef LAYER_HAS_HOST /* host-only code: data textures and check_NAME_params */
#include LAYER_FILE(host.h)
#endif

#define LAYER_FUNCTION(prefix, suffix) PASTE(PASTE(prefix, LAYER), suffix)

static const welkin_parameter rows[] = {LAYER_PARAMETERS(PARAMETER_ROW)};
static_assert(sizeof rows / sizeof *rows <= MAX_PARAMETERS, "too many parameters");

#ifndef LAYER_REQUIREMENTS
#define LAYER_REQUIREMENTS(X)
#endif
static const Requirement requirements[] = {LAYER_REQUIREMENTS(REQUIREMENT_ROW){}};

#ifndef LAYER_DEPENDENCIES
#define LAYER_DEPENDENCIES(X)
#endif
#define DEPENDENCIES_ROW(input, names) {#input, names},
static const InputDependencies dependencies[] = {LAYER_DEPENDENCIES(DEPENDENCIES_ROW){}};

static LayerParams unpack_params(const float *floats) {
    LayerParams params;
    memcpy(&params, floats, sizeof params);
    return params;
}

static void prepare_uniforms(const float *params, const FrameContext *context, void *uniforms) {
    *(LayerUniforms *)uniforms = LAYER_FUNCTION(prepare_, _uniforms)(unpack_params(params), *context);
}

#ifdef LAYER_UPDATES_CONTEXT
static void update_layer_context(const float *params, FrameContext *context) {
    *context = LAYER_FUNCTION(update_, _context)(unpack_params(params), *context);
}
#endif

#ifdef LAYER_HAS_BEAM
static void compute_beam(const float *params, const FrameContext *context, Beam *result) {
    *result = LAYER_FUNCTION(compute_, _beam)(unpack_params(params), *context);
}
#endif

#ifdef LAYER_HAS_CHECK
static const char *check_params(const float *params) { return LAYER_FUNCTION(check_, _params)(unpack_params(params)); }
#endif

#define NAMES_READS0 nullptr
#define NAMES_READS1(a) #a
#define NAMES_READS2(a, b) #a, #b
#define NAMES_READS3(a, b, c) #a, #b, #c
#define NAMES_READS4(a, b, c, d) #a, #b, #c, #d
#define NAMES_READS5(a, b, c, d, e) #a, #b, #c, #d, #e
#define NAMES_READS6(a, b, c, d, e, f) #a, #b, #c, #d, #e, #f

enum { WRAP_CLAMP, WRAP_REPEAT };

#define TEXTURE_DESC_ROW(type, ...) {TEXTURE_DESC_##type(__VA_ARGS__)},
#define TEXTURE_DESC_SHAPE(texture, column_count, row_count, wrap) \
    .name = #texture, .width = (column_count), .height = (row_count), .repeats = (wrap) == WRAP_REPEAT
#define TEXTURE_DESC_PASS(texture, column_count, row_count, wrap, member, inputs) \
    TEXTURE_DESC_SHAPE(texture, column_count, row_count, wrap), .input = #member, \
        .input_offset = offsetof(LayerUniforms, member), .input_bytes = sizeof(((LayerUniforms *)nullptr)->member), \
        .input_textures = {NAMES_##inputs}
#define TEXTURE_DESC_ANIMATED_PASS(...) TEXTURE_DESC_PASS(__VA_ARGS__), .animated = true
#define TEXTURE_DESC_VARIABLE_WIDTH_PASS TEXTURE_DESC_ANIMATED_PASS
#define TEXTURE_DESC_DATA(texture, ...) TEXTURE_DESC_SHAPE(texture, __VA_ARGS__), .fill = (texture)
#define TEXTURE_DESC_EPOCH_DATA(...) TEXTURE_DESC_DATA(__VA_ARGS__), .from_epoch = true
#define TEXTURE_DESC_TEXTURE_DATA(...) TEXTURE_DESC_DATA(__VA_ARGS__), .from_texture = true

#define PASS_DESC_ROW(type, ...) {PASS_DESC_##type(__VA_ARGS__)},
#define PASS_DESC_PLAIN(order, function, inputs) \
    .draw_order = (order), .shade = #function, .shade_inputs = {NAMES_##inputs}
#define PASS_DESC_BOUNDED(order, function, bounds_test) \
    PASS_DESC_PLAIN(order, function, READS0), .intersects_bounds = #bounds_test
#define PASS_DESC_BOUNDED_WITH_FALLBACK(order, function, bounds_test, fallback) \
    PASS_DESC_BOUNDED(order, function, bounds_test), .shade_outside_bounds = #fallback
#define PASS_DESC_POINT_SOURCES(order, function, bounds_test, fallback, tile_test, ...) \
    PASS_DESC_BOUNDED_WITH_FALLBACK(order, function, bounds_test, fallback), .tile_intersects_bounds = #tile_test
#define PASS_DESC_LOW_RES(order, function, inputs, low_res_function, low_res_reads, spacing) \
    PASS_DESC_PLAIN(order, function, inputs), .low_res = #low_res_function, .low_res_inputs = {NAMES_##low_res_reads}, \
        .low_res_spacing = #spacing, .low_res_spacing_offset = offsetof(LayerUniforms, spacing)
#define PASS_DESC_SPARSE_LOW_RES(...) PASS_DESC_LOW_RES(__VA_ARGS__), .sparse = true

const LayerDesc PASTE(wk_layer_desc_, LAYER) = {
    .section = SECTION_KIND(QUOTE(LAYER), LAYER_SUMMARY, rows),
    .requirements = requirements,
    .dependencies = dependencies,
    .traits = LAYER_TRAITS,
#ifdef LAYER_LIGHTING_PARAMETERS
    .lighting_parameters = LAYER_LIGHTING_PARAMETERS,
#endif
#ifdef LAYER_LUMINANCE
    .nominal_luminance_cd_m2 = LAYER_LUMINANCE,
#endif
#ifdef LAYER_NOTICE
    .notice = LAYER_NOTICE,
#endif
#ifdef LAYER_STEPS
    .steps = QUOTE(LAYER_STEPS),
#endif
#ifdef LAYER_NEEDS
    .required_layer = QUOTE(LAYER_NEEDS),
#endif
    .params_type = QUOTE(LayerParams),
    .uniforms_type = QUOTE(LayerUniforms),
    .uniforms_bytes = sizeof(LayerUniforms),
    .prepare = prepare_uniforms,
#ifdef LAYER_UPDATES_CONTEXT
    .update_context = update_layer_context,
#endif
#ifdef LAYER_HAS_BEAM
    .beam = compute_beam,
#endif
#ifdef LAYER_HAS_CHECK
    .check = check_params,
#endif
    .textures = {LAYER_TEXTURES(TEXTURE_DESC_ROW){.name = nullptr}},
    .passes = {LAYER_PASSES(PASS_DESC_ROW)},
};
