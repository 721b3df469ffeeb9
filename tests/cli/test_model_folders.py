"""A model reads only from its own folders."""

import unittest

from harness import CommandTest
from model_files import CORNERS, Fbx, Gltf, mtl, obj, ply
from PIL import Image


class FolderTest(CommandTest):
    def setUp(self):
        super().setUp()
        for name in "private", "kit/models", "kit/models-2", "game/levels":
            (self.folder / name).mkdir(parents=True)
        self.image("private/scan.png")

    def image(self, name):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (8, 8), (200, 100, 50)).save(self.folder / name)

    def model(self, texture):
        self.write("kit/models/square.mtl", mtl(texture))
        return self.write("kit/models/a.obj", obj())

    def assert_read(self, source, *options):
        self.assertEqual(self.gtelight("info", source, *options).stderr, "")
        self.assertEqual(len(self.info(source, *options)["textures"]), 1)

    def assert_not_read(self, source, name):
        message = self.gtelight("export", source, "-o", "a.gtl", "--depfile", "a.d").stderr
        self.assertIn(name, message)
        self.assertIn("--assets", message)
        self.assertNotIn(name, (self.folder / "a.d").read_text())
        self.assertEqual(self.info(source)["textures"], [])

    def test_no_spelling_of_a_path_leads_out(self):
        self.image("kit/models-2/scan.png")
        for path in [
            "../../private/scan.png",
            r"..\..\PRIVATE\scan.png",
            "%2E%2E/%2E%2E/private/scan.png",
            f"{self.folder}/private/scan.png",
            f"file://{self.folder}/private/scan.png",
            "../models-2/scan.png",
        ]:
            with self.subTest(path):
                self.assert_not_read(self.model(path), "scan.png")

    def test_no_link_leads_out(self):
        (self.folder / "kit/models/wall.png").symlink_to("../../private/scan.png")
        self.assert_not_read(self.model("wall.png"), "wall.png")
        (self.folder / "kit/models/maps").symlink_to("../../private")
        self.assert_not_read(self.model("maps/scan.png"), "scan.png")
        (self.folder / "kit/textures").symlink_to("../private")
        self.assert_not_read(self.model("../textures/scan.png"), "scan.png")

    def test_no_format_leads_out(self):
        path = "../../private/scan.png"
        fbx = Fbx()
        fbx.textured(fbx.node("square"), DiffuseColor=path)
        models = {"a.glb": Gltf(texture=path).glb(), "a.ply": ply([], CORNERS, texture=path)}
        for name, content in (models | {"a.fbx": fbx.text()}).items():
            self.assert_not_read(self.write(f"kit/models/{name}", content), "scan.png")
        self.write("private/notes.mtl", mtl("scan.png"))
        source = self.write("kit/models/a.obj", obj("../../private/notes.mtl"))
        self.assert_not_read(source, "notes.mtl")
        self.assert_read(source, "--assets", "private")

    def test_a_buffer_outside_is_an_error(self):
        model = Gltf()
        self.write("private/notes.txt", model.data)
        source = self.write("kit/models/a.gltf", model.text("../../private/notes.txt"))
        self.assert_refused(source, "notes.txt", "--assets")
        self.assertEqual(self.info(source, "--assets", "private")["triangles"], 2)

    def test_a_copy_inside_outranks_the_file_outside(self):
        self.image("kit/models/scan.png")
        source = self.model(f"{self.folder}/private/scan.png")
        self.export(source, "a.gtl", "--depfile", "a.d")
        self.assertIn("kit/models/scan.png", (self.folder / "a.d").read_text())

    def test_a_textures_folder_beside_the_models(self):
        self.image("kit/Textures/base/wall.png")
        for path in "../Textures/base/wall.png", "textures/base/wall.png", "base/wall.png":
            self.assert_read(self.model(path))

    def test_the_scene_files_folders(self):
        scene = self.write("game/levels/a.yaml", "objects: [{model: ../../kit/models/a.obj}]")
        for name in "game/levels/art/wall.png", "game/textures/floor.png":
            self.image(name)
            self.assert_not_read(self.model(f"../../{name}"), name)
            self.assert_read(scene)

    def test_assets(self):
        for path in "../../private/scan.png", r"C:\art\scan.png":
            self.assert_read(self.model(path), "--assets", "game", "--assets", "private/")
        message = self.gtelight("info", "kit/models/a.obj", "--assets", "gone", status=2).stderr
        self.assertIn('--assets: "gone" is not a folder', message)


if __name__ == "__main__":
    unittest.main()
