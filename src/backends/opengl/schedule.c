#include "backends/opengl/schedule.h"

#include <math.h>

/* Bounds the error of extrapolating from a small sample: a dispatch is at most twice the size of the one before. */
enum { MAX_GROWTH_LOG2 = 1 };
static constexpr double ESTIMATE_DECAY = 0.75;

static int compute_ceil_log2(int value) {
    int log2 = 0;
    while (1 << log2 < value) log2++;
    return log2;
}

Schedule wk_begin_schedule(DispatchLimits limits, int column_count, int row_count, int threads_per_group) {
    return (Schedule){.limits = limits,
                      .group_counts = {column_count, row_count},
                      .threads_per_group = threads_per_group,
                      .max_depth = compute_ceil_log2(column_count) + compute_ceil_log2(row_count)};
}

bool wk_is_schedule_finished(const Schedule *schedule) { return schedule->position >> schedule->max_depth; }

/* The node at `depth` that contains `position`. Each level takes every other group along the denser axis. */
static Lattice get_lattice(const Schedule *schedule, int depth) {
    const int *group_counts = schedule->group_counts;
    Lattice lattice = {.stride = {1, 1}};
    for (int level = 1; level <= depth; level++) {
        int axis = (long long)group_counts[1] * lattice.stride[0] > (long long)group_counts[0] * lattice.stride[1];
        if (schedule->position >> (schedule->max_depth - level) & 1) lattice.offset[axis] += lattice.stride[axis];
        lattice.stride[axis] *= 2;
    }
    for (int axis = 0; axis < 2; axis++)
        lattice.count[axis] =
            (group_counts[axis] - lattice.offset[axis] + lattice.stride[axis] - 1) / lattice.stride[axis];
    return lattice;
}

static bool must_split(const Schedule *schedule, int depth, double group_cost_s) {
    bool is_first = schedule->position == 0;
    bool is_node_started = schedule->position % (1LL << (schedule->max_depth - depth)) != 0;
    if (is_node_started || (!is_first && depth < schedule->previous_depth - MAX_GROWTH_LOG2)) return true;
    double group_count = count_lattice_groups(get_lattice(schedule, depth));
    double limit_s = is_first ? schedule->limits.first_duration_s : schedule->limits.duration_s;
    return group_count * schedule->threads_per_group > schedule->limits.min_thread_count &&
           group_count * group_cost_s > limit_s;
}

Lattice wk_schedule_dispatch(Schedule *schedule, double group_cost_s) {
    int depth = 0;
    while (depth < schedule->max_depth && must_split(schedule, depth, group_cost_s)) depth++;
    Lattice lattice = get_lattice(schedule, depth);
    schedule->position += 1LL << (schedule->max_depth - depth);
    schedule->previous_depth = depth;
    return lattice;
}

double wk_update_cost_estimate(double estimate_s, double measured_s) {
    return isinf(estimate_s) ? measured_s : fmax(measured_s, ESTIMATE_DECAY * estimate_s);
}
