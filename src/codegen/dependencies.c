/* Resolves the layers' declared dependencies (layers/stages.h) to the parameters of one scene. */
#include "globals.h"
#include "scene/settings.h"
#include "scene/text.h"

static_assert(MAX_PARAMETERS <= 64, "a section's parameters must fit a uint64_t mask");

/* Adds the parameters that `names` lists as PREFIXname to the mask of the section at `section_index`. */
static void add_named_parameters(ShaderTexture *texture, const welkin_scene *scene, int section_index,
                                 const char *prefix, const char *names) {
    const welkin_section_kind *section = &scene->sections[section_index].desc->section;
    for (int i = 0; names && i < section->parameter_count; i++) {
        char name[MAX_IDENTIFIER_BYTES];
        snprintf(name, sizeof name, "%s%s", prefix, section->parameters[i].name);
        if (wk_list_has_name(names, make_span(name))) texture->parameter_masks[section_index] |= 1ULL << i;
    }
}

static void add_declared_dependencies(ShaderTexture *texture, const Shader *shader, int section_index,
                                      const TextureDesc *desc) {
    const welkin_scene *scene = shader->scene;
    const InputDependencies *declared = scene->sections[section_index].desc->dependencies;
    while (strcmp(declared->input, desc->input) != 0) declared++;
    add_named_parameters(texture, scene, section_index, "", declared->names);
    add_named_parameters(texture, scene, SCENE_SECTION, "scene.", declared->names);
    texture->depends_on_time = desc->animated;
    texture->depends_on_ephemeris = shader->is_physical && wk_list_has_name(declared->names, make_span("lighting"));
    if (!texture->depends_on_ephemeris) return;
    add_named_parameters(texture, scene, SCENE_SECTION, "", SCENE_LIGHTING_PARAMETERS);
    for (int s = FIRST_LAYER; s < scene->section_count; s++)
        add_named_parameters(texture, scene, s, "", scene->sections[s].desc->lighting_parameters);
}

static void inherit_dependencies(ShaderTexture *texture, const ShaderTexture *input) {
    for (int s = 0; s < MAX_SECTIONS; s++) texture->parameter_masks[s] |= input->parameter_masks[s];
    texture->depends_on_time |= input->depends_on_time;
    texture->depends_on_ephemeris |= input->depends_on_ephemeris;
}

static bool has_keyframed_dependency(const ShaderTexture *texture, const welkin_scene *scene) {
    for (int s = 0; s < scene->section_count; s++)
        for (int i = 0; i < scene->sections[s].desc->section.parameter_count; i++)
            if (wk_depends_on_parameter(texture, s, i) && scene->sections[s].values[i].keyframe_count > 1) return true;
    return false;
}

void wk_resolve_dependencies(ShaderTexture *texture, const Shader *shader, int section_index,
                             const TextureState *state) {
    if (state->desc->fill) return; /* an export stores a data texture as of time 0 */
    add_declared_dependencies(texture, shader, section_index, state->desc);
    for (int n = 0; n < MAX_PASS_INPUTS && state->input_textures[n]; n++)
        inherit_dependencies(texture, wk_get_shader_texture(shader, state->input_textures[n]));
    texture->depends_on_time |= has_keyframed_dependency(texture, shader->scene) ||
                                (texture->depends_on_ephemeris && shader->ephemeris_depends_on_time);
}

void wk_depend_on_all_layers(ShaderTexture *texture) {
    for (int s = 0; s < MAX_SECTIONS; s++) texture->parameter_masks[s] = s == CAMERA_SECTION ? 0 : UINT64_MAX;
    texture->depends_on_time = texture->depends_on_ephemeris = true;
}
