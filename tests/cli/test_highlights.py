"""Highlights and lamps on the console, against the per-pixel pipeline."""

import unittest

from harness import SOURCE, SQUARE, CommandTest

LESSON = SOURCE / "examples/blinn-phong/scene.yaml"
FLOOR = ((160, 160), (160, 220), (100, 200), (20, 225), (280, 190), (40, 150))
WALL = """
camera: {eye: [0, 0, 1], target: [0, 0, 0], fov: 90}
ambient: [0, 0, 0]
lights: [{type: point, position: [0, 0, 0.5]}]
objects: [{model: square.obj, material: {color: [0.4, 0, 0], shininess: 8}}]
"""


class HighlightTest(CommandTest):
    def test_the_lessons_bare_term_is_the_pixel_pipelines(self):
        for model in ("blinn", "phong"):
            options = ("--specular", model, "--only", "specular")
            console = self.render(LESSON, *options, "--no-dither")
            exact = self.render(LESSON, *options, "--pipeline", "pixel")
            self.assertGreater(exact.getpixel(FLOOR[1])[0], 100)
            for at in FLOOR:
                with self.subTest((model, at)):
                    self.assertAlmostEqual(console.getpixel(at)[0], exact.getpixel(at)[0], delta=16)

    def test_a_plain_wall_carries_a_lamp_unless_the_scene_asks_for_less(self):
        self.write("square.obj", SQUARE)

        def middle_and_side(keys):
            picture = self.render(self.write("wall.yaml", WALL + keys), "--no-dither")
            return picture.getpixel((160, 120)), picture.getpixel((260, 120))

        middle, side = middle_and_side("")
        self.assertGreater(middle[1], 200)
        self.assertLess(side[1], 30)
        middle, side = middle_and_side("highlights: false")
        self.assertEqual(middle[1], 0)
        self.assertAlmostEqual(middle[0], 102, delta=10)
        self.assertAlmostEqual(side[0], 102 * 0.5 / (0.5**2 + 0.83**2) ** 0.5, delta=10)
        middle, side = middle_and_side("highlights: false\nfold_lamps: true")
        self.assertGreater(middle[0], 0)
        self.assertEqual(middle, side)


if __name__ == "__main__":
    unittest.main()
