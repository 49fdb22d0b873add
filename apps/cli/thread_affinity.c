#include "thread_affinity.h"

#ifdef _OPENMP
#include <omp.h>
#include <sched.h>

static void migrate_to_core(int parent_core, int core_offset) {
    cpu_set_t allowed, target;
    if (parent_core < 0 || core_offset == 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    int core = parent_core;
    while (core_offset > 0) {
        core = (core + 1) % CPU_SETSIZE;
        if (CPU_ISSET(core, &allowed)) core_offset--;
    }
    CPU_ZERO(&target);
    CPU_SET(core, &target);
    sched_setaffinity(0, sizeof target, &target);
    sched_setaffinity(0, sizeof allowed, &allowed);
}

void set_thread_affinity(int thread_count) {
    int parent_core = sched_getcpu(), max_thread_count = omp_get_max_threads();
    if (thread_count < 0 || thread_count > max_thread_count) return;
#pragma omp parallel num_threads(thread_count ? thread_count : max_thread_count)
    migrate_to_core(parent_core, omp_get_thread_num());
}
#else
void set_thread_affinity(int thread_count) { (void)thread_count; }
#endif
