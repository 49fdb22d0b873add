/* Splits a kernel's work groups into dispatches that each end long before a driver's watchdog, which may allow as
   little as 640 ms. Pure functions: the caller dispatches and measures.

   Cost can vary a hundredfold over an image, so the time of one rectangle says little of the next. Each dispatch is
   instead a regular lattice over all the groups, and so a fair sample of those that remain. */
#ifndef WELKIN_GPU_SCHEDULE_H
#define WELKIN_GPU_SCHEDULE_H

typedef struct DispatchLimits {
    /* For a dispatch whose cost is predicted from earlier frames or regions, and from the same work, respectively. */
    double first_duration_s, duration_s;
    /* Fewer threads would underutilize the GPU and take no less time. */
    int min_thread_count;
} DispatchLimits;

/* 80 and 16 times below the watchdog's limit. */
#define DEFAULT_DISPATCH_LIMITS ((DispatchLimits){0.008, 0.040, 16384})

/* Along each axis, the groups at offset + i * stride, for i below count. */
typedef struct Lattice {
    int count[2], stride[2], offset[2];
} Lattice;

/* Halving the groups `max_depth` times leaves single ones. `position` counts those leaves, some of which are empty. */
typedef struct Schedule {
    DispatchLimits limits;
    int group_counts[2], threads_per_group;
    int max_depth;
    long long position;
    int previous_depth;
} Schedule;

Schedule wk_begin_schedule(DispatchLimits limits, int column_count, int row_count, int threads_per_group);
bool wk_is_schedule_finished(const Schedule *schedule);

/* Returns the next dispatch, which may be empty. `group_cost_s` is the time per group: at first an earlier estimate,
   or INFINITY with none; afterwards that of the last dispatch. Every group is returned exactly once. */
Lattice wk_schedule_dispatch(Schedule *schedule, double group_cost_s);

static inline double count_lattice_groups(Lattice lattice) { return (double)lattice.count[0] * lattice.count[1]; }

/* Returns the estimate for the next schedule. It rises at once and falls gradually, so that one cheap region or frame
   does not erase an expensive one. */
double wk_update_cost_estimate(double estimate_s, double measured_s);

#endif
