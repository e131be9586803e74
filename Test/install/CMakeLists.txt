# A client of Weft: of an installed package, or with WEFT_URL of a git repository.
cmake_minimum_required(VERSION 3.22)
project(Client LANGUAGES C)

if(WEFT_URL)
  include(FetchContent)
  FetchContent_Declare(Weft GIT_REPOSITORY "${WEFT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Weft)
else()
  find_package(Weft 0.1 REQUIRED)
endif()

add_executable(client client.c)
target_link_libraries(client PRIVATE Weft::weft m)
set_target_properties(client PROPERTIES INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
add_executable(static_client client.c)
target_link_libraries(static_client PRIVATE Weft::weft_static)
install(TARGETS client)
