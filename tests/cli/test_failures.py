import unittest

from harness import SQUARE, TORUS, CommandTest


class Failures(CommandTest):
    def test_bad_files(self):
        self.assert_refused("absent.glb", "absent.glb", "No such file")
        self.assert_refused(self.write("empty.obj", ""), "empty.obj", "empty")
        self.assert_refused(self.write("notes.txt", "hello"), "notes.txt", ".glb")
        cut = b"glTF\x02\0\0\0\0\x10\0\0\0\x08\0\0JSON{"
        self.assert_refused(self.write("cut.glb", cut), "cut.glb", "cut off")

    def test_bad_scene_files(self):
        self.write("square.obj", SQUARE)
        start = "objects:\n  - model: square.obj\n"
        self.assert_refused(self.write("a.yaml", start + "    spin: 1\n"), "a.yaml:3", "spin")
        self.assert_refused(self.write("b.yaml", start + "    scale: 1.x\n"), "b.yaml:3", "1.x")
        self.assert_refused(
            self.write("c.yaml", start + "  - model: gone.obj\n"), "c.yaml:3", "gone"
        )

    def test_bad_usage(self):
        render = ["render", TORUS, "-o", "out.png"]
        for arguments, part in [
            ([], "no command"),
            (["paint"], "paint"),
            (["render", TORUS], "-o"),
            (["render", "-o", "out.png"], "needs a model"),
            (render + ["--size", "641x480"], "640x480"),
            (render + ["--eye", "1,2"], "--eye"),
            (render + ["--eye"], "needs a value"),
            (render + ["--sparkle"], "--sparkle"),
            (["rendre"], 'did you mean "render"'),
            (render + ["--units-per-meter=9"], 'did you mean "units-per-metre"'),
            (render + ["-size", "64x64"], "two dashes"),
            (render + ["--bake=yes"], "--bake takes no value"),
            (render + ["--background"], "leave out the #"),
            (render + ["--eye", ""], "is empty"),
            (render + ["--eye", "0,5,1,2"], "three numbers"),
            (render + ["--shininess", "2,5"], "decimal comma"),
            (render + ["--json"], "--json"),
            (render + ["second.obj"], "second.obj"),
        ]:
            with self.subTest(arguments):
                self.assertIn(part, self.gtelight(*arguments, status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
