# conda-forge's MinGW GCC, which tests/platforms/run installs.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
cmake_path(SET toolchain NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../build/toolchains/windows")
set(CMAKE_C_COMPILER "${toolchain}/bin/x86_64-w64-mingw32-gcc")
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# FindOpenMP would choose libgomp's DLL, which needs a winpthreads DLL that this toolchain lacks.
set(OpenMP_C_FLAGS -fopenmp)
set(OpenMP_C_LIB_NAMES gomp pthread)
set(OpenMP_gomp_LIBRARY gomp)
set(OpenMP_pthread_LIBRARY pthread)
