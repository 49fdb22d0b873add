# kernels.c and layer_kernels.c are built by cmake/layers.cmake.
target_sources(welkin-core PRIVATE dispatch.c light.c render.c tasks.c tile.c)
