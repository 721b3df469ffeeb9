"""Highlights and point lights on the console, against the per-pixel pipeline."""

import random
import unittest

from harness import SOURCE, SQUARE, TORUS, CommandTest
from PIL import Image, ImageChops, ImageFilter

LESSON = SOURCE / "examples/blinn-phong/scene.yaml"
FLOOR = ((160, 160), (160, 220), (100, 200), (20, 225), (280, 190), (40, 150))
WALL = """
camera: {eye: [0, 0, 1], target: [0, 0, 0], fov: 90}
ambient: [0, 0, 0]
lights: [{type: point, position: [0, 0, 0.5]}]
objects: [{model: square.obj, material: {color: [0.4, 0, 0], shininess: 8}}]
"""
SPOT = "{type: spot, position: [1, 0, 4], target: [0, -1, 0], angle: 25, dynamic: true}"
SHINY = "material: {color: [0.2, 0.2, 0.5], specular: blinn, shininess: 100}"


def square(keys="", scale=5):
    return f"{{model: square.obj, scale: {scale}, {keys}}}"


def suns(count, brightest):
    draw = random.Random(count)
    return ", ".join(
        f"{{to_light: {[draw.randint(-9, 9) + 0.5 for _ in 'xyz']}, "
        f"color: {[round(draw.uniform(0.3, 1) * brightest, 2) for _ in 'rgb']}}}"
        for _ in range(count)
    )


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

    def test_a_plain_wall_carries_a_pool_unless_the_scene_asks_for_less(self):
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


class SameLookTest(CommandTest):
    def scene(self, lights, objects, keys="", eye="0, -7, 9"):
        self.write("square.obj", SQUARE)
        camera = f"camera: {{eye: [{eye}], target: [0, 0, 0]}}\nambient: [0.1, 0.1, 0.1]"
        return self.write("s.yaml", f"{camera}\nlights: [{lights}]\nobjects: [{objects}]\n{keys}")

    def worst_difference(self, scene):
        """In 255ths. A median hides outlines, which only the per-pixel pipeline smooths."""
        console, exact = self.render(scene, "--no-dither"), self.render(scene, "--pipeline=pixel")
        difference = ImageChops.difference(console, exact).filter(ImageFilter.MedianFilter(7))
        return max(high for _, high in difference.getextrema())

    def test_light_far_finer_than_the_model_shows(self):
        lamp = "{type: point, position: [2.5, -1, 0.5], range: 2}"
        for name, lights, objects in (
            ("a pool that reaches no edge", lamp, square()),
            ("a pool on wide ground", lamp, square(scale=200)),
            ("a spot", SPOT, square()),
            ("a dynamic spot over baked light", SPOT, square("static: true")),
            ("a lamp's highlight", "{type: point, position: [0, 2, 2]}", square(SHINY)),
            ("the sun's highlight", "{to_light: [0, 7, 9]}", square(SHINY, scale=3)),
            ("the same on wide ground", "{to_light: [0, 7, 9]}", square(SHINY, scale=200)),
            ("a back", SPOT, square("rotation: [180, 0, 0], material: {two_sided: true}")),
        ):
            with self.subTest(name):
                self.assertLess(self.worst_difference(self.scene(lights, objects)), 40)

    def test_a_dark_texture_in_strong_light_keeps_its_highlight(self):
        self.textured_square("tile.obj", "tile.png")
        Image.new("RGB", (8, 8), (30, 20, 10)).save(self.folder / "tile.png")
        lights = "{to_light: [0, 7, 9]}, {to_light: [9, 0, 3], color: [7, 7, 7]}"
        scene = self.scene(
            lights, "{model: tile.obj, scale: 12, material: {color: [1, 1, 1], shininess: 100}}"
        )
        self.assertGreater(self.render(scene).getpixel((160, 120))[2], 240)

    def test_dividing_wide_ground_makes_no_slivers(self):
        self.write("ground.obj", "v -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\n")
        scene = self.write(
            "s.yaml",
            "camera: {eye: [0, 3, 4], target: [0, 0, 0]}\n"
            "lights: [{type: spot, position: [1.3, 3, 0.7], target: [1.3, 0, 0.7], angle: 15}]\n"
            "objects: [{model: ground.obj, material: {color: [0.5, 0.1, 0.1]}}]",
        )
        facts = self.info(scene)
        self.assertGreater(facts["positions"], 100)
        self.assertEqual((facts["degenerate_triangles"], facts["lights"]), (0, 1))

    def test_each_instance_is_divided_for_its_own_place(self):
        lamp = "{type: point, position: [2.5, 0, 0.6], range: 3}"
        pair = ", ".join(square(f"position: [{x}, 0, 0]", scale=2) for x in (-2.5, 2.5))
        self.assertLess(self.worst_difference(self.scene(lamp, pair)), 40)
        dark, lit = (n["triangles"] for n in self.info("s.yaml")["nodes"] if n["triangles"])
        self.assertEqual(dark, 2)
        self.assertGreater(lit, 20)

        # A shape too large to copy is divided for both places.
        specks = "".join(
            f"v {x} 1.1 0\nv {x + 0.005} 1.1 0\nv {x} 1.105 0\nf -3 -2 -1\n"
            for x in (i / 150 - 1 for i in range(300))
        )
        scene = self.scene(lamp, pair)
        self.write("square.obj", SQUARE + specks)
        self.assertLess(self.worst_difference(scene), 40)
        dark, lit = (n["triangles"] for n in self.info(scene)["nodes"] if n["triangles"])
        self.assertEqual(dark, lit)

    def test_division_keeps_within_max_triangles(self):
        scene = self.scene(SPOT, square())
        self.assertGreater(self.info(scene)["frame"]["drawn"], 100)
        self.assertIn(self.info(scene, "--max-triangles", 100)["frame"]["drawn"], range(20, 101))

    def test_every_directional_light_shines(self):
        torus = f"{{model: '{TORUS}', material: {{color: [1, 1, 1]}}}}"
        # The torus's own vertices cost up to 21/255 under three lights.
        for count, brightest, keys, limit in (
            (4, 0.5, "", 25),
            (7, 0.4, "", 25),
            (7, 0.4, "fold_lamps: true", 36),
            (12, 0.25, "", 36),
            (30, 0.05, "", 25),
        ):
            with self.subTest((count, keys)):
                scene = self.scene(suns(count, brightest), torus, keys, eye="0, 2, 2.5")
                self.assertLess(self.worst_difference(scene), limit)
                self.assertEqual(self.gtelight("render", scene, "-o", "out.png").stderr, "")

    def test_a_fourth_directional_light_keeps_its_highlight(self):
        behind = "{to_light: [0, 0, -1]}, " * 3
        scene = self.scene(behind + "{to_light: [0, 7, 9], color: [0.7, 0.7, 0.7]}", square(SHINY))
        self.assertLess(self.worst_difference(scene), 40)
        self.assertGreater(self.render(scene).getpixel((160, 120))[0], 160)

    def test_longest_edge_settles_a_baked_objects_detail(self):
        scene = self.scene(SPOT, square("static: true, longest_edge: 8"))
        self.assertEqual(self.info(scene)["frame"]["drawn"], 8)

    def test_a_curved_model_seen_from_outside_keeps_the_cheaper_viewer(self):
        shiny = (TORUS, "--specular", "blinn", "--shininess", 32)
        self.assertEqual(self.render(*shiny), self.render(*shiny, "--viewer", "distant"))


if __name__ == "__main__":
    unittest.main()
