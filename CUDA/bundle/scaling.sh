#!/bin/sh
# Times some of the benchmark's workloads on 1, 2, 4, ... and all of the threads that Weft may use here, and fails if an
# answer depends on the threads. Usage: scaling.sh BENCH_WEFT SCALE INPUT_FOLDER, for graphs of up to 2^SCALE vertices.
set -u
bench=$1 scale=$2 inputs=$3
export WEFT_DEVICE=off

# field NAME RESULT
field() { echo "$2" | sed -E "s/.*\"$1\": (\[[^]]*\]|[0-9]*).*/\1/; s/[][,]//g"; }
# The entry count and the first eight digits of each checksum.
answer() { echo "$(field entries "$1") $(field sums "$1")" | sed -E 's/([0-9.]{9})[0-9]+/\1/g'; }
# The first run compiles, so it is left out.
best_time() { field times_ms "$1" | tr ' ' '\n' | sed 1d | sort -n | sed 1q; }

probe=$("$bench" transpose uniform 32 "$inputs") || exit 1
all=$(field threads "$probe")
counts="" threads=1
while [ $threads -lt "$all" ]; do counts="$counts $threads" threads=$((2 * threads)); done

# scale_up WORKLOAD SHAPE ROWS
scale_up() {
  for threads in $counts "$all"; do
    result=$("$bench" -w -r4 -t"$threads" "$@" "$inputs") || { echo "FAILED: $* on $threads threads" && return 1; }
    [ "$threads" != 1 ] || alone=$result
    awk -v label="$1/$2" -v rows="$3" -v threads="$threads" -v ms="$(best_time "$result")" -v one="$(best_time "$alone")" \
      'BEGIN { printf "%-20s %9d %8d %10.3f %8.2fx\n", label, rows, threads, ms, one / ms }'
    [ "$(answer "$result")" = "$(answer "$alone")" ] && continue
    echo "FAILED: the answer is $(answer "$result"), but on one thread $(answer "$alone")"
    return 1
  done
}

status=0
printf '%-20s %9s %8s %10s %9s\n' workload rows threads "best ms" speed-up
scale_up mxv uniform $((1 << scale)) || status=1
scale_up square uniform $((1 << (scale - 2))) || status=1
scale_up transpose uniform $((1 << scale)) || status=1
scale_up triangles kronecker $((1 << (scale - 3))) || status=1
scale_up pagerank kronecker $((1 << (scale - 2))) || status=1
scale_up bfs kronecker $((1 << (scale - 2))) || status=1
exit $status
