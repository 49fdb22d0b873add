target_sources(welkin-tools-objects PRIVATE escape.c export.c directory.c recover.c scene_files.c texture_data.c template.c
                                            ephemeris_table.c)

# Each subdirectory belongs to one target or is shared by several. Its target.c and *_writer.c are compiled; every other
# file is a template, embedded as wk_DIRECTORY_FILE with an underscore for each dot.
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*)
foreach(file IN LISTS files)
  if(file MATCHES "^[a-z]+/(target|[a-z_]+_writer)\\.[ch]$")
    target_sources(welkin-tools-objects PRIVATE "${file}")
  else()
    string(MAKE_C_IDENTIFIER "wk_${file}" symbol)
    welkin_embed(welkin-tools-objects ${symbol} "${file}")
  endif()
endforeach()
