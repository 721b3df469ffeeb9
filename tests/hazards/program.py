"""A linked program, as the MIPS binutils show it."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path


def binutils(tool: str, *arguments: str | Path) -> str:
    command = [f"mipsel-linux-gnu-{tool}", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="latin-1").stdout


@dataclass(frozen=True, order=True)
class Symbol:
    address: int
    size: int
    name: str
    kind: str  # F for a function, O for data, or a space
    exported: bool


class Program:
    def __init__(self, path: Path) -> None:
        self.path = path
        headers = binutils("objdump", "-fht", path)
        self.entry = int(re.findall(r"start address 0x(\w+)", headers)[0], 16) & 0xFFFFFFFF
        sections = re.findall(
            r"^ *\d+ (\S+) +(\w+) +(\w+) .*\n.*CONTENTS, ALLOC(.*)", headers, re.M
        )
        self.text = [
            range(int(start, 16), int(start, 16) + int(size, 16), 4)
            for _, size, start, flags in sections
            if "CODE" in flags
        ]
        symbols = re.findall(r"^(\w{8}) (.).{4}[^d](.) \S+\t(\w+) .*?(\S+)$", headers, re.M)
        self.symbols = sorted(
            Symbol(int(address, 16), int(size, 16), name, kind, scope != "l")
            for address, scope, kind, size, name in symbols
        )
        self.words: dict[int, int] = {}
        dump = binutils("objdump", "-s", *(f"-j{section[0]}" for section in sections), path)
        for address, digits in re.findall(r"^ (\w+) (.{35})", dump, re.M):
            for index, word in enumerate(digits.split()):
                value = int.from_bytes(bytes.fromhex(word), "little")
                self.words[int(address, 16) + 4 * index] = value

    def describe(self, address: int) -> str:
        """Such as `draw+0x1c: mtc2 t0,$6`."""
        span = f"--start-address={address}", f"--stop-address={address + 4}"
        listing = binutils("objdump", "-Dz", *span, self.path)
        place = re.findall(r"<(.*)>:", listing)[0]
        return f"{place}: {' '.join(listing.splitlines()[-1].split()[2:])}"


def link_whole(library: Path, output: Path) -> Program:
    """Every function of an archive or an object file, with its calls resolved."""
    binutils("ld", "-Ttext-segment=0x10000000", "-e0", "--whole-archive", library, "-o", output)
    return Program(output)
