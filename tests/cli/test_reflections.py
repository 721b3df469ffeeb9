"""material.reflection, on both pipelines."""

import itertools
import math
import os
import struct
import unittest

from harness import SOURCE, SQUARE, CommandTest, needs_player, test_data
from model_files import mtl, obj
from pack_files import split_format2
from PIL import Image, ImageChops, ImageFilter, ImageStat

CHROME = SOURCE / "examples" / "08-reflections" / "chrome.png"
PIXEL = "--pipeline", "pixel"
REFLECTIONS = 20
DISTANCE, FOV = 6, 24
STAGE = (
    f"camera: {{eye: [0, 0, {DISTANCE}], target: [0, 0, 0], fov: {FOV}}}\n"
    "background: [0, 0, 0]\nambient: [0.25, 0.25, 0.25]\n"
    "lights: [{to_light: [0, 0, 1], color: [0.25, 0.25, 0.25]}]\n"
)

# Of 255. The console has 5 bits for a texel and again for each pass.
TOLERANCES = {(): 20, PIXEL: 4}


def ball(rings=16, inside_out=False):
    sign, lines, sides = -1 if inside_out else 1, [], 2 * rings
    for ring, side in itertools.product(range(rings + 1), range(sides)):
        down, around = math.pi * ring / rings, math.tau * side / sides
        point = math.sin(down) * math.sin(around), math.cos(down), math.sin(down) * math.cos(around)
        lines += ["v %f %f %f" % point, "vn %f %f %f" % tuple(sign * each for each in point)]
    for ring, side in itertools.product(range(rings), range(sides)):
        steps = [(0, 0), (1, 0), (1, 1), (0, 1)][::sign]
        corners = [1 + (ring + a) * sides + (side + b) % sides for a, b in steps]
        lines.append("f " + " ".join(f"{corner}//{corner}" for corner in corners))
    return "\n".join(lines) + "\n"


def normals_on_the_ball():
    """Pixels, each with the unit ball's normal there, which is also its position."""
    slope = math.tan(math.radians(FOV / 2)) / 120
    for x, y in itertools.product(range(75, 250, 10), range(35, 210, 10)):
        ray = (x + 0.5 - 160) * slope, (120 - y - 0.5) * slope, -1
        squared = sum(each * each for each in ray)
        inside = DISTANCE**2 - squared * (DISTANCE**2 - 1)
        if inside > 0.2:
            depth = (DISTANCE - math.sqrt(inside)) / squared
            yield (x, y), (ray[0] * depth, ray[1] * depth, DISTANCE - depth)


def ramp(normal, color=(1, 1, 1)):
    """What ramp.png holds: red rises to the right, and green downward."""
    texel = (normal[0] + 1) / 4, (1 - normal[1]) / 4, 0.25
    return [a * b for a, b in zip(texel, color)]


def lit(normal):
    return [0.25 + 0.25 * normal[2]] * 3


def added(*colors):
    return [sum(channel) for channel in zip(*colors)]


def fogged(color, normal):
    share = (DISTANCE - normal[2] - 4) / 3
    return [own * (1 - share) + fog * share for own, fog in zip(color, (0.2, 0.4, 0.6))]


class ReflectionTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("ball.obj", ball())
        self.write_ramp("ramp.png", 64)

    def write_ramp(self, name, size):
        """Its alpha must not count."""
        picture = Image.new("RGBA", (size, size))
        levels = [round(127.5 * i / (size - 1)) for i in range(size)]
        picture.putdata([(red, green, 64, red) for green in levels for red in levels])
        picture.save(self.folder / name)

    def scene(self, material, keys="", setting="", model="ball.obj"):
        entry = f"{{model: {model}, material: {{{material}}}, {keys}}}"
        return self.write("scene.yaml", f"{STAGE}{setting}\nobjects: [{entry}]\n")


class Pictures(ReflectionTest):
    def assert_follows(self, formula, scene, *options):
        for pipeline, tolerance in TOLERANCES.items():
            with self.subTest(pipeline):
                picture = self.render(scene, *(pipeline or ["--no-dither"]), *options)
                samples = list(normals_on_the_ball())
                self.assertGreater(len(samples), 200)
                for place, normal in samples:
                    expected = [255 * each for each in formula(normal)]
                    self.assert_color(picture.getpixel(place), expected, tolerance)

    def test_it_is_added_to_the_lit_surface(self):
        self.assert_follows(lambda n: added(lit(n), ramp(n)), self.scene("reflection: ramp.png"))

    def test_it_replaces_the_surface_and_its_light(self):
        material = "color: '#f00000', emission: [0, 1, 0], shininess: 4, "
        scene = self.scene(material + "reflection: {image: ramp.png, mode: replace}")
        self.assert_follows(ramp, scene)

    def test_its_colour_multiplies_it(self):
        scene = self.scene("reflection: {image: ramp.png, color: [1, 0.5, 0], mode: replace}")
        self.assert_follows(lambda n: ramp(n, (1, 0.5, 0)), scene)

    def test_it_follows_the_camera_and_not_the_object(self):
        scene = self.scene("reflection: {image: ramp.png, mode: replace}", "rotation: [40, 70, 20]")
        self.assert_follows(ramp, scene, "--eye", f"{DISTANCE * 0.8},{DISTANCE * 0.6},0")

    def test_a_mirrored_object(self):
        scene = self.scene("reflection: {image: ramp.png, mode: replace}", "scale: [-1, 1, 1]")
        self.assert_follows(ramp, scene)

    def test_backs_take_the_opposite_normal(self):
        self.write("hollow.obj", ball(inside_out=True))
        for mode, formula in ("replace", ramp), ("add", lambda n: added(lit(n), ramp(n))):
            material = f"two_sided: true, reflection: {{image: ramp.png, mode: {mode}}}"
            self.assert_follows(formula, self.scene(material, model="hollow.obj"))

    def test_unlit_and_emissive_surfaces_have_it_once(self):
        for material, surface in (
            ("unlit: true, color: [0, 0, 0.5]", lambda n: (0, 0, 0.5)),
            ("color: [0, 0, 0], emission: [0, 0, 0.5]", lambda n: (0, 0, 0.5)),
            ("color: [0, 1, 1], emission: [0.4, 0, 0]", lambda n: (0.4, *lit(n)[1:])),
        ):
            scene = self.scene(material + ", reflection: ramp.png")
            self.assert_follows(lambda n: added(surface(n), ramp(n)), scene)

    def test_static_surfaces_keep_it(self):
        plain = "bake: {occlusion_distance: 0, shadows: false}"
        for mode, formula in ("replace", ramp), ("add", lambda n: added(lit(n), ramp(n))):
            material = f"reflection: {{image: ramp.png, mode: {mode}}}"
            self.assert_follows(formula, self.scene(material, "static: true", plain))

    def test_fog(self):
        fog = "fog: {near: 4, far: 7, color: [0.2, 0.4, 0.6]}"
        for mode, formula in ("replace", ramp), ("add", lambda n: added(lit(n), ramp(n))):
            scene = self.scene(f"reflection: {{image: ramp.png, mode: {mode}}}", setting=fog)
            self.assert_follows(lambda n: fogged(formula(n), n), scene)

    def test_glass_thins_it(self):
        self.write("glass.mtl", "newmtl glass\nKd 0 0 0\nd 0.5\n")
        self.write("glass.obj", "mtllib glass.mtl\nusemtl glass\n" + ball())
        scene = self.scene("reflection: ramp.png", model="glass.obj")
        self.assert_follows(lambda n: ramp(n, [0.5] * 3), scene)

    def test_one_term_alone_has_none_added(self):
        scene = self.scene("reflection: ramp.png")
        self.assert_follows(lambda n: [0.25 * n[2]] * 3, scene, "--only", "diffuse")

    def test_an_image_of_any_size(self):
        scene = self.scene("reflection: {image: ramp.png, mode: replace}")
        self.write_ramp("ramp.png", 500)
        self.assert_follows(ramp, scene)
        Image.new("RGB", (1, 1), (255, 0, 128)).save(self.folder / "ramp.png")
        self.assert_follows(lambda n: (1, 0, 0.5), scene)

    def test_a_cut_out_keeps_its_holes_or_is_replaced_whole(self):
        leaf = Image.new("RGBA", (8, 8), (255, 255, 255, 255))
        leaf.paste((0, 0, 0, 0), (0, 0, 4, 8))
        leaf.save(self.folder / "leaf.png")
        self.write("square.mtl", mtl("leaf.png"))
        self.write("square.obj", obj())
        for pipeline in TOLERANCES:
            plain = self.render(self.scene("", model="square.obj"), *pipeline)
            scene = self.scene("reflection: ramp.png", model="square.obj")
            self.assertIn("gets no added reflection", self.gtelight("info", scene).stderr)
            self.assertEqual(self.render(scene, *pipeline), plain)
            scene = self.scene("reflection: {image: ramp.png, mode: replace}", model="square.obj")
            picture = self.render(scene, *pipeline)
            for place in (130, 120), (190, 120):
                self.assert_color(picture.getpixel(place), (64, 64, 64), 12)

    def test_static_chrome_casts_a_shadow(self):
        self.write("wall.obj", SQUARE)
        wall = "{model: wall.obj, position: [0, 0, -2], scale: 3, static: true}"
        chrome = "material: {reflection: {image: ramp.png, mode: replace}}"
        text = f"{STAGE}objects: [{wall}, {{model: ball.obj, static: true, {chrome}}}]"
        view = "--eye", "4,0,1", "--target", "0,0,-2", "--no-dither"
        picture = self.render(self.write("scene.yaml", text), *view)
        self.assert_color(picture.getpixel((160, 120)), (64, 64, 64), 12)

    def assert_pipelines_agree(self, model, mode):
        """In the mean, away from the outline, which only one of them smooths."""
        reflection = f"{{image: {CHROME}, mode: {mode}}}"
        material = f"{{color: [0.3, 0.3, 0.3], specular: none, reflection: {reflection}}}"
        text = f"background: '#ff00ff'\nobjects: [{{model: {model}, material: {material}}}]"
        scene = self.write("scene.yaml", text)
        console, pixel = (self.render(scene, "--assets", CHROME.parent, *p) for p in TOLERANCES)
        inside = pixel.getchannel("G").point(lambda green: 255 * (green > 0))
        inside = inside.filter(ImageFilter.MinFilter(5))
        errors = ImageStat.Stat(ImageChops.difference(console, pixel), inside)
        self.assertGreater(errors.count[0], 5000)
        self.assertLess(max(errors.mean), 16)  # a 5-bit step for each pass

    def test_the_pipelines_agree_on_a_coarse_ball(self):
        self.write("ball.obj", ball(8))
        for mode in "add", "replace":
            self.assert_pipelines_agree("ball.obj", mode)

    @unittest.skipUnless(os.getenv("GTELIGHT_TEST_DATA"), "GTELIGHT_TEST_DATA is not set")
    def test_the_pipelines_agree_on_real_models(self):
        for name in "suzanne/Suzanne.gltf", "kenney-truck/vehicle-truck-red.glb":
            for mode in "add", "replace":
                with self.subTest(name, mode=mode):
                    self.assert_pipelines_agree(test_data() / "models" / name, mode)


class Packs(ReflectionTest):
    def test_materials_share_one_image_of_at_most_128_texels(self):
        self.write_ramp("ramp.png", 300)
        looks = ["ramp.png", "./ramp.png", "{image: ramp.png, mode: replace}"]
        entries = [
            f"{{model: ball.obj, material: {{color: [1, 1, {i / 4}], reflection: {look}}}}}"
            for i, look in enumerate(looks)
        ]
        scene = self.write("scene.yaml", f"objects: [{', '.join(entries)}]")
        self.assertNotIn("reduced", self.gtelight("info", scene).stderr)
        _, sections = split_format2(self.export(scene, "out.gtl"))
        (records,) = (data for kind, _, data in sections if kind == REFLECTIONS)
        self.assertEqual([replaces for (replaces,) in struct.iter_unpack("<12xI", records)], [0, 1])
        for source in scene, "out.gtl":
            facts = self.info(source)
            sizes = [(each["width"], each["height"], each["bits"]) for each in facts["textures"]]
            self.assertEqual(sizes, [(128, 128, 8)])
            self.assertIn(facts["vram_bytes"]["textures"] - 128 * 128, range(32, 513))

    def test_it_shrinks_into_the_vram_that_is_given(self):
        scene = self.scene("reflection: {image: ramp.png, mode: replace}")
        area = "--vram", "656,300,32,40"
        self.assertIn("ramp.png: reduced to", self.gtelight("info", scene, *area).stderr)
        picture = self.render(scene, "--no-dither", *area)
        for place, normal in normals_on_the_ball():
            self.assert_color(picture.getpixel(place), [255 * each for each in ramp(normal)], 32)
        self.assert_refused(scene, "ramp.png", "no room in VRAM", options=["--vram", "656,300,2,2"])

    @needs_player
    def test_the_advice_names_it(self):
        facts = self.info(self.scene("reflection: {image: ramp.png, mode: replace}"))
        self.assertIn("try material.reflection on fewer objects", facts["speed"]["advice"])

    def test_the_image_is_a_source(self):
        scene = self.scene("reflection: ramp.png")
        self.export(scene, "out.gtl", "--depfile", "out.d")
        self.assertIn("ramp.png", (self.folder / "out.d").read_text())
        self.assert_refused(scene, "input", output="ramp.png")


class BadValues(ReflectionTest):
    def test_each_is_named(self):
        self.write("words.png", "not an image")
        for value, *words in (
            ("", "reflection must be the path of an image"),
            ("[ramp.png]", "reflection must be the path of an image"),
            ("gone.png", '"gone.png" is missing'),
            ("words.png", "words.png"),
            ("{color: [1, 1, 1]}", 'needs the key "image"'),
            ("{image: ramp.png, mode: replce}", 'did you mean "replace"'),
            ("{image: ramp.png, color: [2, 0, 0]}", "out of range"),
            ("{image: ramp.png, colour: [1, 0, 0]}", 'did you mean "color"'),
        ):
            with self.subTest(value):
                self.assert_refused(self.scene(f"reflection: {value}"), "scene.yaml:6", *words)

    def test_an_image_outside_the_folders_needs_leave(self):
        (self.folder / "scene").mkdir()
        self.write("scene/ball.obj", ball(4))
        (self.folder / "scene" / "link.png").symlink_to("../ramp.png")
        for name in "../ramp.png", "link.png", self.folder / "ramp.png":
            text = f"objects: [{{model: ball.obj, material: {{reflection: {name}}}}}]"
            scene = self.write("scene/scene.yaml", text)
            self.assert_refused(scene, "outside", "--assets")
            self.render(scene, "--assets", self.folder)


if __name__ == "__main__":
    unittest.main()
