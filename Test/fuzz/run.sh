#!/bin/bash
# Builds the library with clang, AddressSanitizer and UndefinedBehaviorSanitizer, and fuzzes each reader for SECONDS of
# CPU time. Corpora, logs and failing inputs stay in BUILD_FOLDER/READER.
# Usage: run.sh [BUILD_FOLDER [SECONDS [READER...]]]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(realpath -m "${1:-$root/build/fuzz}")
seconds=${2:-600}
readers=("${@:3}")
[ ${#readers[@]} -gt 0 ] || readers=(matrix_market edge_list blob graph npz archive)

flags="-O1 -gline-tables-only"
cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags" -DWEFT_WARNINGS_AS_ERRORS=ON \
  -DWEFT_SANITIZE=address,undefined,fuzzer-no-link -DWEFT_BUILD_TESTS=ON -DWEFT_BUILD_PROGRAMS=OFF
cmake --build "$build" --target weft_fuzz

# Each input is written to a file several times, so the files go in memory if they can.
scratch=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
for reader in "${readers[@]}"; do
  kept=$build/$reader
  mkdir -p "$kept/corpus"
  ln -sfn "$kept/corpus" corpus
  # libFuzzer's own limit goes by the wall clock, which on a busy machine would cut it short.
  status=0
  (ulimit -c 0 && ulimit -S -t "$seconds" && WEFT_READER=$reader "$build/weft_fuzz" corpus/ -max_len=2048 -timeout=300 \
    -malloc_limit_mb=256 -use_value_profile=1 -dict="$root/Test/fuzz/words.dict" -artifact_prefix="$kept/"; exit) \
    >"$kept/log" 2>&1 || status=$?
  if [ "$status" -le 128 ] || [ "$(kill -l "$status")" != XCPU ]; then
    grep -v '^#[0-9]*\s\(NEW\|REDUCE\)' "$kept/log" | tail -n 40
    exit 1
  fi
  echo "$reader: no failure in $seconds s of CPU time and $(grep -o '^#[0-9]\+' "$kept/log" | tail -n 1 | tr -d '#') inputs"
done
