import math
import os
import unittest

from harness import SOURCE, SQUARE, TORUS, CommandTest

LESSON = SOURCE / "examples" / "blinn-phong" / "scene.yaml"
PIXEL = ["--pipeline", "pixel"]


def floor_z(row):
    """Where a row of a 240-row picture of the lesson meets the floor."""
    return 3 - 0.5 * 120 / ((row + 0.5 - 120) * math.tan(math.radians(22.5)))


class PixelCommand(CommandTest):
    def test_the_bare_term_follows_each_option(self):
        for options, term in [
            ([], lambda light, eye: math.cos((light + eye) / 2) ** 4),
            (["--specular", "phong"], lambda light, eye: max(math.cos(light + eye), 0)),
            (["--shininess", "20"], lambda light, eye: math.cos((light + eye) / 2) ** 20),
            (["--viewer", "distant"], lambda light, eye: math.cos(light / 2 + math.pi / 4) ** 4),
            (["--specular", "none"], lambda light, eye: 0),
        ]:
            picture = self.render(LESSON, *PIXEL, "--size=321x240", "--only=specular", *options)
            for row in range(135, 240):
                z = floor_z(row)
                level = 255 * term(math.atan2(-z, 0.5), math.atan2(3 - z, 0.5))
                self.assert_color(picture.getpixel((160, row)), [level] * 3, 2)
            self.assertEqual(picture.getpixel((160, 120)), (255, 255, 255))

    def test_a_plain_material_gets_the_default_highlight(self):
        self.write("square.obj", SQUARE)
        scene = self.write(
            "scene.yaml",
            "camera: {eye: [0, 0, 3], target: [0, 0, 0]}\nambient: [0.2, 0.2, 0.2]\n"
            "lights: [{type: directional, to_light: [0, 0, 1], color: [0.4, 0.4, 0.4]}]\n"
            "objects: [{model: square.obj, material: {color: [1, 0, 0]}}]\n",
        )
        for options, color in [
            (PIXEL, (153, 0, 0)),
            (PIXEL + ["--specular", "blinn"], (255, 102, 102)),
            (PIXEL + ["--specular", "blinn", "--only", "diffuse"], (102, 0, 0)),
            (["--only", "diffuse"], (102, 0, 0)),
            (["--only", "specular"], (0, 0, 0)),
        ]:
            self.assert_color(self.render(scene, *options).getpixel((160, 120)), color)
        result = self.gtelight("render", scene, "-o", "out.png", *PIXEL, "--only", "specular")
        self.assertIn("no material has a highlight", result.stderr)
        result = self.gtelight("render", scene, "-o", "out.png", "--specular", "phong")
        self.assertEqual(result.stderr, "")

    def test_both_pipelines_frame_and_light_a_model_alike(self):
        console, pixel = (self.render(TORUS, *options).tobytes() for options in ([], PIXEL))
        self.assertLess(sum(abs(a - b) > 24 for a, b in zip(console, pixel)), len(pixel) / 50)

    def test_sizes(self):
        self.assertEqual(self.render(TORUS, "--size", "8192x40", *PIXEL).size, (8192, 40))
        for options, part in [
            (["--size", "800x600"], "--pipeline pixel"),
            (PIXEL + ["--size", "8193x600"], "8192x8192"),
            (PIXEL + ["--size", "8192x600", "--scale", "3"], "16384"),
        ]:
            self.assert_refused(TORUS, part, options=options, status=2)

    def test_bad_options(self):
        for option in ["pipeline", "specular", "shininess", "viewer", "only"]:
            self.assert_refused(TORUS, f"--{option}", options=[f"--{option}=-1"], status=2)
        self.assert_refused(TORUS, "only ps1", output="out.gtl", options=PIXEL, status=2)
        self.assert_refused(TORUS, "same point", options=PIXEL + ["--eye=1,2,3", "--target=1,2,3"])
        away = ["--eye=0,0,50", "--target=0,0,99"]
        result = self.gtelight("render", TORUS, "-o", "out.png", *PIXEL, *away)
        self.assertIn("nothing is in view", result.stderr)

    def test_without_opengl_ps1_still_renders(self):
        no_driver = os.environ | {"__EGL_VENDOR_LIBRARY_FILENAMES": str(self.folder / "none.json")}
        self.assert_refused(TORUS, "OpenGL 3.3", "libegl1", options=PIXEL, env=no_driver)
        self.gtelight("render", TORUS, "-o", "out.png", env=no_driver)


if __name__ == "__main__":
    unittest.main()
