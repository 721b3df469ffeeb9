"""A light that the camera carries."""

import math
import unittest

from harness import SOURCE, SQUARE, CommandTest

LEVEL = SOURCE / "examples/level"
TORCH = "{type: point, carried: true, position: [0.5, 0, -1], range: 5}"


def tiled_wall(keys, light=TORCH):
    """Metre tiles at z = 0, each turned a quarter further than the last."""
    tiles = [
        f"  - {{model: square.obj, scale: 0.5, position: [{x}, {y}, 0],"
        f" rotation: [0, 0, {90 * (x + y)}], material: {{color: [1, 1, 1]}}, {keys}}}\n"
        for x in range(-6, 7)
        for y in range(-3, 4)
    ]
    return (
        "camera: {eye: [0, 0, 3], target: [0, 0, 0], fov: 90}\nambient: [0, 0, 0]\n"
        f"lights: [{light}]\nobjects:\n" + "".join(tiles)
    )


class TorchTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("square.obj", SQUARE)

    def test_it_follows_the_camera_over_tiles_without_a_seam(self):
        for keys in ("static: true, longest_edge: 0.75", "static: false"):
            wall = self.write("wall.yaml", tiled_wall(keys))
            for eye, pipeline in ((0, "ps1"), (1.3, "ps1"), (1.3, "pixel")):
                view = ("--eye", f"{eye},0,3", "--target", f"{eye},0,0")
                picture = self.render(wall, *view, "--pipeline", pipeline, "--no-dither")
                with self.subTest((keys, eye, pipeline)):
                    self.assert_follows_the_formula(picture)

    def assert_follows_the_formula(self, picture):
        for y in range(1, 240):
            for x in range(1, 320):
                here = picture.getpixel((x, y))[0]
                distance = math.hypot((x - 160) / 40 - 0.5, (y - 120) / 40, 2)
                light = 255 * 2 / distance * max(1 - (distance / 5) ** 2, 0) ** 2
                self.assertAlmostEqual(here, light, delta=22, msg=(x, y))
                for neighbour in ((x - 1, y), (x, y - 1)):  # one step of five bits at most
                    self.assertAlmostEqual(here, picture.getpixel(neighbour)[0], delta=9)

    def test_a_carried_spot_turns_with_the_camera(self):
        spot = "{type: spot, carried: true, position: [0, 0, 0], target: [0, 0, -1], angle: 25}"
        wall = self.write("wall.yaml", tiled_wall("static: true, longest_edge: 0.5", spot))
        for pipeline in ("ps1", "pixel"):
            picture = self.render(wall, "--target", "2,0.5,0", "--pipeline", pipeline)
            self.assertAlmostEqual(
                picture.getpixel((160, 120))[0], 255 * 3 / 13.25**0.5, delta=12
            )
            self.assertEqual(picture.getpixel((60, 120)), (0, 0, 0))

    def test_it_reveals_the_levels_black_corner(self):
        scene = (LEVEL / "scene.yaml").read_text().replace("model: ", f"model: {LEVEL}/")
        unlit = "".join(line for line in scene.splitlines(True) if "carried" not in line)
        view = ("--eye", "13,1.6,-1", "--target", "15,0.8,1")
        self.assertIsNone(self.render(self.write("dark.yaml", unlit), *view).getbbox())
        lit = self.render(LEVEL / "scene.yaml", *view).convert("L")
        self.assertGreater(sum(lit.histogram()[8:]), 0.9 * 320 * 240)

    def test_there_is_one_and_it_is_dynamic(self):
        two = self.write("two.yaml", tiled_wall("static: true", f"{TORCH},\n  {TORCH}"))
        self.assert_refused(two, "two.yaml:4", "only one")
        baked = self.write("baked.yaml", tiled_wall("static: true", TORCH[:-1] + ", dynamic: no}"))
        self.assert_refused(baked, "baked.yaml:3", "always dynamic")


if __name__ == "__main__":
    unittest.main()
