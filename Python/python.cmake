# The compiled parts of the Python package: its extension, libweft, and a forwarder for each version of libgraphblas.
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
set(package weft_graphblas)

# The target `name`, from the files in `folder`, which Python imports as `module`.
function(weft_add_extension name module folder)
  file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}/*.cpp")
  nanobind_add_module(${name} STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${WEFT_WARNINGS_AS_ERRORS}>:-Werror>)
  set_target_properties(${name} PROPERTIES OUTPUT_NAME ${module} INSTALL_RPATH $ORIGIN)
  install(TARGETS ${name} LIBRARY DESTINATION ${package})
endfunction()

weft_add_extension(weft_python _core extension)
target_compile_options(weft_python PRIVATE $<$<CONFIG:Release>:-O2>)
target_compile_definitions(weft_python PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(weft_python PRIVATE weft PkgConfig::WeftCodecs Threads::Threads ${CMAKE_DL_LIBS})

if(TARGET weft_mpi)
  weft_add_extension(weft_python_mpi _mpi extension/mpi)
  target_compile_options(weft_python_mpi PRIVATE $<$<CONFIG:Release>:-O1>)
  target_link_libraries(weft_python_mpi PRIVATE weft_mpi)
  add_dependencies(weft_python weft_python_mpi)
endif()

# install() overwrites the SONAME with the one that python-graphblas asks for, so it must be long enough for any.
string(REPEAT _ 200 room_for_a_name)
foreach(major 9 10)
  add_library(weft_forwarder_${major} MODULE Source/api/identity.cpp Source/api/iterator.cpp)
  target_compile_definitions(weft_forwarder_${major} PRIVATE WEFT_STAND_IN=${major} WEFT_FORWARDER)
  target_link_libraries(weft_forwarder_${major} PRIVATE weft weft_internal)
  target_link_options(weft_forwarder_${major} PRIVATE -Wl,--as-needed -Wl,-Bsymbolic-functions -Wl,-z,nodelete
    -Wl,-soname,${room_for_a_name} "-Wl,--version-script=${PROJECT_SOURCE_DIR}/cmake_modules/exports.map")
  set_target_properties(weft_forwarder_${major} PROPERTIES PREFIX "" OUTPUT_NAME forwarder-${major} INSTALL_RPATH $ORIGIN)
  add_dependencies(weft_python weft_forwarder_${major})
  install(TARGETS weft_forwarder_${major} LIBRARY DESTINATION ${package})
endforeach()

# A wheel cannot hold links, and a libweft of another version in the process must not be taken for this one.
if(SKBUILD)
  foreach(library weft weft_mpi)
    if(TARGET ${library})
      set_property(TARGET ${library} PROPERTY VERSION)
      set_property(TARGET ${library} PROPERTY SOVERSION)
      set_target_properties(${library} PROPERTIES OUTPUT_NAME ${library}-python)
      install(TARGETS ${library} LIBRARY DESTINATION ${package})
    endif()
  endforeach()
  install(FILES "${CMAKE_CURRENT_LIST_DIR}/weft_graphblas_info.py" DESTINATION .)
endif()
