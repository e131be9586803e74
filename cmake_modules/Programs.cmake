# Clients of the public headers: the weft program, the demos and the benchmark.
option(WEFT_BUILD_PROGRAMS "Build the weft program, the demos and the benchmark" ${PROJECT_IS_TOP_LEVEL})
set(WEFT_PEER_LIBRARY "" CACHE FILEPATH "SuiteSparse:GraphBLAS 10, for the benchmark and the differential test")
set(WEFT_JIT_PEER_LIBRARY "" CACHE FILEPATH "A second build of it, with a working JIT, for the benchmark")
if(NOT WEFT_BUILD_PROGRAMS AND NOT WEFT_BUILD_TESTS)
  return()
endif()

add_library(weft_client INTERFACE)
target_include_directories(weft_client INTERFACE Include)
target_compile_options(weft_client INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${WEFT_WARNINGS_AS_ERRORS}>:-Werror>)
target_link_libraries(weft_client INTERFACE m)

# How the program reads and writes files, which the tests and the fuzzers also call.
find_package(LibArchive REQUIRED)
set(cli_file_sources activity archive graph_file library npy npz_read npz_write save source tuples)
list(TRANSFORM cli_file_sources REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/Source/cli/\\1.cpp")
add_library(weft_cli_files STATIC EXCLUDE_FROM_ALL ${cli_file_sources})
target_compile_options(weft_cli_files PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(weft_cli_files PUBLIC weft fmt::fmt PRIVATE weft_client LibArchive::LibArchive ZLIB::ZLIB
  Threads::Threads)
if(NOT WEFT_BUILD_PROGRAMS)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(PNG REQUIRED)
# What weft-mpi shares with it.
set(cli_shared_sources arguments labels semiring_name)
list(TRANSFORM cli_shared_sources REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/Source/cli/\\1.cpp")
add_library(weft_cli_shared STATIC ${cli_shared_sources})
target_include_directories(weft_cli_shared INTERFACE Source/cli)
target_compile_definitions(weft_cli_shared INTERFACE WEFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(weft_cli_shared PUBLIC weft_cli_files weft_client CLI11::CLI11 Threads::Threads ${CMAKE_DL_LIBS})
# The library does the heavy work.
target_compile_options(weft_cli_shared PUBLIC $<$<CONFIG:Release>:-O1>)

file(GLOB cli_sources CONFIGURE_DEPENDS Source/cli/*.cpp)
list(REMOVE_ITEM cli_sources ${cli_file_sources} ${cli_shared_sources})
add_executable(weft_cli ${cli_sources})
set_target_properties(weft_cli PROPERTIES OUTPUT_NAME weft)
target_link_libraries(weft_cli PRIVATE weft_cli_shared PNG::PNG)
# Files that include CLI11 only parse arguments, and optimising it is slow.
set_source_files_properties(Source/cli/arguments.cpp Source/cli/jit.cpp Source/cli/main.cpp Source/cli/run.cpp
  PROPERTIES COMPILE_OPTIONS -O0)

file(GLOB demo_sources CONFIGURE_DEPENDS Demo/*.c)
foreach(source IN LISTS demo_sources)
  get_filename_component(demo "${source}" NAME_WE)
  add_executable(demo_${demo} "${source}")
  target_link_libraries(demo_${demo} PRIVATE weft weft_client)
endforeach()

file(GLOB bench_sources CONFIGURE_DEPENDS Benchmark/*.c Benchmark/programs/*.c)
add_library(bench_objects OBJECT ${bench_sources})
target_link_libraries(bench_objects PUBLIC weft_client)
file(GLOB survey_sources CONFIGURE_DEPENDS Benchmark/survey/*.c)
add_library(survey_objects OBJECT ${survey_sources} Benchmark/support.c)
target_link_libraries(survey_objects PUBLIC weft_client)
add_custom_target(weft_benchmarks)
# Makes bench_NAME and survey_NAME.
function(weft_add_benchmarks name library)
  if(NOT library)
    return()
  endif()
  foreach(program bench survey)
    add_executable(${program}_${name})
    target_link_libraries(${program}_${name} PRIVATE ${program}_objects "${library}")
    add_dependencies(weft_benchmarks ${program}_${name})
  endforeach()
endfunction()
weft_add_benchmarks(weft weft)
weft_add_benchmarks(peer "${WEFT_PEER_LIBRARY}")
weft_add_benchmarks(jit_peer "${WEFT_JIT_PEER_LIBRARY}")
