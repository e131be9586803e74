#!/bin/sh
# Runs small cases of the survey, and checks that their answers do not depend on the kernels or the threads.
# Usage: survey.sh SURVEY_WEFT
set -eu
results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT
cases=300

WEFT_JIT=off "$1" -s -t1 0 $cases >"$results/generic" || { tail -n 1 "$results/generic" && exit 1; }
"$1" -s -t2 0 $cases >"$results/default" || { tail -n 1 "$results/default" && exit 1; }

# The fourth field is the time.
cut -f 1-3 "$results/generic" >"$results/expected"
cut -f 1-3 "$results/default" | diff "$results/expected" -
[ "$(wc -l <"$results/expected")" -eq $cases ]

# A seed means the same case when it runs alone.
last=$(tail -n 1 "$results/expected")
[ "$("$1" "$(echo "$last" | cut -f 1)" | cut -f 1-3)" = "$last" ]
