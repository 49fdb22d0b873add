# ERFA and cmocka for another platform, from the sources in SOURCES, with a pkg-config file each.
cmake_minimum_required(VERSION 4.4)
project(libraries C)
set(CMAKE_C_STANDARD 17) # both predate C23
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

file(GLOB erfa_sources "${SOURCES}/erfa/src/*.c")
list(FILTER erfa_sources EXCLUDE REGEX "/(t_erfa_c[a-z_]*|erfaversion)\\.c$")
add_library(erfa STATIC ${erfa_sources})
set(erfa_headers "${SOURCES}/erfa/src")

add_library(cmocka STATIC "${SOURCES}/cmocka/src/cmocka.c")
set(cmocka_headers "${SOURCES}/cmocka/include")
target_include_directories(cmocka PRIVATE "${cmocka_headers}")
target_compile_definitions(cmocka PRIVATE HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_STRINGS_H)

foreach(name erfa cmocka)
  file(WRITE "${PROJECT_BINARY_DIR}/${name}.pc" "Name: ${name}\nDescription: ${name}\nVersion: 0\n"
             "Cflags: -I${${name}_headers}\nLibs: -L${PROJECT_BINARY_DIR} -l${name}\n")
endforeach()
