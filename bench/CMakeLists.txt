add_executable(welkin-bench
  api.c article.c aurora.c export.c floor.c gpu.c main.c measure.c process.c programs.c report.c scaling.c)
set_target_properties(welkin-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(welkin-bench PRIVATE _GNU_SOURCE)
target_include_directories(welkin-bench PRIVATE ../tests)
target_link_libraries(welkin-bench PRIVATE welkin-tools)
# So that a machine without the encoders' libraries can run it.
target_link_options(welkin-bench PRIVATE LINKER:--as-needed)

if(avx512 IN_LIST instruction_sets)
  add_subdirectory(counted EXCLUDE_FROM_ALL)
endif()
