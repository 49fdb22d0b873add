/* A parallel for loop over task indices. */
#ifndef WELKIN_CPU_TASKS_H
#define WELKIN_CPU_TASKS_H

#include <welkin/render.h>

typedef void Task(const void *work, int index);

/* Calls `task` once for each index below `count`, on the threads of `shot`, with denormals flushed to zero. */
void wk_run_tasks(const welkin_shot *shot, Task *task, const void *work, int count);

#endif
