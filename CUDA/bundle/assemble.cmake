# Writes FOLDER: the PROGRAMS, every library that they load but the system's own, and what run.sh needs besides.
cmake_minimum_required(VERSION 3.22)
set(most_bytes 50000000)
set(root "${CMAKE_CURRENT_LIST_DIR}/../..")
find_program(patchelf patchelf REQUIRED)

file(REMOVE_RECURSE "${FOLDER}")
file(MAKE_DIRECTORY "${FOLDER}/bin" "${FOLDER}/lib")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/run.sh" "${root}/LICENSE" DESTINATION "${FOLDER}")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/scaling.sh" DESTINATION "${FOLDER}/bin")
# The race is compiled where it runs, since a program is bound to one release of cuSPARSE.
file(COPY "${root}/CUDA/race.cu" "${root}/Include" DESTINATION "${FOLDER}/race")

# An RPATH, unlike LD_LIBRARY_PATH, does not reach the compilers that Weft starts; and unlike a RUNPATH, it comes before
# whatever that variable holds there.
function(add_binary file subfolder)
  cmake_path(GET file FILENAME name)
  set(copy "${FOLDER}/${subfolder}/${name}")
  file(COPY_FILE "${file}" "${copy}")
  execute_process(COMMAND "${STRIP}" --strip-unneeded "${copy}" COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND "${patchelf}" --force-rpath --set-rpath "$ORIGIN/../lib" "${copy}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# The C and C++ run-times must be those that the machine's driver and compiler were built for.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAMS} RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc[+][+])[.]so")
foreach(program IN LISTS PROGRAMS)
  add_binary("${program}" bin)
endforeach()
foreach(library IN LISTS libraries)
  add_binary("${library}" lib)
endforeach()

set(bytes 0)
file(GLOB_RECURSE files "${FOLDER}/*")
foreach(file IN LISTS files)
  file(SIZE "${file}" size)
  math(EXPR bytes "${bytes} + ${size}")
endforeach()
if(bytes GREATER_EQUAL most_bytes)
  message(FATAL_ERROR "${FOLDER} has ${bytes} bytes, and must stay under ${most_bytes}")
endif()
math(EXPR megabytes "${bytes} / 1000000")
message(STATUS "Wrote ${FOLDER}, ${megabytes} MB. Copy it to the other machine, and start run.sh there.")
