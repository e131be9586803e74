# weft-mpi and the benchmark. The program and libweft_mpi are installed only on request, so that the core's packages do
# not depend on an MPI.
if(NOT TARGET weft_mpi)
  return()
endif()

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
  find_library(WEFT_COMBBLAS CombBLAS)
  find_package(MPI QUIET COMPONENTS CXX)
  if(WEFT_COMBBLAS AND MPI_CXX_FOUND)
    add_executable(bench_combblas EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/Benchmark/mpi/combblas.cpp")
    set_target_properties(bench_combblas PROPERTIES CXX_STANDARD 14)
    target_compile_definitions(bench_combblas PRIVATE THREADED)
    target_compile_options(bench_combblas PRIVATE -march=native)
    target_link_libraries(bench_combblas PRIVATE "${WEFT_COMBBLAS}" MPI::MPI_CXX OpenMP::OpenMP_CXX)
  endif()
endif()

install(TARGETS weft_mpi LIBRARY COMPONENT mpi NAMELINK_COMPONENT mpi EXCLUDE_FROM_ALL)
install(DIRECTORY "${CMAKE_CURRENT_LIST_DIR}/include/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/weft"
  COMPONENT mpi EXCLUDE_FROM_ALL)
