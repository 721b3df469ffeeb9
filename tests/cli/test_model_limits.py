"""Models and images that are too big, not finite, damaged or no files at all."""

import io
import math
import os
import random
import struct
import subprocess
import unittest
import zlib

from harness import CommandTest, cap_memory_and_time
from model_files import CORNERS, Fbx, Gltf, Record, mtl, obj, ply, properties, translation
from PIL import Image

MEBIBYTE = 1 << 20


def png_header(width, height):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + chunk + struct.pack(">I", zlib.crc32(chunk))


def encoded(kind, **settings):
    out = io.BytesIO()
    Image.radial_gradient("L").resize((24, 24)).convert("RGB").save(out, kind, **settings)
    return out.getvalue()


def fbx_square(corners=CORNERS, values=None):
    model = Fbx()
    model.square(model.node("square", values=values), corners)
    return model


class CappedTest(CommandTest):
    def refused(self, name, content, *parts):
        """`content` is None for a file that is there already."""
        if content is not None:
            self.write(name, content)
        arguments = "render", name, "-o", "out.png"
        message = self.gtelight(*arguments, status=1, preexec_fn=cap_memory_and_time).stderr
        self.assertEqual(len(message.splitlines()), 1, message)
        for part in name, *parts:
            self.assertIn(part, message)
        self.assertFalse((self.folder / "out.png").exists())

    def sparse(self, name, size):
        os.truncate(self.write(name, ""), size)


class Limits(CappedTest):
    def test_file_sizes(self):
        for name in "big.glb", "big.mtl", "big.bin", "big.png":
            self.sparse(name, 256 * MEBIBYTE + 1)
        self.refused("big.glb", None, "limit of 256 MiB")
        self.refused("a.obj", obj("big.mtl"), "big.mtl", "limit of 256 MiB")
        self.refused("a.gltf", Gltf().text("big.bin"), "big.bin", "limit of 256 MiB")
        self.refused("a.glb", Gltf(texture="big.png").glb(), "big.png", "limit of 256 MiB")
        self.sparse("part.bin", 16 * MEBIBYTE)
        model = Gltf()
        model["buffers"] = [{"uri": "part.bin", "byteLength": 16 * MEBIBYTE}] * 1000
        self.refused("a.gltf", model.text(), "limit of 256 MiB in all buffers")

    def test_triangles(self):
        limit = "limit of 2000000 triangles"
        self.refused("a.obj", "v 0 0 0\n" + ("f" + " 1" * 1002 + "\n") * 2001, limit)
        self.refused("a.ply", ply([], CORNERS).replace("face 2", "face 2000001"), limit)
        model = Gltf()
        model["accessors"][model.primitive["indices"]]["count"] = 6000003
        self.refused("a.glb", model.glb(), limit)
        self.refused("a.fbx", fbx_square().text().replace("*6", "*6000003"), limit)
        lengths = (b"i" + struct.pack("<II", length, 1) for length in (6, 2**31))
        self.refused("a.fbx", fbx_square().binary().replace(*lengths), limit)

    def test_instances_count(self):
        limit = "limit of 2000000 triangles"
        model = Gltf()
        model.primitive["indices"] = model.add("B", [(0,), (1,), (2,)] * 2000)
        model.update(nodes=[{"mesh": 0}] * 1001, scenes=[{"nodes": list(range(1001))}])
        self.refused("a.glb", model.glb(), limit)
        model.update(nodes=[{"mesh": 0}], scenes=[{"nodes": [0]}])
        self.write("a.glb", model.glb())
        self.refused("a.yaml", "objects:\n" + "  - model: a.glb\n" * 1001, limit)
        model = Fbx()
        lists = Record("Vertices", [0] * 9), Record("PolygonVertexIndex", [0, 1, ~2] * 2000)
        mesh = model.add("Geometry", "many", "Mesh", model.node("first"), *lists)
        for index in range(1000):
            model.link(mesh, model.node(f"copy {index}"))
        self.refused("a.fbx", model.text(), limit)

    def test_other_counts(self):
        self.refused("a.obj", "v 0 0 0\nf" + " 1" * 1025 + "\n", "limit of 1024 corners")
        self.refused("a.obj", "o part\n" * 20001, "limit of 20000 nodes")
        self.write("many.mtl", "newmtl paint\n" * 20001)
        self.refused("a.obj", obj("many.mtl"), "limit of 20000 materials")
        self.refused("a.gltf", '{"extras": [' + "{}," * 4000000 + "0]}", "4000000 JSON values")
        model = Gltf()
        zeros = {"componentType": 5126, "type": "MAT4", "count": 6000000}
        model["accessors"] += [zeros] * 100
        model["skins"] = [{"joints": [0], "inverseBindMatrices": 3 + i} for i in range(100)]
        self.refused("a.glb", model.glb(), "limit of 120000000 numbers")

    def test_image_sizes(self):
        jpeg, bmp = encoded("JPEG"), encoded("BMP")
        frame = jpeg.index(b"\xff\xc0") + 5
        for content, size in [
            (png_header(1000000, 1), "1000000x1"),
            (png_header(8192, 8193), "8192x8193"),
            (jpeg[:frame] + struct.pack(">HH", 60000, 60000) + jpeg[frame + 4 :], "60000x60000"),
            (bmp[:18] + struct.pack("<ii", 30000, -30000) + bmp[26:], "30000x30000"),
        ]:
            self.write("huge", content)
            self.refused("a.glb", Gltf(texture="huge").glb(), size, "limit of 8192")
        for index in range(5):
            self.write(f"{index}.png", png_header(8192, 8192))
        self.write("five.mtl", "".join(f"newmtl {i}\nmap_Kd {i}.png\n" for i in range(5)))
        faces = "".join(f"usemtl {i}\nf 1 2 3\n" for i in range(5))
        self.refused("a.obj", "mtllib five.mtl\n" + obj(None) + faces, "268435456 pixels")

    def test_nesting(self):
        model = Gltf()
        model["nodes"] = [{"children": [i + 1]} for i in range(10000)] + [{"mesh": 0}]
        self.refused("a.glb", model.glb(), "limit of 256 levels")
        model["nodes"] = [{"children": [1]}, {"children": [0], "mesh": 0}]
        self.refused("a.glb", model.glb(), "its own ancestor")
        self.refused("a.gltf", '{"extras": ' + "[" * 100000, "limit of 2048 levels of JSON")
        model = fbx_square()
        parent = 0
        for _ in range(257):
            parent = model.node("link", parent)
        self.refused("a.fbx", model.text(), "limit of 256 levels of nodes")
        self.refused("a.fbx", "FBXHeaderExtension: " + "{" * 100000, "limit of 256 levels")
        model = fbx_square()
        for _ in range(257):
            model.objects = [Record("Group", *model.objects)]
        self.refused("a.fbx", model.binary(), "limit of 256 levels")

    def test_an_fbx_node_that_is_its_own_ancestor(self):
        """assimp recurses until its stack ends."""
        model = fbx_square()
        model.link(1, model.node("child", 1))
        self.refused("a.fbx", model.text(), "damaged")

    def test_what_is_no_file(self):
        self.write("square.mtl", mtl("odd.png"))
        self.write("a.obj", obj())
        for make, remove in [
            (os.mkfifo, os.remove),
            (os.mkdir, os.rmdir),
            (lambda path: os.symlink("/dev/zero", path), os.remove),
        ]:
            paths = [self.folder / name for name in ("odd.glb", "odd.bin", "odd.png")]
            for path in paths:
                make(path)
            self.refused("odd.glb", None, "not a file")
            self.refused("a.gltf", Gltf().text("odd.bin"), "odd.bin")
            result = self.gtelight("info", "a.obj", preexec_fn=cap_memory_and_time)
            self.assertIn("odd.png", result.stderr)
            for path in paths:
                remove(path)


class RepeatedWork(CappedTest):
    """Small files that would take minutes if each mention of a thing repeated its work."""

    def capped(self, name, content):
        self.write(name, content)
        return self.gtelight("info", name, preexec_fn=cap_memory_and_time).stderr

    def with_textures(self, names):
        self.write("many.mtl", "".join(f"newmtl {name}\nmap_Kd {name}\n" for name in names))
        faces = "".join(f"usemtl {name}\nf 1/1 2/2 3/3\n" for name in names)
        return "mtllib many.mtl\n" + obj(None) + faces

    def with_images(self, content, offsets):
        model = Gltf()
        whole = model["bufferViews"][model.view(content)]
        numbers = range(len(offsets))
        model["images"] = [{"bufferView": len(model["bufferViews"]) + i} for i in numbers]
        for offset in offsets:
            part = {"byteOffset": whole["byteOffset"] + offset, "byteLength": len(content) - offset}
            model["bufferViews"].append(whole | part)
        model["textures"] = [{"source": i} for i in numbers]
        maps = [{"baseColorTexture": {"index": i}} for i in numbers]
        model["materials"] = [{"pbrMetallicRoughness": each} for each in maps]
        model["meshes"][0]["primitives"] = [model.primitive | {"material": i} for i in numbers]
        return model.glb()

    def test_missing_textures_in_a_large_folder(self):
        for index in range(5000):
            self.write(f"{index}.txt", "")
        names = [f"art/wood/{index}.png" for index in range(1000)]
        self.assertIn("and 996 more", self.capped("a.obj", self.with_textures(names)))

    def test_paths_that_go_round_in_circles(self):
        names = ["./" * 1000 + f"{index}.png" for index in range(300)]
        self.write("many.mtl", "".join(f"newmtl {i}\nmap_Kd {n}\n" for i, n in enumerate(names)))
        faces = "".join(f"usemtl {index}\nf 1 2 3\n" for index in range(300))
        self.assertIn("is missing", self.capped("a.obj", "mtllib many.mtl\n" + obj(None) + faces))

    def test_one_image_by_many_paths(self):
        Image.new("RGB", (4096, 4096)).save(self.folder / "a.png")
        names = [f"{index}/a.png" for index in range(2000)]
        self.assertEqual(self.capped("a.obj", self.with_textures(names)), "")

    def test_long_names_that_are_used_often(self):
        long = "x" * 2 * MEBIBYTE
        groups = "".join(f"o {index}\nf 1 2 3\n" for index in range(19000))
        self.assertEqual(self.capped("a.obj", f"{obj(None)}usemtl {long}\n{groups}"), "")
        model = Gltf(texture=long)
        model["materials"] *= 2000
        model["meshes"][0]["primitives"] = [model.primitive | {"material": i} for i in range(2000)]
        model["extensionsUsed"] = ["a", long, *map(str, range(100000))]
        warnings = self.capped("a.glb", model.glb())
        self.assertIn("and 99998 more", warnings)
        self.assertLess(len(warnings), 20000)

    def test_many_images_in_one_place(self):
        picture = encoded("PNG")
        content = picture + bytes(MEBIBYTE)
        self.assertEqual(self.capped("a.glb", self.with_images(content, [0] * 2000)), "")
        offsets = range(0, 2000 * len(picture), len(picture))
        overlapping = self.with_images(picture * 2000 + content, offsets)
        self.refused("a.glb", overlapping, "limit of 1024 MiB in all embedded images")

    def test_clips_that_share_their_keys(self):
        model = Gltf()
        for kind in "SCALAR", "VEC3":
            model["accessors"].append({"componentType": 5126, "type": kind, "count": 1000000})
        channel = {"sampler": 0, "target": {"node": 0, "path": "scale"}}
        model["animations"] = [{"channels": [channel], "samplers": [{"input": 3, "output": 4}]}] * 9
        for index in range(9):
            self.write(f"{index}.glb", model.glb())
        self.write("a.yaml", "objects:\n" + "".join(f"  - model: {i}.glb\n" for i in range(9)))
        self.assertIn("limit of 16000000 keys", self.gtelight("info", "a.yaml").stderr)


class NotFinite(CappedTest):
    def test_gltf_arrays(self):
        for name, width in dict(POSITION=3, COLOR_0=4, WEIGHTS_0=4).items():
            model = Gltf()
            model.attributes["JOINTS_0"] = model.add("B", [(0, 0, 0, 0)] * 4)
            model.attributes[name] = model.add("f", [(1,) * (width - 1) + (math.nan,)] * 4)
            self.refused("a.glb", model.glb(), "not finite")
        model = Gltf()
        binds = model.add("f", [translation(math.inf, 0, 0)])
        model["skins"] = [{"joints": [0], "inverseBindMatrices": binds}]
        self.refused("a.glb", model.glb(), "bind matrix that is not finite")

    def test_gltf_numbers_beyond_a_float(self):
        def lit(**light):
            lights = {"KHR_lights_punctual": {"lights": [{"type": "point", **light}]}}
            node = {"mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}
            return {"extensions": lights, "nodes": [node]}

        for change in [
            {"nodes": [{"mesh": 0, "matrix": translation(1e39, 0, 0)}]},
            {"nodes": [{"scale": [1e30] * 3, "children": [1]}, {"mesh": 0, "scale": [1e30] * 3}]},
            {"materials": [{"pbrMetallicRoughness": {"roughnessFactor": 1e39}}]},
            {"cameras": [{"type": "perspective", "perspective": {"yfov": 1e39, "znear": 1}}]},
            lit(range=1e39),
            lit(intensity=1e30, color=[1e30] * 3),
        ]:
            model = Gltf()
            model.update(change)
            self.refused("a.glb", model.glb(), "not finite")
        model = Gltf([(1e30 * x, 1e30 * y, 0) for x, y, _ in CORNERS])
        model["nodes"][0]["scale"] = [1e10] * 3
        self.refused("a.glb", model.glb(), "too large")
        model["nodes"][0]["scale"] = [math.nan] * 3
        self.refused("a.glb", model.glb(), "NaN")

    def test_obj_and_ply(self):
        for line in "v 0 inf 0", "v 0 0 0 1 nan 1", "v 0 1e39 0", "v -1.#IND 0 0":
            self.refused("a.obj", obj(None) + line + "\n", ":11:", "not a finite number")
        for line in "Kd 1 nan 1", "Ns inf", "d nan", "map_Kd -s 1 nan a.png":
            self.write("square.mtl", f"newmtl skin\n{line}\n")
            self.refused("a.obj", obj(), "square.mtl:2:", "finite")
        text = ply(["float alpha"], [(*corner, "nan") for corner in CORNERS])
        self.refused("a.ply", text, "not a finite number")
        header = text.replace("ascii", "binary_little_endian").split("end_header")[0]
        body = struct.pack("<4f", 0, 0, 0, math.inf)
        self.refused("a.ply", f"{header}end_header\n".encode() + body, "not finite")

    def test_fbx(self):
        self.refused("a.fbx", fbx_square([(math.nan, 0, 0)] * 4).binary(), "not finite")
        self.refused("a.fbx", fbx_square([("1.#QNAN", 0, 0)] * 4).text(), "not finite")
        turned = fbx_square(values={"Lcl Rotation": (0, math.inf, 0)})
        self.refused("a.fbx", turned.binary(), "not finite")
        for kind, name in ("Light", "Intensity"), ("Camera", "FieldOfView"):
            model = fbx_square()
            model.add("NodeAttribute", "", kind, model.node(kind), properties({name: math.nan}))
            self.refused("a.fbx", model.binary(), "light or camera", "not finite")


class Damage(CappedTest):
    def test_gltf_that_points_outside_its_buffer(self):
        for part, key, value in [
            ("accessors", "byteOffset", 4),
            ("accessors", "type", "VEC2"),
            ("bufferViews", "byteStride", 16),
            ("bufferViews", "byteOffset", -4),
            ("bufferViews", "buffer", 1),
        ]:
            model = Gltf()
            model[part][0][key] = value
            self.refused("a.glb", model.glb(), "accessor 0 (a position)")

    def test_changed_bytes_never_crash(self):
        """A change may leave a sound file, so the status is 0 or else 1 with a message."""
        chance = random.Random(7)
        self.write("square.mtl", mtl("skin"))
        self.write("a.obj", obj())
        for name, source, content in [
            ("a.glb", "a.glb", Gltf().glb()),
            ("a.fbx", "a.fbx", fbx_square().binary()),
            ("a.fbx", "a.fbx", fbx_square().text().encode()),
            ("skin", "a.obj", encoded("JPEG", progressive=True)),
        ]:
            for _ in range(12):
                damaged = bytearray(content)
                damaged[chance.randrange(len(content))] = chance.choice(b"\0\xff019-,")
                self.write(name, damaged)
                result = subprocess.run(
                    [os.environ["GTELIGHT"], "info", source],
                    cwd=self.folder,
                    capture_output=True,
                    preexec_fn=cap_memory_and_time,
                )
                self.assertIn(result.returncode, (0, 1), damaged)
                self.assertNotIn(b"Sanitizer", result.stderr)
                if result.returncode:
                    self.assertIn(f"{name}:".encode(), result.stderr)


if __name__ == "__main__":
    unittest.main()
