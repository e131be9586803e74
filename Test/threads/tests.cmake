# Many user threads at once, in a process of their own with an empty kernel cache.
add_executable(weft_threads Test/threads/main.cpp)
target_include_directories(weft_threads PRIVATE Test)
target_compile_options(weft_threads PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(weft_threads PRIVATE weft Threads::Threads)
add_test(NAME user_threads COMMAND weft_threads)
set_tests_properties(user_threads PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
