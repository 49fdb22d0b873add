cmake_minimum_required(VERSION 4.4)
project(game C)

include(FetchContent)
FetchContent_Declare(welkin GIT_REPOSITORY "${WELKIN_URL}" GIT_TAG "${WELKIN_COMMIT}")
FetchContent_MakeAvailable(welkin)

add_executable(game first_picture.c)
target_link_libraries(game PRIVATE welkin::welkin)
