# The program that tests a device, given the objects or sources of the model and its helpers.
set(device_test_helpers "/Test/(model/[a-z_]+|support/(allocator|entries)|solve/systems)[.]cpp")
function(weft_add_device_tests helpers)
  set(folder "${PROJECT_SOURCE_DIR}/Test/device")
  add_executable(device_tests "${folder}/main.cpp" "${folder}/kernels.cpp" "${folder}/runtime.cpp"
    "${folder}/solves.cpp" "${folder}/shaders.cpp" "${folder}/limits.cpp" ${helpers})
  target_include_directories(device_tests PRIVATE "${PROJECT_SOURCE_DIR}/Test")
  target_compile_definitions(device_tests PRIVATE
    WEFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" WEFT_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
  target_compile_options(device_tests PRIVATE -O0)
  target_link_libraries(device_tests PRIVATE weft Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

# Without the other tests, check.sh builds it from nothing but the compiler.
if(PROJECT_IS_TOP_LEVEL AND NOT WEFT_BUILD_TESTS AND EXISTS "${PROJECT_SOURCE_DIR}/Test/device")
  file(GLOB_RECURSE helpers "${PROJECT_SOURCE_DIR}/Test/*.cpp")
  list(FILTER helpers INCLUDE REGEX "${device_test_helpers}")
  list(FILTER helpers EXCLUDE REGEX "/run[.]cpp")
  weft_add_device_tests("${helpers}")
  set_target_properties(device_tests PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# The folder for a borrowed machine. Its programs are defined later.
set(bundle_programs weft_cli device_tests bench_weft)
list(TRANSFORM bundle_programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE bundle_files)
list(JOIN bundle_files "$<SEMICOLON>" bundle_files)
set(bundle_arguments "-DPROGRAMS=${bundle_files}" "-DSTRIP=${CMAKE_STRIP}"
  -P "${CMAKE_CURRENT_LIST_DIR}/bundle/assemble.cmake")
function(weft_add_gpu_bundle)
  if(TARGET weft_cli AND TARGET device_tests)
    add_custom_target(weft_gpu_bundle
      COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${PROJECT_BINARY_DIR}/gpu-bundle" ${bundle_arguments} VERBATIM)
  endif()
endfunction()
cmake_language(DEFER CALL weft_add_gpu_bundle)
