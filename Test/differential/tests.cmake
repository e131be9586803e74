# The target `differential`: one tracing program, linked to Weft and to the peer, and a comparison of what they print.
set(WEFT_PEER_LIBRARY "" CACHE FILEPATH "The SuiteSparse:GraphBLAS 10 library to compare with")
set(WEFT_DIFFERENTIAL_PROGRAMS 10000 CACHE STRING "How many random programs, of 12 calls each, to compare")

if(NOT WEFT_PEER_LIBRARY)
  add_custom_target(differential
    COMMAND ${CMAKE_COMMAND} -E echo "Set WEFT_PEER_LIBRARY to the library to compare with"
    COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

file(GLOB trace_sources CONFIGURE_DEPENDS Test/model/*.cpp Test/differential/trace*.cpp)
list(FILTER trace_sources EXCLUDE REGEX "/run.cpp$")
add_library(trace_objects OBJECT EXCLUDE_FROM_ALL ${trace_sources})
target_include_directories(trace_objects PRIVATE Include Test)
target_compile_options(trace_objects PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(trace_objects PRIVATE WEFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(trace_weft EXCLUDE_FROM_ALL $<TARGET_OBJECTS:trace_objects>)
target_link_libraries(trace_weft PRIVATE weft ${CMAKE_DL_LIBS})
add_executable(trace_peer EXCLUDE_FROM_ALL $<TARGET_OBJECTS:trace_objects>)
target_link_libraries(trace_peer PRIVATE "${WEFT_PEER_LIBRARY}" ${CMAKE_DL_LIBS})
add_executable(compare_traces EXCLUDE_FROM_ALL Test/differential/compare.cpp Test/differential/rules.cpp)
target_include_directories(compare_traces PRIVATE Include Test)

foreach(library weft peer)
  add_custom_command(OUTPUT ${library}.trace
    COMMAND ${CMAKE_COMMAND} -E env "GRAPHBLAS_CACHE_PATH=${PROJECT_BINARY_DIR}/${library}-trace-cache" OMP_WAIT_POLICY=passive
      $<TARGET_FILE:trace_${library}> ${library}.trace ${WEFT_DIFFERENTIAL_PROGRAMS}
    DEPENDS trace_${library} VERBATIM)
  set_source_files_properties("${PROJECT_BINARY_DIR}/${library}.trace" PROPERTIES SYMBOLIC TRUE)
endforeach()
add_custom_target(differential COMMAND compare_traces weft.trace peer.trace DEPENDS weft.trace peer.trace USES_TERMINAL)
