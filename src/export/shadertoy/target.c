/* A single shader for Shadertoy's Image tab. */
#include "core/error.h"
#include "export/glsl/glsl_writer.h"

extern const char wk_shadertoy_image_glsl[];

static const char FIXED_CAMERA_CODE[] =
    "    fragColor = vec4(welkin_render_pixel(pixel, iResolution.xy, time, true).rgb, 1.0);";

static const char MOUSE_CAMERA_CODE[] =
    "    CameraParams camera = welkin_camera_params(time);\n"
    "    if (iMouse.x > 0.0) { // Drag to rotate the camera.\n"
    "        camera.yaw += 360.0 * (iMouse.x / iResolution.x - 0.5);\n"
    "        camera.pitch = 120.0 * iMouse.y / iResolution.y - 30.0;\n"
    "    }\n"
    "    Ray ray = make_perspective_ray(make_perspective_view(camera, iResolution.xy), pixel.x, pixel.y);\n"
    "    fragColor = vec4(apply_dither(welkin_encode_display(welkin_composite(ray, time), time, true), pixel).rgb, "
    "1.0);";

static welkin_status check_needs_no_texture(const Shader *shader, welkin_error *error) {
    for (const ShaderTexture *texture = shader->textures; texture < shader->textures + shader->texture_count; texture++)
        if (!texture->is_unused)
            return wk_fail(error, WELKIN_BAD_INPUT,
                           "this scene needs the texture %s, and a paste into Shadertoy cannot carry one; use --to "
                           "web or --to glsl",
                           texture->identifier);
    if (shader->ephemeris_depends_on_time)
        return wk_fail(error, WELKIN_BAD_INPUT,
                       "a date or a location that changes needs an ephemeris texture, and a paste into Shadertoy "
                       "cannot carry one; hold them still, or use --to web");
    return WELKIN_OK;
}

/* A ray-marched layer needs no texture. */
static void enable_ray_marching(welkin_scene *scene) {
    enum { DEFAULT_STEP_COUNT = 24 };
    for (Section *layer = scene->sections + FIRST_LAYER; layer < scene->sections + scene->section_count; layer++) {
        if (!layer->desc->steps) continue;
        Value *steps = &layer->values[wk_get_parameter_index(layer->desc, layer->desc->steps)];
        if (steps->constant[0] == 0) steps->constant[0] = DEFAULT_STEP_COUNT;
    }
}

static welkin_status write_shadertoy(Export *export, welkin_error *error) {
    enable_ray_marching(export->scene);
    LiveExport live = {.export = export};
    TRY(wk_shader_create(export->scene, &(ShaderOptions){.frozen = true, .without_textures = true}, &live.shader,
                         error));
    bool has_camera =
        live.shader->frame->view == WELKIN_VIEW_PERSPECTIVE || live.shader->frame->view == WELKIN_VIEW_CUBE;
    const TemplateVariable variables[] = {{.name = "color", .text = has_camera ? MOUSE_CAMERA_CODE : FIXED_CAMERA_CODE},
                                          {}};
    welkin_status status = check_needs_no_texture(live.shader, error);
    if (status == WELKIN_OK)
        status =
            wk_write_fragment(&live, GLSL_SHADERTOY, "shadertoy", wk_shadertoy_image_glsl, variables, nullptr, error);
    wk_shader_destroy(live.shader);
    return status;
}

const Target wk_target_shadertoy = {{"shadertoy", "One paste, for scenes that need no texture", 0}, write_shadertoy};
