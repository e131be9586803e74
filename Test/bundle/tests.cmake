# The folder that `make gpu-bundle` writes. A sanitized build has no device tests to put in it.
if(NOT WEFT_SANITIZE AND WEFT_BUILD_PROGRAMS)
  add_test(NAME gpu_bundle COMMAND "${CMAKE_CURRENT_LIST_DIR}/check.sh" "${CMAKE_COMMAND}" ${bundle_arguments})
endif()
