# A client of the installed package.
cmake_minimum_required(VERSION 3.22)
project(Client LANGUAGES C)
find_package(Weft 0.1 REQUIRED)
add_executable(client client.c)
target_link_libraries(client PRIVATE Weft::weft m)
