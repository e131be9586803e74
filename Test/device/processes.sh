#!/bin/bash
# What takes more than one process. Usage:
#   processes.sh opencl BUILD                   the cache and the environment; likewise opengl
#   processes.sh limits BUILD DOUBLES           OpenCL devices that lack something, on a test double of its library
#   processes.sh pedantic BUILD CLANG           kernels are standard OpenCL C 1.2
#   processes.sh toolkit BUILD DOUBLES          precompiling, with no spills
#   processes.sh double BUILD DOUBLES           the CUDA back end on a test double of the driver, which runs no kernel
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

# control BACK_END WORD_IN_ITS_SOURCE
control() {
  local call=("$build/device_tests" "$1" --one-call)
  "$build/weft" devices >"$scratch/devices"
  grep "^$1 0: " "$scratch/devices" || exit 77
  expect 'why=control-load .*result=30' env WEFT_JIT=load "${call[@]}"
  expect "origin=compiled device=$1 .*result=30" "${call[@]}"
  expect "origin=disk device=$1 .*result=30" env WEFT_JIT=load "${call[@]}"
  expect 'why=control-run .*result=30' env WEFT_JIT=run "${call[@]}"
  expect "$2" "$build/weft" jit show "$("$build/weft" jit list | grep -o "$1_.*")"
  expect 'wrote 0 kernels' "$build/weft" jit export "$scratch/exported"
  truncate -s -1 "$WEFT_CACHE"/*/"$1"_*
  expect "origin=compiled device=$1 .*result=30" "${call[@]}"
}

opencl() {
  control opencl __kernel
  local demo=(env WEFT_TRACE=1 "$build/demo_triangles")
  expect 'why=small-call .*Verified' env WEFT_DEVICE=opencl WEFT_DEVICE_MIN_WORK=2000000000 "${demo[@]}"
  expect 'ignoring WEFT_DEVICE=metal: expected one of off cuda opencl .*Verified' env WEFT_DEVICE=metal "${demo[@]}"
  expect 'ignoring WEFT_DEVICE=opencl: there is no opencl device.*Verified' \
    env WEFT_DEVICE=opencl OCL_ICD_VENDORS="$scratch/bin" "${demo[@]}"
  "${demo[@]}" >"$scratch/trace" 2>&1
  if grep -E 'device=|fallback=' "$scratch/trace"; then echo "a device was not asked for"; exit 1; fi
}

opengl() {
  control opengl '^#version 430'
  expect 'device=opengl .*Verified' env WEFT_TRACE=1 WEFT_DEVICE=opengl WEFT_DEVICE_MIN_WORK=0 "$build/demo_pagerank"
  expect 'opengl: unusable \(a device lacks OpenGL 4.3' env MESA_GL_VERSION_OVERRIDE=3.3 "$build/weft" devices
  export MESA_EXTENSION_OVERRIDE=-GL_ARB_gpu_shader_int64
  expect 'opengl 0: .*without 64-bit integers' "$build/weft" devices
  expect 'device=opengl .*result=30' env WEFT_CACHE="$scratch/other" "$build/device_tests" opengl --one-call
}

# The threads that add up the products of A' * A, for a matrix of so many rows.
threads_for() {
  TALL_ROWS=$1 "$build/device_tests" opencl "limit: a tall" | awk '/^launch weft_(long_)?rows/ { n += $3 } END { print n }'
}

limits() {
  export LD_LIBRARY_PATH="$1/opencl"
  "$build/weft" devices | grep '^opencl 0: ' || exit 77
  expect 'opencl: unusable \(.* has no groups of 64 threads' env DOUBLE_LACKS=threads "$build/weft" devices
  expect 'no memory .*ok  ' env DOUBLE_LACKS=memory "$build/device_tests" opencl "limit: memory at first use"
  expect 'ok  ' env DOUBLE_LACKS="large buffers" "$build/device_tests" opencl "limit: a large buffer"
  local few many most_held
  most_held=$("$build/device_tests" opencl "limit: growing" | awk '/^held/ && $2 > n { n = $2 } END { print n }')
  [ "$most_held" -le 8000000 ] || { echo "the pool grew to $most_held bytes"; exit 1; }
  few=$(threads_for 4096) many=$(threads_for 32768)
  echo "$few threads for a million products, and $many for eight million"
  [ "$few" -ge 65536 ]
  [ "$many" = $((8 * few)) ]
  export DOUBLE_LACKS=fp64
  expect 'opencl 0: .*without FP64' "$build/weft" devices
  rm -r "$WEFT_CACHE"
  expect 'ok  ' "$build/device_tests" opencl "limit: no FP64"
  if command -v clang >/dev/null; then compile_all clang -Xclang -cl-ext=-cl_khr_fp64; fi
}

compile_all() {
  local kernels kernel
  kernels=$("$build/weft" jit list | grep -o 'opencl_.*')
  for kernel in $kernels; do
    "$build/weft" jit show "$kernel" | "$@" -x cl -cl-std=CL1.2 -pedantic-errors -fsyntax-only -
  done
}

# PoCL accepts more than the standard allows, and more than NVIDIA's driver does.
pedantic() {
  local name template
  for name in "hash tables overflow" "a matrix times a vector" "repeated tridiagonal solves" "sparse times dense" \
    "masked dot" reduce "apply and select" "eWiseAdd"; do
    WEFT_TEST_SCALE=0.2 "$build/device_tests" opencl "$name"
  done
  for template in "$(dirname "$0")"/../../Source/kernels/device/*.cl; do
    expect "opencl_$(basename "$template" .cl)" "$build/weft" jit list
  done
  compile_all "$1"
}

toolkit() {
  export WEFT_NVRTC="$1/lib64/libnvrtc.so"
  local log=$scratch/log
  for architecture in sm_80 sm_90; do
    "$build/weft" jit precompile --arch $architecture >"$log"
    expect "kernels for $architecture are in the cache" cat "$log"
    for kernel in $(grep -oh '[A-Z]*_KERNEL void weft_[a-z_]*' "$(dirname "$0")"/../../Source/kernels/device/* | cut -d' ' -f3); do
      expect "entry function '$kernel' for '$architecture'" cat "$log"
    done
    echo "$architecture: $(grep -c ' 0 bytes spill stores, 0 bytes spill loads' "$log") kernels with no spills"
    if grep -B1 -E '[1-9][0-9]* bytes (spill|stack)' "$log"; then exit 1; fi
  done
  # Shared memory decides how many of this kernel's threads a GPU can hold.
  local bytes threads
  bytes=$(grep -A3 "entry function 'weft_rows'" "$log" | grep -oE '[0-9]+ bytes smem' | sort -n | tail -n 1)
  threads=$("$build/weft" jit show "$("$build/weft" jit list | grep -o 'cuda_multiply_rows.*' | head -n 1)" |
    awk '/^#define WEFT_GROUP/ { print $3 }')
  [ $((${bytes%% *} / threads)) -le 120 ] || { echo "weft_rows has $bytes for $threads threads"; exit 1; }
  expect '^[0-9]+ kernels' "$build/weft" jit precompile --arch sm_90
  expect_status 1 "'hopper' is not an architecture" "$build/weft" jit precompile --arch hopper
}

double() {
  export LD_LIBRARY_PATH="$1/cuda"
  local call=("$build/device_tests" double --one-call)
  expect 'cuda 0: a test double \(sm_90\), 256 MiB [^;]*$' "$build/weft" devices
  expect 'cuda: none \(CUDA cannot start: CUDA_ERROR_NO_DEVICE' env DOUBLE_FAILS=cuInit "$build/weft" devices
  # Another toolkit's ptxas on the path does no harm.
  program ptxas 'exit 1'
  expect 'origin=compiled device=cuda uploaded=24 .*launches=1 links=0' env PATH="$scratch/bin:$PATH" "${call[@]}"
  expect 'origin=disk device=cuda' env WEFT_JIT=load "${call[@]}"
  expect 'why=out-of-memory .*result=30' env DOUBLE_FAILS=cuMemAlloc_v2 "${call[@]}"
  expect 'why=device-error .*result=30' env DOUBLE_FAILS=cuLaunchKernel "${call[@]}"
  expect 'origin=compiled device=cuda .*links=0' env WEFT_CACHE="$scratch/by-nvcc" WEFT_NVRTC=none "${call[@]}"
  expect 'ok  ' env DOUBLE_FAILS=cuModuleLoadData "$build/device_tests" double "limit: memory for a kernel"
  expect '^weft: cuda 0 cannot be used[^:]*: CUDA cannot finish its work: [A-Z_]* ok  .*launches=1 ' \
    env DOUBLE_FAILS=cuStreamSynchronize DOUBLE_IS_LOST=1 "$build/device_tests" double "limit: a fatal error"

  # A driver that is older than the toolkit, and a GPU that the toolkit has dropped.
  local older=(env WEFT_CACHE="$scratch/older")
  expect 'unusable: NVRTC .* is newer than the driver' env DOUBLE_DRIVER=10020 "$build/weft" devices
  expect 'cannot be used.* has dropped sm_20.*why=no-compiler .*result=30' "${older[@]}" DOUBLE_ARCHITECTURE=20 "${call[@]}"
  expect 'NVRTC: -arch=sm_70 .*origin=compiled device=cuda' \
    "${older[@]}" DOUBLE_DRIVER=12040 DOUBLE_ARCHITECTURE=70 DOUBLE_OLD_NVRTC=1 CUDA_HOME="$1" "${call[@]}"

  # For a GPU that is newer than the toolkit, the driver finishes the PTX. The double can check launches against that.
  export DOUBLE_ARCHITECTURE=990
  expect 'origin=compiled device=cuda .*links=1' "${call[@]}"
  expect 'origin=disk device=cuda .*links=0' "${call[@]}"
  DOUBLE_FAILS=cuStreamSynchronize "$build/device_tests" double
}

"$1" "${3:-}"
