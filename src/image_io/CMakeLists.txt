pkg_check_modules(FORMATS REQUIRED IMPORTED_TARGET GLOBAL jansson libexif libisal libjpeg libpng zlib)
# OpenEXR's own packages would also link its C++ libraries, which take longer to load than a small image to draw.
find_library(OPENEXR_CORE_LIBRARY OpenEXRCore REQUIRED)
pkg_check_modules(OPENEXR REQUIRED OpenEXR>=3.1)

target_sources(welkin-tools-objects PRIVATE checksum.c child_process.c deflate.c exr.c input_file.c jpeg_read.c json_file.c
                                            ktx2.c output_file.c png.c png_read.c radiance.c raw.c texture_file.c
                                            video.c)
target_compile_definitions(welkin-tools-objects PRIVATE _GNU_SOURCE)
target_link_libraries(welkin-tools-objects PUBLIC PkgConfig::FORMATS ${OPENEXR_CORE_LIBRARY})
target_include_directories(welkin-tools-objects SYSTEM PRIVATE ${OPENEXR_INCLUDE_DIRS})
