# The libFuzzer program, which run.sh builds with clang and runs. The seeded tests check the same properties.
file(GLOB fuzz_sources CONFIGURE_DEPENDS Test/fuzz/*.cpp)
add_executable(weft_fuzz EXCLUDE_FROM_ALL ${fuzz_sources})
target_include_directories(weft_fuzz PRIVATE Test)
target_link_options(weft_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(weft_fuzz PRIVATE weft_cli_files)
target_link_libraries(weft_tests PRIVATE weft_cli_files)
