/* Issues a kernel's dispatches as schedule.h sizes them, and measures their cost. */
#include <time.h>

#include "core/error.h"
#include "state.h"

static double read_clock_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void dispatch_lattice(Lattice lattice) {
    glUniform4i(LATTICE_LOCATION, lattice.stride[0], lattice.stride[1], lattice.offset[0], lattice.offset[1]);
    glDispatchCompute((GLuint)lattice.count[0], (GLuint)lattice.count[1], 1);
}

void wk_record_pending_costs(welkin_gpu *gpu) {
    double now_s = read_clock_s();
    for (Kernel *kernel = gpu->kernels; kernel < gpu->kernels + gpu->kernel_count; kernel++) {
        if (kernel->pending_group_count == 0) continue;
        double measured_s = (now_s - kernel->pending_since_s) / kernel->pending_group_count;
        kernel->group_cost_s = wk_update_cost_estimate(kernel->group_cost_s, measured_s);
        kernel->pending_group_count = 0;
    }
}

welkin_status wk_wait_for_gpu(welkin_gpu *gpu, welkin_error *error) {
    glFinish();
    wk_record_pending_costs(gpu);
    return wk_gl_check_reset(&gpu->context, error);
}

/* Waits for each dispatch, and sizes the next by its time. */
static welkin_status run_measured_dispatches(welkin_gpu *gpu, Kernel *kernel, Schedule *schedule, Lattice lattice,
                                             welkin_error *error) {
    TRY(wk_wait_for_gpu(gpu, error));
    double group_cost_s = kernel->group_cost_s;
    for (;; lattice = wk_schedule_dispatch(schedule, group_cost_s)) {
        if (count_lattice_groups(lattice) > 0) {
            double start_s = read_clock_s();
            dispatch_lattice(lattice);
            TRY(wk_wait_for_gpu(gpu, error));
            group_cost_s = (read_clock_s() - start_s) / count_lattice_groups(lattice);
        }
        if (wk_is_schedule_finished(schedule)) break;
    }
    kernel->group_cost_s = wk_update_cost_estimate(kernel->group_cost_s, group_cost_s);
    return WELKIN_OK;
}

welkin_status wk_dispatch_groups(welkin_gpu *gpu, Kernel *kernel, int column_count, int row_count,
                                 welkin_error *error) {
    const WorkGroup *group = &kernel->variant.group;
    Schedule schedule = wk_begin_schedule(gpu->dispatch_limits, column_count, row_count, group->width * group->height);
    Lattice lattice = wk_schedule_dispatch(&schedule, kernel->group_cost_s);
    if (!wk_is_schedule_finished(&schedule)) return run_measured_dispatches(gpu, kernel, &schedule, lattice, error);
    /* Waiting here would add to every frame of a fast GPU. The time until the next wait is an upper bound. */
    if (kernel->pending_group_count == 0) kernel->pending_since_s = read_clock_s();
    kernel->pending_group_count += count_lattice_groups(lattice);
    dispatch_lattice(lattice);
    return WELKIN_OK;
}
