"""Says where the console's cycles go, in one frame of the player or in a benchmark's program."""

import argparse
import bisect
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple


class Counts(NamedTuple):
    runs: int
    cycles: int
    misses: int
    calls: int
    cycles_in_calls: int


def output_of(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        prog="scripts/bench profile",
        description=__doc__,
        epilog="The rest is a model or scene with options for `gtelight export`, or a pack.",
        allow_abbrev=False,
    )
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--program", metavar="NAME", help="such as time_pack, not the player")
    parser.add_argument("--payload", metavar="FILE", help="the program's input, not a pack")
    parser.add_argument("--within", metavar="FUNCTION", help="count only inside its calls")
    parser.add_argument("--call", metavar="N", type=int, default=0, help="only its Nth, from 1")
    parser.add_argument("--code", metavar="REGEX", help="list these functions' instructions")
    given, export = parser.parse_known_args()
    if not (export or given.program):
        parser.error("the player needs an input")
    return given, export


def functions_of(elf: Path) -> list[tuple[int, str]]:
    symbols = re.findall(r"(\w{8}) [tTW] (\S+)", output_of("mipsel-linux-gnu-nm", "-n", elf))
    return [(int(address, 16), name) for address, name in symbols]


def count(given: argparse.Namespace, export: list[str], within: int) -> dict[int, Counts]:
    program = given.build / f"console/bin/{given.program}.exe" if given.program else "player"
    with tempfile.TemporaryDirectory() as folder:
        payload = given.payload or "none"
        if len(export) == 1 and export[0].endswith(".gtl"):
            payload = export[0]
        elif export:
            payload = Path(folder, "scene.gtl")
            output_of(given.build / "bin/gtelight", "export", *export, "-o", payload)
        text = output_of(given.build / "bin/bench_profile", program, payload, within, given.call)
    rows = ([int(field) for field in line.split()] for line in text.splitlines())
    return {row[0]: Counts(*row[1:]) for row in rows}


def print_functions(functions: list[tuple[int, str]], counts: dict[int, Counts]) -> None:
    words: dict[tuple[int, str], list[Counts]] = defaultdict(list)
    for address, word in counts.items():
        index = bisect.bisect_right(functions, address, key=lambda function: function[0])
        words[functions[index - 1] if index else (0, "BIOS")].append(word)
    words[0, "in all"] = list(counts.values())
    sums = {function: Counts(*map(sum, zip(*run))) for function, run in words.items()}
    total = sums[0, "in all"].cycles
    print(
        "   cycles      %  with callees   calls  instructions  misses  bytes run  cache  function"
    )
    for (address, name), own in sorted(sums.items(), key=lambda item: -item[1].cycles):
        print(
            f"{own.cycles:9} {100 * own.cycles / total:6.1f}"
            f" {own.cycles_in_calls if address else total:13} {own.calls:7} {own.runs:13}"
            f" {own.misses:7} {4 * len(words[address, name]):10}    {address % 4096:03x}  {name}"
        )


def print_code(elf: Path, pattern: str, counts: dict[int, Counts]) -> None:
    listing = output_of("mipsel-linux-gnu-objdump", "-dz", "--no-show-raw-insn", elf)
    for name, body in re.findall(r"^\w{8} <(\S+)>:\n((?:.+\n)+)", listing, re.MULTILINE):
        lines = [(counts.get(int(line[:8], 16)), line) for line in body.splitlines()]
        if re.fullmatch(pattern, name) and any(word for word, _ in lines):
            print(f"\n   cycles    runs   each  misses  {name}")
            for word, line in lines:
                if word:
                    each = word.cycles / word.runs
                    print(f"{word.cycles:9} {word.runs:7} {each:6.1f} {word.misses:7}  {line}")
                else:
                    print(f"{'':34}{line}")


def main() -> None:
    given, export = parse_arguments()
    name = f"console/bin/{given.program}" if given.program else "player/bin/player"
    elf = given.build / f"{name}.elf"
    functions = functions_of(elf)
    within = [address for address, function in functions if function == given.within]
    if given.within and not within:
        sys.exit(f"{elf.name} has no function {given.within}; it may have been inlined")
    counts = count(given, export, within[0] if within else 0)
    if not counts:
        sys.exit("there was no such call")
    print_functions(functions, counts)
    if given.code:
        print_code(elf, given.code, counts)


if __name__ == "__main__":
    main()
