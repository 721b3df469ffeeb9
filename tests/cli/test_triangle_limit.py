"""--max-triangles against the compiler's cuts."""

import json
import unittest

from harness import SOURCE, SQUARE, TORUS, CommandTest


class LimitTest(CommandTest):
    def pack(self, source, limit, *options):
        result = self.gtelight("info", source, "--json", "--max-triangles", limit, *options)
        return sum(node["triangles"] for node in json.loads(result.stdout)["nodes"]), result.stderr

    def tiled_floor(self, repeats):
        self.textured_square("floor.obj", "tile.png")
        corners = ((-1, 1), (1, 1), (1, -1), (-1, -1))
        points = "".join(
            f"v {x} 0 {z}\nvt {x * repeats / 2} {z * repeats / 2}\n" for x, z in corners
        )
        return self.write(
            "floor.obj", f"mtllib square.mtl\nusemtl skin\n{points}f 1/1 2/2 3/3 4/4\n"
        )

    def test_the_rest_makes_room_for_a_repeating_texture(self):
        self.tiled_floor(200)
        scene = self.write("scene.yaml", f"objects: [{{model: floor.obj}}, {{model: {TORUS}}}]")
        for options in ((), ("--bake",)):
            for limit in (300, 520):  # the scene has 506 before any cut
                count, warnings = self.pack(scene, limit, *options)
                self.assertIn(count, range(limit * 8 // 10, limit + 1))
                self.assertNotIn("asked for", warnings)

    def test_baking_keeps_both_sides_light_and_a_lights_pool(self):
        # The ring alone fills the limit. The wall is turned away, and lit on the side that shows.
        self.write("square.obj", SQUARE)
        scene = self.write(
            "scene.yaml",
            "camera: {eye: [0, 0, 1], target: [0, 0, 0], fov: 90}\nambient: [0, 0, 0]\n"
            "lights: [{type: point, position: [0, 0, 0.3], range: 1}]\nobjects:\n"
            f"- {{model: {TORUS}, position: [5, 0, 0], static: true}}\n"
            "- {model: square.obj, rotation: [0, 180, 0], static: true,\n"
            "   material: {color: [1, 1, 1], two_sided: true}}\n",
        )
        self.assertIn(self.pack(scene, 400)[0], range(360, 401))
        picture = self.render(scene, "--max-triangles", 400)
        self.assert_color(picture.getpixel((160, 120)), [255 * (1 - 0.3**2) ** 2] * 3, 16)

    def test_the_bake_counts_the_cuts_of_a_face_that_it_doubles(self):
        # Both sides of the floor are open, and each needs over a hundred cuts.
        self.tiled_floor(200)
        floor = "{model: floor.obj, static: true, material: {two_sided: true}}"
        scene = self.write("scene.yaml", f"objects: [{floor}]")
        one_side, _ = self.pack("floor.obj", 10000)
        self.assertGreaterEqual(self.pack(scene, 10000)[0], 2 * one_side)
        count, warnings = self.pack(scene, one_side + 20)
        self.assertIn(count, range(one_side, one_side + 21))
        self.assertNotIn("asked for", warnings)

    def test_a_level_keeps_within_it(self):
        count, _ = self.pack(SOURCE / "examples/level/scene.yaml", 1200)
        self.assertIn(count, range(1080, 1201))

    def test_cuts_that_alone_pass_it_are_counted_in_a_warning(self):
        count, warnings = self.pack(self.tiled_floor(200), 10)
        self.assertGreaterEqual(count, 2 * 6 * 6)  # 8 bits reach over 32 repeats of 8 texels
        self.assertIn(f"has {count} triangles, over the 10 asked for", warnings)

    def test_a_texture_that_repeats_too_often_names_its_material_even_when_baked(self):
        for options in ((), ("--bake",)):
            self.assert_refused(self.tiled_floor(100000), 'material "skin"', options=options)


if __name__ == "__main__":
    unittest.main()
