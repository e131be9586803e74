# libweft: everything under Source/ but the command-line program.

# How Source/ is compiled. No contraction, so that generic and compiled kernels give the same bits.
add_library(weft_internal INTERFACE)
target_include_directories(weft_internal INTERFACE Include Source)
target_compile_definitions(weft_internal INTERFACE WEFT_BUILDING WEFT_VERSION="${PROJECT_VERSION}")
target_compile_options(weft_internal INTERFACE
  -fPIC -fvisibility=hidden -ffp-contract=off -fwrapv -fno-math-errno -ffunction-sections -fdata-sections
  $<$<COMPILE_LANGUAGE:CXX>:-fvisibility-inlines-hidden>
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${WEFT_WARNINGS_AS_ERRORS}>:-Werror>)
target_link_libraries(weft_internal INTERFACE
  OpenMP::OpenMP_CXX Threads::Threads fmt::fmt ZLIB::ZLIB CpuFeatures::cpu_features PkgConfig::WeftCodecs
  ${CMAKE_DL_LIBS} m)

# On Skylake and its kin, a loop whose jump crosses a 32-byte line can run at half speed.
include(CheckCCompilerFlag)
set(jump_flag -mbranches-within-32B-boundaries)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(jump_flag "-Wa,${jump_flag}")
endif()
check_c_compiler_flag("${jump_flag}" WEFT_ALIGNS_JUMPS)
if(NOT WEFT_ALIGNS_JUMPS)
  set(jump_flag "")
endif()
target_compile_options(weft_internal INTERFACE ${jump_flag})

# GCC clears a small struct with a string instruction that is slow to start, which is a tenth of a tiny call.
set(clear_flag -mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign)
check_c_compiler_flag("${clear_flag}" WEFT_CLEARS_WITH_VECTORS)
if(WEFT_CLEARS_WITH_VECTORS)
  target_compile_options(weft_internal INTERFACE ${clear_flag})
endif()

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS Source/*.cpp Source/*.c)
list(FILTER engine_sources EXCLUDE REGEX "/Source/cli/")
add_library(weft_engine OBJECT ${engine_sources})
target_link_libraries(weft_engine PRIVATE weft_internal)

# Parsing the same standard headers is a third of a clean build. A compiler cache does better without this.
function(weft_precompile target)
  list(TRANSFORM ARGN REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} PRIVATE ${ARGN})
    # The standard library's own pragmas against this warning are lost in a precompiled header.
    target_compile_options(${target} PRIVATE -Wno-stringop-overread)
  endif()
endfunction()
weft_precompile(weft_engine algorithm array atomic cstring memory mutex optional string vector fmt/core.h)

# Code that runs seldom, or only around a compile, is not worth the build time of full optimisation. It is in these
# folders, but for the files in them that every small call goes through.
set(cold_folders api jit device compute/offload lazy)
set(warm_files
  api/apply.cpp api/assign.cpp api/boundary.cpp api/call.cpp api/elements.cpp api/elementwise.cpp api/extract.cpp
  api/import.cpp api/indices.cpp api/iterator.cpp api/iterator_attach.cpp api/multiply.cpp
  jit/key.cpp jit/launch.cpp jit/table.cpp)
list(TRANSFORM cold_folders REPLACE "(.+)" "Source/\\1/*.cpp")
list(TRANSFORM warm_files PREPEND "${PROJECT_SOURCE_DIR}/Source/")
file(GLOB_RECURSE cold_sources CONFIGURE_DEPENDS ${cold_folders})
list(REMOVE_ITEM cold_sources ${warm_files})
set_source_files_properties(${cold_sources} Source/algebra/user.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

file(GLOB kernel_templates CONFIGURE_DEPENDS Source/kernels/templates/*.c)
foreach(template IN LISTS kernel_templates)
  get_filename_component(family "${template}" NAME_WE)
  set_source_files_properties("${template}" PROPERTIES COMPILE_DEFINITIONS KERNEL=weft_generic_${family}
    COMPILE_OPTIONS "-Wno-unused-parameter;$<$<CONFIG:Release>:-O2>")
endforeach()

# Chosen at run time; everything else is built for the baseline CPU.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  file(GLOB_RECURSE avx2_sources CONFIGURE_DEPENDS Source/*_avx2.cpp)
  file(GLOB_RECURSE avx512_sources CONFIGURE_DEPENDS Source/*_avx512.cpp)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  set_source_files_properties(${avx2_sources} ${avx512_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS "${avx2_flags}")
  set_source_files_properties(${avx512_sources} PROPERTIES COMPILE_OPTIONS "${avx2_flags};-mavx512f;-mavx512vl;-mavx512bw;-mavx512dq")
endif()

add_library(weft SHARED $<TARGET_OBJECTS:weft_engine>)
add_library(Weft::weft ALIAS weft)
target_link_libraries(weft PRIVATE $<BUILD_INTERFACE:weft_internal>)
target_include_directories(weft PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/Include>)
# Never unmapped, because dlclose holds a lock that a background compile may be waiting for.
target_link_options(weft PRIVATE -Wl,-z,nodelete -Wl,--gc-sections -Wl,-Bsymbolic-functions
  "-Wl,--version-script=${PROJECT_SOURCE_DIR}/cmake_modules/exports.map")
set_target_properties(weft PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 LINKER_LANGUAGE CXX)

# What a program that links a static library must link too.
set(WEFT_STATIC_LIBS fmt z cpu_features ${WeftCodecs_LIBRARIES} ${OpenMP_CXX_LIB_NAMES} ${CMAKE_DL_LIBS} stdc++ m)
list(TRANSFORM WEFT_STATIC_LIBS PREPEND -l)
list(APPEND WEFT_STATIC_LIBS -Wl,-z,nodelete)
list(JOIN WEFT_STATIC_LIBS " " WEFT_STATIC_FLAGS)

add_library(weft_static STATIC $<TARGET_OBJECTS:weft_engine>)
add_library(Weft::weft_static ALIAS weft_static)
target_link_libraries(weft_static INTERFACE ${WEFT_STATIC_LIBS})
target_include_directories(weft_static PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/Include>)
set_target_properties(weft_static PROPERTIES OUTPUT_NAME weft LINKER_LANGUAGE CXX)
