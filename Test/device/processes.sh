#!/bin/bash
# What takes more than one process. Usage:
#   processes.sh opencl BUILD                   the cache and the environment
#   processes.sh pedantic BUILD CLANG           kernels are standard OpenCL C 1.2
#   processes.sh toolkit BUILD PTXAS            precompiling, with no spills
#   processes.sh double BUILD DRIVER_FOLDER     the CUDA back end on a test double of the driver, which runs no kernel
set -euo pipefail
build=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export WEFT_CACHE="$scratch/cache"
mkdir "$scratch/bin"

# expect_status STATUS PATTERN COMMAND...: the command must end with that status, and its output, as one line, must match.
expect_status() {
  local wanted=$1 pattern=$2 output status=0
  shift 2
  output=$("$@" 2>&1 | tr '\n' ' ') || status=$?
  if [ "$status" != "$wanted" ] || ! grep -Eq "$pattern" <<<"$output"; then
    echo "expected status $wanted and /$pattern/ from $*, but got $status and: $output"
    exit 1
  fi
}
expect() { expect_status 0 "$@"; }
program() { printf '#!/bin/sh\n%s\n' "$2" >"$scratch/bin/$1" && chmod +x "$scratch/bin/$1"; }
forget() { rm "$WEFT_CACHE"/*/"$1"_*; }

opencl() {
  local call=("$build/device_tests" opencl --one-call)
  "$build/weft" devices >"$scratch/devices"
  grep '^opencl 0: ' "$scratch/devices" || exit 77
  expect 'why=control-load .*result=30' env WEFT_JIT=load "${call[@]}"
  expect 'origin=compiled device=opencl .*result=30' "${call[@]}"
  expect 'origin=disk device=opencl .*result=30' env WEFT_JIT=load "${call[@]}"
  expect 'why=control-run .*result=30' env WEFT_JIT=run "${call[@]}"
  expect '__kernel' "$build/weft" jit show "$("$build/weft" jit list | grep -o 'opencl_.*')"
  expect 'wrote 0 kernels' "$build/weft" jit export "$scratch/exported"
  truncate -s -1 "$WEFT_CACHE"/*/opencl_*
  expect 'origin=compiled device=opencl .*result=30' "${call[@]}"

  local demo=(env WEFT_TRACE=1 "$build/demo_triangles")
  expect 'why=small-call .*Verified' env WEFT_DEVICE=opencl WEFT_DEVICE_MIN_WORK=2000000000 "${demo[@]}"
  expect 'ignoring WEFT_DEVICE=metal: expected one of off cuda opencl .*Verified' env WEFT_DEVICE=metal "${demo[@]}"
  expect 'ignoring WEFT_DEVICE=opencl: there is no opencl device.*Verified' \
    env WEFT_DEVICE=opencl OCL_ICD_VENDORS="$scratch/bin" "${demo[@]}"
  "${demo[@]}" >"$scratch/trace" 2>&1
  if grep -E 'device=|fallback=' "$scratch/trace"; then echo "a device was not asked for"; exit 1; fi
}

# PoCL accepts more than the standard allows, and more than NVIDIA's driver does.
pedantic() {
  local kernel
  "$build/device_tests" opencl "hash tables overflow"
  "$build/device_tests" opencl "a matrix times a vector"
  "$build/device_tests" opencl "repeated tridiagonal solves"
  for kernel in $("$build/weft" jit list | grep -o 'opencl_.*'); do
    "$build/weft" jit show "$kernel" | "$1" -x cl -cl-std=CL1.2 -pedantic-errors -fsyntax-only -
  done
}

toolkit() {
  program ptxas "exec '$1' -v \"\$@\" 2>>'$scratch/log'"
  export PATH="$scratch/bin:$PATH"
  for architecture in sm_80 sm_90; do
    : >"$scratch/log"
    expect "kernels for $architecture are in the cache" "$build/weft" jit precompile --arch $architecture
    for kernel in $(grep -oh '[A-Z]*_KERNEL void weft_[a-z_]*' "$(dirname "$0")"/../../Source/kernels/device/* | cut -d' ' -f3); do
      expect "entry function '$kernel' for '$architecture'" cat "$scratch/log"
    done
    echo "$architecture: $(grep -c ' 0 bytes spill stores, 0 bytes spill loads' "$scratch/log") kernels with no spills"
    if grep -B1 -E '[1-9][0-9]* bytes (spill|stack)' "$scratch/log"; then exit 1; fi
  done
  : >"$scratch/log"
  expect 'are in the cache' "$build/weft" jit precompile --arch sm_90
  [ ! -s "$scratch/log" ] || { echo "a warm cache was filled again"; exit 1; }
  expect_status 1 "'hopper' is not an architecture" "$build/weft" jit precompile --arch hopper
}

double() {
  export LD_LIBRARY_PATH="$1"
  local call=("$build/device_tests" double --one-call)
  expect 'cuda 0: a test double \(sm_90\), 256 MiB' "$build/weft" devices
  expect 'cuda: none \(CUDA cannot start: CUDA_ERROR_NO_DEVICE' env DOUBLE_FAILS=cuInit "$build/weft" devices
  expect 'origin=compiled device=cuda uploaded=24 .*launches=1 links=0' "${call[@]}"
  expect 'origin=disk device=cuda' env WEFT_JIT=load "${call[@]}"
  expect 'why=out-of-memory .*result=30' env DOUBLE_FAILS=cuMemAlloc_v2 "${call[@]}"
  expect 'why=device-error .*result=30' env DOUBLE_FAILS=cuLaunchKernel "${call[@]}"
  expect 'origin=compiled device=cuda .*links=0' env WEFT_CACHE="$scratch/by-nvcc" WEFT_NVRTC=none "${call[@]}"
  expect 'NVIDIA NVVM Compiler' head -n 3 "$scratch"/by-nvcc/*/ptx_*

  # From here on the driver makes the binaries, from the PTX that is in the cache.
  program ptxas 'exit 1'
  export PATH="$scratch/bin:$PATH"
  forget cuda
  local ptx
  ptx=$(stat -c %i "$WEFT_CACHE"/*/ptx_*)
  expect 'origin=compiled device=cuda .*links=1' "${call[@]}"
  expect "^$ptx " stat -c %i "$WEFT_CACHE"/*/ptx_*
  expect 'origin=disk device=cuda .*links=0' "${call[@]}"
  DOUBLE_FAILS=cuStreamSynchronize "$build/device_tests" double
}

"$1" "${3:-}"
