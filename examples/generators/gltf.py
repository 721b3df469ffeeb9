"""Writes a tree of named parts as one glTF file."""

import base64
import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from shapes import Mesh, triangulated
from vectors import Vec

FLOAT = 5126


@dataclass(frozen=True)
class Part:
    name: str
    pivot: Vec  # from its parent's
    mesh: Mesh
    color: Vec  # linear
    children: Sequence["Part"] = ()


def write_gltf(path: Path, root: Part) -> None:
    """Parts with the same mesh and colour share them."""
    kinds = ("nodes", "meshes", "materials", "accessors", "bufferViews")
    tables: dict[str, list[object]] = {kind: [] for kind in kinds}
    buffer = bytearray()

    def index(kind: str, entry: object) -> int:
        if entry not in tables[kind]:
            tables[kind].append(entry)
        return tables[kind].index(entry)

    def accessor(vectors: list[Vec]) -> int:
        data = b"".join(struct.pack("<3f", *(round(x, 4) for x in v)) for v in vectors)
        if data not in buffer:
            buffer.extend(data)
        view = {"buffer": 0, "byteOffset": buffer.find(data), "byteLength": len(data)}
        axes = list(zip(*struct.iter_unpack("<3f", data)))
        entry: dict[str, object] = {"componentType": FLOAT, "type": "VEC3", "count": len(vectors)}
        bounds = {"min": list(map(min, axes)), "max": list(map(max, axes))}
        return index("accessors", entry | bounds | {"bufferView": index("bufferViews", view)})

    def node(part: Part) -> int:
        corners = [c for face in triangulated(part.mesh) for c in face]
        primitive = {
            "attributes": {
                "POSITION": accessor([c.position for c in corners]),
                "NORMAL": accessor([c.normal for c in corners]),
            },
            "material": index(
                "materials", {"pbrMetallicRoughness": {"baseColorFactor": [*part.color, 1]}}
            ),
        }
        mesh = index("meshes", {"primitives": [primitive]})
        children = {"children": list(map(node, part.children))} if part.children else {}
        entry = {"name": part.name, "translation": part.pivot, "mesh": mesh}
        return index("nodes", {**entry, **children})

    scenes = [{"nodes": [node(root)]}]
    uri = "data:application/octet-stream;base64," + base64.b64encode(buffer).decode()
    buffers = [{"byteLength": len(buffer), "uri": uri}]
    document = {"asset": {"version": "2.0"}, "scene": 0, "scenes": scenes, "buffers": buffers}
    path.write_text(json.dumps({**document, **tables}) + "\n", newline="\n")
