#include "tile.h"

void wk_bind_textures(const TextureState *const *states, Texture *textures) {
    for (int n = 0; n < MAX_PASS_INPUTS; n++)
        textures[n] = states[n] ? (Texture){states[n]->texels, states[n]->desc->width, states[n]->desc->height}
                                : (Texture){nullptr, 0, 0};
}

/* Returns the sample grid that encloses `tile`. It is aligned to the face, so samples do not depend on the tiling. */
static Tile get_low_res_grid(Tile tile, int step) {
    int first_row = tile.y / step, last_row = (tile.y + tile.height - 1) / step + 1;
    return (Tile){tile.x, first_row * step, tile.width / step + 1, last_row - first_row + 1};
}

void wk_composite_pass(const welkin_frame *frame, const LayerPass *pass, const View *view, Tile tile,
                       ShadeMode shade_mode, Workspace *workspace) {
    const Kernels *kernels = wk_get_kernels(frame->shot.simd);
    const LayerState *layer = pass->layer;
    const LayerKernels *layer_kernels = kernels->layers[layer->type_index];
    ptrdiff_t pass_index = pass->desc - layer->desc->passes;
    ShadeJob job = {
        .uniforms = shade_mode == SHADE_DISPLAY ? layer->uniforms : layer->linear_uniforms,
        .tile = tile,
        .rays = get_ray_planes(workspace),
        .composite = get_composite_planes(workspace),
        .upsampled = get_upsampled_planes(workspace),
        .low_res_step = view ? pass->low_res_step : 1,
        .projection = frame->view,
        .view = view,
        .blend_mode = shade_mode == SHADE_TRANSMITTANCE ? BLEND_TRANSMITTANCE_ONLY
                      : layer->white_radiance >= 0.0f   ? BLEND_DISPLAY_REFERRED
                                                        : BLEND_OVER,
        .initial_transform = view && pass == frame->passes ? &frame->output_transform : nullptr,
        .is_sprite = frame->output_transform.sprite,
        .white_radiance = layer->white_radiance,
    };
    wk_bind_textures(pass->low_res_inputs, job.textures);
    if (job.low_res_step > 1) {
        Tile grid = get_low_res_grid(tile, job.low_res_step);
        Planes samples = get_low_res_planes(workspace);
        kernels->generate_low_res_rays(frame->view, view, grid, job.low_res_step, samples);
        bool has_values = layer_kernels->passes[pass_index].low_res(job.uniforms, job.textures, samples, samples,
                                                                    grid.width * grid.height);
        if (!has_values && pass->desc->sparse && !job.initial_transform) return;
        kernels->upsample_rows(samples, pass->desc->sparse ? 3 : 4, grid, job.low_res_step, job.upsampled, tile.width);
    } else if (pass->desc->low_res) {
        layer_kernels->passes[pass_index].low_res(job.uniforms, job.textures, job.rays, job.upsampled,
                                                  tile.width * tile.height);
    }
    wk_bind_textures(pass->shade_inputs, job.textures);
    layer_kernels->passes[pass_index].shade(&job);
}
