# One program, run on several numbers of ranks. All of them are on this machine, and talk only through its memory or its
# loopback interface.
if(NOT TARGET weft_mpi OR NOT MPIEXEC_EXECUTABLE)
  add_test(NAME mpi_needs_an_mpi COMMAND sh -c "exit 77")
  set_tests_properties(mpi_needs_an_mpi PROPERTIES SKIP_RETURN_CODE 77)
  return()
endif()

file(GLOB mpi_tests CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.cpp")
add_executable(weft_mpi_tests ${mpi_tests} Test/support/allocator.cpp)
target_include_directories(weft_mpi_tests PRIVATE Test)
target_compile_options(weft_mpi_tests PRIVATE $<$<CONFIG:Release>:-O0>)
target_compile_definitions(weft_mpi_tests PRIVATE WEFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(weft_mpi_tests PRIVATE weft_mpi GTest::gtest ZLIB::ZLIB)

# Open MPI's settings, which another MPI ignores. Containers often have no user but root, and fewer cores than ranks. MPI
# keeps memory until exit, so the tests count their own blocks.
set(mpi_environment "WEFT_CACHE=${PROJECT_BINARY_DIR}/test-cache" OMP_NUM_THREADS=1 ASAN_OPTIONS=detect_leaks=0
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
  OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1 OMPI_MCA_plm=isolated
  OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_btl_tcp_if_include=lo OMPI_MCA_btl_vader_single_copy_mechanism=none)
set(mpi_runs vader:1 vader:2 vader:3 vader:4 vader:6 vader:9 tcp:1 tcp:2 tcp:3 tcp:4 tcp:6 tcp:9)
if(WEFT_SANITIZE)
  set(mpi_runs vader:4)
endif()
foreach(run IN LISTS mpi_runs)
  string(REGEX MATCH "(.*):(.*)" run "${run}")
  set(name mpi_on_${CMAKE_MATCH_2}_over_${CMAKE_MATCH_1})
  add_test(NAME ${name} COMMAND "${MPIEXEC_EXECUTABLE}" -n ${CMAKE_MATCH_2} $<TARGET_FILE:weft_mpi_tests>)
  # Ranks that wait for each other crawl if they must also share the cores with another test.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${mpi_environment};OMPI_MCA_btl=self,${CMAKE_MATCH_1}"
    RUN_SERIAL ON TIMEOUT 600)
endforeach()

if(TARGET weft_mpi_cli AND NOT WEFT_SANITIZE)
  add_test(NAME mpi_commands COMMAND "${CMAKE_CURRENT_LIST_DIR}/commands.sh" "${PROJECT_BINARY_DIR}"
    "${MPIEXEC_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/../shared/data/matrices")
  set_tests_properties(mpi_commands PROPERTIES RUN_SERIAL ON TIMEOUT 600
    ENVIRONMENT "${mpi_environment};OMPI_MCA_btl=self,vader;OMPI_MCA_odls_base_sigkill_timeout=0")
endif()
