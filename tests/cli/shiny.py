"""Shiny balls, and the measures by which the console's highlights are judged."""

import itertools
import math

from harness import CommandTest
from PIL import ImageChops, ImageFilter

# A pixel is within the highlight where the highlight alone is brighter than this on either
# pipeline, so that one which is missing and one which is stray both count.
FAINTEST = 8
BLACK = "ambient: [0, 0, 0]\nbackground: [0, 0, 0]"
CAMERA = "camera: {eye: [0, 0, 4], target: [0, 0, 0], fov: 35}"


def unit(vector):
    return tuple(each / math.hypot(*vector) for each in vector)


def ball_obj(triangles, normal_at=unit):
    """A smooth icosphere of radius 1, with 20 triangles times a power of 4."""
    golden = (1 + math.sqrt(5)) / 2
    seeds = [(0, a, b * golden) for a in (-1, 1) for b in (-1, 1)]
    corners = [unit(seed[turn:] + seed[:turn]) for seed in seeds for turn in range(3)]
    faces = []
    for a, b, c in itertools.combinations(corners, 3):
        if max(math.dist(a, b), math.dist(b, c), math.dist(c, a)) < 1.1:
            volume = sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for i in range(3))
            faces.append((a, b, c) if volume > 0 else (a, c, b))
    while len(faces) < triangles:
        faces = [quarter for face in faces for quarter in quarters(*face)]
    points = sorted({point for face in faces for point in face})
    number = {point: i + 1 for i, point in enumerate(points)}
    lines = ["v %.6f %.6f %.6f" % point for point in points]
    lines += ["vn %.6f %.6f %.6f" % normal_at(point) for point in points]
    lines += ["f " + " ".join(f"{number[p]}//{number[p]}" for p in face) for face in faces]
    return "\n".join(lines) + "\n"


def quarters(a, b, c):
    ab, bc, ca = (unit([p + q for p, q in zip(*edge)]) for edge in ((a, b), (b, c), (c, a)))
    return (a, ab, ca), (b, bc, ab), (c, ca, bc), (ab, bc, ca)


def brightest_channel(picture):
    red, green, blue = picture.split()
    return ImageChops.lighter(red, ImageChops.lighter(green, blue))


def above(picture, level):
    return brightest_channel(picture).point(lambda value: 255 * (value > level))


def count(mask):
    return mask.histogram()[255]


def errors_within_highlight(console, exact):
    """The sum of the worst channel's error, in 255ths, and the number of pixels summed."""
    within = above(ImageChops.lighter(console, exact), FAINTEST)
    errors = brightest_channel(ImageChops.difference(console, exact)).histogram(within)
    return sum(error * pixels for error, pixels in enumerate(errors)), count(within)


def ghost_pixels(console, exact):
    """Those over 32/255 on the console that are two pixels from any highlight per pixel."""
    near = above(exact, 2).filter(ImageFilter.MaxFilter(5))
    return count(ImageChops.subtract(above(console, 32), near))


class ShinyTest(CommandTest):
    def ball_scene(self, light, material, triangles=80, keys=CAMERA, place=""):
        """The ball is black, so a picture of it is the highlight alone."""
        name = f"ball{triangles}.obj"
        if not (self.folder / name).exists():
            self.write(name, ball_obj(triangles))
        ball = f"{{model: {name}, material: {{color: [0, 0, 0], {material}}}, {place}}}"
        return self.write("ball.yaml", f"{BLACK}\n{keys}\nlights: [{light}]\nobjects: [{ball}]")

    def both(self, scene, *options):
        return self.render(scene, *options), self.render(scene, *options, "--pipeline=pixel")

    def highlights(self, scene):
        """What highlights add on each pipeline."""
        shiny, matte = self.both(scene), self.both(scene, "--specular", "none")
        return [ImageChops.subtract(*pair) for pair in zip(shiny, matte)]

    def mean_error(self, pairs):
        sums, counts = zip(*(errors_within_highlight(*pair) for pair in pairs))
        self.assertGreater(sum(counts), 100, "there is no highlight to judge")
        return sum(sums) / sum(counts)
