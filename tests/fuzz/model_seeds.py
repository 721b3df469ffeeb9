"""model_seeds.py FOLDER: writes seeds for the readers in FOLDER/gltf, FOLDER/obj and FOLDER/ply."""

import json
import struct
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from model_files import CORNERS, UVS, Gltf, compress_indices, obj, ply, translation  # noqa: E402

SIDE = b"\f\n"


def textured():
    model = Gltf(texture="a.tga")
    transform = {"KHR_texture_transform": {"scale": [2, 2], "rotation": 1, "texCoord": 0}}
    model.pbr["baseColorTexture"]["extensions"] = transform
    model.pbr.update(metallicRoughnessTexture={"index": 0}, baseColorFactor=[1, 0.5, 0, 0.5])
    model.material.update(alphaMode="BLEND", emissiveFactor=[1, 0, 0], emissiveTexture={"index": 1})
    model["textures"].append({"source": 1, "sampler": 0})
    model["images"].append({"bufferView": model.view(b"BM")})
    model["samplers"] = [{"wrapS": 33071, "magFilter": 9728}]
    model.attributes["COLOR_0"] = model.add("B", [(9, 9, 9, 99)] * 4, normalized=True)
    model.attributes["NORMAL"] = model.add("b", [(0, 0, 127)] * 4, normalized=True)
    model["textures"][1]["source"] = 0
    return model


def animated():
    model = Gltf()
    model.attributes["JOINTS_0"] = model.add("B", [(0, 1, 0, 0)] * 4)
    model.attributes["WEIGHTS_0"] = model.add("f", [(0.5, 0.5, 0, 0)] * 4)
    model.primitive["targets"] = [{"POSITION": 0}]
    binds = model.add("f", [translation(0, 0, 0), translation(0, -1, 0)])
    model["skins"] = [{"joints": [1, 2], "inverseBindMatrices": binds}]
    model["nodes"] = [{"mesh": 0, "skin": 0, "weights": [1]}, {"children": [2]}, {"scale": [1] * 3}]
    times, turns = model.add("f", [(0,), (1,)]), model.add("f", [(0, 0, 0, 1)] * 6)
    channel = {"sampler": 0, "target": {"node": 2, "path": "rotation"}}
    sampler = {"input": times, "output": turns, "interpolation": "CUBICSPLINE"}
    model["animations"] = [{"channels": [channel], "samplers": [sampler]}]
    return model


def extended():
    model = Gltf()
    compress_indices(model)
    model.primitive["mode"] = 5
    model["accessors"][0]["sparse"] = {
        "count": 1,
        "indices": {"bufferView": model.view(b"\3"), "componentType": 5121},
        "values": {"bufferView": model.view(struct.pack("<3f", 1, 2, 3))},
    }
    own = {
        "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}},
        "KHR_node_visibility": {"visible": True},
        "KHR_lights_punctual": {"light": 0},
    }
    model["nodes"] = [{"mesh": 0, "camera": 0, "extensions": own, "matrix": translation(0, 0, 1)}]
    model["cameras"] = [{"perspective": {"yfov": 1}}]
    model["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "spot", "range": 9}]}}
    return model


def gltf_seeds():
    for model in textured(), animated(), extended():
        text = json.dumps(json.loads(model.text("side.bin")), separators=(",", ":"))
        yield text.encode() + SIDE + model.data
    yield Gltf().text().encode()
    yield Gltf().glb()


def obj_seeds():
    library = b"newmtl skin\nKd 1 0 0\nKs 1 1 1\nKe 0 1 0\nNs 9\nd 0.5\nillum 2\nbump b.tga\n"
    maps = b"# Blender\nnewmtl skin\nmap_Kd -s 2 2 -clamp on a.tga\nmap_d b.tga\nmap_Ke a.tga\n"
    more = "o ring\ns 1\nv 0 0 0 255 0 0\nvn 0 0 1\nf 1//1 2//1 3//1 -1//1 4//1\nl 1 2\n"
    yield obj("side.mtl").encode() + SIDE + library
    yield (obj("side.mtl") + more).encode() + SIDE + maps


def ply_seeds():
    vertices = [(*corner, *uv, 0, 0, 1) for corner, uv in zip(CORNERS, UVS)]
    names = ["float s", "float t", "float nx", "float ny", "float nz"]
    yield ply(names, vertices, texture="a.tga").encode()
    on_faces = ["list uchar float texcoord", "uchar red", "uchar alpha"]
    yield ply([], CORNERS, on_faces, [(4, 0, 1, 2, 3, 8, *range(8), 9, 99)]).encode()
    header = ply([], CORNERS).replace("ascii", "binary_big_endian").split("end_header")[0]
    body = b"".join(struct.pack(">3f", *corner) for corner in CORNERS)
    yield f"{header}end_header\n".encode() + body + struct.pack(">B3i", 3, 0, 1, 2) * 2


for name, seeds in ("gltf", gltf_seeds()), ("obj", obj_seeds()), ("ply", ply_seeds()):
    folder = Path(sys.argv[1], name)
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(seed)
