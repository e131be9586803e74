# Weft as others get it: from a package, and from a git URL. A sanitized library cannot be loaded by a plain program.
if(WEFT_SANITIZE OR NOT WEFT_BUILD_PROGRAMS OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
add_test(NAME install COMMAND "${CMAKE_CURRENT_LIST_DIR}/check.sh" "${PROJECT_BINARY_DIR}" "${CMAKE_INSTALL_LIBDIR}")
add_test(NAME fetch_content_with_reused_objects COMMAND "${CMAKE_CURRENT_LIST_DIR}/fetch.sh" "${PROJECT_BINARY_DIR}")
set_tests_properties(install fetch_content_with_reused_objects PROPERTIES
  ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
