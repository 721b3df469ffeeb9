"""Runs the gtelight command, named by GTELIGHT, in a temporary folder."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
TORUS = SOURCE / "examples" / "torus.obj"
SQUARE = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n"

needs_player = unittest.skipUnless(os.getenv("GTELIGHT_PLAYER"), "built without a MIPS compiler")


def cap_memory_and_time():
    sanitized = os.environ["GTELIGHT_SANITIZE"] != "0"
    seconds = 200 if sanitized else 20  # the sanitizers take up to ten times as long
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    if not sanitized:  # they reserve terabytes
        resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))


def test_data():
    folder = os.environ.get("GTELIGHT_TEST_DATA")
    if not folder:
        print("skipped: GTELIGHT_TEST_DATA is not set")
        sys.exit(77)
    return Path(folder)


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.iterdir()}

    def textured_square(self, name, texture):
        Image.new("RGB", (8, 8), (200, 100, 50)).save(self.folder / texture, "PNG")
        self.write("square.mtl", f"newmtl skin\nmap_Kd {texture}\n")
        body = SQUARE.replace("f 1 2 3 4", "vt 0 0\nf 1/1 2/1 3/1 4/1")
        return self.write(name, "mtllib square.mtl\nusemtl skin\n" + body)

    def gtelight(self, *arguments, status=0, **settings):
        result = subprocess.run(
            [os.environ["GTELIGHT"], *map(str, arguments)],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
            **settings,
        )
        self.assertIn(result.returncode, (0, 1) if status is None else (status,), result.stderr)
        self.assertNotIn("Sanitizer", result.stderr)
        return result

    def render(self, source, *options):
        self.gtelight("render", source, "-o", "out.png", *options)
        with Image.open(self.folder / "out.png") as picture:
            return picture.convert("RGB")

    def info(self, source, *options):
        return json.loads(self.gtelight("info", source, "--json", *options).stdout)

    def assert_refused(self, source, *parts, output="out.png", options=(), status=1, **settings):
        """It fails with these words, and changes no file. Returns the message."""
        suffix = Path(output).suffix
        self.write("out" + suffix, "earlier")
        before = self.files()
        arguments = ["render" if suffix == ".png" else "export", source, "-o", output, *options]
        message = self.gtelight(*arguments, status=status, **settings).stderr
        for part in parts:
            self.assertIn(part, message)
        self.assertEqual(self.files(), before)
        return message

    def export(self, source, output, *options):
        self.gtelight("export", source, "-o", output, *options)
        return (self.folder / output).read_bytes()

    def assert_color(self, actual, expected, tolerance=9):
        for have, want in zip(actual, expected):
            self.assertAlmostEqual(have, want, delta=tolerance, msg=f"{actual} is not {expected}")
