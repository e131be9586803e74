#!/bin/sh
# Lists what CTest's last run skipped, with the cases inside its programs, which CTest itself counts as passed. With
# WEFT_STRICT_SKIPS set, it fails unless may_skip.txt allows each. Usage: skipped.sh BUILD_FOLDER
set -eu
skipped=$(sed -nE 's/^\[  SKIPPED \] ([A-Za-z][^ ]*) \(.*/\1/p; s/^SKIPPED  ([^:]*):.*/\1/p' "$1/Testing/Temporary/LastTest.log"
  sed -nE 's/^[[:space:]]+[0-9]+ - ([^ ]*) \((Skipped|Disabled)\).*/\1/p' "$1/ctest.log")
[ -n "$skipped" ] || exit 0
echo "Skipped, for want of something on this machine:"
echo "$skipped" | sed 's/^/  /'

allowed=$(grep -v -e '^#' -e '^$' "$(dirname "$0")/may_skip.txt")
if [ -n "${WEFT_STRICT_SKIPS:-}" ] && unexpected=$(echo "$skipped" | grep -vxE "$allowed"); then
  echo "These may not be skipped:" "$unexpected"
  exit 1
fi
