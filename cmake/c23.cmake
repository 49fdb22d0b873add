# Selects C23, and stops if the compiler lacks it. A version check would not do: GCC 12 and Clang 14 accept -std=c2x,
# and vendors number their builds of Clang differently.
set(CMAKE_C_STANDARD 23)
try_compile(has_c23 SOURCES "${CMAKE_CURRENT_LIST_DIR}/c23_probe.c" NO_CACHE)
if(NOT has_c23)
  message(FATAL_ERROR "Welkin needs a C23 compiler: GCC 13 or later, or Clang 19 or later. ${CMAKE_C_COMPILER} is "
                      "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. Set CC to a newer compiler (on Debian 12, "
                      "install clang-22 and libomp-22-dev, and set CC=clang-22), then run cmake with --fresh.")
endif()
set(CMAKE_C_STANDARD_REQUIRED ON)
