import random
import re
import struct
import subprocess
import unittest

from harness import SOURCE, TORUS, CommandTest, cap_memory_and_time, needs_player
from pack_files import read, uploads

STILL_LIFE = SOURCE / "examples/still-life/scene.yaml"

PRINT_PACK = """
#include <gtelight/gtelight.h>
#include <stdio.h>
#include "generated.h"
#include "generated.h"
int main(void) {
    fwrite(ARRAY, 1, sizeof ARRAY, stdout);
    return __alignof__(ARRAY) % 4;
}
"""


def texture_rectangles(pack):
    return [upload[:4] for upload in uploads(read(pack))]


def pixels_of(x, y, width, height):
    return {(x + i, y + j) for i in range(width) for j in range(height)}


class Export(CommandTest):
    def test_a_pack_is_the_one_that_info_describes(self):
        pack = self.export(STILL_LIFE, "scene.gtl")
        self.assertEqual(struct.unpack_from("<4sII", pack), (b"GTLP", 2, len(pack)))
        self.assertEqual(len(pack), self.info(STILL_LIFE)["pack_bytes"])

    @needs_player
    def test_an_executable_has_a_standard_header_and_the_pack(self):
        program = self.export(STILL_LIFE, "SCENE.EXE")
        self.assertEqual(program[:16], b"PS-X EXE" + bytes(8))
        entry, _, address, size = struct.unpack_from("<4I", program, 0x10)
        self.assertEqual((address, size, size % 2048), (0x80010000, len(program) - 2048, 0))
        self.assertIn(entry, range(address, address + size, 4))
        self.assertIn(self.export(STILL_LIFE, "scene.gtl"), program)

    def test_a_header_compiles_as_c_and_cpp_whatever_its_name(self):
        pack = self.export(TORUS, "torus.gtl")
        self.write("main.c", PRINT_PACK)
        for name, array in [
            ("Level 1.final.h", "Level_1_final_pack"),
            ("class.h", "class_pack"),
            ("3d.h", "scene_3d_pack"),
            ("gtl.h", "scene_gtl_pack"),
            ("__é*\n#error ??' \x1b\u202e\udcff\"\\.h", "error_pack"),
            ("城.h", "scene_pack"),
        ]:
            self.write("generated.h", self.export(TORUS, name))
            for compiler in ["cc -std=c11", "c++ -xc++ -std=c++20"]:
                with self.subTest((name, compiler)):
                    flags = f"{compiler} -Wall -Wextra -Wpedantic -Werror -DARRAY={array}".split()
                    command = [*flags, "-I", SOURCE / "include", "main.c", "-o", "main"]
                    subprocess.run(command, cwd=self.folder, check=True)
                    self.assertEqual(subprocess.check_output(self.folder / "main"), pack)

    def test_textures_keep_to_the_rectangles_given(self):
        options = ["--vram", "650,100,40,70", "--vram", "0, 0, 64, 2", "--vram", "660,120,60,20"]
        free = pixels_of(650, 100, 40, 70) | pixels_of(0, 0, 64, 2) | pixels_of(660, 120, 60, 20)
        rectangles = texture_rectangles(self.export(STILL_LIFE, "scene.gtl", *options))
        self.assertEqual(len(rectangles), 4)
        for rectangle in rectangles:
            self.assertLessEqual(pixels_of(*rectangle), free)
            free -= pixels_of(*rectangle)

    def test_too_little_vram(self):
        # Two 4-bit images of 8x8 texels and two palettes of 16 colours are 4 x 64 bytes, padded.
        options = ["--vram", "640,0,1,1"]
        self.assert_refused(STILL_LIFE, "VRAM", "256 bytes over", output="out.h", options=options)

    def assert_over_ram(self, source, output, *parts):
        message = self.assert_refused(
            source, "RAM", *parts, output=output, preexec_fn=cap_memory_and_time
        ).split("gtelight:")[-1]
        over, *sizes, room = map(int, re.findall(r"\b\d+\b", message.split(": ", 1)[1]))
        self.assertEqual((room, sum(sizes) - over), (2**21 - 2**16, room))

    @needs_player
    def test_frames_too_big_for_ram(self):
        row = "  - {model: %s, position: [%d, %d, 0]}\n"
        rows = [row % (TORUS, i % 3, i // 3 % 3) for i in range(250)]
        scene = self.write("rings.yaml", "objects:\n" + "".join(rows))
        self.assert_over_ram(scene, "out.exe", "rings.yaml", "packets", "--max-triangles")
        self.export(scene, "rings.gtl")

    def test_an_executable_that_misses_30_frames_a_second_says_so(self):
        # A ring's 504 triangles take about 23,000 cycles, and a frame at 30 Hz has 1,129,000.
        for count, slow in ((10, False), (60, True)):
            rows = [
                f"  - {{model: {TORUS}, position: [{i % 9}, {i // 9}, 0]}}\n" for i in range(count)
            ]
            scene = self.write("rings.yaml", "objects:\n" + "".join(rows))
            message = self.gtelight("export", scene, "-o", "out.exe").stderr
            self.assertEqual("frames a second" in message, slow, message)
            self.assertEqual("largest stage" in message and "--max-triangles" in message, slow)

    def test_a_pack_too_big_for_ram(self):
        chance = random.Random(1)
        lines = []
        for _ in range(56000):
            centre = [chance.uniform(0, 100) for _ in range(3)]
            for _ in range(3):
                lines.append("v %.3f %.3f %.3f" % tuple(c + chance.random() for c in centre))
            lines.append("f -3 -2 -1")
        self.assert_over_ram(self.write("dust.obj", "\n".join(lines)), "out.gtl", "geometry")

    def test_bad_usage(self):
        for output, options, part in [
            ("out.bin", "", ".gtl"),
            ("out.exe", "--size 640x480", "320x240"),
            ("out.exe", "--vram 300,400,64,64", "overlaps"),
            ("out.png", "--vram 300,200,64,64", "overlaps"),
            ("out.gtl", "--vram 1000,0,25,1", "1024x512"),
            ("out.gtl", "--vram 640,0,0,1", "1024x512"),
            ("out.gtl", "--vram 640,0,64", "X,Y,W,H"),
            ("out.gtl", "--vram 640,0,1,1 " * 65, "64"),
            ("out.gtl", "--bits 4", "only to a .tim"),
            ("out.tim", "--vram 640,0,64,64", "not apply"),
            ("out.tim", "--bits 24", "4, 8 or 16"),
            ("out.tim", "--palette-at 8,480", "multiple of 16"),
            ("out.tim", "--image-at 0,512", "1024x512"),
        ]:
            with self.subTest(options):
                self.assert_refused(TORUS, part, output=output, options=options.split(), status=2)


if __name__ == "__main__":
    unittest.main()
