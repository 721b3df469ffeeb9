"""Scene files and options, as people save and type them, give the same picture as clean ones."""

import os
import re
import subprocess
import unittest

from harness import SQUARE, CommandTest

SCENE = """\
camera:
  eye: [0.5, 1.5, 4.5]
background: "#102040"
lights:
  - type: point
    position: [0.5, 0.5, 1.5]
    range: 4.5

objects:
  # a comment
  - model: square.obj
    scale: 1.5
    material:
      color: [1, 0.5, 0.25]
"""
OPTIONS = ["--size", "64x48", "--eye", "-1.5,2,3", "--background", "ff8030", "--specular", "phong"]


class Typed(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("square.obj", SQUARE)
        self.write("clean.yaml", SCENE)

    def test_scene_files(self):
        clean = self.render("clean.yaml").tobytes()
        (self.folder / "mes modèles").mkdir()
        self.write("mes modèles/carré 1.OBJ", SQUARE)
        far = SCENE.replace("square.obj", "mes modèles\\carré 1.OBJ")
        windows = "\ufeff" + far.replace("\n", "\r\n")
        tabs = re.sub(r"(?m)^(  )+", lambda indent: "\t" * (len(indent[0]) // 2), SCENE)
        for name, content in {
            "utf8.YAML": windows,
            "little.Yml": windows.encode("utf-16-le"),
            "big.yaml": windows.encode("utf-16-be"),
            "mac.yaml": SCENE.replace("\n", "\r").rstrip(),
            "quoted.yaml": far.replace("model: ", "model: '").replace("OBJ", "OBJ'"),
            "mes modèles/la scène.yaml": SCENE.replace("square", "..\\square"),
            "tabs.yaml": tabs,
            "all tabs.yaml": tabs.replace(" ", "\t").replace("\n", "\t\n"),
            "aligned.yaml": re.sub(r"(?m)^  ", "\t", SCENE),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.render(self.write(name, content)).tobytes(), clean)

    def test_options(self):
        clean = self.render("clean.yaml", *OPTIONS).tobytes()
        for option, values in {
            "--size": ["64X48", "64 x 48", "64×48", "64*48", "64,48"],
            "--eye": ["-1.5, 2, 3", "[-1.5, 2.0, 3]", "(-15e-1,+2,3.)"],
            "--background": ["#FF8030", "0xff8030"],
            "--specular": ["Phong"],
        }.items():
            for value in values:
                with self.subTest(value):
                    options = list(OPTIONS)
                    options[options.index(option) + 1] = value
                    self.assertEqual(self.render("clean.yaml", *options).tobytes(), clean)
        self.gtelight("export", "-o=named.gtl", "clean.yaml")
        self.assertTrue((self.folder / "named.gtl").exists())

    def test_a_locale_with_a_decimal_comma(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "de"])
        german = {**os.environ, "LOCPATH": str(self.folder), "LC_ALL": "de"}
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=german), b",\n")
        for command in ["info --json", "render -o out.png --pipeline pixel"]:
            results = []
            for environment in (None, german):
                result = self.gtelight(*command.split(), "clean.yaml", *OPTIONS, env=environment)
                results.append((result.stdout, result.stderr, self.files()))
            self.assertEqual(*results)


if __name__ == "__main__":
    unittest.main()
