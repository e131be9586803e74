#!/bin/bash
# Tests Weft on an NVIDIA GPU, and races cuSPARSE. It fetches nothing: it needs the toolkit and what Weft is built with.
# Usage: check.sh BUILD [SCALE | --only-build-race], for graphs of 2^SCALE vertices.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:?usage: check.sh BUILD [SCALE]}"
build=$(cd "$1" && pwd)
export PATH="$PATH:${CUDA_HOME:-${CUDA_PATH:-/usr/local/cuda}}/bin"
command -v nvcc >/dev/null || { echo "gpu-check: there is no nvcc on the path, nor in CUDA_HOME" >&2; exit 1; }

build_race() {
  nvcc -std=c++17 -arch="$1" -I"$root/Include" "$root/CUDA/race.cu" -o "$build/race" \
    -L"$build" -lweft -lcusparse -Xlinker -rpath,"$build"
}
if [ "${2:-}" = --only-build-race ]; then
  build_race sm_90
  exit
fi

if [ ! -f "$build/CMakeCache.txt" ]; then
  command -v ninja >/dev/null && export CMAKE_GENERATOR=Ninja
  cmake -S "$root" -B "$build" --log-level=WARNING -DWEFT_BUILD_TESTS=OFF
fi
cmake --build "$build" -j "$(getconf _NPROCESSORS_ONLN)" --target weft_cli
devices=$("$build/weft" devices)
echo "$devices"
architecture=$(sed -n 's/^cuda 0: .*(\(sm_[0-9]*\)).*/\1/p' <<<"$devices")
[ -n "$architecture" ] || { echo "gpu-check: there is no NVIDIA GPU here, so nothing was tested" >&2; exit 1; }

cmake --build "$build" -j "$(getconf _NPROCESSORS_ONLN)" --target device_tests
build_race "$architecture"
export WEFT_CACHE="$build/gpu-check-cache"
WEFT_TEST_SCALE=${WEFT_TEST_SCALE:-10} "$build/device_tests" cuda
"$build/race" "${2:-20}"
echo "gpu-check: passed"
