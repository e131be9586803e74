# One GoogleTest program on the public API, and whatever a folder of Test/ adds in its tests.cmake.
find_package(GTest REQUIRED)
include(Emulation)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS Test/*.cpp)
list(FILTER test_sources EXCLUDE REGEX "/Test/(device/|differential/|host/|machine/|mpi/|simd/|(fuzz|threads)/main\\.cpp$)")
if(test_sources)
  add_executable(weft_tests ${test_sources})
  target_include_directories(weft_tests PRIVATE Test)
  target_compile_options(weft_tests PRIVATE $<$<CONFIG:Release>:-O1>)
  target_compile_definitions(weft_tests PRIVATE
    WEFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" WEFT_BINARY_DIR="${PROJECT_BINARY_DIR}"
    WEFT_PROGRAM_DIR="${program_folder}" WEFT_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
  target_link_libraries(weft_tests PRIVATE weft GTest::gtest Threads::Threads OpenMP::OpenMP_CXX)
  add_test(NAME weft_tests COMMAND weft_tests)
endif()

file(GLOB test_scripts CONFIGURE_DEPENDS Test/tests.cmake Test/*/tests.cmake)
foreach(script IN LISTS test_scripts)
  # These need drivers or package tools for the target, which an emulator lacks.
  if(CMAKE_CROSSCOMPILING AND script MATCHES "/Test/(bundle|device|install)/tests.cmake$")
    weft_skip_when_emulated(${CMAKE_MATCH_1})
  else()
    include("${script}")
  endif()
endforeach()
