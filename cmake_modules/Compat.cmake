# Stand-ins for SuiteSparse:GraphBLAS 9 and 10: the engine's objects, but for two files that are compiled again with
# WEFT_STAND_IN. They live in a folder of their own, with all that finds them, where no search path reaches by chance.
option(WEFT_BUILD_STAND_INS "Build libgraphblas.so.9 and .so.10" ${PROJECT_IS_TOP_LEVEL})
if(NOT WEFT_BUILD_STAND_INS)
  return()
endif()

set(compat_dir "${PROJECT_BINARY_DIR}/compat")
set(compat_destination "${CMAKE_INSTALL_LIBDIR}/weft/compat")
add_custom_target(weft_stand_ins)

get_target_property(engine_link_options weft LINK_OPTIONS)
foreach(major 9 10)
  add_library(weft_identity_${major} OBJECT Source/api/identity.cpp Source/api/iterator.cpp)
  target_compile_definitions(weft_identity_${major} PRIVATE WEFT_STAND_IN=${major})
  target_link_libraries(weft_identity_${major} PRIVATE weft_internal)
  set(objects_${major} $<TARGET_OBJECTS:weft_identity_${major}> ${prejit_objects}
    "$<FILTER:$<TARGET_OBJECTS:weft_engine>,EXCLUDE,/api/(identity|iterator)\\.cpp>")
  add_library(weft_stand_in_${major} SHARED ${objects_${major}})
  target_link_libraries(weft_stand_in_${major} PRIVATE weft_internal)
  target_link_options(weft_stand_in_${major} PRIVATE ${engine_link_options})
  set_target_properties(weft_stand_in_${major} PROPERTIES
    OUTPUT_NAME graphblas SUFFIX .so.${major} LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY "${compat_dir}")
  add_dependencies(weft_stand_ins weft_stand_in_${major})
endforeach()

# Only a source build can link this, and those get version 10.
add_library(weft_stand_in_static STATIC ${objects_10})
set_target_properties(weft_stand_in_static PROPERTIES
  OUTPUT_NAME graphblas LINKER_LANGUAGE CXX ARCHIVE_OUTPUT_DIRECTORY "${compat_dir}")
add_dependencies(weft_stand_ins weft_stand_in_static)

# The loader runs this before a sanitizer's runtime can start.
add_library(weft_run_audit MODULE Source/cli/run_audit.c)
target_compile_options(weft_run_audit PRIVATE -Wall -Wextra -fno-sanitize=all)
target_link_options(weft_run_audit PRIVATE -fno-sanitize=all)
target_link_libraries(weft_run_audit PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(weft_run_audit PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${compat_dir}")
add_dependencies(weft_stand_ins weft_run_audit)

# For source builds, version 10: Weft's own header, told to give the stand-in's identity.
file(STRINGS Include/weft/identity.h stand_in_version REGEX "define GxB_IMPLEMENTATION_(MAJOR|MINOR|SUB) ")
list(SUBLIST stand_in_version 3 3 stand_in_version)  # the second of the three versions there
list(TRANSFORM stand_in_version REPLACE ".* " "")
list(JOIN stand_in_version . WEFT_STAND_IN_VERSION)
file(READ Include/GraphBLAS.h WEFT_HEADER)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Include/GraphBLAS.h)
configure_file(cmake_modules/compat/GraphBLAS.h.in "${compat_dir}/include/suitesparse/GraphBLAS.h" @ONLY)
file(GLOB header_parts CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/Include" Include/weft.h Include/weft/*.h)
foreach(part IN LISTS header_parts)
  configure_file(Include/${part} "${compat_dir}/include/suitesparse/${part}" COPYONLY)
endforeach()

include(CMakePackageConfigHelpers)
configure_file(cmake_modules/compat/GraphBLAS.pc.in "${compat_dir}/pkgconfig/GraphBLAS.pc" @ONLY)
configure_file(cmake_modules/compat/GraphBLASConfig.cmake.in "${compat_dir}/cmake/GraphBLASConfig.cmake" @ONLY)
write_basic_package_version_file("${compat_dir}/cmake/GraphBLASConfigVersion.cmake"
  VERSION ${WEFT_STAND_IN_VERSION} COMPATIBILITY AnyNewerVersion)
file(CREATE_LINK libgraphblas.so.10 "${compat_dir}/libgraphblas.so" SYMBOLIC)

install(TARGETS weft_stand_in_9 weft_stand_in_10 weft_run_audit LIBRARY DESTINATION "${compat_destination}")
install(TARGETS weft_stand_in_static ARCHIVE DESTINATION "${compat_destination}")
install(DIRECTORY "${compat_dir}/include" "${compat_dir}/cmake" "${compat_dir}/pkgconfig"
  DESTINATION "${compat_destination}")
install(FILES "${compat_dir}/libgraphblas.so" DESTINATION "${compat_destination}")
