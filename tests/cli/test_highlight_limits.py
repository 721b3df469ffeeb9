"""At the ends of the formula's range, both pipelines give one result, or there is a message."""

import itertools
import unittest

from harness import SQUARE
from shiny import BLACK, CAMERA, FAINTEST, ShinyTest, above, ball_obj, count

SUN = "{to_light: [1, 0.5, 0.5]}"


class LimitTest(ShinyTest):
    def test_a_shininess_below_one_is_one(self):
        for model in ("blinn", "phong"):
            pictures = {
                shininess: self.both(
                    self.ball_scene(SUN, f"specular: {model}, shininess: {shininess}", 1280),
                    "--viewer=distant",
                )
                for shininess in (0, 0.5, 1)
            }
            self.assertEqual(pictures[0], pictures[1])
            self.assertEqual(pictures[0.5], pictures[1])
            self.assertLessEqual(self.mean_error([pictures[0]]), 12)

    def test_a_shininess_above_the_consoles_is_named(self):
        def rendered(shininess, *options):
            scene = self.ball_scene(SUN, f"shininess: {shininess}")
            warning = self.gtelight("render", scene, "-o", "out.png", *options).stderr
            return (self.folder / "out.png").read_bytes(), warning

        limit, warning = rendered(128)
        self.assertEqual(warning, "")
        for picture, warning in (rendered(500), rendered(8, "--shininess", 500)):
            self.assertEqual(picture, limit)
            self.assertIn("a shininess of 500 is drawn as 128", warning)
        exact, warning = rendered(500, "--pipeline=pixel")
        self.assertEqual(warning, "")
        self.assertNotEqual(exact, rendered(128, "--pipeline=pixel")[0])

    def test_a_models_own_shininess_stops_at_the_consoles(self):
        model = self.write("ball.obj", "mtllib ball.mtl\nusemtl paint\n" + ball_obj(80))
        self.write("ball.mtl", "newmtl paint\nKd 0.3 0 0\nKs 1 1 1\nNs 900\n")
        self.assertEqual(self.both(model), self.both(model, "--shininess", 128))
        self.assertEqual(self.gtelight("info", model).stderr, "")

    def test_a_light_opposite_the_eye_leaves_no_blinn_highlight(self):
        for triangles, shininess in itertools.product((80, 1280), (0, 8, 128)):
            with self.subTest((triangles, shininess)):
                scene = self.ball_scene(
                    "{to_light: [0, 0, -1]}", f"shininess: {shininess}, two_sided: true", triangles
                )
                for picture in self.both(scene, "--viewer", "distant"):
                    self.assertEqual(count(above(picture, FAINTEST)), 0)

    def test_a_zero_normal_in_a_file_is_made_from_the_faces(self):
        def pictures(face):
            self.write("square.obj", SQUARE.replace("f 1 2 3 4", face))
            square = "{model: square.obj, material: {color: [0.3, 0, 0], shininess: 8}}"
            text = f"{BLACK}\n{CAMERA}\nlights: [{SUN}]\nobjects: [{square}]"
            return self.both(self.write("square.yaml", text), "--viewer=distant")

        console, exact = pictures("vn 0 0 0\nf 1//1 2//1 3//1 4//1")
        self.assertEqual((console, exact), pictures("vn 0 0 1\nf 1//1 2//1 3//1 4//1"))
        self.assert_color(console.getpixel((160, 120)), exact.getpixel((160, 120)), 16)

    def test_normals_that_cancel_within_a_face_make_no_highlight(self):
        # They pass through zero along the square's middle, and never face the light.
        face = "vn 1 0 0\nvn -1 0 0\nf 1//2 2//1 3//1 4//2"
        self.write("square.obj", SQUARE.replace("f 1 2 3 4", face))
        square = "{model: square.obj, material: {color: [0, 0, 0], shininess: 32}}"
        text = f"{BLACK}\n{CAMERA}\nlights: [{{to_light: [0, 0, 1]}}]\nobjects: [{square}]"
        for picture in self.both(self.write("square.yaml", text), "--viewer=distant"):
            self.assertEqual(count(above(picture, FAINTEST)), 0)


if __name__ == "__main__":
    unittest.main()
