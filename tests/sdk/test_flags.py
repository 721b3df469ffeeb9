"""The library and a caller, in C and in C++20, under the flags that each SDK gives a game."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CONSOLE_BUILD = Path(os.environ["CONSOLE_BUILD"])
GCC, GXX = "mipsel-linux-gnu-gcc", "mipsel-linux-gnu-g++"
STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror", f"-I{ROOT}/include"]
CXX20 = ["-xc++", "-std=c++20", "-fno-exceptions", "-fno-rtti"]

# What the SDKs' own compiler, for mipsel-none-elf, has by default and Debian's has not.
BARE = "-mfp32 -fno-stack-protector -static -no-pie"
COMMON = (
    f"{BARE} -g -mabi=32 -mno-llsc -mno-abicalls -fno-pic -ffreestanding -fno-builtin -nostdlib"
)
COMMON += " -ffunction-sections -fdata-sections"
R3000 = (
    f"{COMMON} -march=r3000 -mno-mt -fsigned-char -fno-strict-overflow -Wa,--strip-local-absolute"
)
SMALL_DATA = "-G8 -mgpopt -mno-extern-sdata"
PSN00BSDK = f"{R3000} -mtune=r3000 -msoft-float"
PSYQO = (
    f"{COMMON} -march=mips1 -EL -mno-shared -mno-gpopt -fomit-frame-pointer -fno-strict-aliasing"
)
SDKS = {
    "PSn00bSDK, release": f"{PSN00BSDK} {SMALL_DATA} -O2 -DNDEBUG",
    "PSn00bSDK, debug": f"{PSN00BSDK} {SMALL_DATA} -Og -mdivide-breaks",
    "PSn00bSDK, without gp": f"{PSN00BSDK} -G0 -mno-gpopt -O2 -DNDEBUG",
    "ps1-bare-metal, release": f"{R3000} {SMALL_DATA} -O3 -DNDEBUG -mno-check-zero-division",
    "ps1-bare-metal, debug": f"{R3000} {SMALL_DATA} -Og -mdivide-breaks",
    "psyqo, release": f"{PSYQO} -Os",
    "psyqo, LTO": f"{PSYQO} -Os -flto -flto-partition=one -ffat-lto-objects",
    "psyqo, debug": f"{PSYQO} -O0",
}


def run(*command, **options):
    """Returns what it prints. Any warning is a failure."""
    done = subprocess.run(command, text=True, capture_output=True, **options)
    assert done.returncode == 0 and not done.stderr, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def library_sources():
    commands = json.loads((CONSOLE_BUILD / "compile_commands.json").read_text())
    return [entry["file"] for entry in commands if "/gtelight.dir/" in entry["command"]]


def build_games(flags):
    flags = flags.split()
    with tempfile.TemporaryDirectory() as folder:

        def compile_to(name, compiler, *arguments):
            output = Path(folder, name)
            run(compiler, *flags, *STRICT, *arguments, "-o", output)
            return output

        library = [
            compile_to(f"{index}.o", GCC, f"-I{ROOT}/src", "-c", source)
            for index, source in enumerate(library_sources())
        ]
        in_c = compile_to("c.o", GCC, "-c", HERE / "caller.c")
        in_cxx = compile_to("cxx.o", GXX, *CXX20, "-c", HERE / "caller.c")

        # The linker must keep every public function, or it would not look for what they call.
        headers = "".join(header.read_text() for header in ROOT.glob("include/gtelight/*.h"))
        listing = ["mipsel-linux-gnu-nm", "-gj", "--defined-only", *library]
        # It remarks on the files that hold only assertions.
        defined = subprocess.check_output(listing, text=True, stderr=subprocess.DEVNULL).split()
        public = set(defined) & set(re.findall(r"gtl_\w+", headers))
        assert "gtl_mesh_draw" in public
        link = ["-Wl,-emain,--gc-sections", *(f"-Wl,-u{name}" for name in public), *library]
        games = [
            compile_to("c.elf", GCC, in_c, *link),
            compile_to("cxx.elf", GCC, in_cxx, HERE / "own_libc.c", *link),
        ]
        run(sys.executable, "-B", ROOT / "tests/hazards/check.py", *games)


class Flags(unittest.TestCase):
    def test_games_link_and_have_no_hazards(self):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            builds = {name: pool.submit(build_games, flags) for name, flags in SDKS.items()}
        for name, build in builds.items():
            with self.subTest(name):
                build.result()

    def test_each_header_and_constant_is_cxx20(self):
        for compiler, foreign in [
            (["g++"], ["gte_cop2.h"]),
            ([GXX, *SDKS["psyqo, release"].split()], ["gte_software.h", "simd.h"]),
        ]:
            check = [*compiler, *STRICT, *CXX20, "-Wpedantic", "-fsyntax-only"]
            headers = [
                path for path in ROOT.glob("include/gtelight/*.h") if path.name not in foreign
            ]
            for header in headers:
                run(*check, "-", input=f"#include <gtelight/{header.name}>")
            run(*check, HERE / "caller.c")

            text = "".join(header.read_text() for header in headers)
            constants = re.findall(r"^#define (GTL_\w+) [\d(]", text, re.M)
            self.assertIn("GTL_RTPS", constants)
            uses = "".join(f"constexpr auto use_{name} = {name};" for name in constants)
            run(*check, "-", input=f"#include <gtelight/gtelight.h>\n{uses}")


if __name__ == "__main__":
    unittest.main()
