#!/bin/sh
# Makes sure that groups of system packages are there: installs the missing ones on Debian and Ubuntu, saying so, and
# lists them elsewhere.
# Usage: require-packages.sh [build] [test] [octave] [opencl] [opengl] [mpi] [python] [bench] [bench-mpi] [dropin]
#                            [sanitizers] [lint] [arm] [bundle]
set -eu

wanted=""
for group in "$@"; do
  case $group in
    build) wanted="$wanted g++ make cmake ninja-build pkg-config libfmt-dev libzstd-dev liblz4-dev libxxhash-dev zlib1g-dev
                   libcpu-features-dev libcli11-dev libpng-dev libarchive-dev" ;;
    test) wanted="$wanted libgtest-dev libeigen3-dev liblapack3 git dpkg-dev file xz-utils bzip2 zstd patchelf" ;;
    octave) wanted="$wanted octave octave-dev" ;;
    opencl) wanted="$wanted pocl-opencl-icd ocl-icd-libopencl1 opencl-c-headers" ;;
    opengl) wanted="$wanted libegl1 libegl-mesa0 libgl1-mesa-dri libegl-dev libgl-dev" ;;
    mpi) wanted="$wanted libopenmpi-dev openmpi-bin" ;;
    python) wanted="$wanted python3 python3-dev python3-venv" ;;
    bench) wanted="$wanted python3 python3-pip libeigen3-dev" ;;
    bench-mpi) wanted="$wanted libcombblas-dev python3-petsc4py python3-scipy" ;;
    dropin) wanted="$wanted python3 python3-venv" ;;
    sanitizers) wanted="$wanted clang libomp-dev libclang-rt-dev" ;;
    lint) wanted="$wanted git python3 python3-venv clang clang-format clang-tidy libomp-dev libcombblas-dev" ;;
    arm) wanted="$wanted g++-aarch64-linux-gnu qemu-user" ;;
    bundle) wanted="$wanted patchelf" ;;
    *) echo "unknown group of packages: $group" >&2 && exit 2 ;;
  esac
done

# shellcheck disable=SC2086 # the lists are split into words on purpose
if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
  echo "This needs your system's equivalents of these Debian packages:" $wanted
  exit 0
fi

set --
for package in $wanted; do
  [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

as_root=""
if [ "$(id -u)" != 0 ]; then
  as_root=sudo
  command -v sudo >/dev/null || { echo "Missing packages. As root, run: apt-get install $*" >&2 && exit 1; }
fi
echo "Installing missing packages: $*"
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
