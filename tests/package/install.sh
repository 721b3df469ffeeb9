#!/usr/bin/env bash
# Installs the build at $1 into an empty prefix, and uses it there as the docs say to.
set -euo pipefail

source=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$1" --prefix "$work/prefix"
cd "$work"

prefix/bin/gtelight render "$source/examples/torus.obj" -o torus.png
test -s torus.png

PKG_CONFIG_PATH=$(dirname "$(find "$PWD/prefix" -name gtelight.pc)")
export PKG_CONFIG_PATH
read -ra flags < <(pkg-config --cflags --libs gtelight)

for page in README.md docs/lighting.md; do
    name=$(basename "$page" .md)
    # shellcheck disable=SC2016
    sed -n '/^```c$/,/^```$/{/^```/d;p}' "$source/$page" >"$name.c"
    promised=$(sed -n 's|.*// prints ||p' "$name.c")

    cc -std=c11 -Wall -Werror "$name.c" "${flags[@]}" -o by_pkg_config
    diff <(./by_pkg_config) - <<<"$promised"

    cmake -S "$source/tests/package/consumer" -B by_cmake -G Ninja \
        -DCMAKE_PREFIX_PATH="$PWD/prefix" -DEXAMPLE="$PWD/$name.c"
    cmake --build by_cmake
    diff <(by_cmake/example) - <<<"$promised"
done
