# A relocatable install. The headers get a folder of their own, so that a system's GraphBLAS.h is shadowed only for
# clients that ask for Weft's flags.
include(CMakePackageConfigHelpers)
set(header_destination "${CMAKE_INSTALL_INCLUDEDIR}/weft")
set(package_destination "${CMAKE_INSTALL_LIBDIR}/cmake/Weft")

install(TARGETS weft weft_static EXPORT WeftTargets INCLUDES DESTINATION "${header_destination}")
install(DIRECTORY Include/ DESTINATION "${header_destination}")
set(doc_destination "${CMAKE_INSTALL_DATAROOTDIR}/doc/weft")
install(FILES LICENSE README.md DESTINATION "${doc_destination}")
install(DIRECTORY docs DESTINATION "${doc_destination}")

if(TARGET weft_cli)
  file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set_target_properties(weft_cli PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
  install(TARGETS weft_cli)
endif()

# The shared library keeps its dependencies private, and the static one names them as flags, so the exported targets
# are the whole package.
install(EXPORT WeftTargets NAMESPACE Weft:: FILE WeftConfig.cmake DESTINATION "${package_destination}")
write_basic_package_version_file("${PROJECT_BINARY_DIR}/WeftConfigVersion.cmake" COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/WeftConfigVersion.cmake" DESTINATION "${package_destination}")

file(RELATIVE_PATH lib_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${CMAKE_CURRENT_LIST_DIR}/weft.pc.in" "${PROJECT_BINARY_DIR}/weft.pc" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/weft.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
  include(Packages)
else()
  # A parent project that chooses no build type would otherwise get a library that is not optimised at all.
  target_compile_options(weft_internal INTERFACE $<$<CONFIG:>:-O2>)
endif()
