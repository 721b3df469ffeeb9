"""Files as people really save them give the same picture as clean ones."""

import struct
import unicodedata
import unittest
import urllib.parse
import zlib

from model_files import CORNERS, INDICES, UVS, Fbx, Gltf, Record, flat, mtl, obj, ply, translation
from pictures import COLORS, PictureTest, quarters
from PIL import Image

BYTE_ORDER_MARK = "\ufeff"
GREYS = [(level,) * 3 for level in (0, 85, 170, 255)]


def png(picture, color_type, depth, pack_row, interlaced=False):
    """For the kinds that Pillow does not write. `pack_row` turns pixels into bytes."""
    adam7 = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)
    passes = (*adam7, (0, 1, 1, 2)) if interlaced else [(0, 0, 1, 1)]
    rows = b"".join(
        b"\0" + pack_row([picture.getpixel((x, y)) for x in range(left, picture.width, across)])
        for left, top, across, down in passes
        for y in range(top, picture.height, down)
    )
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", *picture.size, depth, color_type, 0, 0, interlaced)]
    chunks += [b"gAMA" + struct.pack(">I", 100000), b"iCCP" + b"damaged\0\0profile"]
    chunks += [b"PLTE" + bytes(flat(COLORS))] if color_type == 3 else []
    chunks += [b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
        for each in chunks
    )


def wide_samples(pixels):
    return b"".join(struct.pack(">H", value * 257) for value in flat(pixels))


def two_bit_indices(pixels):
    digits = "".join(str(COLORS.index(pixel)) for pixel in pixels)
    return int(digits, 4).to_bytes(len(pixels) // 4, "big")


class TextAndPaths(PictureTest):
    def test_byte_order_marks_and_line_ends(self):
        clean = self.textured("clean.png")
        vertices = [(*corner, *uv) for corner, uv in zip(CORNERS, UVS)]
        models = {
            "a.obj": obj(),
            "a.ply": ply(["float s", "float t"], vertices, texture="clean.png"),
            "a.gltf": Gltf(texture="clean.png").text(),
        }
        self.write("square.mtl", BYTE_ORDER_MARK + mtl("clean.png").replace("\n", "\r\n"))
        for name, text in models.items():
            with self.subTest(name):
                saved = BYTE_ORDER_MARK + text.replace("\n", "\r\n")
                self.assert_same(self.picture(name, saved), clean)

    def test_upper_case_extensions(self):
        clean = self.textured("clean.png")
        quarters(COLORS).save(self.folder / "SKIN.PNG")
        self.write("LOUD.MTL", mtl("skin.png"))
        self.assert_same(self.picture("LOUD.OBJ", obj("loud.mtl")), clean)
        self.assert_same(self.picture("LOUD.GLB", Gltf(texture="SKIN.PNG").glb()), clean)

    def test_spaces_and_accents(self):
        clean = self.textured("clean.png")
        (self.folder / "mes modèles/Été 50%").mkdir(parents=True)
        texture = "Été 50%/blé mûr.png"
        quarters(COLORS).save(self.folder / "mes modèles" / texture)
        model = obj("ma matière.mtl")
        for spelling, encoding in [
            (texture, "utf-8"),
            (texture, "latin-1"),
            (texture.upper(), "utf-8"),
            (unicodedata.normalize("NFD", texture), "utf-8"),
        ]:
            with self.subTest(spelling=ascii(spelling), encoding=encoding):
                self.write("mes modèles/ma matière.mtl", mtl(spelling).encode(encoding))
                self.assert_same(self.picture("mes modèles/é è.obj", model.encode(encoding)), clean)
        for to_uri in str, urllib.parse.quote:
            model = Gltf(texture=to_uri(texture))
            self.write("mes modèles/les données.bin", model.data)
            text = model.text(to_uri("les données.bin"))
            self.assert_same(self.picture("mes modèles/é è.gltf", text), clean)

    def test_paths_from_another_machine(self):
        clean = self.textured("clean.png")
        (self.folder / "maps").mkdir()
        quarters(COLORS).save(self.folder / "maps/skin.png")
        quarters(GREYS).save(self.folder / "skin.png")
        for path in [
            r".\maps\skin.png",
            r"maps\\skin.png",
            r"C:\Users\me\My Game\maps\skin.png",
            r"\\server\art\maps\skin.png",
            "/home/nobody/game/maps/skin.png",
        ]:
            with self.subTest(path):
                self.assert_same(self.textured(path), clean)

    def test_what_is_missing_is_named(self):
        self.assertIn('"square.mtl" is missing', self.warnings("a.obj", obj()))
        self.write("square.mtl", mtl("gone.png"))
        self.assertIn('"gone.png" is missing', self.warnings("a.obj", obj()))
        model = Gltf(texture="rough.png")
        model.pbr["metallicRoughnessTexture"] = model.pbr.pop("baseColorTexture")
        self.assertIn('"rough.png" is missing', self.warnings("a.glb", model.glb()))
        self.assert_refused(self.write("a.gltf", Gltf().text("gone.bin")), '"gone.bin" is missing')

    def test_extensions_are_named_where_they_matter(self):
        model = Gltf()
        model["extensionsUsed"] = ["KHR_xmp_json_ld", "EXT_texture_avif", "KHR_materials_sheen"]
        warnings = self.gtelight("info", self.write("a.glb", model.glb())).stderr.splitlines()
        self.assertEqual(len(warnings), 1)
        self.assertIn("KHR_materials_sheen", warnings[0])
        model["extensionsRequired"] = ["EXT_texture_avif"]
        self.assert_refused(self.write("a.glb", model.glb()), "needs", "EXT_texture_avif")


class Images(PictureTest):
    def saved(self, picture, name, **settings):
        picture.save(self.folder / name, **settings)
        return self.textured(name)

    def test_lossless_kinds(self):
        colors, greys = quarters(COLORS), quarters(GREYS)
        clean, clean_grey = self.textured("clean.png"), self.saved(greys, "grey.png")
        for name in "indexed.png", "indexed.bmp", "indexed.tga":
            self.assert_same(self.saved(colors.quantize(4), name), clean)
        for name in "grey.png", "grey.bmp", "grey.tga":
            self.assert_same(self.saved(greys.convert("L"), name), clean_grey)
        self.write("16.png", png(colors, 2, 16, wide_samples))
        self.assert_same(self.textured("16.png"), clean)
        self.write("woven.png", png(colors, 3, 2, two_bit_indices, interlaced=True))
        self.assert_same(self.textured("woven.png"), clean)
        self.write("16.png", png(greys, 0, 16, lambda row: wide_samples([p[:1] for p in row])))
        self.assert_same(self.textured("16.png"), clean_grey)

    def test_grey_with_alpha(self):
        holed = quarters([(*grey, 255 * (grey != GREYS[2])) for grey in GREYS])
        model = Gltf(texture="holed.png")
        model.material["alphaMode"] = "MASK"
        pictures = []
        for mode in "RGBA", "LA", "RGB":
            holed.convert(mode).save(self.folder / "holed.png")
            pictures.append(self.picture("a.glb", model.glb()))
        self.assert_same(pictures[1], pictures[0])
        self.assertNotEqual(pictures[2], pictures[0])

    def test_jpegs(self):
        """To one step of the console's 5 bits. As in Blender, EXIF turns nothing."""
        turned = Image.Exif()
        turned[0x0112] = 6
        clean, clean_grey = self.textured("clean.png"), self.saved(quarters(GREYS), "grey.png")
        for mode, settings in [
            ("RGB", {}),
            ("RGB", {"progressive": True}),
            ("RGB", {"exif": turned}),
            ("CMYK", {}),
            ("L", {}),
        ]:
            with self.subTest(mode=mode, settings=settings):
                source = quarters(GREYS if mode == "L" else COLORS).convert(mode)
                picture = self.saved(source, "a.JPG", quality=100, subsampling=0, **settings)
                self.assert_same(picture, clean_grey if mode == "L" else clean, tolerance=9)

    def test_sizes_that_are_no_power_of_two(self):
        """Only pixels on the two borders between the quarters, each 40 long, may differ."""
        clean = self.textured("clean.png")
        for size in (30, 22), (100, 62), (1000, 314):
            with self.subTest(size):
                picture = self.saved(quarters(COLORS, size), "odd.png")
                self.assert_same(picture, clean, stray_pixels=80)


class Geometry(PictureTest):
    # The top edge is bound at Y = 1 to a joint that rests 1 to the right and 1 nearer. The third
    # corner follows it wholly, and the fourth by four fifths.
    POSED = [*CORNERS[:2], (2, 1, 1), (-0.2, 1, 0.8)]

    def skinned_gltf(self, code, full):
        model = Gltf()
        weights = [(5, 0, 0, 0), (5, 0, 0, 0), (0, 5, 0, 0), (1, 4, 0, 0)]
        shares = [[w / 5 if code == "f" else w * full // 5 for w in row] for row in weights]
        model.attributes["JOINTS_0"] = model.add("B", [(0, 1, 0, 0)] * 4)
        model.attributes["WEIGHTS_0"] = model.add(code, shares, normalized=code != "f")
        binds = model.add("f", [translation(0, 0, 0), translation(0, -1, 0)])
        model["skins"] = [{"joints": [1, 2], "inverseBindMatrices": binds}]
        model["nodes"] = [{"mesh": 0, "skin": 0}, {"children": [2]}, {"translation": [1, 1, 1]}]
        model["scenes"] = [{"nodes": [0, 1]}]
        return model

    def test_gltf_skins(self):
        clean = self.picture("clean.glb", Gltf(self.POSED).glb())
        for code, full in ("f", 1), ("H", 65535), ("B", 255):
            with self.subTest(code):
                self.assert_same(self.picture("a.glb", self.skinned_gltf(code, full).glb()), clean)
        with self.subTest("no bind matrices"):
            model = self.skinned_gltf("f", 1)
            del model["skins"][0]["inverseBindMatrices"]
            model["nodes"][2]["translation"] = [1, 0, 1]
            self.assert_same(self.picture("a.glb", model.glb()), clean)
        with self.subTest("a second set of weights"):
            model = self.skinned_gltf("f", 1)
            for key in "JOINTS", "WEIGHTS":
                model.attributes[key + "_1"] = model.attributes[key + "_0"]
            model.attributes["WEIGHTS_0"] = model.add("f", [(0, 0, 0, 0)] * 4)
            self.assert_same(self.picture("a.glb", model.glb()), clean)
        with self.subTest("the same mesh on a second skeleton, out of sight"):
            model = self.skinned_gltf("f", 1)
            model["skins"].append(model["skins"][0] | {"joints": [4, 5]})
            model["nodes"] += [{"mesh": 0, "skin": 1}, {"translation": [9, 0, 0], "children": [5]}]
            model["nodes"].append({})
            model["scenes"][0]["nodes"] += [3, 4]
            self.assert_same(self.picture("a.glb", model.glb()), clean)

    def test_fbx_skins(self):
        """The mesh is stored 3 too low, and a second skeleton has the same names."""
        plain, model = Fbx(), Fbx()
        plain.square(plain.node("body"), self.POSED)
        body = model.node("body", values={"GeometricTranslation": (0, 3, 0)})
        mesh = model.square(body, [(x, y - 3, z) for x, y, z in CORNERS])
        skin = model.add("Deformer", "skin", "Skin", mesh, Record("Version", 101))
        hips = model.node("hips")
        chest = model.node("chest", hips, {"Lcl Translation": (1, 1, 1)})
        model.node("chest", model.node("hips", values={"Lcl Translation": (9, 0, 0)}))
        for joint, height, vertices, weights in [
            (hips, 0, [0, 1, 3], [1, 1, 0.2]),
            (chest, 1, [2, 3], [1, 0.8]),
        ]:
            shares = Record("Indexes", vertices), Record("Weights", weights)
            to_joint = Record("Transform", list(translation(0, -height, 0)))
            bound_at = Record("TransformLink", list(translation(0, height, 0)))
            model.link(
                joint, model.add("Deformer", "", "Cluster", skin, *shares, to_joint, bound_at)
            )
        clean = self.picture("clean.fbx", plain.text())
        self.assert_same(self.picture("a.fbx", model.text()), clean)
        self.assert_same(self.picture("a.fbx", model.binary()), clean)

    def test_gltf_without_a_scene(self):
        model = Gltf()
        model["nodes"] = [{"mesh": 0}, {"children": [0], "translation": [1, 0, 0]}]
        del model["scenes"]
        clean = Gltf([(x + 1, y, z) for x, y, z in CORNERS])
        self.assert_same(self.picture("a.glb", model.glb()), self.picture("b.glb", clean.glb()))

    def test_quantised_and_sparse_gltf(self):
        clean = self.textured("clean.png")
        model = Gltf(texture="clean.png")
        model["extensionsUsed"] = model["extensionsRequired"] = ["KHR_mesh_quantization"]
        model["nodes"][0]["scale"] = [1 / 64] * 3
        model.attributes.update(
            POSITION=model.add("h", [[64 * value for value in corner] for corner in CORNERS]),
            NORMAL=model.add("b", [(0, 0, 127)] * 4, normalized=True),
            TEXCOORD_0=model.add("B", [(255 * u, 255 - 255 * v) for u, v in UVS], normalized=True),
        )
        self.assert_same(self.picture("a.glb", model.glb()), clean)
        model = Gltf([*CORNERS[:3], (5, 5, 5)], texture="clean.png")
        model["accessors"][model.attributes["POSITION"]]["sparse"] = {
            "count": 1,
            "indices": {"bufferView": model.view(b"\3"), "componentType": 5121},
            "values": {"bufferView": model.view(struct.pack("<3f", *CORNERS[3]))},
        }
        self.assert_same(self.picture("a.glb", model.glb()), clean)

    def test_ply_uvs_and_colors_on_faces(self):
        """The two triangles disagree at the corners that they share."""
        uvs = [(0, 0, 1, 0, 1, 1), (1, 1, 0, 0, 1, 0)]
        corners = [CORNERS[index] for index in INDICES]
        apart = [(3, 0, 1, 2), (3, 3, 4, 5)]
        shared = [(3, *INDICES[:3]), (3, *INDICES[3:])]
        vertices = [(*corner, *flat(uvs)[2 * i :][:2]) for i, corner in enumerate(corners)]
        clean = ply(["float u", "float v"], vertices, faces=apart, texture="clean.png")
        faces = [(*face, 6, *uv) for face, uv in zip(shared, uvs)]
        text = ply([], CORNERS, ["list uchar float texcoord"], faces, texture="clean.png")
        self.assert_same(self.picture("a.ply", text), self.picture("clean.ply", clean))

        channels = ["uchar red", "uchar green", "uchar blue"]
        vertices = [(*corner, *COLORS[i // 3]) for i, corner in enumerate(corners)]
        clean = ply(channels, vertices, faces=apart)
        text = ply([], CORNERS, channels, [(*face, *color) for face, color in zip(shared, COLORS)])
        self.assert_same(self.picture("a.ply", text), self.picture("clean.ply", clean))

    def test_vertex_alpha(self):
        def from_ply(alpha):
            channels = ["uchar red", "uchar green", "uchar blue", "uchar alpha"]
            vertices = [(*corner, 255, 255, 255, alpha) for corner in CORNERS]
            return self.picture("a.ply", ply(channels, vertices))

        def from_gltf(mode, factor, color):
            model = Gltf()
            model.material["alphaMode"] = mode
            model.pbr["baseColorFactor"] = [1, 1, 1, factor]
            model.attributes["COLOR_0"] = model.add("f", [color] * 4)
            return self.picture("a.glb", model.glb())

        solid, half = from_gltf("BLEND", 1, (1, 1, 1)), from_gltf("BLEND", 0.5, (1, 1, 1))
        self.assertNotEqual(solid, half)
        self.assert_same(from_gltf("BLEND", 1, (1, 1, 1, 0.5)), half)
        self.assert_same(from_gltf("OPAQUE", 1, (1, 1, 1, 0.5)), solid)
        self.assert_same(from_ply(128), half)
        self.assert_same(from_ply(0), solid)


if __name__ == "__main__":
    unittest.main()
