"""Compares the pictures of small models."""

from harness import CommandTest
from model_files import mtl, obj
from PIL import Image, ImageChops

COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]


def quarters(colors, size=(32, 32)):
    picture = Image.new("RGBA" if len(colors[0]) == 4 else "RGB", (2, 2))
    picture.putdata(colors)
    return picture.resize(size, Image.Resampling.NEAREST)


class PictureTest(CommandTest):
    def setUp(self):
        super().setUp()
        quarters(COLORS).save(self.folder / "clean.png")

    def picture(self, name, content, warning=None):
        """It must be read with that warning alone, and show something."""
        view = "--size", "96x96", "--eye", "1,1,6", "--target", "0,0,0", "--no-dither"
        result = self.gtelight("render", self.write(name, content), "-o", "out.png", *view)
        self.assertEqual(len(result.stderr.splitlines()), bool(warning), result.stderr)
        self.assertIn(warning or "", result.stderr)
        with Image.open(self.folder / "out.png") as picture:
            self.assertGreater(len(picture.getcolors(96 * 96)), 1)
            return picture.convert("RGB")

    def textured(self, texture):
        self.write("square.mtl", mtl(texture))
        return self.picture("square.obj", obj())

    def assert_same(self, picture, clean, tolerance=0, stray_pixels=0):
        differences = ImageChops.difference(picture, clean).getdata()
        self.assertLessEqual(sum(max(each) > tolerance for each in differences), stray_pixels)

    def warnings(self, name, content):
        return self.gtelight("info", self.write(name, content)).stderr
