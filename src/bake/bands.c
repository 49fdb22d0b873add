#include "bake/bands.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/integers.h"
#ifdef _OPENMP
#include <omp.h>
#endif

/* BAND_BYTES keeps a band in one core's cache where possible. The other two bound memory use for any core count. */
enum { BAND_BYTES = 1 << 20, WORKER_BUDGET_BYTES = 160 << 20, SLAB_BYTES = 32 << 20 };

typedef struct EncodeTask {
    const AtlasLayout *atlas;
    Renderer *renderer;
    const ImageFormat *format;
    Encoder *encoder;
    Progress *progress;
    int band_rows;
    /* Rows already drawn by the calling thread; nullptr if each worker draws its own band. */
    const unsigned char *slab;
    int first_row, rows;
    _Atomic welkin_status status;
    welkin_error *error;
} EncodeTask;

typedef struct Worker {
    void *pixels;
    Band band;
    welkin_error error;
} Worker;

int wk_get_job_thread_count(const welkin_bake_job *job) {
#ifdef _OPENMP
    return job->threads ? job->threads : omp_get_max_threads();
#else
    (void)job;
    return 1;
#endif
}

static welkin_status allocate_worker_buffers(const EncodeTask *task, Worker *worker) {
    size_t bytes = get_band_buffer_bytes(&task->encoder->image, task->band_rows);
    if (!task->slab && !(worker->pixels = malloc(bytes))) return wk_fail_no_memory(&worker->error);
    if (!task->format->pack) return WELKIN_OK;
    Band *band = &worker->band;
    *band = (Band){.scratch = malloc(bytes), .packed = malloc(bytes), .deflater = wk_deflater_create()};
    return band->scratch && band->packed && band->deflater ? WELKIN_OK : wk_fail_no_memory(&worker->error);
}

static void free_worker_buffers(Worker *worker) {
    free(worker->pixels);
    free(worker->band.scratch);
    free(worker->band.packed);
    free(worker->band.deflater);
}

static welkin_status draw_and_pack_band(const EncodeTask *task, Worker *worker, int row_offset) {
    const ImageInfo *image = &task->encoder->image;
    Band *band = &worker->band;
    band->y = task->first_row + row_offset;
    band->rows = min_int(task->band_rows, task->rows - row_offset);
    band->pixels = task->slab ? task->slab + (size_t)row_offset * get_row_bytes(image) : worker->pixels;
    if (!task->slab)
        TRY(wk_draw_atlas_rows(task->atlas, task->renderer, band->y, band->rows, image->format, worker->pixels,
                               &worker->error));
    if (task->format->pack) task->format->pack(image, band);
    return WELKIN_OK;
}

static welkin_status write_band(EncodeTask *task, const Worker *worker, welkin_status band_status) {
    if (band_status != WELKIN_OK) return wk_fail(task->error, band_status, "%s", worker->error.message);
    TRY(task->format->write(task->encoder, &worker->band, task->error));
    return advance_progress(task->progress, (double)worker->band.rows / task->atlas->height, task->error);
}

static int count_workers(const EncodeTask *task) {
    size_t worker_bytes = (task->format->pack ? 3 : 1) * get_band_buffer_bytes(&task->encoder->image, task->band_rows);
    int band_count = (task->rows + task->band_rows - 1) / task->band_rows;
    return min_int(min_int(wk_get_job_thread_count(&task->atlas->resolved->job), band_count),
                   1 + (int)(WORKER_BUDGET_BYTES / worker_bytes));
}

static welkin_status encode_rows(EncodeTask *task) {
#pragma omp parallel num_threads(count_workers(task))
    {
        Worker worker = {};
        welkin_status band_status = allocate_worker_buffers(task, &worker);
#pragma omp for ordered schedule(dynamic)
        for (int row_offset = 0; row_offset < task->rows; row_offset += task->band_rows) {
            if (band_status == WELKIN_OK && task->status == WELKIN_OK)
                band_status = draw_and_pack_band(task, &worker, row_offset);
#pragma omp ordered
            if (task->status == WELKIN_OK) task->status = write_band(task, &worker, band_status);
        }
        free_worker_buffers(&worker);
    }
    return task->status;
}

/* Draws a slab of several bands on the calling thread, then encodes it in parallel. Used for a GPU context, which is
   single-threaded, and for a sprite sheet, whose frames are prepared sequentially. */
static welkin_status encode_slabs(EncodeTask *task) {
    const ImageInfo *image = &task->encoder->image;
    const welkin_bake_job *job = &task->atlas->resolved->job;
    int max_band_count = 1 + (int)(SLAB_BYTES / (get_row_bytes(image) * (size_t)task->band_rows));
    int preferred_rows = job->sheet ? min_int(2 * (job->height + job->padding), image->height) : image->height;
    int slab_rows = task->band_rows * min_int(max_band_count, (preferred_rows + task->band_rows - 1) / task->band_rows);
    unsigned char *slab = malloc(get_row_bytes(image) * (size_t)slab_rows);
    if (!slab) return wk_fail_no_memory(task->error);
    task->slab = slab;
    welkin_status status = WELKIN_OK;
    for (task->first_row = 0; status == WELKIN_OK && task->first_row < image->height; task->first_row += slab_rows) {
        task->rows = min_int(slab_rows, image->height - task->first_row);
        status = wk_draw_atlas_rows(task->atlas, task->renderer, task->first_row, task->rows, image->format, slab,
                                    task->error);
        if (status == WELKIN_OK) status = encode_rows(task);
    }
    free(slab);
    return status;
}

static welkin_status encode_image(EncodeTask *task) {
    const ResolvedBakeJob *resolved = task->atlas->resolved;
    TRY(wk_renderer_prepare(task->renderer, wk_get_frame_time_s(resolved, task->atlas->frame), task->error));
    if (task->format->begin) TRY(task->format->begin(task->encoder, task->error));
    TRY(task->renderer->gpu || resolved->job.sheet ? encode_slabs(task) : encode_rows(task));
    return task->format->finish ? task->format->finish(task->encoder, task->error) : WELKIN_OK;
}

welkin_status wk_encode_atlas(const AtlasLayout *atlas, Renderer *renderer, const ImageFormat *format, Encoder *encoder,
                              Progress *progress, welkin_error *error) {
    bool is_wide = get_row_bytes(&encoder->image) * 2 * BAND_ROW_ALIGNMENT > BAND_BYTES;
    EncodeTask task = {.atlas = atlas,
                       .renderer = renderer,
                       .format = format,
                       .encoder = encoder,
                       .progress = progress,
                       .band_rows = is_wide ? BAND_ROW_ALIGNMENT : 2 * BAND_ROW_ALIGNMENT,
                       .rows = atlas->height,
                       .error = error};
    welkin_status status = encode_image(&task);
    if (format->release) format->release(encoder);
    return status;
}
