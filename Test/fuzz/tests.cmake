# The libFuzzer program, which run.sh builds with clang and runs.
add_executable(weft_fuzz EXCLUDE_FROM_ALL Test/fuzz/main.cpp Test/fuzz/properties.cpp)
target_include_directories(weft_fuzz PRIVATE Test)
target_link_options(weft_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(weft_fuzz PRIVATE weft)
