#!/bin/sh
# Checks that weft-mpi prints what weft prints, and gives the known figures of real matrices.
# Usage: commands.sh BUILD_FOLDER MPIEXEC DATA_FOLDER
set -eu
build=$(cd "$1" && pwd) mpiexec=$2 data=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

spread() { "$mpiexec" -n 3 "$build/weft-mpi" "$@" </dev/null; }
fail() { echo "FAILED: $*" && cat errors && exit 1; }

# The same output, remarks and status. mpirun adds lines of its own after a failure.
same() {
  alone=0 together=0
  "$build/weft" "$@" >wanted 2>wanted-errors || alone=$?
  spread "$@" >found 2>errors || together=$?
  [ $alone = $together ] || fail "weft-mpi $*: status $together, not $alone"
  cmp wanted found || fail "weft-mpi $*"
  [ "$(grep '^weft:' errors)" = "$(grep '^weft:' wanted-errors)" ] || fail "weft-mpi $*: its remarks"
}

refuses() {
  words=$1 && shift
  ! spread "$@" 2>errors && [ "$(grep -c -e "$words" errors)" = 1 ] || fail "weft-mpi $*: it did not say '$words' once"
}

awk 'BEGIN { print "%%MatrixMarket matrix coordinate integer general"; print 2000, 2000, 4000
  for (k = 0; k < 4000; k++) print 1 + (k * k + 3 * k) % 1801, 1 + (k * 37 + int(k / 7)) % 53 * (1 + k % 31), 1 + k % 9 }' >a.mtx
printf '0 1 2\n1 0 -3\n' >cycle.txt
printf 'ann bob\n' >names.txt

same bfs a.mtx --source 4 --undirected --json
same bfs a.mtx --bipartite --source column:3
same sssp a.mtx --source 4
same triangles a.mtx --json
same triangles a.mtx --per-vertex --top 20 --skip-isolated
same components a.mtx --skip-isolated --first-vertex 1
same components a.mtx --strong --json
same multiply a.mtx a.mtx --transpose-b --semiring min_plus --mask a.mtx -o -
same sssp cycle.txt
same bfs a.mtx --source four
refuses 'have names' pagerank names.txt
refuses 'is required' pagerank

# Its sums are in another order.
rounded() { awk '{ printf "%s %.9f\n", $1, $2 }'; }
"$build/weft" pagerank a.mtx --weighted --skip-isolated --tolerance 1e-5 | rounded >wanted
spread pagerank a.mtx --weighted --skip-isolated --tolerance 1e-5 | rounded >found
[ -s wanted ] && cmp wanted found

spread multiply a.mtx a.mtx -o square.ckpt
spread multiply square.ckpt a.mtx -o cube.csv
"$build/weft" multiply a.mtx a.mtx -o square.mtx
"$build/weft" multiply square.mtx a.mtx -o wanted.csv
cmp cube.csv wanted.csv

if [ ! -d "$data" ]; then
  echo "SKIPPED  weft-mpi on real matrices: there is no $data"
  exit 0
fi
# The entries and the sum of A * A, and the triangles.
figures() {
  spread multiply "$data/$1" "$data/$1" -o square.mtx 2>errors
  found="$("$build/weft" info square.mtx | awk '/entries:/ { printf "%s", $2 } /sum:/ { printf " %.8e", $2 }')"
  found="$found $(spread triangles "$data/$1" 2>errors)"
  [ "$found" = "$2" ] || fail "$1 gives $found"
}
figures west0067.mtx "1061 2.95251236e+01 120"
figures jagmesh7.mtx "19078 4.95820000e+04 2016"
figures cryg2500.mtx "31650 6.47116551e+06 50"
figures bcsstk13.mtx "396773 5.63454746e+24 342300"
figures wiki-Vote.txt.gz "1831112 4.54280500e+06 608389"
figures cnr-2000.mtx.gz "34174066 9.60657880e+07 20977629"
