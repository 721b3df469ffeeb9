import resource
import signal
import unittest

from harness import SOURCE, SQUARE, TORUS, CommandTest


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

    def test_a_missing_folder(self):
        self.assert_refused(TORUS, "nowhere/out.png", "No such file", output="nowhere/out.png")

    def test_a_write_that_fails_halfway(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        self.assert_refused(TORUS, "out.png", "cannot write", preexec_fn=limit_file_size)

    def test_an_input_is_never_overwritten(self):
        self.write("skin.png", next((SOURCE / "examples/still-life").glob("*.png")).read_bytes())
        self.write("square.mtl", "newmtl skin\nmap_Kd skin.png\n")
        body = SQUARE.replace("f 1 2 3 4", "vt 0 0\nf 1/1 2/1 3/1 4/1")
        model = self.write("square.obj", "mtllib square.mtl\nusemtl skin\n" + body)
        self.assert_refused(model, "skin.png", "input", output="./skin.png")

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
            (render + ["--json"], "--json"),
            (render + ["second.obj"], "second.obj"),
        ]:
            with self.subTest(arguments):
                self.assertIn(part, self.gtelight(*arguments, status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
