# The tests run on the class as pkg install leaves it, in a scratch prefix.
if(NOT TARGET weft_octave)
  add_test(NAME octave COMMAND "${CMAKE_COMMAND}" -E echo "skipped: needs Octave, and a build without sanitizers")
  set_tests_properties(octave PROPERTIES SKIP_REGULAR_EXPRESSION "skipped")
  return()
endif()
add_custom_target(weft_octave_tests ALL DEPENDS weft_octave)
add_test(NAME octave COMMAND "${WEFT_OCTAVE}" --norc --no-history --quiet --path "${CMAKE_CURRENT_LIST_DIR}"
  --eval "install_and_test('${octave_archive}')")
set_tests_properties(octave PROPERTIES ENVIRONMENT "WEFT_CACHE=${PROJECT_BINARY_DIR}/test-cache")
