#!/bin/sh
# Runs the many-threads test under ThreadSanitizer. It needs clang.
# Usage: run.sh [BUILD_FOLDER [ROUNDS]]
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
build=${1:-$root/build/threads}

flags="-O1 -gline-tables-only"
cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags" -DWEFT_WARNINGS_AS_ERRORS=ON \
  -DWEFT_SANITIZE=thread -DWEFT_BUILD_TESTS=ON -DWEFT_BUILD_PROGRAMS=OFF
cmake --build "$build" --target weft_threads

OMP_WAIT_POLICY=passive TSAN_OPTIONS="ignore_noninstrumented_modules=1 ${TSAN_OPTIONS:-}" \
  "$build/weft_threads" "${2:-100}"
