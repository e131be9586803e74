# The stand-ins and `weft run`, with no download. `make dropin` adds the real clients.
string(COMPARE NOTEQUAL "${WEFT_SANITIZE}" "" sanitized)
if(NOT TARGET weft_stand_ins OR NOT TARGET weft_cli)
  return()
endif()

add_test(NAME stand_in_source_builds COMMAND "${CMAKE_CURRENT_LIST_DIR}/source_builds.sh" "${PROJECT_BINARY_DIR}/compat")
add_test(NAME stand_in_weft_run COMMAND "${CMAKE_CURRENT_LIST_DIR}/weft_run.sh" "${PROJECT_BINARY_DIR}/weft")
# A sanitized library cannot be loaded by a plain program, and `weft run` cannot start one that needs an emulator.
set_tests_properties(stand_in_source_builds stand_in_weft_run PROPERTIES
  DISABLED $<OR:${sanitized},$<BOOL:${CMAKE_CROSSCOMPILING}>>
  ENVIRONMENT "CC=${CMAKE_C_COMPILER};WEFT_CACHE=${PROJECT_BINARY_DIR}/test-cache")

# Preloaded, version 9 takes libweft's place. The tests left out look at version 10's own struct and blobs.
if(NOT WEFT_SANITIZE)
  add_test(NAME stand_in_9 COMMAND weft_tests
    "--gtest_filter=Iterator.*:Blob.*-Iterator.AttachWrites*:Blob.EveryType*:Blob.EveryCompression*:Blob.ItsProperties*")
  set_tests_properties(stand_in_9 PROPERTIES ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:weft_stand_in_9>)
endif()

# `make dropin` builds this client on the peer's header. The stand-in's own header must serve it too.
add_library(stand_in_client OBJECT "${CMAKE_CURRENT_LIST_DIR}/client.c")
target_include_directories(stand_in_client PRIVATE "${PROJECT_BINARY_DIR}/compat/include/suitesparse")
