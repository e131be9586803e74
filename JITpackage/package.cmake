# Packs Source/kernels into the library, so that the JIT needs no files of ours at run time.
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/Source/kernels/*.h" "${PROJECT_SOURCE_DIR}/Source/kernels/*.c"
  "${PROJECT_SOURCE_DIR}/Source/kernels/*.cl" "${PROJECT_SOURCE_DIR}/Source/kernels/*.glsl")
set(package_source "${PROJECT_BINARY_DIR}/JITpackage/package.c")
add_custom_command(OUTPUT "${package_source}"
  COMMAND "${CMAKE_COMMAND}" "-DKERNELS=${PROJECT_SOURCE_DIR}/Source/kernels" "-DOUTPUT=${package_source}"
          -P "${CMAKE_CURRENT_LIST_DIR}/pack.cmake"
  DEPENDS ${kernel_files} "${CMAKE_CURRENT_LIST_DIR}/pack.cmake"
  COMMENT "Packing the kernel templates" VERBATIM)
target_sources(weft_engine PRIVATE "${package_source}")

include("${PROJECT_SOURCE_DIR}/PreJIT/prejit.cmake")
