# No public call can be shown another machine's files, so this program is built with the source that reads them.
add_executable(weft_machine_tests Test/machine/limits_test.cpp Source/base/machine.cpp)
target_include_directories(weft_machine_tests PRIVATE Test Source)
target_link_libraries(weft_machine_tests PRIVATE GTest::gtest_main OpenMP::OpenMP_CXX)
add_test(NAME container_limits COMMAND weft_machine_tests)
