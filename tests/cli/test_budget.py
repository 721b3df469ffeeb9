import unittest

from harness import SOURCE, TORUS, CommandTest, needs_player
from PIL import Image

LEVEL = SOURCE / "examples" / "level" / "scene.yaml"
LESSON = SOURCE / "examples" / "blinn-phong" / "scene.yaml"
GREEN, MAGENTA = (0, 255, 0), (255, 0, 255)
TEXTURED_SQUARE = (
    "mtllib square.mtl\nusemtl skin\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
    "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"
)


class Budget(CommandTest):
    def textured_square(self, color_at):
        image = Image.new("RGB", (32, 32))
        image.putdata([color_at(x, y) for y in range(32) for x in range(32)])
        image.save(self.folder / "skin.png")
        self.write("square.mtl", "newmtl skin\nmap_Kd skin.png\n")
        return self.write("square.obj", TEXTURED_SQUARE)

    def vram_picture(self, source, *options):
        self.gtelight("info", source, "--vram-picture", "vram.png", *options)
        with Image.open(self.folder / "vram.png") as picture:
            return picture.convert("RGB")

    def test_the_near_distance_is_eight_units(self):
        facts = self.info(TORUS, "--units-per-metre", 400)
        self.assertAlmostEqual(facts["near_distance"], 0.02)

    def test_memory_adds_up(self):
        facts = self.info(self.textured_square(lambda x, y: (255 * (x % 2), 255 * (y % 2), 0)))
        ram, vram = facts["ram_bytes"], facts["vram_bytes"]
        self.assertEqual(vram["textures"], 32 * 32 // 2 + 32 * 2)  # the palette is padded
        self.assertEqual(vram["total"], vram["textures"] + 2 * 320 * 240 * 2)
        self.assertEqual(ram["geometry"] + ram["textures"], facts["pack_bytes"])
        self.assertGreater(ram["frames"], 2 * facts["frame"]["packet_bytes"])
        parts = ("geometry", "frames", "player", "stack")
        self.assertEqual(ram["total"], sum(ram[part] for part in parts))
        self.assertEqual(ram["available"], 2048 * 1024 - 64 * 1024)

    @needs_player
    def test_cycles_are_set_against_both_frame_rates(self):
        facts = self.info(TORUS)
        for estimate in (facts["cpu_estimate"], facts["gpu_estimate"]):
            self.assertGreater(estimate["cycles"], 0)
            for rate in (30, 60):
                share = 100 * estimate["cycles"] * rate / 33868800
                self.assertAlmostEqual(estimate[f"percent_at_{rate}_hz"], share, delta=0.6)

    def test_the_vram_picture_shows_textures_in_their_own_colours(self):
        def level(value):
            return value << 3 | value >> 2

        for bits, cell in ((4, 8), (8, 2)):

            def color_at(x, y, cell=cell):
                return (level(x // cell * cell), level(y // cell * cell), 255)

            square = self.textured_square(color_at)
            area = ("--vram", "640,256,256,64")
            self.assertEqual(self.info(square, *area)["textures"][0]["bits"], bits)
            picture = self.vram_picture(square, *area)
            self.assertEqual(picture.size, (2048, 1024))
            self.assertEqual(picture.getpixel((0, 0)), GREEN)
            self.assertEqual(picture.getpixel((639, 959)), GREEN)
            colors = {
                color: count for count, color in picture.crop((1270, 500, 1800, 650)).getcolors(999)
            }
            self.assertIn(MAGENTA, colors)
            # Its share of the image, and its entry in the palette.
            self.assertEqual(colors[color_at(9, 20)], cell * cell * bits // 4 + 4)

    def test_a_bad_picture_path_is_refused(self):
        square = self.textured_square(lambda x, y: (x * 8, 0, 0))
        before = (self.folder / "skin.png").read_bytes()
        message = self.gtelight("info", square, "--vram-picture", "skin.png", status=1).stderr
        self.assertIn("input's own files", message)
        self.assertEqual((self.folder / "skin.png").read_bytes(), before)
        self.gtelight("info", square, "--vram-picture", "vram.jpg", status=2)
        self.gtelight("info", square, "--vram-picture", "missing/vram.png", status=1)


@needs_player
class Stages(CommandTest):
    def rings(self, count, settings=""):
        rows = [f"  - {{model: {TORUS}, position: [{i % 9}, {i // 9}, 0]}}\n" for i in range(count)]
        return self.write(f"rings-{count}.yaml", settings + "objects:\n" + "".join(rows))

    def stages(self, *arguments):
        return self.info(*arguments)["cpu_estimate"]["stages"]

    def test_they_add_up(self):
        facts = self.info(LEVEL)
        for estimate in (facts["cpu_estimate"], facts["gpu_estimate"]):
            self.assertAlmostEqual(sum(estimate["stages"].values()), estimate["cycles"], delta=1)

    def test_a_stage_costs_only_where_it_has_work(self):
        floor = SOURCE / "examples" / "modes" / "floor.obj"
        away = self.stages(TORUS, "--eye", "0,0,5", "--target", "0,0,9")
        self.assertEqual({stage for stage in away if away[stage] > 500}, {"cull", "player"})
        plain = self.stages(TORUS)
        self.assertGreater(min(plain["project"], plain["emit"]), plain["cull"])
        self.assertEqual(plain["clip"] + plain["subdivide"] + plain["overlay"], 0)
        self.assertGreater(self.stages(floor, "--eye", "0,0.1,0", "--target", "0,0,-1")["clip"], 0)
        self.assertGreater(self.stages(LEVEL)["subdivide"], 0)
        self.assertGreater(self.stages(LESSON)["overlay"], 0)

    def test_the_advised_setting_removes_most_of_the_largest_stage(self):
        for source, setting in (
            ((self.rings(20),), ("--max-triangles", 2000)),
            ((self.rings(5), "--specular", "phong", "--viewer", "local"), ("--specular", "none")),
            ((self.rings(4, "lights: [{type: point, position: [1, 2, 3]}]\n"),), ("--bake",)),
        ):
            facts = self.info(*source)
            before = facts["cpu_estimate"]["stages"]
            largest = max(before, key=before.get)
            self.assertIn(setting[0], facts["speed"]["advice"])
            self.assertLess(self.stages(source[0], *setting)[largest], before[largest] / 2)

    def test_what_the_console_could_not_hold_is_counted_all_the_same(self):
        facts = self.info(self.rings(300), "--size", "640x480")
        self.assertGreater(facts["ram_bytes"]["total"], facts["ram_bytes"]["available"])
        self.assertGreater(facts["cpu_estimate"]["cycles"], 20 * facts["triangles"])
        self.assertFalse(facts["speed"]["fits_30_hz"])


class Level(CommandTest):
    def test_it_is_closed(self):
        for eye, target in (
            ("0,1.6,-6", "1,5,-12"),
            ("12,1.6,-11", "19,2,-4"),
            ("7,1.6,-8", "0,2,-7"),
        ):
            view = ("--eye", eye, "--target", target, "--background", "00ff00")
            self.assertNotIn(GREEN, self.render(LEVEL, *view).getdata())


if __name__ == "__main__":
    unittest.main()
