/* Ray generation for pixels and low-resolution samples, and horizontal upsampling. */
#ifndef WELKIN_CPU_RAY_KERNELS_H
#define WELKIN_CPU_RAY_KERNELS_H

#include "planes.h"

FN void store_ray(Planes rays, int index, welkin_view projection, View view, vfloat x, vfloat y) {
    Ray ray = projection == WELKIN_VIEW_SPRITE     ? make_sprite_ray(view, x, y)
              : projection == WELKIN_VIEW_EQUIRECT ? make_equirect_ray(view, x, y)
              : projection == WELKIN_VIEW_DOME     ? make_dome_ray(view, x, y)
                                                   : make_perspective_ray(view, x, y);
    store_planes(rays, index, with_w(ray.direction, ray.footprint_rad));
}

/* Column-major order, so that terms that depend only on x are computed once. */
FN void project_tile(welkin_view projection, View view, Tile tile, Planes rays) {
    for (int x = 0; x < tile.width; x += LANES) {
        vfloat x_px = get_lane_indices() + (to_float(tile.x + x) + 0.5f), y_px = broadcast(to_float(tile.y) + 0.5f);
        for (int row = 0; row < tile.height; row++, y_px += 1.0f)
            store_ray(rays, row * tile.width + x, projection, view, x_px, y_px);
    }
}

FN void project_low_res_grid(welkin_view projection, View view, Tile grid, int step, Planes rays) {
    int count = grid.width * grid.height;
    for (int index = 0; index < count; index += LANES) {
        vfloat sample_index = min_(get_lane_indices() + to_float(index), to_float(count - 1));
        vfloat row = floor_((sample_index + 0.5f) * (1.0f / to_float(grid.width))),
               column = sample_index - row * to_float(grid.width);
        store_ray(rays, index, projection, view, column * to_float(step) + (to_float(grid.x) + 0.5f),
                  row * to_float(step) + (to_float(grid.y) + 0.5f));
    }
}

/* Specializes the loop for each projection, so that it does not branch on `projection`. */
#define DISPATCH_PROJECTION(project, projection, ...) \
    switch (projection) { \
    case WELKIN_VIEW_SPRITE: project(WELKIN_VIEW_SPRITE, __VA_ARGS__); break; \
    case WELKIN_VIEW_EQUIRECT: project(WELKIN_VIEW_EQUIRECT, __VA_ARGS__); break; \
    case WELKIN_VIEW_DOME: project(WELKIN_VIEW_DOME, __VA_ARGS__); break; \
    default: project(WELKIN_VIEW_PERSPECTIVE, __VA_ARGS__); \
    }

static void generate_tile_rays(welkin_view projection, const View *view, Tile tile, Planes rays) {
    DISPATCH_PROJECTION(project_tile, projection, *view, tile, rays)
}

static void generate_low_res_rays(welkin_view projection, const View *view, Tile grid, int step, Planes rays) {
    DISPATCH_PROJECTION(project_low_res_grid, projection, *view, grid, step, rays)
}

static void upsample_rows(Planes samples, int channel_count, Tile grid, int step, Planes rows, int width) {
    int shift = __builtin_ctz((unsigned)step);
    for (int x = 0; x < width; x += LANES) {
        vfloat position = (get_lane_indices() + to_float(x & (step - 1))) * (1.0f / to_float(step));
        vuint left = to_vuint(position);
        vfloat weight = position - to_vfloat(left);
        for (int row = 0; row < grid.height; row++)
            for (int plane = 0; plane < channel_count; plane++) {
                vfloat neighbors = load_lanes(get_plane_address(samples, plane, row * grid.width + (x >> shift)));
                store_lanes(get_plane_address(rows, plane, row * width + x),
                            mix_(permute_lanes(neighbors, left), permute_lanes(neighbors, left + 1u), weight));
            }
    }
}

#endif
