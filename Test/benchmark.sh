#!/bin/sh
# Runs each of the benchmark's workloads on a small input, and checks that its answer does not depend on the layout.
# Usage: benchmark.sh BENCH_WEFT
set -eu
inputs=$(mktemp -d)
trap 'rm -rf "$inputs"' EXIT
export ASAN_OPTIONS=detect_leaks=0 # a benchmark process leaves its operands to the system

# The entry count and the first eight digits of each checksum.
answer() {
  result=$("$@" kronecker 512 "$inputs")
  echo "$result" | sed -E 's/.*"entries": (.*), "version".*/\1/; s/([0-9.]{9})[0-9]+/\1/g'
}

workloads=$(sed -n 's/^ *{"\([a-z_]*\)", load_.*/\1/p' "$(dirname "$0")"/../Benchmark/*.c)
[ -n "$workloads" ]
for workload in $workloads; do
  by_row=$(answer "$1" -r2 "$workload")
  by_column=$(answer "$1" -r2 -6 -c -t3 "$workload")
  echo "$workload: $by_row"
  [ "$by_row" = "$by_column" ] || { echo "but by column: $by_column" && exit 1; }
  [ "$by_row" != '0, "sums": [0, 0, 0]' ]
done
