# Has WORKER export its kernels for 3x + 1, 2 and 3 as FOLDER/exportedK.c. The third is made to look as if another
# version of the library had written it.
foreach(number 1 2 3)
  set(scratch "${FOLDER}/${number}")
  file(REMOVE_RECURSE "${scratch}")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env "WEFT_CACHE=${scratch}" WEFT_JIT=load WEFT_CACHE_PREBUILT=
    "${WORKER}" apply=${number} "export=${scratch}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB path "${scratch}/*.c")
  file(READ "${path}" source)
  if(number EQUAL 3)
    string(REGEX REPLACE "0x[0-9a-f]+ULL, \\(void" "0x1ULL, (void" source "${source}")
  endif()
  file(WRITE "${FOLDER}/exported${number}.c" "${source}")
endforeach()
