/* Monotonic time, in seconds. */
#ifndef WELKIN_CLI_CLOCK_H
#define WELKIN_CLI_CLOCK_H

#include <time.h>

static inline double get_monotonic_time_s() {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
