/* A scene as shader code, for the exports.

   An export declares the uniforms and textures in its target's syntax, then emits the scene's code, then its own main.
   The code holds only what is reachable from that main. Besides all of src/shading, the main may call:

     vec4 welkin_composite(Ray ray, vec2 time)
         composites every layer; construct `ray` with make_ray(direction, footprint_rad)
     vec4 welkin_composite_for_lighting(Ray ray, vec2 time)
         the same without discs or stars, at the lowest quality
     Beam welkin_compute_beam(vec2 time, bool moon)
         the direct light of the brightest sun or moon, in the units of a float pixel
     vec3 welkin_compute_transmittance(Ray ray, vec2 time)
         the transmittance of the atmosphere and clouds in front of a beam
     vec4 welkin_encode_display(vec4 composite, vec2 time, bool premultiplied)
         sRGB values, neither clamped nor dithered
     vec4 welkin_expose_linear(vec4 composite, vec2 time, bool premultiplied)
         exposed linear RGB
     vec4 welkin_render_pixel(vec2 pixel, vec2 size, vec2 time, bool premultiplied)
         as `welkin render`: the scene's camera, origin at the top left, dithered for 8 bits. A cube view is
         rendered in perspective.
     vec4 PASS(vec2 uv, vec2 time)
         a texel of the texture whose ShaderTexture.pass is PASS
     vec4 welkin_evaluate_low_res(Ray ray, vec2 time)
         with has_low_res_pass: a sample of the frontmost low-resolution pass
     vec4 welkin_composite_with_low_res(Ray ray, vec2 time, vec4 low_res)
     FrameContext welkin_prepare_context(vec2 time), and TypeParams welkin_SECTION_params(vec2 time) for each section

   `time` is the unwrapped time t in two parts, which a script computes in doubles so that floats keep their
   precision: x = floor(t / loop) * loop and y = t - x, where loop is scene.loop. */
#ifndef WELKIN_CODEGEN_SHADER_H
#define WELKIN_CODEGEN_SHADER_H

#include <stdio.h>

#include "frame/frame.h"
#include "string_builder.h"

/* DIALECT_GLSL is the common subset of 3.30, ES 3.00 and Godot. With HLSL the export declares the SamplerStates
   welkin_linear_clamp_sampler and welkin_linear_repeat_sampler. */
typedef enum Dialect { DIALECT_GLSL, DIALECT_HLSL } Dialect;

typedef struct ShaderOptions {
    Dialect dialect;
    bool frozen;            /* parameters are constants */
    bool without_textures;  /* a ray-marched layer's textures count as unused */
    bool has_half_res_pass; /* the engine has one, so stylised clouds need no direction cache */
    /* WELKIN_VIEW_AUTO keeps the scene's. A billboard is a sprite; any other view makes a sky. */
    welkin_view view;
    /* Prepares the uniforms once per frame, into texture 0, instead of per pixel. Faster for physical scenes. */
    bool packs_uniforms;
    /* For an engine that decodes colour uniforms: the export's function that re-encodes them as sRGB. Nullable. */
    const char *color_reader;
    /* For an engine without RGBA32F targets: its `float f(Texture, int index)`, which reads one packed float. */
    const char *packed_reader;
} ShaderOptions;

enum { MAX_IDENTIFIER_BYTES = 160 };

typedef enum UniformRole {
    UNIFORM_VALUE,     /* a parameter's value */
    UNIFORM_IS_SET,    /* 0 while an optional parameter is "none", else 1 */
    UNIFORM_EPHEMERIS, /* a member of CelestialState, which the runtime interpolates from the ephemeris table */
} UniformRole;

/* A float or a float vector. Integers, switches, choices and UNIFORM_IS_SET may also be declared as int or bool.
   These parameters have no uniform: any with keyframes, which are compiled to code; textures; and the scene's view,
   date, time_lapse, lat and lon. */
typedef struct Uniform {
    char identifier[MAX_IDENTIFIER_BYTES]; /* as a rule SECTION_PARAMETER; only a-z, 0-9 and single underscores */
    UniformRole role;
    const Section *section; /* this and `parameter` are NULL for UNIFORM_EPHEMERIS */
    const welkin_parameter *parameter;
    int component_count; /* 1, 3 or 4 */
    double value[4];     /* at time 0 */
    int float_offset;    /* for UNIFORM_EPHEMERIS: its offset in CelestialState, in floats */
} Uniform;

/* A 2D texture of RGBA16F or better, with linear filtering and no mipmaps. Row 0 is at v = 0. */
typedef struct ShaderTexture {
    char identifier[MAX_IDENTIFIER_BYTES];
    char pass[MAX_IDENTIFIER_BYTES]; /* the function that renders it; empty for a data texture */
    int width, height;
    bool repeats;
    uint64_t parameter_masks[MAX_SECTIONS]; /* for each section, a bit for each parameter that its pass depends on */
    bool depends_on_time;
    bool depends_on_ephemeris; /* on the UNIFORM_EPHEMERIS uniforms */
    bool is_unused;            /* an absent image: one texel, and any sampler may be bound */
    bool is_float32;           /* the packed uniforms: RGBA32F, with nearest filtering */
    const float *texels;       /* at time 0; null for the packed uniforms and the direction cache */
} ShaderTexture;

static inline bool wk_depends_on_parameter(const ShaderTexture *texture, ptrdiff_t section_index, ptrdiff_t index) {
    return texture->parameter_masks[section_index] >> index & 1;
}

typedef struct Shader {
    ShaderOptions options;
    welkin_scene *scene; /* a copy, with the requested view */
    welkin_frame *frame; /* that copy at time 0 */
    bool is_sprite, is_physical, has_low_res_pass;
    /* The cloud pass that the last texture caches by direction, independently of the screen size: the low-resolution
       pass of ray-marched clouds at the mobile quality, or else the layer samples of stylised clouds. */
    const LayerPass *cached_pass;
    bool ephemeris_depends_on_time; /* its uniforms vary with time, and exist even in a frozen scene */
    Uniform *uniforms;              /* in scene file order, then the ephemeris uniforms */
    int uniform_count;
    ShaderTexture textures[WELKIN_MAX_LAYERS * MAX_LAYER_TEXTURES + 2]; /* in execution order */
    int texture_count;
    char *scene_code; /* before dead code elimination */
} Shader;

welkin_status wk_shader_create(const welkin_scene *scene, const ShaderOptions *options, Shader **shader,
                               welkin_error *error);
void wk_shader_destroy(Shader *shader);

/* The structs and functions reachable from the text `main`, excluding it. The caller frees `*code`. */
welkin_status wk_generate_shader_code(const Shader *shader, const char *main, char **code, welkin_error *error);
/* NULL if the parameter is not live. */
const Uniform *wk_find_uniform(const Shader *shader, const Section *section, const welkin_parameter *parameter,
                               UniformRole role);
/* Whether `code` refers to `identifier`. Only referenced uniforms and textures need declaring. */
bool wk_has_identifier(const char *code, const char *identifier);

#endif
