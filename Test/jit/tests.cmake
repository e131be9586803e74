# The worker process of the JIT's tests, and a second one with three of its exported kernels built in.
add_executable(jit_worker "${CMAKE_CURRENT_LIST_DIR}/worker.c")
target_link_libraries(jit_worker PRIVATE weft)

set(exported_folder "${PROJECT_BINARY_DIR}/jit-exported")
set(exported "${exported_folder}/exported1.c" "${exported_folder}/exported2.c" "${exported_folder}/exported3.c")
add_custom_command(OUTPUT ${exported}
  COMMAND "${CMAKE_COMMAND}" -E env "CC=${CMAKE_C_COMPILER}"
          "${CMAKE_COMMAND}" "-DWORKER=${program_folder}/jit_worker" "-DFOLDER=${exported_folder}"
          -P "${CMAKE_CURRENT_LIST_DIR}/export.cmake"
  DEPENDS jit_worker "${CMAKE_CURRENT_LIST_DIR}/export.cmake" VERBATIM)
prejit_table(exported_objects jit_worker_table "${exported}" "")
add_custom_target(jit_exported DEPENDS ${exported})
foreach(number 1 2 3)
  add_dependencies(weft_prejit_exported${number} jit_exported)
endforeach()
add_executable(jit_worker_with_exports "${CMAKE_CURRENT_LIST_DIR}/worker.c" $<TARGET_OBJECTS:weft_engine> ${exported_objects})
target_link_libraries(jit_worker_with_exports PRIVATE weft_internal)
set_target_properties(jit_worker_with_exports PROPERTIES LINKER_LANGUAGE CXX)

set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/prejit_test.cpp" PROPERTIES
  COMPILE_DEFINITIONS WEFT_PREJIT=$<BOOL:${WEFT_PREJIT}>)
set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/tiers_test.cpp" PROPERTIES
  COMPILE_DEFINITIONS WEFT_EMULATED=$<BOOL:${CMAKE_CROSSCOMPILING}>)
add_dependencies(weft_tests jit_worker jit_worker_with_exports)
