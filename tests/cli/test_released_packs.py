"""Packs that gtelight 0.1 exported come up to date whole, and still draw their pictures."""

import unittest

from harness import CommandTest, test_data
from pack_files import SIZES, format1, read, vram
from PIL import Image, ImageChops, ImageFilter

RELEASED = sorted((test_data() / "released").glob("*.gtl"))

# Two 5-bit steps: one for a colour that is rounded another way, and one for its dither.
ROUNDING = 17

# Where faces are subdivided, each picture may be astray by the default tolerance of 2 pixels.
WARP = 2 + 2

# There, too, a shift of under a pixel decides whether a line that is thinner than one shows at all.
THIN_LINE_PIXELS = 320 * 240 // 2000


def stray_pixels(picture, reference, reach):
    """How many lie outside the range of the reference's colours within `reach` pixels."""
    low, high = (
        reference.filter(kind(2 * reach + 1)) if reach else reference
        for kind in (ImageFilter.MinFilter, ImageFilter.MaxFilter)
    )
    excess = ImageChops.lighter(
        ImageChops.subtract(low, picture), ImageChops.subtract(picture, high)
    )
    return sum(max(pixel) > ROUNDING for pixel in excess.getdata())


class ReleasedPacks(CommandTest):
    def differences(self, pack, released):
        reach = WARP if read(released.read_bytes())["splits"] else 0
        picture = self.render(pack)
        with Image.open(released.with_suffix(".png")) as file:
            expected = file.convert("RGB")
        stray = stray_pixels(picture, expected, reach) + stray_pixels(expected, picture, reach)
        return max(0, stray - THIN_LINE_PIXELS) if reach else stray

    def test_each_holds_what_it_held(self):
        self.assertTrue(RELEASED)
        for path in RELEASED:
            old, new = read(path.read_bytes()), read(self.export(path, "new.gtl"))
            for name in {"scene", *SIZES} - {"clusters", "textures", "texels"}:
                self.assertEqual(new[name], old[name], f"{path.name}: {name}")
            self.assertEqual(vram(new), vram(old), path.name)

    def test_each_draws_its_picture(self):
        for path in RELEASED:
            with self.subTest(path.name):
                self.export(path, "new.gtl")
                self.assertEqual(self.render("new.gtl"), self.render(path))
                self.assertEqual(self.differences("new.gtl", path), 0)

    def test_the_comparison_would_notice_lost_lights_or_textures(self):
        for path in RELEASED:
            old = read(path.read_bytes())
            for lost in ("lights", "sources"), ("textures",):
                if any(old[name] for name in lost):
                    with self.subTest(path.name, lost=lost):
                        self.write("less.gtl", format1({**old, **dict.fromkeys(lost, b"")}))
                        self.assertGreater(self.differences("less.gtl", path), 100)


if __name__ == "__main__":
    unittest.main()
