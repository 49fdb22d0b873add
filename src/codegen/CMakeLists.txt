# The shader library: src/shading and every layer, preprocessed with one dialect's intrinsics.
list(TRANSFORM WELKIN_LAYERS REPLACE "(.+)" "#define LAYER \\1\n#include \"codegen/layer_text.h\"\n" OUTPUT_VARIABLE parts)
string(JOIN "" parts ${parts})
file(CONFIGURE OUTPUT library.h CONTENT "#include \"codegen/shared_text.h\"\n${parts}")

foreach(dialect glsl hlsl)
  set(text "${CMAKE_CURRENT_BINARY_DIR}/library.${dialect}")
  add_custom_command(OUTPUT "${text}" DEPFILE "${text}.d" VERBATIM
    DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/library.h" drop_markers.cmake
    COMMAND "${CMAKE_C_COMPILER}" -E -C -w -undef -nostdinc -xc -MD -MF "${text}.d" -MT "${text}"
            "-I${PROJECT_SOURCE_DIR}/src" -include shading/intrinsics/${dialect}.h library.h -o "${text}.i"
    COMMAND "${CMAKE_COMMAND}" "-DTEXT=${text}" -P "${CMAKE_CURRENT_SOURCE_DIR}/drop_markers.cmake")
  welkin_embed(welkin-tools-objects wk_library_${dialect} "${text}")
endforeach()

target_sources(welkin-tools-objects PRIVATE declarations.c dependencies.c globals.c members.c prepare_code.c printer.c shader.c
                                            dead_code.c stage_code.c tokens.c values.c string_builder.c)
