# The manual's examples. A sanitized library cannot be loaded by a plain program.
if(NOT WEFT_SANITIZE)
  add_test(NAME manual_examples COMMAND "${CMAKE_CURRENT_LIST_DIR}/check.sh" "$<TARGET_FILE_DIR:weft>" "${eigen_folder}")
  set_tests_properties(manual_examples PROPERTIES
    ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER};WEFT_CACHE=${PROJECT_BINARY_DIR}/test-cache")
  if(CMAKE_CROSSCOMPILING)
    set_property(TEST manual_examples APPEND PROPERTY ENVIRONMENT "WEFT_EMULATOR=${program_folder}/emulator"
      "CC=${program_folder}/cc" "CXX=${program_folder}/c++")
  endif()
endif()
