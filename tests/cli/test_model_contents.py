"""What a model says about its look is drawn, or else named in one warning."""

import json
import math
import struct
import unittest

from model_files import CORNERS, UVS, Fbx, Gltf, Record, compress_indices, mtl, obj, ply, properties
from pictures import COLORS, PictureTest, quarters
from PIL import Image

BLACK = {"baseColorFactor": [0, 0, 0, 1]}


def shifted(x, y=0):
    return [(a + x, b + y, c) for a, b, c in CORNERS]


class Materials(PictureTest):
    def unlit(self, **settings):
        model = Gltf(texture=settings.pop("texture", None))
        model.pbr.update(settings)
        model.material["extensions"] = {"KHR_materials_unlit": {}}
        return self.picture("clean.glb", model.glb())

    def from_mtl(self, statements):
        self.write("square.mtl", f"newmtl skin\n{statements}\n")
        return self.picture("a.obj", obj())

    def test_an_emitted_colour(self):
        clean = self.unlit(baseColorFactor=[0, 1, 0.5, 1])
        model = Gltf()
        model.pbr.update(BLACK)
        model.material["emissiveFactor"] = [0, 0.25, 0.125]
        model.material["extensions"] = {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}
        model["extensionsRequired"] = ["KHR_materials_emissive_strength"]
        self.assert_same(self.picture("a.glb", model.glb()), clean)
        self.assert_same(self.from_mtl("Kd 0 0 0\nKe 0 1 0.7354"), clean)
        fbx = Fbx()
        glow = {"DiffuseColor": (0, 0, 0), "EmissiveColor": (0, 0.5, 0.3677), "EmissiveFactor": 2}
        fbx.textured(fbx.node("square"), glow)
        self.assert_same(self.picture("a.fbx", fbx.text()), clean)
        self.write("plain.glb", Gltf().glb())
        keys = "{color: [0, 0, 0], emission: [0, 1, 0.7354]}"
        scene = f"objects: [{{model: plain.glb, material: {keys}}}]"
        self.assert_same(self.picture("a.yaml", scene), clean)

    def test_an_emitted_texture(self):
        clean = self.unlit(texture="clean.png")
        model = Gltf(texture="clean.png")
        model.material.update(emissiveFactor=[1] * 3, emissiveTexture={"index": 0})
        model.material["pbrMetallicRoughness"] = BLACK
        self.assert_same(self.picture("a.glb", model.glb()), clean)
        self.assert_same(self.from_mtl("Kd 0 0 0\nmap_Ke clean.png"), clean)
        fbx = Fbx()
        fbx.textured(fbx.node("square"), {"DiffuseColor": (0, 0, 0)}, EmissiveColor="clean.png")
        self.assert_same(self.picture("a.fbx", fbx.binary()), clean)

    def test_holes(self):
        alphas = [255, 0, 0, 255]
        quarters([(*c, a) for c, a in zip(COLORS, alphas)]).save(self.folder / "holed.png")
        quarters([(a,) * 3 for a in alphas], (8, 8)).convert("L").save(self.folder / "grey.png")
        quarters([(0, 0, 0, a) for a in alphas]).save(self.folder / "alpha.png")
        model = Gltf(texture="holed.png")
        model.material["alphaMode"] = "MASK"
        clean = self.picture("clean.glb", model.glb())
        self.assertNotEqual(clean, self.textured("clean.png"))
        self.assert_same(self.textured("holed.png"), clean)
        for mask in "grey.png", "alpha.png":
            self.assert_same(self.from_mtl(f"map_Kd clean.png\nmap_d {mask}"), clean)
        for maps in {}, {"DiffuseColor": "clean.png", "TransparentColor": "grey.png"}:
            fbx = Fbx()
            fbx.textured(fbx.node("square"), **({"DiffuseColor": "holed.png"} | maps))
            self.assert_same(self.picture("a.fbx", fbx.text()), clean)

    def test_alpha_that_is_no_hole(self):
        """Blender writes map_d wherever it shows alpha, and alpha of 0 throughout is unused."""
        clean = self.textured("clean.png")
        quarters([(*c, a) for c, a in zip(COLORS, (255, 0, 0, 255))]).save(self.folder / "a.png")
        self.write("square.mtl", "# Blender 3.4\n" + mtl("a.png"))
        self.assert_same(self.picture("a.obj", obj()), clean)
        quarters([(*color, 0) for color in COLORS]).save(self.folder / "a.png")
        self.assert_same(self.from_mtl("map_Kd a.png\nmap_d a.png"), clean)
        quarters([(*color, 128) for color in COLORS]).save(self.folder / "a.png")
        self.write("square.mtl", mtl("a.png"))
        self.assertIn("partial alpha is ignored", self.warnings("a.obj", obj()))

    def test_webp(self):
        quarters(COLORS).save(self.folder / "a.webp", lossless=True)
        model = Gltf(texture="a.webp")
        model["textures"] = [{"extensions": {"EXT_texture_webp": {"source": 0}}}]
        model["extensionsUsed"] = model["extensionsRequired"] = ["EXT_texture_webp"]
        self.assert_same(self.picture("a.glb", model.glb()), self.textured("clean.png"))

    def test_a_texture_scale_in_fbx(self):
        clean = self.from_mtl("map_Kd -s 2 4 clean.png")
        for maker, scale in ("FBX SDK", (2, 4, 1)), ("Blender", (0.5, 0.25, 1)):
            fbx = Fbx(maker)
            fbx.textured(fbx.node("square"), scale=scale, DiffuseColor="clean.png")
            self.assert_same(self.picture("a.fbx", fbx.binary()), clean)

    def test_a_texture_turned_in_fbx(self):
        """A quarter turn anticlockwise takes each corner's UV to the next one's."""
        self.write("square.mtl", mtl("clean.png"))
        turned = obj().replace("1/1 2/2 3/3", "1/2 2/3 3/4").replace("1/1 3/3 4/4", "1/2 3/4 4/1")
        clean = self.picture("a.obj", turned)
        fbx = Fbx("Blender")
        fbx.textured(fbx.node("square"), turn=-math.pi / 2, DiffuseColor="clean.png")
        self.assert_same(self.picture("a.fbx", fbx.binary()), clean)
        fbx.maker = "FBX SDK"
        self.assertIn("rotation is ignored", self.warnings("a.fbx", fbx.binary()))

    def test_the_strength_of_an_emitted_texture_in_blenders_fbx(self):
        clean = self.unlit(texture="clean.png", baseColorFactor=[0.25, 0.25, 0.25, 1])
        fbx = Fbx("Blender")
        values = {"DiffuseColor": (0, 0, 0), "EmissiveColor": (0, 0, 0), "EmissiveFactor": 0.25}
        fbx.textured(fbx.node("square"), values, EmissiveColor="clean.png")
        self.assert_same(self.picture("a.fbx", fbx.binary()), clean)

    def test_only_a_colour_map_must_be_readable(self):
        clean = self.textured("clean.png")
        quarters(COLORS).save(self.folder / "a.tif")
        for keyword, noun in ("map_Ke", "an emission"), ("map_d", "an opacity"):
            for name, warning in ("a.tif", f"{noun} texture is ignored"), ("gone.png", "missing"):
                self.write("square.mtl", f"{mtl('clean.png')}{keyword} {name}\n")
                self.assert_same(self.picture("a.obj", obj(), warning), clean)
        self.write("square.mtl", mtl("a.tif") + "map_Ke a.tif\n")
        self.assert_refused("a.obj", "square.mtl: a.tif: this is not a PNG")

    def test_statements_that_are_not_used(self):
        clean = self.from_mtl("Kd 1 0 0")
        unused = "Ka spectral sun.rfl\nTf xyz 1\nNi nan\nsharpness\nd -halo 1\nmap_Ka -s x a.png"
        self.assert_same(self.from_mtl(f"Kd 1 0 0 1\n{unused}"), clean)
        self.write("square.mtl", "newmtl skin\nKs spectral gold.rfl\nKd xyz 1 1 1\n")
        self.assertIn("not given as red, green and blue", self.warnings("a.obj", obj()))

    def test_obj_colours_that_run_to_255(self):
        def coloured(*color):
            return obj(None).replace(" 0\nv ", " 0 %s %s %s\nv " % color)

        clean = self.picture("a.obj", coloured(1, 0.2, 0))
        self.assert_same(self.picture("a.obj", coloured(255, 51, 0)), clean)


class Geometry(PictureTest):
    def test_numbers_as_exporters_write_them(self):
        clean = self.textured("clean.png")
        document = json.loads(Gltf(texture="clean.png").text(), parse_int=float)
        document["extras"] = {"id": 2**200}
        self.assert_same(self.picture("a.gltf", json.dumps(document)), clean)

    def test_keys_that_say_none(self):
        model = Gltf(texture="clean.png")
        model["nodes"][0].update(camera=-1, skin=None)
        model["accessors"][0]["byteOffset"] = model["bufferViews"][0]["byteStride"] = None
        model.primitive["mode"] = model.material["emissiveTexture"] = None
        self.assert_same(self.picture("a.glb", model.glb()), self.textured("clean.png"))

    def test_an_index_that_leads_nowhere(self):
        for index in 7, 0.5, "0":
            model = Gltf()
            model.primitive["material"] = index
            self.assert_refused(self.write("a.glb", model.glb()), "materials", "does not exist")

    def test_normals_and_uvs_that_are_not_finite_are_missing(self):
        clean = self.textured("clean.png")
        model = Gltf(texture="clean.png")
        model.attributes["NORMAL"] = model.add("f", [(math.nan, 0, 0)] * 4)
        vertices = [(*corner, *uv, "-nan(ind)") for corner, uv in zip(CORNERS, UVS)]
        with_normals = obj().replace("/1 ", "/1/1 ").replace("/2 ", "/2/1 ").replace("/3", "/3/1")
        for name, content, what in [
            ("a.glb", model.glb(), "normal"),
            (
                "a.ply",
                ply(["float u", "float v", "float nx"], vertices, texture="clean.png"),
                "normal",
            ),
            ("a.obj", with_normals.replace("/4", "/4/1") + "vn -1.#IND 0 1\n", "normal"),
            ("a.obj", obj().replace("vt 0 0", "vt nan nan"), "UV"),
        ]:
            self.assert_same(self.picture(name, content, f"a {what} that is not finite"), clean)

    def test_normals_that_oppose_the_winding(self):
        model = Gltf()
        model["nodes"][0]["name"] = "lid"
        model.attributes["NORMAL"] = model.add("f", [(0, 0, -1)] * 4)
        self.assertRegex(self.warnings("a.glb", model.glb()), 'winding.*"lid"')
        model.attributes["NORMAL"] = model.add("f", [(0, 1, 0)] * 4)  # as on grass
        self.assertEqual(self.warnings("a.glb", model.glb()), "")

    def test_strips_and_fans(self):
        clean = self.picture("a.glb", Gltf().glb())
        for mode, indices in (5, [1, 2, 0, 3]), (6, [0, 1, 2, 3]):
            model = Gltf()
            model.primitive.update(mode=mode, indices=model.add("B", [(i,) for i in indices]))
            self.assert_same(self.picture("a.glb", model.glb()), clean)

    def test_hidden_nodes(self):
        clean = self.picture("a.glb", Gltf().glb())
        model = Gltf()
        hidden = {"KHR_node_visibility": {"visible": False}}
        model["nodes"] += [{"mesh": 0, "extensions": hidden, "children": [2]}, {"mesh": 0}]
        model["nodes"][1]["translation"] = [1, 1, 1]
        model.update(scenes=[{"nodes": [0, 1]}], extensionsRequired=["KHR_node_visibility"])
        self.assert_same(self.picture("a.glb", model.glb()), clean)
        fbx = Fbx()
        fbx.square(fbx.node("shown"))
        parent = fbx.node("hidden", values={"Visibility": 0})
        fbx.square(parent, shifted(1, 1))
        fbx.square(fbx.node("child", parent), shifted(-1, -1))
        self.assert_same(self.picture("a.fbx", fbx.binary()), clean)
        fbx.maker = "Blender"
        self.assertEqual(self.info(self.write("a.fbx", fbx.text()))["triangles"], 4)

    def test_instances(self):
        quarter_turn = (0, 0, math.sqrt(0.5), math.sqrt(0.5))
        poses = {"translation": [(-1, 0, 0), (1, 1, 0)], "scale": [(0.5, 1, 1), (1, 0.5, 1)]}
        poses["rotation"] = [(0, 0, 0, 1), quarter_turn]
        clean, model = Gltf(texture="clean.png"), Gltf(texture="clean.png")
        clean["nodes"] = [{"children": [1, 2], "scale": [0.5] * 3}]
        clean["nodes"] += [{"mesh": 0} | {k: v[i] for k, v in poses.items()} for i in range(2)]
        attributes = {key.upper(): model.add("f", rows) for key, rows in poses.items()}
        extension = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
        model["nodes"][0].update(extensions=extension, scale=[0.5] * 3)
        model["extensionsRequired"] = list(extension)
        self.assert_same(self.picture("a.glb", model.glb()), self.picture("b.glb", clean.glb()))
        model["accessors"].append({"componentType": 5126, "type": "VEC3", "count": 20000})
        extension["EXT_mesh_gpu_instancing"]["attributes"] = {"SCALE": len(model["accessors"]) - 1}
        self.assert_refused(self.write("a.glb", model.glb()), "limit of 20000 nodes")

    def test_meshopt_compression(self):
        """The positions are a vertex stream with each byte spelt out, and the exponent filter."""
        rows = [struct.pack("<3I", *(value & 0xFFFFFF for value in corner)) for corner in CORNERS]
        stream = b"\xa0"
        for byte in range(12):
            column = [rows[0][byte]] + [row[byte] for row in rows]
            steps = [(b - a + 128) % 256 - 128 for a, b in zip(column, column[1:])]
            stream += b"\3" + bytes((s << 1 ^ s >> 7) & 255 for s in steps).ljust(16, b"\0")
        stream += rows[0].rjust(32, b"\0")
        model = Gltf([(9, 9, 9)] * 4)
        compress_indices(model)
        packing = model["bufferViews"][model.view(stream)] | {"count": 4, "byteStride": 12}
        packing.update(mode="ATTRIBUTES", filter="EXPONENTIAL")
        model["bufferViews"][0]["extensions"] = {"EXT_meshopt_compression": packing}
        self.assert_same(self.picture("a.glb", model.glb()), self.picture("b.glb", Gltf().glb()))
        packing["byteLength"] -= 1
        self.assert_refused(self.write("a.glb", model.glb()), "compressed data", "damaged")

    def test_shape_keys_in_fbx(self):
        """Two meshes have a key of one name, at different weights."""
        clean, model = Fbx(), Fbx()
        for name, x, percent in ("left", -1, 50.0), ("right", 1, 0.0):
            corners = shifted(x)
            mesh = model.square(model.node(name), corners, name)
            deformer = model.add("Deformer", "", "BlendShape", mesh, Record("Version", 100))
            weight = Record("DeformPercent", percent), Record("FullWeights", [100])
            channel = model.add("Deformer", "Key 1", "BlendShapeChannel", deformer, *weight)
            moves = Record("Vertices", [0, 2, 0]), Record("Normals", [0, 0, 0])
            model.add("Geometry", "Key 1", "Shape", channel, Record("Indexes", [2]), *moves)
            corners[2] = (x + 1, 1 + percent / 50, 0)
            clean.square(clean.node(name), corners)
        for content in model.text(), model.binary():
            self.assert_same(self.picture("a.fbx", content), self.picture("b.fbx", clean.text()))

    def test_blenders_first_camera_is_used_only_where_it_frames_the_model(self):
        start = (7.3589, 4.9583, 6.9258)
        aimed = {"Lcl Translation": start, "Lcl Rotation": (0, 142.03, 33.97)}
        for size, used in (0.05, False), (1, True), (20, False):
            model = Fbx("Blender")
            model.square(model.node("square"), [(size * x, size * y, 0) for x, y, _ in CORNERS])
            lens = properties({"FieldOfView": 30})
            model.add("NodeAttribute", "", "Camera", model.node("Camera", values=aimed), lens)
            eye = self.info(self.write("a.fbx", model.text()))["eye"]
            self.assertEqual(math.dist(eye, start) < 0.01, used, size)


class Warnings(PictureTest):
    def test_a_kind_takes_one_line(self):
        count = 1000
        library = "".join(f"newmtl {i}\nmap_Kd {i}.png\nbump n.png\n" for i in range(count))
        self.write("many.mtl", library)
        faces = "".join(f"usemtl {i}\nf 1 2 3\nl 1 2\n" for i in range(2 * count))
        lines = self.warnings("a.obj", "mtllib many.mtl\n" + obj(None) + faces).splitlines()
        self.assertEqual(len(lines), 4)
        missing = '"0.png" is missing; likewise "1.png", "2.png", "3.png" and 996 more'
        for part in missing, "bump", "lines and curves", '"1000" is missing':
            self.assertEqual(sum(part in line for line in lines), 1, part)

    def test_so_it_does_across_models(self):
        for index in range(9):
            model = Fbx()
            model.textured(model.node("square"), NormalMap="n.png")
            self.write(f"{index}.fbx", model.text())
        scene = "objects:\n" + "".join(f"  - model: {index}.fbx\n" for index in range(9))
        self.assertRegex(self.warnings("a.yaml", scene), r"^[^\n]*normal[^\n]* and 5 more\n$")

    def test_what_mtl_loses(self):
        self.write("square.mtl", mtl("clean.png") + "map_Ke -s 4 4 clean.png\ndecal clean.png\n")
        for part in "colour map's UVs", "a texture of an unknown kind":
            self.assertIn(part, self.warnings("a.obj", obj()))

    def test_a_damaged_array_spoils_every_clip_that_uses_it(self):
        model = Gltf()
        sampler = {"input": model.add("f", [(math.nan,)]), "output": model.add("f", [(1, 1, 1)])}
        channel = {"sampler": 0, "target": {"node": 0, "path": "scale"}}
        model["animations"] = [{"channels": [channel], "samplers": [sampler]}] * 2
        self.assertIn("likewise unnamed clip 1", self.warnings("a.glb", model.glb()))

    def test_what_gltf_loses(self):
        Image.new("RGB", (2, 2)).save(self.folder / "a.png")
        model = Gltf(texture="a.png")
        model.material.update(normalTexture={"index": 0}, occlusionTexture={"index": 0})
        model.material.update(emissiveTexture={"index": 0, "texCoord": 1}, emissiveFactor=[1] * 3)
        channel = {"sampler": 0, "target": {"node": 0, "path": "weights"}}
        broken = {"sampler": 9, "target": {"node": 0, "path": "scale"}}
        model["animations"] = [{"name": "smile", "channels": [channel]}]
        model["animations"].append({"name": "grow", "channels": [broken]})
        warnings = self.warnings("a.glb", model.glb())
        for part in "normal", "occlusion", "colour map's UVs", '"smile"', '"grow" is skipped':
            self.assertIn(part, warnings)


if __name__ == "__main__":
    unittest.main()
