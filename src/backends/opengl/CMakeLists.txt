pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET GLOBAL epoxy)
target_sources(welkin-tools-objects PRIVATE context.c dispatch.c draw.c gpu.c kernels.c schedule.c)
target_link_libraries(welkin-tools-objects PUBLIC PkgConfig::EPOXY)
