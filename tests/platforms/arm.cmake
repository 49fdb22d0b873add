# conda-forge's GCC, which tests/platforms/run installs.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
cmake_path(SET toolchain NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../build/toolchains/arm")
set(CMAKE_C_COMPILER "${toolchain}/bin/aarch64-conda-linux-gnu-gcc")
file(GLOB libgomp_directory "${toolchain}/lib/gcc/aarch64-conda-linux-gnu/*")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a72 -L "${toolchain}/aarch64-conda-linux-gnu/sysroot"
                                  -E "LD_LIBRARY_PATH=${libgomp_directory}")
