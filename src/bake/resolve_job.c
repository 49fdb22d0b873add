#include "bake/resolve_job.h"

#include <math.h>
#include <string.h>

#include "bake/atlas.h"
#include "bake/cubemap.h"
#include "bake/names.h"
#include "frame/checks.h"

enum { DEFAULT_SHEET_FRAME_SIDE = 256 };

static bool is_in_range(int value, int max) { return value >= 0 && value <= max; }

static welkin_status check_ranges(const welkin_bake_job *job, welkin_error *error) {
    if (!job->path) return REJECT_JOB(error, "name the file to write, as in -o sky.png");
    if (strlen(job->path) > MAX_PATTERN_BYTES)
        return REJECT_JOB(error, "the file's name is over %d bytes; shorten it", MAX_PATTERN_BYTES);
    if (!is_in_range((int)job->engine, WELKIN_FOR_BLENDER) || !is_in_range((int)job->layout, WELKIN_LAYOUT_CROSS) ||
        !is_in_range((int)job->alpha, WELKIN_ALPHA_PREMULTIPLIED) ||
        !is_in_range((int)job->backend, WELKIN_BACKEND_GPU))
        return REJECT_JOB(error, "the job's engine, layout, alpha or backend is none of the values in bake.h");
    if (!is_in_range(job->threads, WELKIN_MAX_THREADS))
        return REJECT_JOB(error, "--threads is %d; use 0 to %d", job->threads, WELKIN_MAX_THREADS);
    if (!is_in_range(job->padding, WELKIN_MAX_PADDING))
        return REJECT_JOB(error, "--padding is %d; use 0 to %d", job->padding, WELKIN_MAX_PADDING);
    if (!is_in_range(job->columns, WELKIN_MAX_SHEET_FRAMES))
        return REJECT_JOB(error, "--columns is %d; use 1 to %d", job->columns, WELKIN_MAX_SHEET_FRAMES);
    return WELKIN_OK;
}

static welkin_status check_options_apply(const ResolvedBakeJob *resolved, welkin_error *error) {
    const welkin_bake_job *job = &resolved->job;
    bool is_ktx2 = resolved->file_type->format == &wk_cubemap_format;
    if (job->sheet && resolved->file_type->format != &wk_png_format)
        return REJECT_JOB(error, "--sheet makes a PNG; end its name with .png");
    if (!job->sheet && (job->columns || job->padding))
        return REJECT_JOB(error, "--columns and --padding arrange a sheet; add --sheet");
    if (!is_ktx2 && (job->prefilter || job->harmonics))
        return REJECT_JOB(error, "--prefilter and --harmonics are for KTX2; end the name with .ktx2");
    if (is_ktx2 && job->layout) return REJECT_JOB(error, "KTX2 has its own layout; drop --layout");
    if (job->resume && is_stream(resolved->file_type))
        return REJECT_JOB(error, "only images can be resumed; write frame_%%04d.png, and encode those");
    return WELKIN_OK;
}

static welkin_status resolve_layout(ResolvedBakeJob *resolved, welkin_error *error) {
    welkin_bake_job *job = &resolved->job;
    if (job->sheet) return REJECT_JOB(error, "a sheet cannot hold cubes; number the frames, as in sky_%%04d.png");
    if (resolved->file_type->format == &wk_cubemap_format) job->layout = WELKIN_LAYOUT_COLUMN;
    if (!job->layout) job->layout = wk_engines[job->engine].layout;
    if (job->layout == WELKIN_LAYOUT_FACES && is_stream(resolved->file_type))
        return REJECT_JOB(error, "%.300s cannot be six files; choose another --layout", job->path);
    return WELKIN_OK;
}

static welkin_status resolve_view(ResolvedBakeJob *resolved, welkin_error *error) {
    const welkin_bake_job *job = &resolved->job;
    resolved->view = welkin_scene_view(resolved->scene);
    bool is_cube = resolved->view == WELKIN_VIEW_CUBE;
    if (!is_cube && (job->layout || resolved->file_type->format == &wk_cubemap_format))
        return REJECT_JOB(error, "%s holds a cube; use --view cube", job->layout ? "--layout" : "KTX2");
    if (job->engine && !is_cube && resolved->view != WELKIN_VIEW_EQUIRECT)
        return REJECT_JOB(error, "--for orients a skybox; use --view cube or --view equirect");
    if (job->engine)
        TRY(welkin_set(resolved->scene, "camera.yaw", is_cube ? 0 : wk_engines[job->engine].panorama_yaw_deg, error));
    return is_cube ? resolve_layout(resolved, error) : WELKIN_OK;
}

static void apply_default_size(ResolvedBakeJob *resolved) {
    welkin_bake_job *job = &resolved->job;
    static const int default_sizes[][2] = {[WELKIN_VIEW_SPRITE] = {1024, 1024},
                                           [WELKIN_VIEW_PERSPECTIVE] = {1920, 1080},
                                           [WELKIN_VIEW_EQUIRECT] = {4096, 2048},
                                           [WELKIN_VIEW_DOME] = {2048, 2048},
                                           [WELKIN_VIEW_CUBE] = {1024, 1024}};
    if (job->sheet && !job->width && !job->height) job->width = DEFAULT_SHEET_FRAME_SIDE;
    if (!job->width && !job->height) {
        job->width = default_sizes[resolved->view][0];
        job->height = default_sizes[resolved->view][1];
    }
    if (!job->height) job->height = resolved->view == WELKIN_VIEW_EQUIRECT ? job->width - job->width / 2 : job->width;
    if (resolved->view == WELKIN_VIEW_CUBE && job->width == (long long)CUBE_FACE_COUNT * job->height)
        job->width = job->height;
    if (job->sheet && !job->columns) job->columns = (int)ceil(sqrt(job->frame_count));
    if (job->columns > job->frame_count) job->columns = job->frame_count;
}

static welkin_status check_size_limits(const char *subject, long long width, long long height, int max_side,
                                       welkin_error *error) {
    if (width >= 1 && height >= 1 && width <= max_side && height <= max_side &&
        width * height <= WELKIN_MAX_MEGAPIXELS * (1LL << 20))
        return WELKIN_OK;
    return REJECT_JOB(
        error, "%s would be %lldx%lld; choose a --size that gives 1 to %d pixels a side, and at most %d megapixels",
        subject, width, height, max_side, WELKIN_MAX_MEGAPIXELS);
}

static welkin_status resolve_size(ResolvedBakeJob *resolved, welkin_error *error) {
    const welkin_bake_job *job = &resolved->job;
    apply_default_size(resolved);
    TRY(check_size_limits("the image", job->width, job->height, resolved->file_type->max_side, error));
    if (resolved->view == WELKIN_VIEW_CUBE) {
        if (job->width != job->height)
            return REJECT_JOB(error, "a cube's faces are square; give --size one number, their side");
        TRY(check_size_limits("the six faces", (long long)CUBE_FACE_COUNT * job->width, job->height, WELKIN_MAX_SIDE,
                              error));
    }
    AtlasLayout atlas = wk_make_atlas_layout(resolved, job->first_frame, 0);
    TRY(check_size_limits(job->sheet ? "the sheet" : "the image", atlas.width, atlas.height,
                          resolved->file_type->max_side, error));
    if (resolved->file_type->codec == CODEC_H264 && (atlas.width % 2 || atlas.height % 2))
        return REJECT_JOB(error, "an MP4 cannot be %dx%d; make both sides of --size even", atlas.width, atlas.height);
    if (job->prefilter && (job->width & (job->width - 1) || job->width > MAX_PREFILTERED_SIDE))
        return REJECT_JOB(error, "--prefilter needs a --size that is a power of two, up to %d", MAX_PREFILTERED_SIDE);
    return WELKIN_OK;
}

static int get_bits_per_channel(welkin_format format) { return 2 * (int)welkin_pixel_bytes(format); }

static welkin_status resolve_depth(ResolvedBakeJob *resolved, welkin_error *error) {
    const FileType *file_type = resolved->file_type;
    int depth = resolved->job.depth;
    resolved->pixel_format =
        depth == get_bits_per_channel(file_type->deep_format) ? file_type->deep_format : file_type->default_format;
    if (depth == 0 || depth == get_bits_per_channel(resolved->pixel_format)) return WELKIN_OK;
    if (file_type->default_format == file_type->deep_format)
        return REJECT_JOB(error, "%.300s has one depth only; drop --depth", resolved->job.path);
    return REJECT_JOB(error, "--depth is %d; use %d or %d for %s", depth,
                      get_bits_per_channel(file_type->default_format), get_bits_per_channel(file_type->deep_format),
                      file_type->extension);
}

/* A format without alpha receives premultiplied colour, which equals the image composited over black. */
static welkin_status resolve_transparency(ResolvedBakeJob *resolved, welkin_error *error) {
    const welkin_bake_job *job = &resolved->job;
    AlphaSupport alpha_mode = resolved->file_type->alpha;
    if (alpha_mode == ALPHA_NONE && job->alpha)
        return REJECT_JOB(error, "%s has no alpha; drop --alpha, or set scene.background",
                          resolved->file_type->extension);
    if (job->alpha) alpha_mode = job->alpha == WELKIN_ALPHA_STRAIGHT ? ALPHA_STRAIGHT : ALPHA_PREMULTIPLIED;
    double background[3];
    TRY(welkin_get(resolved->scene, "scene.background", 0, background, error));
    bool is_transparent = job->sheet || (resolved->view == WELKIN_VIEW_SPRITE && isnan(background[0]));
    resolved->has_alpha = is_transparent && (alpha_mode == ALPHA_STRAIGHT || alpha_mode == ALPHA_PREMULTIPLIED);
    resolved->alpha = alpha_mode == ALPHA_STRAIGHT ? WELKIN_STRAIGHT : WELKIN_PREMULTIPLIED;
    return WELKIN_OK;
}

/* Validates every frame before rendering, so that a long job fails early. */
static welkin_status check_frames(const ResolvedBakeJob *resolved, welkin_error *error) {
    for (int frame = resolved->job.first_frame; frame < resolved->job.first_frame + resolved->job.frame_count;
         frame++) {
        welkin_shot shot = make_job_shot(resolved, wk_get_frame_time_s(resolved, frame));
        TRY(wk_check_shot(&shot, resolved->view, error));
        TRY(wk_check_layers(resolved->scene, shot.time_s, error));
    }
    return WELKIN_OK;
}

welkin_status wk_resolve_bake_job(const welkin_scene *scene, const welkin_bake_job *job, ResolvedBakeJob *resolved,
                                  welkin_error *error) {
    *resolved = (ResolvedBakeJob){.job = *job};
    TRY(check_ranges(job, error));
    resolved->file_type = wk_find_file_type(job->path);
    if (!resolved->file_type) return wk_reject_unknown_file_type(job->path, error);
    TRY(check_options_apply(resolved, error));
    TRY(welkin_scene_copy(scene, &resolved->scene, error));
    TRY(resolve_view(resolved, error));
    TRY(wk_resolve_job_timing(resolved, error));
    TRY(resolve_size(resolved, error));
    TRY(resolve_depth(resolved, error));
    TRY(resolve_transparency(resolved, error));
    return check_frames(resolved, error);
}
