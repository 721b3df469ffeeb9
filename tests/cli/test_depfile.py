"""Depfiles, as the build tools themselves read them."""

import os
import shlex
import subprocess
import unittest

from harness import CommandTest


class Depfile(CommandTest):
    def make_scene(self, texture):
        self.textured_square("the square #1 $x.obj", texture)
        self.write("scène.yaml", "objects: [{model: 'the square #1 $x.obj'}]")
        program = shlex.quote(os.environ["GTELIGHT"])
        self.command = f"{program} export scène.yaml -o out.gtl --depfile out.d"
        self.write("Makefile", f"out.gtl:\n\t{self.command}\n-include out.d\n")
        rule = f"rule pack\n command = {self.command}\n depfile = out.d\n"
        self.write("build.ninja", rule + "build out.gtl: pack\n")

    def rebuilds(self, tool):
        """Runs the build, after which every file is old and the output is the newest."""
        result = subprocess.run([tool], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        for path in self.folder.iterdir():
            if path.name != "out.gtl":
                os.utime(path, (1, 1))
        return "--depfile" in result.stdout

    def test_a_change_to_any_source_rebuilds(self):
        self.make_scene("skin (2) 100%.png")
        sources = ["scène.yaml", "the square #1 $x.obj", "square.mtl", "skin (2) 100%.png"]
        for tool in ["make", "ninja"]:
            self.assertTrue(self.rebuilds(tool))
            for name in sources:
                with self.subTest(tool=tool, name=name):
                    self.assertFalse(self.rebuilds(tool))
                    later = (self.folder / "out.gtl").stat().st_mtime + 1
                    os.utime(self.folder / name, (later, later))
                    self.assertTrue(self.rebuilds(tool))
            (self.folder / "out.gtl").unlink()

    def test_a_deleted_source_does_not_stop_make(self):
        self.make_scene("old.png")
        self.rebuilds("make")
        (self.folder / "old.png").unlink()
        self.make_scene("new.png")
        self.assertTrue(self.rebuilds("make"))

    def test_a_missing_file_is_noticed_when_it_comes(self):
        self.make_scene("skin.png")
        for tool, name in [("make", "skin.png"), ("ninja", "square.mtl")]:
            (self.folder / name).rename(self.folder / "away")
            self.assertTrue(self.rebuilds(tool))
            (self.folder / "away").rename(self.folder / name)
            self.assertTrue(self.rebuilds(tool))
            self.assertFalse(self.rebuilds(tool))

    def test_a_name_that_is_make_syntax_always_rebuilds(self):
        for name in ["a;b.png", "a=b.png", "a:b.png", "a|b.png", "~a.png", "clean"]:
            with self.subTest(name):
                self.make_scene(name)
                result = self.gtelight(*shlex.split(self.command)[1:])
                self.assertIn(f"{name}: a depfile cannot hold this name", result.stderr)
                self.assertNotIn(name, (self.folder / "out.d").read_text())
                for tool in ["make", "make", "ninja", "ninja"]:
                    self.assertTrue(self.rebuilds(tool))

    def test_an_image_is_its_own_source(self):
        self.textured_square("square.obj", "skin.png")
        self.gtelight("export", "skin.png", "-o", "a b.tim", "--depfile", "out.d")
        self.assertEqual(
            (self.folder / "out.d").read_text(), "a\\ b.tim: \\\n  skin.png\nskin.png:\n"
        )

    def test_neither_file_is_written_without_the_other(self):
        model = self.textured_square("square.obj", "skin.png")
        for output, depfile in [("out.gtl", "nowhere/out.d"), ("nowhere/out.gtl", "out.d")]:
            self.assert_refused(model, "nowhere", output=output, options=["--depfile", depfile])
        options = ["--depfile", "x" * 300]
        self.assert_refused(model, "name too long", output="out.gtl", options=options)

    def test_it_replaces_no_input_and_no_output(self):
        model = self.textured_square("square.obj", "skin.png")
        self.assert_refused(model, "input", output="out.gtl", options=["--depfile", "square.mtl"])
        (self.folder / "link.d").symlink_to("new.gtl")
        for name, depfile in [("out.gtl",) * 2, ("new.gtl",) * 2, ("new.gtl", "link.d")]:
            options = ["--depfile", self.folder / depfile]
            self.assert_refused(model, "also the output", output=name, options=options, status=2)


if __name__ == "__main__":
    unittest.main()
