#!/bin/sh
# Tests and times Weft on this machine, and writes a report. It goes on after a step fails, and then exits with 1.
set -u
usage="usage: run.sh [-o REPORT] [-s SCALE] [-t SECONDS]
  -o  the file to write; weft-report.txt
  -s  graphs have up to 2^SCALE vertices, from 10 to 24; 20
  -t  the limit for all the steps together, at least 60; 480"
report=weft-report.txt scale=20 seconds=480
refuse() { echo "$usage" >&2 && exit 2; }
while getopts o:s:t: option; do
  case $option in
    o) report=$OPTARG ;;
    s) scale=$OPTARG ;;
    t) seconds=$OPTARG ;;
    *) refuse ;;
  esac
done
case $scale$seconds in *[!0-9]*) refuse ;; esac
[ $OPTIND -gt $# ] && [ "$scale" -ge 10 ] && [ "$scale" -le 24 ] && [ "$seconds" -ge 60 ] || refuse

started=$(date +%s)
bundle=$(cd "$(dirname "$0")" && pwd)
true >"$report" && work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT
running=""
trap '[ -z "$running" ] || kill "$running"; exit 130' HUP INT TERM
toolkit=${CUDA_HOME:-${CUDA_PATH:-/usr/local/cuda}}
export PATH="$PATH:$toolkit/bin" WEFT_CACHE="$work/cache" LC_ALL=C
summary="" failed=0

say() { printf '%s\n' "$@" | tee -a "$report"; }
elapsed() { echo $(($(date +%s) - started)); }
conclude() { summary="$summary$(printf '\n%-14s %s' "$1" "$2")"; }

# step NAME PERCENT COMMAND... stops the command once that much of the time has gone, counted from the script's start.
# So each step is sure of its own share, and also gets what the earlier ones left.
step() {
  name=$1 began=$(elapsed)
  limit=$((seconds * $2 / 100 - began))
  [ $limit -ge 1 ] || limit=1
  shift 2
  say "" "== $name, in at most $limit s"
  # Not a pipe, which a process stuck in the driver would hold open. In the background, so that a signal is seen at once.
  timeout -k 1 $limit "$@" >"$work/output" 2>&1 &
  running=$!
  wait $running 2>/dev/null
  status=$? running=""
  tee -a "$report" <"$work/output"
  took=$(($(elapsed) - began))
  if [ $status = 0 ]; then
    conclude "$name" "passed in $took s"
    return 0
  elif [ $took -ge $limit ]; then
    conclude "$name" "FAILED: stopped at its limit of $limit s"
  else
    conclude "$name" "FAILED with status $status"
  fi
  failed=1
  return 1
}

race() {
  if ! command -v nvcc >/dev/null; then
    conclude "race" "FAILED: there is no nvcc on the path, nor in CUDA_HOME"
    failed=1
    return
  fi
  link="$work/bundle" # since nvcc splits a linker's argument at spaces
  ln -s "$bundle" "$link"
  step "race's build" 42 nvcc -std=c++17 -arch=native -I"$link/race/Include" "$link/race/race.cu" -o "$work/race" \
    -L"$link/lib" -l:libweft.so.0 -lcusparse -Xlinker -rpath,"$link/lib" || return
  # A toolkit may be installed without the loader being told of it.
  step "race" 55 env LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$toolkit/lib64" stdbuf -oL "$work/race" "$scale"
}

say "Weft on $(uname -srm), $(date -u)"
say "CPU: $(sed -n '/^model name/{s/.*: //p;q;}' /proc/cpuinfo), $(nproc) threads"
say "C compiler: $(command -v "${CC:-cc}" || echo "none found, so kernels that are not built in run in generic form")"

# If the list itself fails, the GPU is still tried.
has_gpu=true
step "devices" 4 "$bundle/bin/weft" devices && ! grep -q '^cuda 0:' "$work/output" && has_gpu=false
step "CPU scaling" 30 "$bundle/bin/scaling.sh" "$bundle/bin/bench_weft" "$scale" "$work"
if $has_gpu; then
  race
  step "device tests" 97 "$bundle/bin/device_tests" cuda
else
  conclude "race" "not run: there is no NVIDIA GPU"
  conclude "device tests" "not run: there is no NVIDIA GPU"
fi

say "" "== Summary, after $(elapsed) s$summary"
echo "The report is in $report"
exit $failed
