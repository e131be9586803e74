#!/bin/sh
# Makes the packages, unpacks them outside the checkout, and builds clients against them with pkg-config and with CMake.
# Usage: check.sh BUILD_FOLDER LIBDIR
set -eu
. "$(dirname "$0")/client.sh"
libdir=$2

cpack --config "$1/CPackConfig.cmake" -B "$work/packages" >"$work/log" || { cat "$work/log" && exit 1; }

use_with_pkg_config() {
  [ ! -e "$1/include/GraphBLAS.h" ]
  if grep -rlIF -e "$root" -e "$work" "$1/$libdir"; then echo "these name a folder of the build" && exit 1; fi
  # shellcheck disable=SC2046 # the flags are split into words on purpose
  ${CC:-cc} client.c -o by_pkg_config $(PKG_CONFIG_PATH=$1/$libdir/pkgconfig pkg-config --cflags --libs weft)
  run_client ./by_pkg_config "$1"
  ldd "$1/bin/weft" | grep "libweft.* => $1/"
  printf '0 1\n1 2\n2 0\n' | "$1/bin/weft" triangles - | grep -x 1
}

prefix=$work/unpacked
mkdir "$prefix"
tar -xzf "$work"/packages/weft-*.tar.gz -C "$prefix" --strip-components=1
use_with_pkg_config "$prefix"
echo '#include <weft.hpp>' | ${CXX:-c++} -std=c++17 -E -x c++ -I "$prefix/include/weft" - >/dev/null
cmake -S . -B build -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build build >/dev/null
run_client build/client "$prefix"
run_client build/static_client

# A static constructor of the user's runs before the library's, and prejit kernels must be linked in all the same.
cat >early.cpp <<'END'
#include <weft.hpp>
static const auto ones = weft::Vector<double>::full({1, 2, 3});
static const double sum = ones.reduce(weft::op::plus);
int main() {
  const char* report = nullptr;
  bool healthy = false;
  weft::check(Weft_jit_doctor(&report, &healthy));
  return std::puts(report) < 0 || sum != 6 || !healthy;
}
END
flags=$(PKG_CONFIG_PATH=$prefix/$libdir/pkgconfig pkg-config --cflags --libs --static weft | sed 's/-lweft/-l:libweft.a/')
# shellcheck disable=SC2086
${CXX:-c++} -std=c++17 early.cpp -o early $flags
export WEFT_CACHE="$work/cache"
./early >report
"$prefix/bin/weft" jit doctor | grep prejit: | grep -Fxf - report

if command -v dpkg-shlibdeps >/dev/null; then
  dpkg-deb --field "$work"/packages/weft_*.deb Depends | grep libzstd
  dpkg-deb --extract "$work"/packages/weft_*.deb "$work/deb"
  use_with_pkg_config "$work/deb/usr"
fi
