# The GrB and GhB classes. weft_octave leaves them in octave/weft/inst, ready for addpath, and in an archive for
# pkg install. weft_matlab leaves MATLAB's form of them in matlab.
if(WEFT_SANITIZE OR CMAKE_CROSSCOMPILING OR NOT PROJECT_IS_TOP_LEVEL)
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
file(GLOB_RECURSE method_sources CONFIGURE_DEPENDS "${octave_source}/*.m")
set(octave_generate "${WEFT_OCTAVE}" --norc --no-history --quiet --path "${octave_source}/generate" --eval)

# ---- The gateway, apart from its host ----

# These targets are left out of a plain build, which would otherwise pay for them wherever Octave is installed.
file(GLOB gateway_sources CONFIGURE_DEPENDS "${octave_source}/gateway/*.cpp" "${octave_source}/gateway/commands/*.cpp")
add_library(weft_gateway OBJECT EXCLUDE_FROM_ALL ${gateway_sources})
target_include_directories(weft_gateway PUBLIC "${PROJECT_SOURCE_DIR}/Include")
target_compile_options(weft_gateway PUBLIC -fPIC -fvisibility=hidden -fno-strict-aliasing $<$<CONFIG:Release>:-O2>
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${WEFT_WARNINGS_AS_ERRORS}>:-Werror>)
weft_precompile(weft_gateway algorithm functional memory optional span string vector)

# The engine's threads may outlive the host's last call, so a gateway is never unloaded. It looks beside itself for
# libraries, and prefers its own symbols, since MATLAB has a GraphBLAS of its own.
function(weft_add_gateway target host suffix folder)
  add_library(${target} MODULE EXCLUDE_FROM_ALL "${octave_source}/gateway/hosts/${host}.cpp")
  target_link_libraries(${target} PRIVATE weft_gateway ${CMAKE_DL_LIBS})
  target_link_options(${target} PRIVATE -Wl,-z,nodelete -Wl,-Bsymbolic)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME GrB_mex PREFIX "" SUFFIX "${suffix}"
    LIBRARY_OUTPUT_DIRECTORY "${folder}" BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
endfunction()

# ---- Octave ----

weft_add_gateway(weft_oct octave .oct "${octave_binary}/gateway")
target_include_directories(weft_oct SYSTEM PRIVATE "${octave_headers}/..")
target_link_libraries(weft_oct PRIVATE weft)
# Clang cannot read the headers of Octave 7 as C++20.
set_target_properties(weft_oct PROPERTIES CXX_STANDARD 17)

configure_file("${octave_source}/DESCRIPTION.in" "${octave_binary}/weft/DESCRIPTION" @ONLY)
configure_file("${PROJECT_SOURCE_DIR}/LICENSE" "${octave_binary}/weft/COPYING" COPYONLY)
add_custom_command(OUTPUT "${octave_archive}"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${octave_inst}"
  COMMAND ${octave_generate} "generate('${octave_inst}', '${PROJECT_VERSION}', 'octave')"
  COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:weft_oct> $<TARGET_SONAME_FILE:weft> "${octave_inst}"
  COMMAND "${CMAKE_COMMAND}" -E chdir "${octave_binary}" "${CMAKE_COMMAND}" -E tar czf "${octave_archive}" weft
  DEPENDS weft weft_oct "${octave_binary}/weft/DESCRIPTION" ${method_sources}
  COMMENT "Packing the GrB class into ${octave_archive}" VERBATIM)
add_custom_target(weft_octave DEPENDS "${octave_archive}")

# ---- MATLAB ----

# With no MATLAB named, the same files are built on Octave's MEX headers, which is how the tests run them.
set(WEFT_MATLAB "" CACHE PATH "The folder that MATLAB is installed in")
set(matlab_folder "${PROJECT_BINARY_DIR}/matlab")
if(WEFT_MATLAB)
  set(Matlab_ROOT_DIR "${WEFT_MATLAB}")
  find_package(Matlab REQUIRED)
  weft_add_gateway(weft_mex mex ".${Matlab_MEX_EXTENSION}" "${octave_binary}/mex")
  target_sources(weft_mex PRIVATE "${WEFT_MATLAB}/extern/version/c_mexapi_version.c")
  target_include_directories(weft_mex SYSTEM PRIVATE ${Matlab_INCLUDE_DIRS})
  target_compile_definitions(weft_mex PRIVATE MATLAB_MEX_FILE MATLAB_DEFAULT_RELEASE=R2018a)
  target_compile_options(weft_mex PRIVATE -fvisibility=default)
  target_link_libraries(weft_mex PRIVATE ${Matlab_MEX_LIBRARY} ${Matlab_MX_LIBRARY})
else()
  weft_add_gateway(weft_mex mex .mex "${octave_binary}/mex")
  target_include_directories(weft_mex SYSTEM PRIVATE "${octave_headers}")
  target_compile_definitions(weft_mex PRIVATE MX_HAS_INTERLEAVED_COMPLEX=1)
endif()
# MATLAB loads its own libstdc++, which may be older than the compiler's. So the file holds the engine and the
# compiler's libstdc++, and keeps that one's symbols to itself.
target_sources(weft_mex PRIVATE "${octave_source}/gateway/hosts/mex_fmt.cpp"
  $<TARGET_OBJECTS:weft_engine> ${prejit_objects})
target_link_libraries(weft_mex PRIVATE $<LINK_ONLY:weft_internal>)
target_link_options(weft_mex PRIVATE -static-libstdc++ -Wl,--exclude-libs,ALL -Wl,--gc-sections -Wl,--as-needed)

add_custom_command(OUTPUT "${matlab_folder}/GrB_mex.m"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${matlab_folder}"
  COMMAND ${octave_generate} "generate('${matlab_folder}', '${PROJECT_VERSION}', 'matlab')"
  COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:weft_mex> "${matlab_folder}"
  DEPENDS weft_mex ${method_sources}
  COMMENT "Writing MATLAB's form of the GrB class to ${matlab_folder}" VERBATIM)
add_custom_target(weft_matlab DEPENDS "${matlab_folder}/GrB_mex.m")
