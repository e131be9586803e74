# The programs that race Eigen. Only `make bench` and `make bench-solves` build them.
if(WEFT_BUILD_PROGRAMS)
  find_package(Eigen3 QUIET NO_MODULE)
endif()
if(WEFT_BUILD_PROGRAMS AND TARGET Eigen3::Eigen)
  add_executable(bench_eigen EXCLUDE_FROM_ALL "${CMAKE_CURRENT_LIST_DIR}/eigen.cpp")
  # GCC 12 warns about its own AVX-512 header.
  target_compile_options(bench_eigen PRIVATE -march=native $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  target_link_libraries(bench_eigen PRIVATE weft_client Eigen3::Eigen OpenMP::OpenMP_CXX fmt::fmt)
  add_dependencies(weft_benchmarks bench_eigen)

  file(GLOB solve_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/../solves/*.cpp")
  add_executable(bench_solves EXCLUDE_FROM_ALL ${solve_sources})
  target_compile_options(bench_solves PRIVATE -march=native $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  target_link_libraries(bench_solves PRIVATE weft weft_client Eigen3::Eigen Threads::Threads fmt::fmt ${CMAKE_DL_LIBS})
endif()
