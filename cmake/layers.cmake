# Builds each layer in src/layers/list.h once at one lane, and its kernels once for each instruction set.
set(list_file "${PROJECT_SOURCE_DIR}/src/layers/list.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list_file}")
file(STRINGS "${list_file}" WELKIN_LAYERS REGEX "^LAYER_KIND")
list(TRANSFORM WELKIN_LAYERS REPLACE "^LAYER_KIND\\(([a-z_]+)\\).*" "\\1")

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(instruction_sets sse2 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  set(instruction_sets neon)
else()
  message(FATAL_ERROR "Welkin needs x86-64 or 64-bit Arm, not ${CMAKE_SYSTEM_PROCESSOR}")
endif()
set(avx2_flags -mavx2 -mfma -mf16c)
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # GCC spills wide vectors as if Windows aligned its stack for them (GCC bug 54412).
  list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
endif()
set(avx512_flags ${avx2_flags} -mavx512f -mavx512dq -mavx512bw -mavx512vl -fopenmp-simd)

# Adds SOURCE to TARGET under another NAME, with its own definitions and flags.
function(welkin_instantiate target name source definitions flags)
  set(file "${PROJECT_BINARY_DIR}/instances/${name}.c")
  file(CONFIGURE OUTPUT "${file}" CONTENT "#include \"${source}\" /* NOLINT(bugprone-suspicious-include) */\n")
  set_source_files_properties("${file}" PROPERTIES COMPILE_DEFINITIONS "${definitions}" COMPILE_OPTIONS "${flags}")
  target_sources(${target} PRIVATE "${file}")
endfunction()

# Shading functions take what their stage gives them, whether they use it or not.
set(shading_flags -Wno-unused-parameter)

# Adds the kernels of the instruction set SET to TARGET, as wk_kernels_NAME_.
function(welkin_add_kernels target set name)
  set(flags ${${set}_flags} ${shading_flags} -ffp-contract=fast -fno-trapping-math -Wno-psabi)
  set(definitions SIMD_${set} SIMD=${name}_)
  welkin_instantiate(${target} kernels_${name} backends/cpu/kernels.c "${definitions}" "${flags}")
  foreach(layer IN LISTS WELKIN_LAYERS)
    welkin_instantiate(${target} ${layer}_${name} backends/cpu/layer_kernels.c "${definitions};LAYER=${layer}" "${flags}")
  endforeach()
endfunction()

foreach(layer IN LISTS WELKIN_LAYERS)
  welkin_instantiate(welkin-core ${layer} layers/describe.c "LAYER=${layer}" "${shading_flags}")
endforeach()
foreach(set IN LISTS instruction_sets)
  welkin_add_kernels(welkin-core ${set} ${set})
endforeach()
