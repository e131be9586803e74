#!/bin/sh
# Installs, moves the install, and builds the user-type demo against it with pkg-config and with CMake. Each must
# compile a kernel into an empty cache. Usage: check.sh BUILD_FOLDER LIBDIR
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$1" --prefix "$work/first" >/dev/null
prefix=$work/moved
mv "$work/first" "$prefix"
[ ! -e "$prefix/include/GraphBLAS.h" ]

mkdir "$work/client"
cd "$work/client"
cp "$here/CMakeLists.txt" "$here/../../Demo/demo.h" .
{ echo '#include <GraphBLAS.h>' && cat "$here/../../Demo/user_type.c"; } >client.c

run() {
  ldd "$1" | grep "libweft.* => $prefix/"
  WEFT_CACHE=$(mktemp -d "$work/cache.XXXXXX") "$1" >output
  grep 'JIT on .*a compiled kernel' output
  grep 'JIT off.*the generic kernel' output
}

# shellcheck disable=SC2046 # the flags are split into words on purpose
${CC:-cc} client.c -o by_pkg_config $(PKG_CONFIG_PATH=$prefix/$2/pkgconfig pkg-config --cflags --libs weft)
run ./by_pkg_config

cmake -S . -B build -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build build >/dev/null
run build/client

ldd "$prefix/bin/weft" | grep "libweft.* => $prefix/"
printf '0 1 2\n1 0 3\n' | "$prefix/bin/weft" info - | grep -x 'sum: 5'
