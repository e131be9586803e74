# Tests of the project as a whole: its layers, demos and benchmark.
set(here "${CMAKE_CURRENT_LIST_DIR}")

add_test(NAME layers COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${here}/layers.cmake")
set(tangled "${PROJECT_BINARY_DIR}/tangled")
file(CONFIGURE OUTPUT "${tangled}/Source/base/up.cpp" CONTENT "#include \"api/boundary.hpp\"\n")
file(CONFIGURE OUTPUT "${tangled}/Source/api/boundary.hpp" CONTENT "")
add_test(NAME layers_catch_a_breach COMMAND "${CMAKE_COMMAND}" "-DROOT=${tangled}" -P "${here}/layers.cmake")
set_tests_properties(layers_catch_a_breach PROPERTIES PASS_REGULAR_EXPRESSION "base/up.cpp may not include")

if(NOT WEFT_BUILD_PROGRAMS)
  return()
endif()
add_dependencies(weft_tests weft_cli)
set(test_cache "WEFT_CACHE=${PROJECT_BINARY_DIR}/test-cache")

# A demo checks its own answer.
foreach(source IN LISTS demo_sources)
  get_filename_component(demo "${source}" NAME_WE)
  add_test(NAME demo_${demo} COMMAND demo_${demo})
  set_tests_properties(demo_${demo} PROPERTIES ENVIRONMENT "${test_cache}")
endforeach()

add_test(NAME benchmark_workloads COMMAND "${here}/benchmark.sh" "${program_folder}/bench_weft")
set_tests_properties(benchmark_workloads PROPERTIES ENVIRONMENT "${test_cache}")

add_test(NAME survey_answers_agree COMMAND "${here}/survey.sh" "${program_folder}/survey_weft")
set_tests_properties(survey_answers_agree PROPERTIES ENVIRONMENT "${test_cache}")
