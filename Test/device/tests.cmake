# Devices have a test program of their own, which borrows the model's objects from weft_tests.
set(here "${CMAKE_CURRENT_LIST_DIR}")
get_target_property(sources weft_tests SOURCES)
list(FILTER sources EXCLUDE REGEX "/Test/device/")
set_target_properties(weft_tests PROPERTIES SOURCES "${sources}")
# Drivers and their compilers keep memory until exit, which a sanitizer would report.
if(WEFT_SANITIZE)
  return()
endif()

weft_add_device_tests("$<FILTER:$<FILTER:$<TARGET_OBJECTS:weft_tests>,INCLUDE,${device_test_helpers}>,EXCLUDE,/run[.]cpp>")
add_dependencies(device_tests weft_tests)
add_library(device_headers OBJECT "${here}/headers.cpp")
add_library(cuda_double MODULE "${here}/cuda_double.c")
set_target_properties(cuda_double PROPERTIES
  OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/cuda-test-double")

# PoCL would otherwise compile each kernel twice, and try to vectorise it.
set(environment "POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache" POCL_WORK_GROUP_SPECIALIZATION=0
  POCL_WORK_GROUP_METHOD=loops "WEFT_CACHE=${PROJECT_BINARY_DIR}/test-cache")
add_test(NAME device_opencl COMMAND device_tests opencl)
set_tests_properties(device_opencl PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
if(NOT WEFT_BUILD_PROGRAMS)
  return()
endif()
add_test(NAME device_opencl_cache COMMAND "${here}/processes.sh" opencl "${PROJECT_BINARY_DIR}")
set_tests_properties(device_opencl_cache PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
find_program(WEFT_CLANG NAMES clang clang-15)
if(WEFT_CLANG)
  add_test(NAME device_opencl_is_standard COMMAND "${here}/processes.sh" pedantic "${PROJECT_BINARY_DIR}" "${WEFT_CLANG}")
  set_tests_properties(device_opencl_is_standard PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77
    DEPENDS device_opencl)
endif()

find_program(WEFT_NVCC nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
if(NOT WEFT_NVCC)
  add_test(NAME device_cuda_needs_the_toolkit COMMAND sh -c "exit 77")
  set_tests_properties(device_cuda_needs_the_toolkit PROPERTIES SKIP_RETURN_CODE 77)
  return()
endif()
file(REAL_PATH "${WEFT_NVCC}" nvcc)
cmake_path(GET nvcc PARENT_PATH toolkit_programs)
find_path(WEFT_CUDA_HEADERS cuda.h HINTS "${toolkit_programs}/../include" /usr/local/cuda/include REQUIRED)
find_program(WEFT_PTXAS ptxas HINTS "${toolkit_programs}" /usr/local/cuda/bin REQUIRED)
target_include_directories(device_headers SYSTEM PRIVATE "${WEFT_CUDA_HEADERS}")
target_include_directories(cuda_double SYSTEM PRIVATE "${WEFT_CUDA_HEADERS}")
add_test(NAME device_cuda_compiles COMMAND "${here}/processes.sh" toolkit "${PROJECT_BINARY_DIR}" "${WEFT_PTXAS}")
add_test(NAME device_cuda_on_a_test_double
  COMMAND "${here}/processes.sh" double "${PROJECT_BINARY_DIR}" "${PROJECT_BINARY_DIR}/cuda-test-double")
add_test(NAME device_cuda_race_builds COMMAND "${PROJECT_SOURCE_DIR}/CUDA/check.sh" "${PROJECT_BINARY_DIR}" --only-build-race)
