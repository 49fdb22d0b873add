find_package(PkgConfig REQUIRED)
pkg_check_modules(ERFA REQUIRED IMPORTED_TARGET GLOBAL erfa)

target_sources(welkin-core PRIVATE almanac.c date.c ephemeris.c celestial_state.c magnitude.c)
target_link_libraries(welkin-core PUBLIC PkgConfig::ERFA)
