/* The descriptors of all section types. */
#include "layer_desc.h"
#include "scene/settings.h"

static const welkin_parameter scene_rows[] = {SCENE_PARAMETERS(PARAMETER_ROW)};
static const welkin_parameter camera_rows[] = {CAMERA_PARAMETERS(PARAMETER_ROW)};
static const Requirement scene_requirements[] = {SCENE_REQUIREMENTS(REQUIREMENT_ROW){}};
static const Requirement camera_requirements[] = {CAMERA_REQUIREMENTS(REQUIREMENT_ROW){}};

static const LayerDesc scene_desc = {
    .section = SECTION_KIND("scene", "What all layers share: the view, the loop, the date and the place", scene_rows),
    .requirements = scene_requirements,
    .params_type = "SceneParams",
};

static const LayerDesc camera_desc = {
    .section = SECTION_KIND("camera", "The direction and field of view", camera_rows),
    .requirements = camera_requirements,
    .params_type = "CameraParams",
};

#define LAYER_KIND(name) extern const LayerDesc wk_layer_desc_##name;
#include "list.h"
#undef LAYER_KIND

const LayerDesc *const wk_section_types[] = {
    &scene_desc,
    &camera_desc,
#define LAYER_KIND(name) &wk_layer_desc_##name,
#include "list.h"
    nullptr,
};
