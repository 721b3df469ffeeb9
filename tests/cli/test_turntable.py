import itertools
import unittest

from harness import SQUARE, TORUS, CommandTest
from PIL import Image, ImageChops, ImageSequence, ImageStat

PIPELINES = ("ps1", "pixel")


class Turntable(CommandTest):
    def frames(self, source, output, count, *options):
        self.gtelight("render", source, "-o", output, "--turntable", count, *options)
        with Image.open(self.folder / output) as film:
            self.assertEqual((film.n_frames, film.info["loop"]), (count, 0))
            self.assertAlmostEqual(film.info["duration"], 4000 / count, delta=5)
            return [frame.convert("RGB") for frame in ImageSequence.Iterator(film)]

    def test_frames_are_the_stills_from_round_the_target(self):
        eyes = ("1,2,4", "5,2,0", "1,2,-4", "-3,2,0")
        for pipeline in PIPELINES:
            options = ("--pipeline", pipeline, "--target", "1,0,0", "--units-per-metre", 2000)
            stills = [self.render(TORUS, "--eye", eye, *options) for eye in eyes]
            for output, tolerance in (("a.png", 0.05), ("a.GIF", 1)):
                frames = self.frames(TORUS, output, 4, "--eye", eyes[0], *options)
                for frame, still in zip(frames, stills):
                    error = ImageStat.Stat(ImageChops.difference(frame, still)).mean
                    self.assertLess(max(error), tolerance, (pipeline, output))

    def test_a_long_model_is_framed_from_every_side(self):
        self.write("a.obj", SQUARE)
        scales = ("[9, 1, 1]", "[1, 9, 1]")
        for scale, size in itertools.product(scales, ("160x60", "60x160")):
            scene = self.write(
                "a.yaml",
                f"objects: [{{model: a.obj, scale: {scale}, material: {{two_sided: true}}}}]",
            )
            options = ("--size", size, "--background", "000000", "--pipeline", "pixel")
            frames = self.frames(scene, "a.png", 25, *options)
            width, height = frames[0].size
            margins = [
                min(left / width, top / height, 1 - right / width, 1 - bottom / height)
                for left, top, right, bottom in filter(None, (f.getbbox() for f in frames))
            ]
            self.assertAlmostEqual(min(margins), 0.07, delta=0.03)

    def test_scale_applies(self):
        frames = self.frames(TORUS, "a.gif", 2, "--size", "50x40", "--scale", 3)
        self.assertEqual(frames[1].size, (150, 120))

    def test_limits_are_refused(self):
        for count in (1, 1001, "2.5"):
            self.assert_refused(TORUS, "2 to 1000", options=("--turntable", count), status=2)
        options = ("--turntable", 1000, "--scale", 2)
        self.assert_refused(TORUS, "100 million pixels", options=options, status=2)
        self.assertIn("--turntable", self.gtelight("render", TORUS, "-o", "a.gif", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
