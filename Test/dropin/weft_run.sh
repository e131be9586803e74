#!/bin/sh
# `weft run` ($1 is the program) against decoy libraries, each pinned by an RPATH as conda and pip pin theirs.
set -eu
weft=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cat > decoy.c <<'END'
int GrB_init(int mode) { return mode; }
int GxB_Global_Option_get_INT32(int field, int* version) { return *version = 0 * field; }
END
cat > program.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
enum { LIBRARY_VERSION = 7005 };
int main(int argc, char** argv) {
  void* library = argc > 1 ? dlopen(argv[1], RTLD_NOW) : dlopen(NULL, RTLD_NOW);
  int version[3];
  ((int (*)(int))dlsym(library, "GrB_init"))(0);
  ((int (*)(int, int*))dlsym(library, "GxB_Global_Option_get_INT32"))(LIBRARY_VERSION, version);
  printf("version %d\n", version[0]);
}
END

# Builds a decoy with the name $1, and ./linked against it.
decoy() {
  "${CC:-cc}" -shared -fPIC decoy.c -o "$1" -Wl,-soname,"$1"
  "${CC:-cc}" program.c -o linked -Wl,--no-as-needed,--disable-new-dtags,-rpath,"$scratch" "./$1" -ldl
}

# expect STATUS TEXT COMMAND...
expect() {
  status=$1 text=$2
  shift 2
  actual=0
  "$@" > output 2>&1 || actual=$?
  if [ "$actual" != "$status" ] || ! grep -q -- "$text" output; then
    echo "FAILED: $* gave status $actual, not $status with '$text':" && cat output
    exit 1
  fi
}

"${CC:-cc}" program.c -o opener -ldl
decoy libgraphblas.so.9
expect 0 "version 0" ./linked
expect 0 "version 9" "$weft" run -- ./linked
test "$(cat output)" = "version 9"
expect 0 "version 9" "$weft" run -- sh -c ./linked
ln -s libgraphblas.so.9 libgraphblas.so
expect 0 "version 9" "$weft" run -- ./opener "$scratch/libgraphblas.so"
decoy libgraphblas-0123abcd.so.10.5.1
expect 0 "version 10" "$weft" run -- ./linked

# jemalloc has thread-local storage of this kind.
echo '__attribute__((tls_model("initial-exec"))) __thread char state[8000]; char* get(void) { return state; }' > heap.c
"${CC:-cc}" -shared -fPIC heap.c -o libheap.so
expect 0 "version 10" "$weft" run -- env LD_PRELOAD="$scratch/libheap.so" ./linked

decoy libgraphblas.so.8
expect 127 "libgraphblas.so.8 has no stand-in" "$weft" run -- ./linked
decoy libbundled.so
expect 127 "libbundled.so holds a GraphBLAS of its own" "$weft" run -- ./linked
expect 127 "libbundled.so holds a GraphBLAS of its own" "$weft" run -- ./opener ./libbundled.so

expect 3 "never loaded" "$weft" run -- sh -c 'exit 3'
expect 0 "a  b --help" "$weft" run -- echo "a  b" --help
expect 127 "no-such-command" "$weft" run -- ./no-such-command
# shellcheck disable=SC2016
expect 9 "stopping" "$weft" run -- sh -c 'trap "echo stopping; kill \$!; exit 9" TERM; sleep 30 & kill $PPID; wait'
