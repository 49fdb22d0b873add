target_sources(welkin-core PRIVATE
    keyframes.c keys.c load.c loop.c number.c parse.c parse_value.c scene.c spelling.c statements.c store.c text.c
    texture.c write.c)
target_sources(welkin-core PRIVATE color_names.c parse_color.c quantity.c units.c)

# Every file in presets/ is built in, with its first comment line as its summary.
file(GLOB preset_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/presets/*.ini")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
set(preset_declarations "")
set(preset_rows "")
foreach(path IN LISTS preset_files)
    get_filename_component(name "${path}" NAME_WLE)
    string(MAKE_C_IDENTIFIER "wk_preset_${name}" symbol)
    welkin_embed(welkin-core ${symbol} "${path}")
    file(READ "${path}" text)
    if(NOT text MATCHES "^[;#] *([^\r\n]+)")
        message(FATAL_ERROR "${path} must begin with a comment that sums it up")
    endif()
    string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" summary "${CMAKE_MATCH_1}")
    string(APPEND preset_declarations "extern const char ${symbol}[];\n")
    string(APPEND preset_rows "    {\"${name}\", \"${summary}\", ${symbol}},\n")
endforeach()
configure_file(presets.c.in presets.c @ONLY)
target_sources(welkin-core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/presets.c")
