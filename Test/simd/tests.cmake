# A process uses one set of vector primitives, so this program is built with the sources of them all.
add_executable(weft_simd_tests Test/simd/primitives_test.cpp Source/base/cpu.cpp Source/base/simd/portable.cpp
  Source/base/simd/simd_avx2.cpp Source/base/simd/simd_avx512.cpp)
target_link_libraries(weft_simd_tests PRIVATE weft_internal GTest::gtest_main)
add_test(NAME vector_primitives COMMAND weft_simd_tests)

# The model, on the set that no CPU takes by default.
add_test(NAME portable_vectors COMMAND weft_tests "--gtest_filter=Generic.AgreesWithTheModel/*")
set_tests_properties(portable_vectors PROPERTIES ENVIRONMENT "WEFT_CPU=portable;WEFT_TEST_SCALE=0.2")
