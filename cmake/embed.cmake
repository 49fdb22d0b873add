# welkin_embed(TARGET SYMBOL FILE) builds FILE into TARGET as `const char SYMBOL[]`, with a NUL after its
# `const size_t SYMBOL_size` bytes. FILE may be made by a custom command of the calling directory.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${INPUT}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  file(WRITE "${OUTPUT}" "#include <stddef.h>\nconst char ${SYMBOL}[] = \"${escaped}\";\n"
                         "const size_t ${SYMBOL}_size = sizeof ${SYMBOL} - 1;\n")
  return()
endif()

function(welkin_embed target symbol file)
  get_filename_component(input "${file}" ABSOLUTE)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
  add_custom_command(OUTPUT "${output}" DEPENDS "${input}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DINPUT=${input}" "-DOUTPUT=${output}" "-DSYMBOL=${symbol}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
  # A custom command belongs to its own directory, so a target of that directory has to run it.
  add_custom_target(embed-${symbol} DEPENDS "${output}")
  add_dependencies(${target} embed-${symbol})
  target_sources(${target} PRIVATE "${output}")
endfunction()
