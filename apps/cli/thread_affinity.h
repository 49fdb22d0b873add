/* Linux may leave a new thread on its parent's core for milliseconds, which is most of a small job's run time. */
#ifndef WELKIN_CLI_THREAD_AFFINITY_H
#define WELKIN_CLI_THREAD_AFFINITY_H

/* Starts `thread_count` OpenMP threads (0 for the default) and migrates each to its own core, if there are enough. Each
   thread's affinity mask is then restored. */
void set_thread_affinity(int thread_count);

#endif
