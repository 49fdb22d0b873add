/* Work stealing: each thread starts on its own contiguous range of tasks, then takes tasks from the other ranges. This
   limits false sharing, and keeps the same pixels in each core's cache from frame to frame. */
#include "tasks.h"

#include <stdatomic.h>

#ifdef _OPENMP
#include <omp.h>
#else
#define omp_get_max_threads() 1
#define omp_get_thread_num() 0
#endif

#include "core/integers.h"
#include "kernels.h"

enum { MAX_QUEUES = 64 };

typedef struct TaskQueue {
    alignas(128) atomic_int next; /* processors prefetch cache lines in pairs */
    int end;
} TaskQueue;

void wk_run_tasks(const welkin_shot *shot, Task *task, const void *work, int count) {
    const Kernels *kernels = wk_get_kernels(shot->simd);
    int thread_count = shot->threads ? shot->threads : omp_get_max_threads(),
        queue_count = min_int(thread_count, MAX_QUEUES);
    TaskQueue queues[MAX_QUEUES];
    for (int i = 0; i < queue_count; i++) {
        atomic_init(&queues[i].next, (int)((int64_t)count * i / queue_count));
        queues[i].end = (int)((int64_t)count * (i + 1) / queue_count);
    }
#pragma omp parallel num_threads(thread_count) if (count > 1)
    {
        uint mode = kernels->flush_denormals();
        for (int offset = 0; offset < queue_count; offset++) {
            TaskQueue *queue = &queues[(omp_get_thread_num() + offset) % queue_count];
            for (int index; (index = atomic_fetch_add_explicit(&queue->next, 1, memory_order_relaxed)) < queue->end;)
                task(work, index);
        }
        kernels->restore_denormals(mode);
    }
}
