#!/usr/bin/env bash
# Installs the build at $1 into an empty prefix, and uses it there as the README says to.
set -euo pipefail

source=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$1" --prefix "$work/prefix"
cd "$work"

prefix/bin/gtelight render "$source/examples/torus.obj" -o torus.png
test -s torus.png

# shellcheck disable=SC2016
sed -n '/^```c$/,/^```$/{/^```/d;p}' "$source/README.md" >example.c
promised=$(sed -n 's|.*// prints ||p' example.c)

PKG_CONFIG_PATH=$(dirname "$(find "$PWD/prefix" -name gtelight.pc)")
export PKG_CONFIG_PATH
read -ra flags < <(pkg-config --cflags --libs gtelight)
cc -std=c11 -Wall -Werror example.c "${flags[@]}" -o by_pkg_config
diff <(./by_pkg_config) - <<<"$promised"

cmake -S "$source/tests/package/consumer" -B by_cmake -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix" \
    -DEXAMPLE="$PWD/example.c"
cmake --build by_cmake
diff <(by_cmake/example) - <<<"$promised"
