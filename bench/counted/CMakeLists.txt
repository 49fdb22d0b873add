# The instrumented programs, which count arithmetic instructions (counter.h). Only bench/run builds them.
add_library(welkin-counted-kernels OBJECT)
target_link_libraries(welkin-counted-kernels PRIVATE welkin-core)
welkin_add_kernels(welkin-counted-kernels avx2 counted_avx2)
welkin_add_kernels(welkin-counted-kernels avx512 counted_avx512)
set(directory "${CMAKE_CURRENT_SOURCE_DIR}")
set(launcher "${directory}/compile" "${CMAKE_C_COMPILER}" ${CMAKE_C_COMPILER_LAUNCHER})
set_target_properties(welkin-counted-kernels PROPERTIES EXPORT_COMPILE_COMMANDS OFF C_COMPILER_LAUNCHER "${launcher}")
get_target_property(sources welkin-counted-kernels SOURCES)
set_source_files_properties(${sources} PROPERTIES OBJECT_DEPENDS "${directory}/compile;${directory}/counter.awk")

# Links PROGRAM's own objects again as TARGET, with the counting kernels beside the uninstrumented ones.
function(welkin_add_instrumented target program)
  add_executable(${target} counter.c $<TARGET_OBJECTS:${program}>)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_link_libraries(${target} PRIVATE welkin-counted-kernels welkin-tools ${CMAKE_DL_LIBS})
  target_link_options(${target} PRIVATE LINKER:--wrap=wk_get_kernels LINKER:--as-needed)
endfunction()

welkin_add_instrumented(welkin-counted welkin-cli)
welkin_add_instrumented(welkin-bench-counted welkin-bench)
add_dependencies(welkin-bench-counted welkin-counted)
