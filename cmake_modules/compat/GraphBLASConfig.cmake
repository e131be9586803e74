# Weft, standing in for the CMake package of SuiteSparse:GraphBLAS.
get_filename_component(_weft_compat "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)

set(GRAPHBLAS_FOUND TRUE)
foreach(_weft_part VERSION VERSION_MAJOR VERSION_MINOR VERSION_PATCH)
  set(GRAPHBLAS_${_weft_part} "${GraphBLAS_${_weft_part}}")
endforeach()
set(GRAPHBLAS_INCLUDE_DIR "${_weft_compat}/include/suitesparse")
set(GRAPHBLAS_LIBRARY "${_weft_compat}/libgraphblas.so.10")
set(GRAPHBLAS_LIBRARIES "${GRAPHBLAS_LIBRARY}")

if(NOT TARGET SuiteSparse::GraphBLAS)
  add_library(SuiteSparse::GraphBLAS SHARED IMPORTED)
  set_target_properties(SuiteSparse::GraphBLAS PROPERTIES
    IMPORTED_LOCATION "${GRAPHBLAS_LIBRARY}"
    IMPORTED_SONAME libgraphblas.so.10
    INTERFACE_INCLUDE_DIRECTORIES "${GRAPHBLAS_INCLUDE_DIR}")
endif()
