#!/bin/sh
# Builds a client that takes Weft from a git URL with FetchContent, and installs both. It then deletes every source and
# build folder, moves the install, and runs the client. It checks the CMake files, and compiles only a sample
# of the engine: see reuse.sh. Usage: fetch.sh BUILD_FOLDER
set -eu
. "$(dirname "$0")/client.sh"

# A repository of the files as they are now, committed or not.
git init -q -b main "$work/origin"
git -C "$root" --git-dir "$work/origin/.git" --work-tree "$root" add -A
git -C "$work/origin" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -q -m Snapshot

launcher="$here/reuse.sh;$root;$1"
{
  cmake -S . -B build -DWEFT_URL="file://$work/origin" -DWEFT_PREJIT=OFF -DCMAKE_BUILD_TYPE= \
    -DCMAKE_C_COMPILER_LAUNCHER="$launcher" -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" &&
    cmake --build build && cmake --install build --prefix "$work/first"
} >"$work/log" 2>&1 || { cat "$work/log" && exit 1; }
run_client build/client "$work/client/build"

cd "$work"
rm -rf origin client
mv first moved
run_client moved/bin/client "$work/moved"
