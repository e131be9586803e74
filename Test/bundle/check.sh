#!/bin/sh
# Assembles the GPU bundle, moves it, and runs it as on a machine that has nothing of Weft's and no GPU.
# Usage: check.sh CMAKE ARGUMENTS..., which are those of CUDA/bundle/assemble.cmake but for the folder.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake=$1
shift
"$cmake" -DFOLDER="$scratch/assembled" "$@"
root="$scratch/root"
bundle="$root/moved here"
report="$root/tmp/report"
mkdir -p "$root/tmp" "$root/proc" "$root/dev" "$root/bin"
mv "$scratch/assembled" "$bundle"
cd "$scratch"
export CUDA_VISIBLE_DEVICES=-1

fail() { echo "FAILED: $*" && exit 1; }
expect() { grep -qE "$1" "$report" || fail "the report has no line like '$1'"; }
libraries_of() { ldd "$@" | sed -nE 's/^\t(.* => )?(\/.*) \(0x.*/\2/p'; }

expect_cpu_part_and_no_gpu() {
  expect '^CPU scaling +passed'
  expect '^mxv/uniform +1024 +1 +[0-9.]+ +1.00x$'
  expect '^bfs/kronecker '
  expect '^race +not run: there is no NVIDIA GPU'
  expect '^device tests +not run: there is no NVIDIA GPU'
}

# The loader takes every library from the bundle, but for the C and C++ run-times.
libraries_of "$bundle/bin/weft" "$bundle/bin/device_tests" "$bundle/bin/bench_weft" | sort -u >loaded
grep -qF "$bundle/bin/../lib/libweft.so" loaded || fail "libweft is not loaded from the bundle"
grep -vF "$bundle/" loaded >system
! grep -vE '/(ld-linux[^/]*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so[.0-9]*)$' system || fail "those come from outside"

# It runs in a root that has only those, a shell and common tools: no compiler, package or checkout.
if unshare --map-root-user --mount mount --rbind /proc "$root/proc" 2>/dev/null; then
  for tool in sh awk date dirname grep mktemp nproc rm sed sort tee timeout tr uname; do
    cp "$(command -v $tool)" "$root/bin"
  done
  libraries_of "$root"/bin/* | sort -u - system | xargs cp --parents -t "$root"
  # shellcheck disable=SC2016 # the inner shell expands it
  unshare --map-root-user --mount sh -ec 'mount --rbind /proc "$1/proc"; mount --rbind /dev "$1/dev"
    exec env -i PATH=/bin "$(command -v unshare)" --root="$1" "/moved here/run.sh" -s 10 -o /tmp/report' sh "$root"
  expect '^C compiler: none'
else
  echo "SKIPPED  the bundle in an empty root: this user may not make a mount namespace"
  "$bundle/run.sh" -s 10 -o "$report"
fi
expect_cpu_part_and_no_gpu

# A step that hangs is stopped, and the others still run, whatever becomes of each.
printf '#!/bin/sh\ntrap "" TERM\nsleep 100\n' >"$bundle/bin/weft"
cat >"$bundle/bin/bench_weft" <<'END'
#!/bin/sh
echo "{\"times_ms\": [9, 4, 2], \"entries\": 1, \"sums\": [$(echo "$3" | tr -d t-)], \"threads\": 3}"
END
status=0
"$bundle/run.sh" -s 10 -t 100 -o "$report" || status=$?
[ $status = 1 ] || fail "the status after failed steps is $status"
expect '^devices +FAILED: stopped at its limit'
expect '^FAILED: the answer is 1 2, but on one thread 1 1'
expect '^CPU scaling +FAILED with status 1'
expect '^race +FAILED'
expect '^device tests +FAILED with status 77'
if grep -q '^race .*there is no nvcc' "$report"; then
  echo "SKIPPED  the bundle's race builds: there is no nvcc"
else
  expect '^race: .*"cuda".* returned'
fi
