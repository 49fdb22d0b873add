/* Workloads whose sizes, views, formats and parameters differ from the presets' defaults. */
#ifndef WELKIN_BENCH_VARIETY_H
#define WELKIN_BENCH_VARIETY_H

#include "bench.h"

#define NIGHT "scene.date=2025-01-13T23:00Z"

static const struct {
    Workload workload;
    enum { CPU_ONLY, CPU_AND_GPU } backends; /* a GPU row takes seconds, so only some are in `gpu` and `export` */
} varied_workloads[] = {
    {{SIZED("plasma-sun", 64, 64)}, CPU_AND_GPU},
    {{SIZED("plasma-sun", 1021, 1021)}, CPU_AND_GPU},
    {{SIZED("plasma-sun", 4096, 4096)}, CPU_ONLY},
    {{SIZED("plasma-sun", 1024, 1024), .format = WELKIN_RGBA16}, CPU_ONLY},
    {{SIZED("plasma-sun", 1024, 1024), .format = WELKIN_RGBA_HALF}, CPU_ONLY},
    {{SIZED("plasma-sun", 1024, 1024), .format = WELKIN_RGBA_FLOAT}, CPU_ONLY},
    {{SIZED("plasma-sun", 1024, 1024), .settings = {"plasma_sun.surface_detail=12", "plasma_sun.flare_detail=12"}},
     CPU_AND_GPU},
    {{SIZED("plasma-sun", 1024, 1024), .settings = {"plasma_sun.sun_radius=0.42", "plasma_sun.corona_size=0.06"}},
     CPU_ONLY},
    {{SIZED("plasma-sun", 1024, 1024), .settings = {"scene.loop=4"}}, CPU_ONLY},
    {{SIZED("plasma-sun", 1920, 1080), .settings = {"scene.view=perspective"}}, CPU_ONLY},
    {{SIZED("night-sky", 64, 64)}, CPU_ONLY},
    {{SIZED("night-sky", 1367, 769)}, CPU_ONLY},
    {{SIZED("night-sky", 1920, 1080), .settings = {"camera.fov=120", "camera.pitch=80"}}, CPU_ONLY},
    {{SIZED("night-sky", 1920, 1080), .settings = {"scene.loop=4"}}, CPU_ONLY},
    {{SIZED("night-sky", 1920, 1080), .settings = {"scene.quality=exact"}}, CPU_ONLY},
    {{SIZED("night-sky", 4096, 2048), .settings = {"scene.view=equirect"}}, CPU_ONLY},
    {{SIZED("night-sky", 16384, 8192), .settings = {"scene.view=equirect"}}, CPU_AND_GPU},
    {{SIZED("night-sky", 2048, 2048), .settings = {"scene.view=dome"}}, CPU_AND_GPU},
    {{SIZED("night-sky", 6144, 1024), .settings = {"scene.view=cube"}}, CPU_ONLY},
    {{SIZED("aurora", 1367, 769), .settings = {"camera.pitch=80"}}, CPU_ONLY},
    {{SIZED("aurora", 2048, 2048), .settings = {"scene.view=dome"}}, CPU_ONLY},
    {{SIZED("aurora", 3072, 512), .settings = {"scene.view=cube"}}, CPU_AND_GPU},
    {{SIZED("clear-sky", 64, 64)}, CPU_ONLY},
    {{SIZED("clear-sky", 1367, 769), .settings = {"scene.sun_elevation=-3"}}, CPU_AND_GPU},
    {{SIZED("clear-sky", 4096, 2048), .settings = {"scene.view=equirect"}, .format = WELKIN_RGBA_FLOAT}, CPU_ONLY},
    {{SIZED("clear-sky", 4096, 2048), .settings = {"scene.view=equirect", NIGHT}, .format = WELKIN_RGBA_HALF},
     CPU_ONLY},
    {{SIZED("cloudy-sky", 1280, 720), .settings = {"scene.quality=game"}}, CPU_ONLY},
    {{SIZED("cloudy-sky", 1280, 720), .settings = {"scene.quality=final"}}, CPU_ONLY},
};

#endif
