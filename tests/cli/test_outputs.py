"""Every output is written whole or not at all, and never over an input."""

import os
import resource
import signal
import subprocess
import unittest

from harness import CommandTest
from model_files import Gltf

SMALL = ["square.obj", "--size", "32x32"]
OUTPUTS = {
    "still.png": ["render", *SMALL, "-o"],
    "film.png": ["render", *SMALL, "--turntable", 2, "-o"],
    "film.gif": ["render", *SMALL, "--turntable", 2, "-o"],
    "pack.gtl": ["export", "square.obj", "-o"],
    "pack.h": ["export", "square.obj", "-o"],
    "skin.tim": ["export", "skin.png", "-o"],
    "vram.png": ["info", "square.obj", "--vram-picture"],
    "pack.d": ["export", "square.obj", "-o", "null.gtl", "--depfile"],
}
if os.environ["GTELIGHT_PLAYER"]:
    OUTPUTS["game.exe"] = ["export", "square.obj", "-o"]


class Outputs(CommandTest):
    def setUp(self):
        super().setUp()
        self.textured_square("square.obj", "skin.png")
        (self.folder / "null.gtl").symlink_to(os.devnull)

    def test_a_full_disk_leaves_what_was_there(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (30, 30))

        for name, command in OUTPUTS.items():
            for _ in ["new", "earlier"]:
                before = self.files()
                result = self.gtelight(*command, name, status=1, preexec_fn=fill_disk)
                self.assertIn(f"{name}: cannot write: File too large", result.stderr)
                self.assertEqual(self.files(), before)
                self.write(name, "earlier")

    def test_a_missing_folder_is_named(self):
        before = self.files()
        for name, command in OUTPUTS.items():
            result = self.gtelight(*command, f"nowhere/{name}", status=1)
            self.assertIn(f"nowhere/{name}: cannot write: No such file", result.stderr)
        self.assertEqual(self.files(), before)

    def test_a_missing_folder_is_named_before_the_work(self):
        self.assert_refused("absent.obj", "nowhere/out.png", output="nowhere/out.png")

    def test_a_signal_in_mid_write_leaves_a_whole_file(self):
        def as_in_a_terminal():
            for number in (signal.SIGINT, signal.SIGHUP):
                signal.signal(number, signal.SIG_DFL)

        (self.folder / "preload.so").symlink_to(os.environ["GTELIGHT_SIGNAL_IN_WRITE"])
        preloaded = {
            **os.environ,
            "LD_PRELOAD": "./preload.so",  # a path with a space would be taken for two
            "ASAN_OPTIONS": "verify_asan_link_order=0",
        }
        for name, command in OUTPUTS.items():
            command = [str(word).replace("null", "pack") for word in command]
            self.gtelight(*command, name)
            whole = self.files()
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                with self.subTest(name=name, signal=number):
                    self.write(name, "earlier")
                    environment = {**preloaded, "SIGNAL_IN_WRITE": str(int(number))}
                    self.gtelight(
                        *command, name, status=-number, env=environment, preexec_fn=as_in_a_terminal
                    )
                    self.assertEqual(self.files(), whole)

    def test_a_failed_write_to_standard_output(self):
        reader, closed_pipe = os.pipe()
        os.close(reader)
        with open("/dev/full", "wb") as full, open(closed_pipe, "wb") as pipe:
            for output, cause in [(full, "No space left"), (pipe, "Broken pipe")]:
                for words in ["--version", "render --help", "info square.obj --json"]:
                    command = [os.environ["GTELIGHT"], *words.split()]
                    result = subprocess.run(
                        command, cwd=self.folder, stdout=output, stderr=subprocess.PIPE, text=True
                    )
                    self.assertEqual(result.returncode, 1)
                    self.assertIn(f"standard output: {cause}", result.stderr)

    def test_a_link_and_permissions_stay(self):
        (self.folder / "link.gtl").symlink_to("not yet.gtl")
        pack = self.export("square.obj", "link.gtl")
        (self.folder / "not yet.gtl").chmod(0o640)
        self.export("square.obj", "link.gtl")
        self.assertTrue((self.folder / "link.gtl").is_symlink())
        self.assertEqual((self.folder / "not yet.gtl").read_bytes(), pack)
        self.assertEqual((self.folder / "not yet.gtl").stat().st_mode & 0o777, 0o640)

    def test_no_input_is_overwritten_by_any_name(self):
        self.write("points.bin", Gltf().data)
        self.write("points.gltf", Gltf().text("points.bin"))
        self.write("scene.yaml", "objects: [{model: square.obj}, {model: points.gltf}]")
        inputs = ["scene.yaml", "square.obj", "square.mtl", "skin.png", "points.gltf", "points.bin"]
        cases = [(source, "pack.gtl") for source in inputs] + [("skin.png", n) for n in OUTPUTS]
        for source, name in cases:
            command = ["scene.yaml" if word == "square.obj" else word for word in OUTPUTS[name]]
            for link in (os.symlink, os.link):
                with self.subTest(source=source, name=name, link=link):
                    link(self.folder / source, self.folder / name)
                    before = self.files()
                    result = self.gtelight(*command, name, status=1)
                    self.assertIn("input's own files", result.stderr)
                    self.assertEqual(self.files(), before)
                    (self.folder / name).unlink()
        self.assert_refused("scene.yaml", "input's own files", output="./skin.png")


if __name__ == "__main__":
    unittest.main()
