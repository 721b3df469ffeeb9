"""Highlights on the scenes of the test data."""

import shutil
import unittest

from harness import needs_player, test_data
from PIL import ImageChops, ImageStat
from shiny import FAINTEST, ShinyTest, above, count, errors_within_highlight

DATA = test_data()
FAULTS = DATA / "faults"
PLAIN_TO_SEE = 32  # of 255


class RealHighlightTest(ShinyTest):
    def test_a_coarse_ball_has_a_round_highlight(self):
        console, exact = self.highlights(FAULTS / "highlight-lost/r36.yaml")
        spots = above(console, 64), above(exact, 64)
        shared, either = count(ImageChops.darker(*spots)), count(ImageChops.lighter(*spots))
        total, pixels = errors_within_highlight(console, exact)
        print(f"highlight-lost: {total / pixels:.1f}/255, {shared} of {either} pixels shared")
        self.assertGreater(shared, 0.75 * either)
        self.assertLessEqual(total / pixels, 12)

    def test_shininess_zero_has_one_result(self):
        console, exact = self.both(FAULTS / "shininess-zero/r35.yaml")
        ball = above(ImageChops.difference(exact, exact.crop((0, 0, 1, 1)).resize(exact.size)), 0)
        error = max(ImageStat.Stat(ImageChops.difference(console, exact), ball).mean)
        print(f"shininess-zero: {error:.1f}/255")
        self.assertLess(error, 8)  # a step of the frame buffer

    @needs_player
    def test_a_monkey_on_the_ground_fits_its_frame_and_shines(self):
        model = FAULTS / "slow-two-objects/ground10.glb"
        facts = self.info(model)
        for unit in ("cpu", "gpu"):
            print(f"slow-two-objects: {unit} {facts[f'{unit}_estimate']['percent_at_30_hz']}%")
            self.assertLessEqual(facts[f"{unit}_estimate"]["percent_at_30_hz"], 85)
        console, exact = self.highlights(model)
        wanted = above(exact, 16)
        shown = count(ImageChops.darker(above(console, FAINTEST), wanted))
        print(f"slow-two-objects: {shown} shine of the {count(wanted)} pixels that should")
        self.assertGreater(shown, count(wanted) / 2)

    def test_the_trucks_shine_as_they_turn(self):
        race = shutil.copytree(
            DATA / "scenes/race", self.folder / "race", copy_function=shutil.copyfile
        )
        text = (race / "race.yaml").read_text()
        # The track has no highlights, and is slow to bake.
        text = "".join(line for line in text.splitlines(True) if "static: true" not in line)
        shown = []
        for turn in range(0, 360, 45):
            scene = self.write(
                "turned.yaml",
                text.replace("[0,180,0]", f"[0,{turn},0]").replace("model: ", "model: race/"),
            )
            console, exact = (count(above(each, PLAIN_TO_SEE)) for each in self.highlights(scene))
            print(f"trucks at {turn} degrees: {console} pixels shine, and {exact} per pixel")
            shown.append(console)
            with self.subTest(turn):
                self.assertGreater(console, exact / 2)
                self.assertLess(console, exact * 2 + 20)
        self.assertGreater(max(shown), 300)


if __name__ == "__main__":
    unittest.main()
