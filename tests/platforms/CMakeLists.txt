add_executable(draw_presets draw_presets.c)
target_link_libraries(draw_presets PRIVATE welkin-test-support)
if(CMAKE_CROSSCOMPILING)
  # tests/platforms/run saves presets.rgba with the host's build.
  add_test(NAME presets_match_host COMMAND draw_presets compare "${PROJECT_BINARY_DIR}/presets.rgba")
endif()
