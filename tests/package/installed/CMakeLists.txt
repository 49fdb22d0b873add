cmake_minimum_required(VERSION 3.25)
project(game C CXX)

find_package(welkin 0.1 REQUIRED)

foreach(library welkin shared tools tools-shared)
  add_executable(game-${library} first_picture.c)
  target_link_libraries(game-${library} PRIVATE welkin::${library})
endforeach()

# Each header alone, as strict C99 and as C++.
get_target_property(include_directory welkin::welkin INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB headers RELATIVE "${include_directory}" "${include_directory}/welkin/*.h")
add_library(headers OBJECT)
foreach(header IN LISTS headers)
  foreach(language c cpp)
    file(CONFIGURE OUTPUT "${header}.${language}" CONTENT "#include <${header}>\n")
    target_sources(headers PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${header}.${language}")
  endforeach()
endforeach()
set_target_properties(headers PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 11 CXX_EXTENSIONS OFF)
# Compilers suppress warnings in system headers by default.
target_compile_options(headers PRIVATE -Wall -Wextra -Wpedantic -Werror -Wsystem-headers)
target_link_libraries(headers PRIVATE welkin::welkin)

configure_file(first_picture.c first_picture.cpp COPYONLY)
add_executable(game-c++ "${CMAKE_CURRENT_BINARY_DIR}/first_picture.cpp")
target_link_libraries(game-c++ PRIVATE welkin::welkin)
