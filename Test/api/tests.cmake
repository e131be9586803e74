# Tests that need a process or a compiler of their own: C clients, the life cycle, and the exported symbols.
set(api_tests "${CMAKE_CURRENT_LIST_DIR}")
set(strict_flags -Wall -Wextra -pedantic -Werror)

function(add_c_test name standard source)
  add_executable(${name} "${source}")
  set_target_properties(${name} PROPERTIES C_STANDARD ${standard} C_EXTENSIONS OFF)
  target_compile_options(${name} PRIVATE ${strict_flags})
  target_include_directories(${name} PRIVATE "${api_tests}")
  target_link_libraries(${name} PRIVATE weft m)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "WEFT_CACHE=${PROJECT_BINARY_DIR}/test-cache")
endfunction()

add_c_test(api_lifecycle_c99 99 "${api_tests}/lifecycle.c")
add_c_test(api_generic_c11 11 "${api_tests}/generic.c")

add_test(NAME api_header_cxx11 COMMAND "${CMAKE_CXX_COMPILER}" -std=c++11 ${strict_flags} -fsyntax-only -x c++
  "${PROJECT_SOURCE_DIR}/Include/weft.h")

add_test(NAME api_symbols COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_C_COMPILER}" "-DNM=${CMAKE_NM}"
  "-DHEADER=${PROJECT_SOURCE_DIR}/Include/weft.h" "-DLIBRARY=$<TARGET_FILE:weft>" -P "${api_tests}/symbols.cmake")

# Each row of the reference tables becomes a macro call for reference.c.
set(tables "${PROJECT_SOURCE_DIR}/../shared/api")
foreach(table IN ITEMS functions objects constants)
  set(rows "")
  if(EXISTS "${tables}/${table}.tsv")
    file(READ "${tables}/${table}.tsv" rows)
  endif()
  string(REGEX REPLACE "^name\t[^\n]*\n" "" rows "${rows}")
  string(REGEX REPLACE "[^\t\n]+\t[0-9]+\t\n" "" rows "${rows}")  # constants that only version 9 has
  string(REGEX REPLACE "([^\t\n]+)\t([^\t\n]*)\t([^\n]*)\n" "ROW(\\1, \\2, \\3)\n" rows "${rows}")
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/api_reference_rows/${table}.inc" CONTENT "${rows}")
endforeach()
if(EXISTS "${tables}/functions.tsv")
  add_c_test(api_reference 17 "${api_tests}/reference.c")
else()
  add_library(api_reference OBJECT EXCLUDE_FROM_ALL "${api_tests}/reference.c") # only so that it can be linted
  target_link_libraries(api_reference PRIVATE weft)
  add_test(NAME api_reference COMMAND "${CMAKE_COMMAND}" -E echo "Skipped: the reference tables are absent")
  set_tests_properties(api_reference PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
endif()
target_include_directories(api_reference PRIVATE "${PROJECT_BINARY_DIR}/api_reference_rows")
