# Weft inside someone else's process. These programs have allocators and life cycles of their own.
set(here "${CMAKE_CURRENT_LIST_DIR}")
set(host_cache "WEFT_CACHE=${PROJECT_BINARY_DIR}/test-cache")

file(GLOB host_tests CONFIGURE_DEPENDS "${here}/*_test.cpp")
add_executable(weft_host_tests ${host_tests} "${here}/meter.cpp" Test/support/entries.cpp)
target_link_libraries(weft_host_tests PRIVATE GTest::gtest_main)
if(WEFT_SANITIZE)
  target_compile_definitions(weft_host_tests PRIVATE WEFT_SANITIZED)
endif()
target_compile_definitions(weft_host_tests PRIVATE WEFT_EMULATED=$<BOOL:${CMAKE_CROSSCOMPILING}>)
add_executable(weft_soak "${here}/soak.cpp" "${here}/database.cpp" "${here}/meter.cpp")
foreach(program weft_host_tests weft_soak)
  target_include_directories(${program} PRIVATE Test)
  target_compile_options(${program} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_link_libraries(${program} PRIVATE weft Threads::Threads)
endforeach()

add_test(NAME host COMMAND weft_host_tests)
set_tests_properties(host PROPERTIES ENVIRONMENT "${host_cache}")

# A sanitizer keeps freed memory, and its allocator can be left locked by a fork. Nor can a plain program load its library.
if(NOT WEFT_SANITIZE)
  add_test(NAME short_soak COMMAND weft_soak 15)
  # It starts threads after a fork, which QEMU 7 does not survive.
  set_tests_properties(short_soak PROPERTIES DISABLED $<BOOL:${CMAKE_CROSSCOMPILING}>)
  add_executable(weft_unload "${here}/unload.c")
  target_include_directories(weft_unload PRIVATE Include)
  target_link_libraries(weft_unload PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  add_test(NAME host_unloads_the_library COMMAND weft_unload $<TARGET_FILE:weft>)
  set_tests_properties(host_unloads_the_library PROPERTIES ENVIRONMENT "${host_cache}")
endif()
