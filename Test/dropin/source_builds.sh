#!/bin/sh
# A source build finds the stand-in as it would SuiteSparse:GraphBLAS, wherever the folder $1 has been moved to.
set -eu
client=$(cd "$(dirname "$0")" && pwd)/client.c
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -a "$1" "$scratch/moved"
cd "$scratch"

# shellcheck disable=SC2046
"${CC:-cc}" "$client" -o client $(PKG_CONFIG_PATH="$scratch/moved/pkgconfig" pkg-config --cflags --libs GraphBLAS)
./client --expect-weft

cat > CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.22)
project(Client C)
find_package(GraphBLAS 9.0.0 REQUIRED)
if(NOT GRAPHBLAS_VERSION_MAJOR EQUAL 10 OR NOT GRAPHBLAS_VERSION VERSION_GREATER 10)
  message(FATAL_ERROR "the version variables are not set")
endif()
add_executable(client "$client")
target_link_libraries(client SuiteSparse::GraphBLAS)
add_executable(static_client "$client")
target_link_libraries(static_client SuiteSparse::GraphBLAS_static)
END
cmake -S . -B build --log-level=WARNING -DCMAKE_PREFIX_PATH="$scratch/moved"
cmake --build build
build/client --expect-weft
rm moved/libgraphblas.so*
build/static_client --expect-weft
