/* libgomp spin-waits for milliseconds before it sleeps. When ffmpeg or a second bake shares the cores, that keeps the
   awaited thread from running, and a job takes three times as long. Only GOMP_SPINCOUNT shortens the wait, and libgomp
   reads it in its constructor; the program links libgomp statically so that this constructor runs first. */
#include <stdlib.h>

[[gnu::constructor(101)]] static void set_default_spin_count() {
    if (!getenv("OMP_WAIT_POLICY")) setenv("GOMP_SPINCOUNT", "2000", 0);
}
