"""Past a limit of the scene file or the command line, the refusal takes little time or memory."""

import os
import unittest

from harness import SQUARE, TORUS, CommandTest, cap_memory_and_time
from model_files import Gltf

OBJECTS = "objects: [{model: a.obj}]\n"
MIB = 2**20


def copies(keys, count):
    return f"objects: [&a {{{keys}}}" + ",*a" * (count - 1) + "]"


class Limits(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.obj", SQUARE)

    def assert_over(self, source, part, *options, status=1):
        result = self.gtelight(
            "render",
            source,
            "-o",
            "out.png",
            *options,
            status=status,
            preexec_fn=cap_memory_and_time,
        )
        self.assertIn(part, result.stderr)
        self.assertFalse((self.folder / "out.png").exists())

    def test_the_size_of_a_scene_file(self):
        self.render(self.write("a.yaml", OBJECTS.ljust(4 * MIB, "#")))
        (self.folder / "out.png").unlink()
        for size in (4 * MIB + 1, 2**35):
            os.truncate(self.folder / "a.yaml", size)
            self.assert_over("a.yaml", "limit of 4 MiB")
        (self.folder / "endless.yaml").symlink_to("/dev/zero")
        self.assert_over("endless.yaml", "not a file")

    def test_what_a_scene_file_holds(self):
        doubling = "".join(f"- &a{i + 1} [*a{i}, *a{i}]\n" for i in range(99))
        tags = "".join(f"%TAG !{i}! a\n" for i in range(250000))
        lamps = "lights: [&a {to_light: [0, 1, 0]}" + ",*a" * 256 + "]"
        named = Gltf()
        named["nodes"][0]["name"] = "x" * MIB
        self.write("a.gltf", named.text("a.bin"))
        self.write("a.bin", named.data)
        for text, part in [
            (copies("model: a.gltf", 9000), "1024 bytes in a node's name"),
            ("[" * 4 * MIB, "32 levels"),
            ("- " * 2 * MIB, "32 levels"),
            ("- &a0 x\n" + doubling, "1000000 values"),
            ("[" + "0," * 1000001, "1000000 values"),
            (copies("model: a.obj, name: " + "x" * 3 * MIB, 9000), "1024 bytes"),
            (tags + "---\n" + OBJECTS, "%TAG"),
            (OBJECTS + lamps, "256 lights"),
            (copies("model: a.obj", 20001), "20000 models"),
            (copies("model: a.obj", 20000), "20000 nodes"),
            (copies(f"model: '{TORUS}'", 4000), "2000000 triangles"),
            (copies(f"model: '{TORUS}', static: true", 3900), "limit of 200000"),
            (copies("model: a.obj, static: true, longest_edge: 1e-9", 1), "limit of 200000"),
        ]:
            with self.subTest(part):
                self.assert_over(self.write("a.yaml", text), part)

    def test_the_size_of_a_picture(self):
        for options, part in [
            ("--size 641x480", "640x480"),
            ("--pipeline pixel --size 8193x32", "8192x8192"),
            ("--size 4294967360x64", "8192x8192"),
            ("--scale 17", "1 to 16"),
            ("--pipeline pixel --size 8192x8192 --scale 3", "16384 pixels"),
            ("--turntable 1001", "2 to 1000"),
            ("--pipeline pixel --size 8192x8192 --scale 2 --turntable 1000", "100 million"),
        ]:
            with self.subTest(options):
                self.assert_over("a.obj", part, *options.split(), status=2)

    def test_numbers_are_finite_and_in_range(self):
        for number in ["nan", "-inf", ".inf", "1e39"]:
            for option in [
                "--eye=0,%s,1",
                "--target=%s,0,0",
                "--shininess=%s",
                "--units-per-metre=%s",
            ]:
                self.assert_over("a.obj", option.split("=")[0], option % number, status=2)
            for keys in ["rotation: [0, %s, 0]", "scale: %s", "material: {shininess: %s}"]:
                scene = self.write("a.yaml", copies("model: a.obj, " + keys % number, 1))
                self.assert_over(scene, f'"{number}" is not a')
        self.assert_over("a.obj", "1e9", "--eye=0,0,2e9", status=2)
        self.assert_over("a.obj", "1e-6", "--units-per-metre=1e-40", status=2)


if __name__ == "__main__":
    unittest.main()
