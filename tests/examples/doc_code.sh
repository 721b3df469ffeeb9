#!/usr/bin/env bash
# Compiles each C block of docs/*.md, and runs those that say what they print. $1 is the gtelight
# command; the rest link the library.
set -euo pipefail

source=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
gtelight=$1
shift

# Each block goes in a file named after its page and line, to which its errors then point.
awk '/^```/ { out = "" }
     out { print > out }
     /^```c$/ { page = FILENAME; sub(/.*\//, "", page); out = page "-" FNR ".c"
                printf "#line %d \"%s\"\n", FNR + 1, FILENAME > out }' "$source"/docs/*.md
rm first-game.md-*.c # tests/package builds that page's whole project

# A quoted header outside any folder is one that the page exports.
sed -n 's|^#include "\([^/]*\)".*|\1|p' ./*.c | sort -u | while read -r header; do
    "$gtelight" export "$source/examples/torus.obj" -o "$header"
done

flags=(-std=c11 -Wall -Wextra -Werror -I"$source/include" -I"$source" -include gtelight/gtelight.h)
for block in *.c; do
    promised=$(sed -n 's|.*// prints ||p' "$block")
    if grep -q '#include <psx' "$block"; then
        echo "$block needs an SDK"
    elif [[ $promised ]]; then
        cc "${flags[@]}" "$block" "$@" -o program
        diff <(./program) - <<<"$promised"
        echo "$block prints what it says"
    elif ! grep -q '^}' "$block"; then
        printf 'void body(void) {\n#include "%s"\n}\n' "$block" |
            cc "${flags[@]}" -Wno-unused-variable -c -x c - -o body.o
        echo "$block compiles inside a function"
    else
        cc "${flags[@]}" -c "$block"
        echo "$block compiles"
    fi
done
