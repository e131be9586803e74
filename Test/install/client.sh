# Sourced by the checks: makes a client's project in a temporary folder, and goes there. The client is the user-type demo.
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/client"
cd "$work/client"
cp "$here/CMakeLists.txt" "$root/Demo/demo.h" .
{ echo '#include <GraphBLAS.h>' && cat "$root/Demo/user_type.c"; } >client.c

# Usage: run_client PROGRAM [PREFIX]. It must use the shared library under PREFIX, or else none, and compile
# a kernel into an empty cache.
run_client() {
  if [ $# -gt 1 ]; then ldd "$1" | grep "libweft.* => $2/"; elif ldd "$1" | grep libweft; then exit 1; fi
  WEFT_CACHE=$(mktemp -d "$work/cache.XXXXXX") "$1" >"$work/output"
  grep 'JIT on .*a compiled kernel' "$work/output"
  grep 'JIT off.*the generic kernel' "$work/output"
}
