#!/bin/sh
# Unpacks Debian's arm64 builds of the libraries that Weft and its tests need. Apt keeps its state in a scratch folder,
# so this needs no root and leaves the system's packages and architectures as they are.
# Usage: sysroot.sh FOLDER
set -eu
sysroot=${1:?usage: sysroot.sh FOLDER}
packages="libc6-dev libstdc++6 libgomp1 libfmt-dev libzstd-dev liblz4-dev libxxhash-dev zlib1g-dev libcpu-features-dev
  libcli11-dev libpng-dev libarchive-dev libgtest-dev libeigen3-dev liblapack3"
[ "$(cat "$sysroot/packages" 2>/dev/null)" != "$packages" ] || exit 0
# shellcheck disable=SC2086 # the list is split into words on purpose
command -v apt-get >/dev/null || { echo "$sysroot needs the AArch64 builds of:" $packages >&2 && exit 1; }

echo "Unpacking arm64 libraries into $sysroot"
state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$state/lists/partial" "$state/archives/partial"
: >"$state/status"
private_apt() {
  apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State="$state" -o Dir::Cache="$state" \
    -o Dir::State::status="$state/status" -o APT::Sandbox::User="$(id -un)" "$@"
}
private_apt update
# shellcheck disable=SC2086
private_apt install --download-only --no-install-recommends -y $packages

mkdir -p "$sysroot"
for archive in "$state"/archives/*.deb; do dpkg-deb --extract "$archive" "$sysroot"; done
# An absolute link would lead out to this machine's own libraries.
find "$sysroot" -type l -lname '/*' | while read -r link; do ln -sfnr "$sysroot$(readlink "$link")" "$link"; done
# Installing would have made these links.
libraries="$sysroot/usr/lib/aarch64-linux-gnu"
ln -sf blas/libblas.so.3 lapack/liblapack.so.3 "$libraries"
echo "$packages" >"$sysroot/packages"
