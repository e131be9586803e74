# Lets tests start what a cross build made. `program_folder` is where they find the programs: the build folder, or else
# a folder of scripts that run each under the emulator. That one also has the target's compilers, by their usual names.
set(program_folder "${PROJECT_BINARY_DIR}")
if(NOT CMAKE_CROSSCOMPILING)
  return()
endif()
set(program_folder "${PROJECT_BINARY_DIR}/emulated")

function(weft_skip_when_emulated name)
  add_test(NAME ${name}_needs_a_native_build COMMAND sh -c "exit 77")
  set_tests_properties(${name}_needs_a_native_build PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

function(weft_write_wrapper name)
  list(JOIN ARGN "' '" command)
  file(GENERATE OUTPUT "${program_folder}/${name}" CONTENT "#!/bin/sh\nexec '${command}' \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

foreach(program weft bench_weft survey_weft jit_worker jit_worker_with_exports)
  weft_write_wrapper(${program} ${CMAKE_CROSSCOMPILING_EMULATOR} "${PROJECT_BINARY_DIR}/${program}")
endforeach()
weft_write_wrapper(emulator ${CMAKE_CROSSCOMPILING_EMULATOR})
weft_write_wrapper(cc "${CMAKE_C_COMPILER}" "--sysroot=${CMAKE_SYSROOT}")
weft_write_wrapper(gcc "${CMAKE_C_COMPILER}" "--sysroot=${CMAKE_SYSROOT}")
weft_write_wrapper(c++ "${CMAKE_CXX_COMPILER}" "--sysroot=${CMAKE_SYSROOT}")
find_program(WEFT_CLANG NAMES clang clang-15)
if(WEFT_CLANG)
  weft_write_wrapper(clang "${WEFT_CLANG}" --target=${CMAKE_LIBRARY_ARCHITECTURE})
endif()
