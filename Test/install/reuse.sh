#!/bin/sh
# A compiler launcher that spares fetch.sh a second build of the engine. It really compiles all C and the first C++ file
# of each folder, without optimising. For the other files it copies the object that the main build made from the same text.
# Usage: reuse.sh CHECKOUT BUILD_FOLDER COMPILER ARGUMENT...
set -eu
root=$1 build=$2
shift 2
for source; do
  [ "${previous:-}" != -o ] || object=$source
  previous=$source
done

name=${source##*/weft-src/}
[ "$name" != "$source" ] || exec "$@"
case " $* " in
  *" -O2 "*) ;;
  *) echo "with no build type, $name should still be optimised" >&2 && exit 1 ;;
esac

made=$build/CMakeFiles/weft_engine.dir/$name.o
first=$(find "$(dirname "$source")" -maxdepth 1 -name '*.cpp' | sort | head -n 1)
if [ "${name##*.}" = cpp ] && [ "$source" != "$first" ] && [ -e "$made" ] && cmp -s "$source" "$root/$name"; then
  exec cp "$made" "$object"
fi
exec "$@" -O0
