# The GrB class. weft_octave leaves it in octave/weft/inst, ready for addpath, and in an archive for pkg install.
if(WEFT_SANITIZE OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
find_program(WEFT_OCTAVE octave-cli)
find_program(WEFT_MKOCTFILE mkoctfile)
if(NOT WEFT_OCTAVE OR NOT WEFT_MKOCTFILE)
  message(STATUS "Octave or its headers are missing, so the GrB class is left out")
  return()
endif()
execute_process(COMMAND "${WEFT_MKOCTFILE}" -p OCTINCLUDEDIR
  OUTPUT_VARIABLE octave_headers OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

set(octave_source "${CMAKE_CURRENT_LIST_DIR}")
set(octave_binary "${PROJECT_BINARY_DIR}/octave")
set(octave_inst "${octave_binary}/weft/inst")
set(octave_archive "${octave_binary}/weft-${PROJECT_VERSION}.tar.gz")

file(GLOB gateway_sources CONFIGURE_DEPENDS "${octave_source}/gateway/*.cpp")
add_library(weft_mex MODULE ${gateway_sources})
target_include_directories(weft_mex SYSTEM PRIVATE "${octave_headers}")
target_compile_definitions(weft_mex PRIVATE MX_HAS_INTERLEAVED_COMPLEX=1)
target_compile_options(weft_mex PRIVATE $<$<CONFIG:Release>:-O1> -fno-strict-aliasing
  -Wall -Wextra -Wshadow $<$<BOOL:${WEFT_WARNINGS_AS_ERRORS}>:-Werror>)
target_link_libraries(weft_mex PRIVATE weft ${CMAKE_DL_LIBS})
# The library travels beside the gateway. Its threads may outlive Octave's last call, so neither is ever unloaded.
target_link_options(weft_mex PRIVATE -Wl,-z,nodelete -Wl,-Bsymbolic)
set_target_properties(weft_mex PROPERTIES OUTPUT_NAME GrB_mex PREFIX "" SUFFIX .mex
  LIBRARY_OUTPUT_DIRECTORY "${octave_binary}/gateway" BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")

configure_file("${octave_source}/DESCRIPTION.in" "${octave_binary}/weft/DESCRIPTION" @ONLY)
configure_file("${PROJECT_SOURCE_DIR}/LICENSE" "${octave_binary}/weft/COPYING" COPYONLY)
file(GLOB_RECURSE method_sources CONFIGURE_DEPENDS "${octave_source}/*.m.in")
add_custom_command(OUTPUT "${octave_archive}"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${octave_inst}"
  COMMAND "${WEFT_OCTAVE}" --norc --no-history --quiet --path "${octave_source}" --eval
          "generate('${octave_inst}', '${PROJECT_VERSION}', 'octave')"
  COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:weft_mex> $<TARGET_SONAME_FILE:weft> "${octave_inst}"
  COMMAND "${CMAKE_COMMAND}" -E chdir "${octave_binary}" "${CMAKE_COMMAND}" -E tar czf "${octave_archive}" weft
  DEPENDS weft weft_mex "${octave_source}/generate.m" "${octave_binary}/weft/DESCRIPTION" ${method_sources}
  COMMENT "Packing the GrB class into ${octave_archive}" VERBATIM)
add_custom_target(weft_octave DEPENDS "${octave_archive}")
# Otherwise a plain build would pay for it wherever Octave happens to be installed.
set_target_properties(weft_mex PROPERTIES EXCLUDE_FROM_ALL ON)
