#!/bin/sh
# Compiles the C and C++ examples of the README and the manual, and runs those that are whole programs.
# Usage: check.sh LIBRARY_FOLDER EIGEN_FOLDER. Programs are started through WEFT_EMULATOR, if that is set.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
library=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

compile() {
  "$@" -I "$root/Include" -I "$here" -Wall -Werror -Wno-unused -Wno-unused-result
}

build_and_run() {
  compile "$@" -o program -L "$library" -Wl,-rpath,"$library" -lweft -lm
  "${WEFT_EMULATOR:-env}" ./program
}

awk -f "$here/extract.awk" "$root/README.md" "$root"/docs/*.md
compile "${CC:-cc}" -std=c11 -fsyntax-only examples.c
for source in program_*.c; do
  if [ -e "$source" ]; then build_and_run "${CC:-cc}" -std=c11 "$source"; fi
done
build_and_run "${CXX:-c++}" -std=c++17 -Wextra -pedantic -isystem "$2" examples.cpp
