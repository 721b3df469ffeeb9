"""The README's still life shines, and fits its frame."""

import unittest

from harness import SOURCE, needs_player
from shiny import ShinyTest, above, count

STILL_LIFE = SOURCE / "examples/still-life/scene.yaml"
PLACES = {"vase": (80, 5, 160, 150), "knot": (175, 60, 272, 155)}  # in the picture


class StillLifeTest(ShinyTest):
    def test_the_vase_and_the_knot_shine_as_they_do_per_pixel(self):
        highlights = self.highlights(STILL_LIFE)
        for name, box in PLACES.items():
            with self.subTest(name):
                console, exact = (count(above(each.crop(box), 64)) for each in highlights)
                self.assertGreater(exact, 100)
                self.assertAlmostEqual(console / exact, 1, delta=0.25)

    @needs_player
    def test_it_fits_its_frame_from_every_side(self):
        for eye in ("0,2.5,5.2", "5.2,2.5,0", "0,2.5,-5.2", "-5.2,2.5,0"):
            with self.subTest(eye):
                self.assertTrue(self.info(STILL_LIFE, f"--eye={eye}")["speed"]["fits_30_hz"])


if __name__ == "__main__":
    unittest.main()
