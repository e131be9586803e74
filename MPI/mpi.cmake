# libweft_mpi, a client of the public headers. It is built where an MPI is found, and installed only on request, so that
# the core's packages do not depend on one.
option(WEFT_BUILD_MPI "Build libweft_mpi, if an MPI is found" ${PROJECT_IS_TOP_LEVEL})
if(WEFT_BUILD_MPI)
  find_package(MPI QUIET COMPONENTS C)
endif()
if(NOT WEFT_BUILD_MPI OR NOT MPI_C_FOUND)
  return()
endif()

file(GLOB mpi_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.cpp")
add_library(weft_mpi SHARED ${mpi_sources})
add_library(Weft::mpi ALIAS weft_mpi)
target_include_directories(weft_mpi PUBLIC "${CMAKE_CURRENT_LIST_DIR}/include")
target_compile_definitions(weft_mpi PUBLIC OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
target_compile_options(weft_mpi PRIVATE $<$<CONFIG:Release>:-O2> -fvisibility=hidden -fvisibility-inlines-hidden
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${WEFT_WARNINGS_AS_ERRORS}>:-Werror>)
target_link_libraries(weft_mpi PUBLIC weft MPI::MPI_C PRIVATE fmt::fmt PkgConfig::WeftCodecs)
target_link_options(weft_mpi PRIVATE "-Wl,--version-script=${PROJECT_SOURCE_DIR}/cmake_modules/exports.map")
set_target_properties(weft_mpi PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 INSTALL_RPATH $ORIGIN)
weft_precompile(weft_mpi algorithm complex functional memory mutex optional span string vector fmt/core.h)

if(TARGET weft_cli_shared)
  file(GLOB mpi_cli_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/cli/*.cpp")
  add_executable(weft_mpi_cli ${mpi_cli_sources})
  target_link_libraries(weft_mpi_cli PRIVATE weft_mpi weft_cli_shared)
  set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/cli/main.cpp" PROPERTIES COMPILE_OPTIONS -O0)
  file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set_target_properties(weft_mpi_cli PROPERTIES OUTPUT_NAME weft-mpi INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
  install(TARGETS weft_mpi_cli RUNTIME COMPONENT mpi EXCLUDE_FROM_ALL)
endif()

if(TARGET weft_client)
  add_executable(bench_mpi EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/Benchmark/mpi/main.cpp")
  target_link_libraries(bench_mpi PRIVATE weft_mpi weft_client fmt::fmt)
endif()

install(TARGETS weft_mpi LIBRARY COMPONENT mpi NAMELINK_COMPONENT mpi EXCLUDE_FROM_ALL)
install(DIRECTORY "${CMAKE_CURRENT_LIST_DIR}/include/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/weft"
  COMPONENT mpi EXCLUDE_FROM_ALL)
