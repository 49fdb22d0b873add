file(GLOB sources CONFIGURE_DEPENDS *.c ../viewer/*.c)
add_executable(welkin-cli ${sources})
set_target_properties(welkin-cli PROPERTIES OUTPUT_NAME welkin RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(welkin-cli PRIVATE _GNU_SOURCE WELKIN_RELEASE="${PROJECT_VERSION}")
if(WELKIN_OPENMP AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # See spin_count.c. The archive resolves every OpenMP symbol, so --as-needed drops the shared libgomp that
  # welkin-core brings; not every build of GCC passes that option by default.
  target_link_libraries(welkin-cli PRIVATE -l:libgomp.a)
  target_link_options(welkin-cli PRIVATE LINKER:--as-needed)
endif()
target_link_libraries(welkin-cli PRIVATE welkin-tools-objects welkin-core)

# Only SDL's headers: apps/viewer/sdl.c loads the library.
pkg_check_modules(SDL REQUIRED sdl2)
find_package(Threads REQUIRED)
target_include_directories(welkin-cli SYSTEM PRIVATE ${SDL_INCLUDE_DIRS})
target_link_libraries(welkin-cli PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
