#!/bin/sh
# check_build.sh PYTHON CHECKER FOLDER: checks every program and copy of the library in a console
# build. Finding none is an error too, as the checker then has no argument.
# The drivers cannot be linked alone, and are checked inside the programs.
find "$3" \( -name '*.elf' -o -name 'libgtelight*.a' ! -name '*_ps1.a' \) -print0 |
    xargs -0 -n 4 -P 2 "$1" -B "$2"
