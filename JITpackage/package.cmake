# Packs Source/kernels into the library, so that the JIT needs no files of ours at run time.
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/Source/kernels/*.h" "${PROJECT_SOURCE_DIR}/Source/kernels/*.c"
  "${PROJECT_SOURCE_DIR}/Source/kernels/*.cl")
set(package_source "${PROJECT_BINARY_DIR}/JITpackage/package.c")
add_custom_command(OUTPUT "${package_source}"
  COMMAND "${CMAKE_COMMAND}" "-DKERNELS=${PROJECT_SOURCE_DIR}/Source/kernels" "-DOUTPUT=${package_source}"
          -P "${CMAKE_CURRENT_LIST_DIR}/pack.cmake"
  DEPENDS ${kernel_files} "${CMAKE_CURRENT_LIST_DIR}/pack.cmake"
  COMMENT "Packing the kernel templates" VERBATIM)
target_sources(weft_engine PRIVATE "${package_source}")

# Most of the JIT runs once for each kernel, so it is built for a quick build and not for speed.
file(GLOB cold_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/Source/jit/*.cpp")
list(FILTER cold_sources EXCLUDE REGEX "/(launch|key|table)[.]cpp$")
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

include("${PROJECT_SOURCE_DIR}/PreJIT/prejit.cmake")
