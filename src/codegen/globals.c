#include "globals.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "members.h"
#include "scene/slot.h"
#include "shading/low_res_cache.h"
#include "shading/sample_cache.h"

static bool is_identifier_used(const Shader *shader, const char *identifier) {
    for (int i = 0; i < shader->uniform_count; i++)
        if (strcmp(shader->uniforms[i].identifier, identifier) == 0) return true;
    for (int i = 0; i < shader->texture_count; i++)
        if (strcmp(shader->textures[i].identifier, identifier) == 0) return true;
    return false;
}

/* Whether identifiers prefixed with `section` are reserved by a language, an engine or the generated code. */
static bool has_reserved_prefix(const char *section) {
    static const char *const prefixes[] = {"gl", "heavens", "unity", "webgl", "welkin"};
    Span prefix = {section, section + strcspn(section, "_")};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (is_same_text(prefix, make_span(prefixes[i]))) return true;
    return false;
}

/* Section "a" with "b_c" collides with section "a_b" with "c", so the later identifier gets a numeric suffix. */
static void choose_identifier(const Shader *shader, const Section *section, const char *infix, const char *name,
                              char *identifier) {
    int length = snprintf(identifier, MAX_IDENTIFIER_BYTES, "%s%s_%s%s",
                          has_reserved_prefix(section->name) ? "layer_" : "", section->name, infix, name);
    for (int number = 2; is_identifier_used(shader, identifier); number++)
        snprintf(identifier + length, MAX_IDENTIFIER_BYTES - (size_t)length, "_%d", number);
}

static const char *const EPHEMERIS_KEYS[] = {"date", "time_lapse", "lat", "lon", nullptr};

static bool can_be_uniform(const Section *section, const welkin_parameter *parameter) {
    if (strcmp(section->name, "scene") != 0) return parameter->type != WELKIN_TEXTURE;
    for (const char *const *key = EPHEMERIS_KEYS; *key; key++)
        if (strcmp(parameter->name, *key) == 0) return false;
    return strcmp(parameter->name, "view") != 0;
}

static bool is_ephemeris_animated(const welkin_scene *scene) {
    for (const char *const *key = EPHEMERIS_KEYS; *key; key++)
        if (wk_get_setting(scene, *key)->keyframe_count) return true;
    return wk_get_setting(scene, "time_lapse")->constant[0] != 0;
}

static void add_parameter_uniforms(Shader *shader, const Section *section, int index) {
    const welkin_parameter *parameter = &section->desc->section.parameters[index];
    const Value *value = &section->values[index];
    if (value->keyframe_count || !can_be_uniform(section, parameter)) return;
    Uniform uniform = {.role = UNIFORM_IS_SET, .section = section, .parameter = parameter, .component_count = 1};
    if (parameter->optional) {
        uniform.value[0] = value->is_set;
        choose_identifier(shader, section, "has_", parameter->name, uniform.identifier);
        shader->uniforms[shader->uniform_count++] = uniform;
    }
    uniform.role = UNIFORM_VALUE;
    uniform.component_count = get_channel_count(parameter);
    for (int i = 0; i < uniform.component_count; i++)
        uniform.value[i] = value->is_set ? value->constant[i] : fmin(fmax(0, parameter->min), parameter->max);
    choose_identifier(shader, section, "", parameter->name, uniform.identifier);
    shader->uniforms[shader->uniform_count++] = uniform;
}

typedef struct EphemerisUniformList {
    Uniform *uniforms;
    int count, value_index;
    float values[MAX_EPHEMERIS_UNIFORMS];
} EphemerisUniformList;

/* `path` is ".member" or ".member.axis". */
static void add_ephemeris_scalar(void *context, const char *path, ScalarType) {
    EphemerisUniformList *list = context;
    const char *name = path + 1, *axis = name + strcspn(name, ".");
    if (!*axis || axis[1] == 'x') {
        Uniform *uniform = &list->uniforms[list->count++];
        *uniform = (Uniform){.role = UNIFORM_EPHEMERIS, .float_offset = list->value_index};
        snprintf(uniform->identifier, sizeof uniform->identifier, EPHEMERIS_PREFIX "%.*s", (int)(axis - name), name);
    }
    Uniform *uniform = &list->uniforms[list->count - 1];
    uniform->value[uniform->component_count++] = list->values[list->value_index++];
}

int wk_list_ephemeris_uniforms(const Shader *shader, const Library *library, Uniform *uniforms) {
    EphemerisUniformList list = {.uniforms = uniforms};
    CelestialState state =
        shader->is_physical ? wk_compute_scene_celestial_state(shader->scene, 0.0) : shader->frame->context.celestial;
    memcpy(list.values, &state, sizeof state);
    wk_visit_scalars(library, "CelestialState", "", add_ephemeris_scalar, &list);
    return list.count;
}

const Uniform *wk_find_uniform(const Shader *shader, const Section *section, const welkin_parameter *parameter,
                               UniformRole role) {
    for (const Uniform *uniform = shader->uniforms; uniform < shader->uniforms + shader->uniform_count; uniform++)
        if (uniform->section == section && uniform->parameter == parameter && uniform->role == role) return uniform;
    return nullptr;
}

const ShaderTexture *wk_get_shader_texture(const Shader *shader, const TextureState *state) {
    const ShaderTexture *texture = shader->textures;
    while (texture->texels != state->texels) texture++;
    return texture;
}

static bool is_always_ray_marched(const Section *section) {
    if (!section->desc->steps) return false;
    const Value *steps = &section->values[wk_get_parameter_index(section->desc, section->desc->steps)];
    return steps->keyframe_count == 0 && steps->constant[0] > 0;
}

static void add_texture(Shader *shader, const Section *section, const TextureState *state) {
    const TextureDesc *desc = state->desc;
    ShaderTexture texture = {
        .width = desc->width, .height = desc->height, .repeats = desc->repeats, .texels = state->texels};
    bool lacks_texture = desc->from_texture && !section->texture.grey;
    texture.is_unused = lacks_texture || (shader->options.without_textures && is_always_ray_marched(section));
    if (lacks_texture) texture.width = texture.height = 1;
    choose_identifier(shader, section, "", desc->name, texture.identifier);
    if (!desc->fill) snprintf(texture.pass, sizeof texture.pass, "welkin_%.140s_pass", texture.identifier);
    wk_resolve_dependencies(&texture, shader, (int)(section - shader->scene->sections), state);
    shader->textures[shader->texture_count++] = texture;
}

static void add_generated_texture(Shader *shader, ShaderTexture texture) {
    wk_depend_on_all_layers(&texture);
    shader->textures[shader->texture_count++] = texture;
}

static void add_textures(Shader *shader) {
    if (shader->options.packs_uniforms)
        add_generated_texture(
            shader, (ShaderTexture){
                        .identifier = "welkin_frames", .pass = "welkin_frames_pass", .height = 1, .is_float32 = true});
    const LayerState *layer;
    for (const TextureState *texture = wk_get_next_texture(shader->frame, 0, &layer); texture;
         texture = wk_get_next_texture(shader->frame, texture->version, &layer))
        add_texture(shader, &shader->scene->sections[FIRST_LAYER + (layer - shader->frame->layers)], texture);
    if (!shader->cached_pass) return;
    int size = is_stylised_cloud_pass(shader->cached_pass) ? SAMPLE_CACHE_SIZE : LOW_RES_CACHE_SIZE;
    add_generated_texture(
        shader,
        (ShaderTexture){.identifier = "welkin_dome", .pass = "welkin_dome_pass", .width = size, .height = size});
}

welkin_status wk_list_globals(Shader *shader, const Library *library, welkin_error *error) {
    const welkin_scene *scene = shader->scene;
    shader->uniforms =
        calloc((size_t)scene->section_count * 2 * MAX_PARAMETERS + MAX_EPHEMERIS_UNIFORMS, sizeof(Uniform));
    if (!shader->uniforms) return wk_fail_no_memory(error);
    shader->ephemeris_depends_on_time = shader->is_physical && is_ephemeris_animated(scene);
    for (int s = 0; s < scene->section_count && !shader->options.frozen; s++)
        for (int i = 0; i < scene->sections[s].desc->section.parameter_count; i++)
            add_parameter_uniforms(shader, &scene->sections[s], i);
    if (wk_has_ephemeris_uniforms(shader))
        shader->uniform_count += wk_list_ephemeris_uniforms(shader, library, shader->uniforms + shader->uniform_count);
    add_textures(shader);
    return WELKIN_OK;
}
