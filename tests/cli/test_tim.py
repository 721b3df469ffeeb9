"""The files are read back as psx-spx describes the format."""

import itertools
import struct
import unittest
from types import SimpleNamespace

from harness import TORUS, CommandTest
from PIL import Image


def color_15(red, green, blue):
    return red >> 3 | green >> 3 << 5 | blue >> 3 << 10


class Tim(CommandTest):
    def section(self, data, offset):
        size, x, y, width, height = struct.unpack_from("<I4H", data, offset)
        self.assertEqual(size, 12 + 2 * width * height)
        values = struct.unpack_from(f"<{width * height}H", data, offset + 12)
        return (x, y, width, height), list(values), offset + size

    def tim(self, picture, *options, name="in.png", **saving):
        picture.save(self.folder / name, **saving)
        data = self.export(name, "out.tim", *options)
        magic, flags = struct.unpack_from("<II", data)
        self.assertEqual(magic, 0x10)
        tim, offset = SimpleNamespace(bits={8: 4, 9: 8, 2: 16}[flags], palette=None), 8
        if flags & 8:
            tim.palette_rect, tim.palette, offset = self.section(data, offset)
        tim.rect, pixels, offset = self.section(data, offset)
        self.assertEqual(len(data), offset + offset % 4)
        shifts, mask = range(0, 16, tim.bits), (1 << tim.bits) - 1
        tim.texels = [pixel >> shift & mask for pixel in pixels for shift in shifts]
        tim.colors = [tim.palette[i] for i in tim.texels] if tim.palette else tim.texels
        return tim

    def indexed(self, size, indices, palette):
        picture = Image.new("P", size)
        picture.putpalette([channel for color in palette for channel in color])
        picture.putdata(indices)
        return picture

    def test_a_palette_keeps_its_order_and_its_unused_and_repeated_entries(self):
        palette = [(248 - i % 5 * 40, i // 10 * 8, 64) for i in range(200)]
        indices = [i * 7 % 13 for i in range(24)]
        files = [{"name": "in." + suffix} for suffix in ("png", "bmp", "tga")]
        files.append({"name": "in.tga", "compression": "tga_rle"})
        depths = [([], 4, 16), (["--bits", 8], 8, 200)]
        for saving, (options, bits, kept) in itertools.product(files, depths):
            tim = self.tim(self.indexed((8, 3), indices, palette), *options, **saving)
            self.assertEqual((tim.bits, tim.texels), (bits, indices))
            self.assertEqual(tim.palette[:kept], [color_15(*color) for color in palette[:kept]])
            self.assertEqual(tim.rect, (320, 0, bits // 2, 3))
            self.assertEqual(tim.palette_rect, (0, 480, 1 << bits, 1))

    def test_holes_black_and_glass_at_each_depth_and_place(self):
        picture = Image.new("RGBA", (4, 1))
        for third, expected in [
            ((8, 16, 24, 255), [0, 0x8000, 0x0C41, 31]),
            ((8, 16, 24, 128), [0, 0x0400, 0x8C41, 31]),
        ]:
            picture.putdata([(9, 99, 9, 0), (0, 0, 0, 255), third, (255, 0, 0, 255)])
            for bits in 4, 8, 16:
                places = "--image-at 1020,511 --palette-at 768,7".split()
                tim = self.tim(picture, "--bits", bits, *places)
                self.assertEqual((tim.bits, tim.colors), (bits, expected))
                self.assertEqual(tim.rect, (1020, 511, bits // 4, 1))
                self.assertTrue(bits == 16 or tim.palette_rect[:2] == (768, 7))

    def test_alpha_that_is_zero_throughout_is_solid(self):
        self.assertEqual(self.tim(Image.new("RGBA", (4, 1), (255, 0, 0, 0))).colors, [31] * 4)

    def test_an_odd_size_is_padded_with_holes_or_its_edge(self):
        red = Image.new("RGB", (3, 3), "red")
        self.assertEqual(self.tim(red).colors, [31, 31, 31, 0] * 3)
        self.assertEqual(self.tim(red, "--bits", 16).rect, (320, 0, 3, 3))
        full = self.indexed((2, 1), [3, 9], [(i * 8, 8, 8) for i in range(16)])
        self.assertEqual(self.tim(full).texels, [3, 9, 9, 9])

    def test_many_colours_are_reduced_only_as_asked(self):
        picture = Image.new("RGB", (32, 32))
        picture.putdata([(i % 32 * 8, i // 32 * 8, 8) for i in range(1024)])
        exact = [color_15(*color) for color in picture.getdata()]
        self.assertEqual(self.tim(picture, "--bits", 16).colors, exact)
        for have, want in zip(self.tim(picture, "--bits", 4).colors, exact):
            self.assertLessEqual(abs(have % 32 - want % 32), 5)
            self.assertLessEqual(abs((have >> 5) - (want >> 5)), 5)

    def test_what_does_not_fit_is_refused(self):
        Image.new("RGB", (64, 40), "red").save(self.folder / "in.png")
        for options, part in [
            ("--bits 16 --image-at 1000,0", "40 over its right"),
            ("--image-at 0,500", "28 over its bottom"),
            ("--bits 8 --palette-at 784,0", "16 over its right"),
            ("--palette-at 320,39", "overlaps"),
        ]:
            self.assert_refused("in.png", "in.png", part, output="out.tim", options=options.split())

    def test_bad_input(self):
        self.assert_refused(TORUS, "torus.obj", "PNG", output="out.tim")
        Image.new("RGB", (4, 4)).save(self.folder / "in.tim", "PNG")
        self.assert_refused("in.tim", "input", output="./in.tim")


if __name__ == "__main__":
    unittest.main()
