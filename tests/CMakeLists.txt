# Every *_test.c is a cmocka program, and every cli/*_test.sh or .py is given the program in $WELKIN.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
add_library(welkin-test-support STATIC support/image_comparison.c support/image.c support/reference_data.c
                                       support/sky.c)
target_include_directories(welkin-test-support PUBLIC .)
target_compile_definitions(welkin-test-support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(welkin-test-support PUBLIC welkin PkgConfig::cmocka)

# Missing reference data is a skip if the program exits with 77, and otherwise a failure: never a pass.
function(welkin_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 FAIL_REGULAR_EXPRESSION "missing reference data")
endfunction()

function(welkin_add_c_tests pattern)
  file(GLOB sources CONFIGURE_DEPENDS "${pattern}")
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE welkin-test-support ${ARGN})
    welkin_add_test(${name} ${name})
  endforeach()
endfunction()

welkin_add_c_tests(unit/*_test.c)
welkin_add_c_tests(golden/*_test.c)
foreach(name almanac atmosphere)
  welkin_add_test(${name}_reference_test ${name}_test --reference)
endforeach()
if(WELKIN_TOOLS)
  welkin_add_c_tests(tools/*_test.c welkin-tools)
  set(run.sh bash)
  set(run.py /usr/bin/python3 -B) # the system's, which sees its packages
  file(GLOB scripts CONFIGURE_DEPENDS cli/*_test.sh cli/*_test.py)
  foreach(script IN LISTS scripts)
    get_filename_component(name "${script}" NAME_WE)
    get_filename_component(extension "${script}" EXT)
    add_test(NAME cli_${name} COMMAND ${run${extension}} "${script}")
    set_tests_properties(cli_${name} PROPERTIES ENVIRONMENT "WELKIN=$<TARGET_FILE:welkin-cli>" SKIP_RETURN_CODE 77
                                                SKIP_REGULAR_EXPRESSION "OK \\(skipped=") # unittest exits with 0
  endforeach()
endif()

# From an empty directory, ../shared does not exist.
if(NOT CMAKE_CROSSCOMPILING)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/empty")
  add_test(NAME missing_reference_data_test WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/empty"
           COMMAND sh -c "\"$0\" --reference; test $? = 77" $<TARGET_FILE:almanac_test>)
endif()

add_subdirectory(hardening)
add_subdirectory(platforms)
if(WELKIN_FUZZ)
  add_subdirectory(fuzz)
endif()

# A locale with a decimal comma, made here so that the system's need not change.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME comma_locale COMMAND localedef -i de_DE -f UTF-8 "${CMAKE_CURRENT_BINARY_DIR}/de_DE.UTF-8")
  set_tests_properties(comma_locale PROPERTIES FIXTURES_SETUP comma_locale)
  set_tests_properties(scene_file_test PROPERTIES FIXTURES_REQUIRED comma_locale
                                                  ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}")
  if(WELKIN_TOOLS)
    set_tests_properties(export_test PROPERTIES FIXTURES_REQUIRED comma_locale
                                                ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}")
  endif()
endif()
