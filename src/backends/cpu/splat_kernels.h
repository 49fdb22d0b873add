/* Splats point sources onto a tile. Each source is evaluated once and updates only the vectors that it overlaps,
   whereas a per-pixel gather would evaluate it for every pixel. */
#ifndef WELKIN_CPU_SPLAT_KERNELS_H
#define WELKIN_CPU_SPLAT_KERNELS_H

#include "core/integers.h"
#include "layers/stages.h"
#include "planes.h"
#include "shading/point_source.h"

/* The image-space centres and radii of splats. */
typedef struct SplatBounds {
    vfloat x_px, y_px, radius_x_px, radius_y_px;
} SplatBounds;

#define UNBOUNDED_RADIUS_PX 1e6f

/* These three invert the projections of shading/view.h. `view_dir` is in view space: right, up, forward. */
FN SplatBounds compute_perspective_bounds(View view, vfloat3 view_dir, vfloat radius_rad) {
    vfloat scale_px = 1.0f / (max_(view_dir.z, 1e-3f) * view.pitch.y);
    vfloat radius_px = radius_rad * scale_px / max_(view_dir.z - radius_rad, 1e-3f);
    return (SplatBounds){view.centre_px.x + view_dir.x * scale_px, view.centre_px.y - view_dir.y * scale_px, radius_px,
                         radius_px};
}

FN SplatBounds compute_equirect_bounds(View view, vfloat3 view_dir, vfloat radius_rad) {
    vfloat cos_elevation = sqrt_(view_dir.x * view_dir.x + view_dir.z * view_dir.z),
           azimuth = compute_atan2(view_dir.z, view_dir.x);
    vfloat azimuth_radius_rad = radius_rad / max_(cos_elevation - radius_rad, 1e-6f);
    vmask wraps = abs_(azimuth) + azimuth_radius_rad > PI;
    return (SplatBounds){view.centre_px.x + azimuth / view.pitch.x,
                         view.centre_px.y - compute_atan2(cos_elevation, view_dir.y) / view.pitch.y,
                         vselect(wraps, UNBOUNDED_RADIUS_PX, azimuth_radius_rad / view.pitch.x),
                         radius_rad / view.pitch.y};
}

FN SplatBounds compute_dome_bounds(View view, vfloat3 view_dir, vfloat radius_rad) {
    vfloat cos_elevation = max_(sqrt_(view_dir.x * view_dir.x + view_dir.z * view_dir.z), 1e-6f);
    vfloat scale_px = max_(compute_atan2(view_dir.y, cos_elevation) / cos_elevation, 1.0f) / view.pitch.y;
    vfloat radius_px = radius_rad * (1.0f + radius_rad) * scale_px;
    return (SplatBounds){view.centre_px.x + view_dir.x * scale_px, view.centre_px.y + view_dir.z * scale_px, radius_px,
                         radius_px};
}

/* One source per lane, with its pixel footprint and its inclusive column and row range in the tile. */
typedef struct ProjectedSources {
    PointSource sources;
    vfloat pixel_rad;
    vuint left, top, right, bottom;
} ProjectedSources;

/* Returns the mask of the sources that overlap `tile`. */
FN vmask project_sources(ProjectedSources *projected, welkin_view projection, View view, Tile tile) {
    vfloat3 direction = projected->sources.direction;
    vfloat3 view_dir = R3(dot3(direction, view.right), dot3(direction, view.up), dot3(direction, view.forward));
    projected->pixel_rad = projection == WELKIN_VIEW_EQUIRECT ? compute_equirect_footprint(view, view_dir.y)
                           : projection == WELKIN_VIEW_DOME   ? broadcast(view.pitch.y)
                                                              : view.pitch.y * max_(view_dir.z, 0.0f);
    vfloat radius_rad = sqrt_(compute_splat_radius_squared(projected->sources, projected->pixel_rad));
    SplatBounds bounds = projection == WELKIN_VIEW_EQUIRECT ? compute_equirect_bounds(view, view_dir, radius_rad)
                         : projection == WELKIN_VIEW_DOME   ? compute_dome_bounds(view, view_dir, radius_rad)
                                                            : compute_perspective_bounds(view, view_dir, radius_rad);
    vfloat left = max_(floor_(bounds.x_px - bounds.radius_x_px + 0.5f) - to_float(tile.x), 0.0f);
    vfloat right = min_(floor_(bounds.x_px + bounds.radius_x_px - 0.5f) - to_float(tile.x), to_float(tile.width - 1));
    vfloat top = max_(floor_(bounds.y_px - bounds.radius_y_px + 0.5f) - to_float(tile.y), 0.0f);
    vfloat bottom = min_(floor_(bounds.y_px + bounds.radius_y_px - 0.5f) - to_float(tile.y), to_float(tile.height - 1));
    projected->left = to_vuint(left);
    projected->right = to_vuint(right);
    projected->top = to_vuint(top);
    projected->bottom = to_vuint(bottom);
    return (left <= right) & (top <= bottom) & (projected->sources.light.y > 0.0f) & (projected->pixel_rad > 0.0f);
}

FN vfloat3 broadcast_lane3(const vfloat3 *values, int lane) {
    return R3(values->x[lane], values->y[lane], values->z[lane]);
}

/* Accumulated radiance. Each vector column has a mask of the rows written; other rows are uninitialized. */
typedef struct SplatBuffer {
    Planes planes;
    uint32_t row_masks[TILE_WIDTH / LANES];
} SplatBuffer;
static_assert(TILE_HEIGHT <= 32, "a bit for each row");

FN uint32_t make_row_mask(int first, int last) { return (2u << last) - (1u << first); }

FN void splat_point_source(const ProjectedSources *projected, int lane, int width, Planes rays, SplatBuffer *splats) {
    const PointSource *sources = &projected->sources;
    const PointSource source = {broadcast_lane3(&sources->direction, lane), broadcast_lane3(&sources->light, lane),
                                broadcast(sources->halo_weight[lane]), broadcast(sources->halo_radius_squared[lane])};
    const vfloat pixel_rad = broadcast(projected->pixel_rad[lane]);
    const Planes planes = splats->planes;
    const int right = (int)projected->right[lane], top = (int)projected->top[lane],
              bottom = (int)projected->bottom[lane];
    for (int x = (int)projected->left[lane] & -LANES; x <= right; x += LANES) {
        uint32_t previous_mask = splats->row_masks[x / LANES];
        splats->row_masks[x / LANES] |= make_row_mask(top, bottom);
        for (int row = top, index = top * width + x; row <= bottom; row++, index += width) {
            vuint keep_mask = broadcast_uint(0u - (previous_mask >> row & 1u));
            vfloat3 sum = load_colors(planes, index);
            sum = R3((vfloat)((vuint)sum.x & keep_mask), (vfloat)((vuint)sum.y & keep_mask),
                     (vfloat)((vuint)sum.z & keep_mask));
            store_colors(planes, index, add3(sum, evaluate_point_source(source, load_colors(rays, index), pixel_rad)));
        }
    }
}

FN float reduce_min(vfloat values) {
    float minimum = values[0];
    for (int lane = 1; lane < LANES; lane++) minimum = values[lane] < minimum ? values[lane] : minimum;
    return minimum;
}

typedef vfloat4 GetCellBounds(const LayerUniforms *uniforms, Ray ray, float margin_rad);
typedef PointSource GetPointSource(const LayerUniforms *uniforms, vfloat column, vfloat row);

/* A rectangle of a layer's cells. */
typedef struct CellRange {
    float left, top, width;
    int count;
} CellRange;

/* Returns the cells whose sources may overlap the tile. Samples every fourth row, with a margin for the others. */
FN CellRange find_tile_cells(const ShadeJob *job, const LayerUniforms *uniforms, GetCellBounds *get_cells) {
    const Tile tile = job->tile;
    vfloat4 bounds = R4(1e4f, 1e4f, -1e4f, -1e4f);
    for (int top = 0; top < tile.height; top += 4)
        for (int x = 0; x < tile.width; x += LANES) {
            Ray ray = load_ray(job->rays, min_int(top + 2, tile.height - 1) * tile.width + x);
            vfloat4 cell_bounds = get_cells(uniforms, ray, 2.0f * job->view->pitch.y);
            bounds = R4(min_(bounds.x, cell_bounds.x), min_(bounds.y, cell_bounds.y), max_(bounds.z, cell_bounds.z),
                        max_(bounds.w, cell_bounds.w));
        }
    float left = reduce_min(floor_(bounds.x)), width = 1.0f - reduce_min(-floor_(bounds.z)) - left;
    float top = reduce_min(floor_(bounds.y)), height = 1.0f - reduce_min(-floor_(bounds.w)) - top;
    return (CellRange){left, top, width, width > 0.0f ? to_int(width * height) : 0};
}

/* Returns the sources of the cells from row-major index `first`. Lanes past the last cell are marked as unlit. */
FN PointSource load_sources(int first, CellRange cells, const LayerUniforms *uniforms, GetPointSource *get_source) {
    vfloat cell_index = get_lane_indices() + to_float(first), row = floor_((cell_index + 0.5f) * (1.0f / cells.width));
    PointSource sources = get_source(uniforms, cells.left + (cell_index - row * cells.width), cells.top + row);
    sources.light.y = vselect(cell_index < to_float(cells.count), sources.light.y, 0.0f);
    return sources;
}

/* A pixel accumulates the same sources in the same order, however the image is tiled. */
FN SplatBuffer splat_point_sources(const ShadeJob *job, const LayerUniforms *uniforms, GetCellBounds *get_cells,
                                   GetPointSource *get_source) {
    const View view = *job->view;
    const CellRange cells = find_tile_cells(job, uniforms, get_cells);
    /* The first pass reuses the composite planes, which are still unused, to reduce the cache footprint. */
    SplatBuffer splats = {job->initial_transform ? job->composite : job->upsampled, {}};
    /* Each vector is one long dependency chain. A branch-free batch lets the processor overlap them. */
    enum { BATCH_SIZE = 8 };
    for (int first = 0; first < cells.count; first += BATCH_SIZE * LANES) {
        const int count = min_int((cells.count - first + LANES - 1) / LANES, BATCH_SIZE);
        ProjectedSources projected[BATCH_SIZE];
        uint overlap_masks[BATCH_SIZE];
        for (int i = 0; i < count; i++)
            projected[i].sources = load_sources(first + i * LANES, cells, uniforms, get_source);
        for (int i = 0; i < count; i++)
            overlap_masks[i] = get_lane_bitmask(project_sources(&projected[i], job->projection, view, job->tile));
        for (int i = 0; i < count; i++)
            for (uint lanes = overlap_masks[i]; lanes; lanes &= lanes - 1u)
                splat_point_source(&projected[i], __builtin_ctz(lanes), job->tile.width, job->rays, &splats);
    }
    return splats;
}

#endif
