"""Writes small models, as each format's specification describes them."""

import base64
import json
import struct
import zlib

# A square with a UV for each corner, V upward, and its two triangles.
CORNERS = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
UVS = [(0, 0), (1, 0), (1, 1), (0, 1)]
INDICES = [0, 1, 2, 0, 2, 3]

COMPONENTS = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def flat(rows):
    return [value for row in rows for value in row]


def translation(x, y, z):
    return (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1)


class Gltf(dict):
    """The square on one node, with one material. Change it as any dictionary."""

    def __init__(self, corners=CORNERS, texture=None):
        super().__init__(asset={"version": "2.0"}, accessors=[], bufferViews=[])
        self.data = b""
        self.attributes = {
            "POSITION": self.add("f", corners),
            "TEXCOORD_0": self.add("f", [(u, 1 - v) for u, v in UVS]),
        }
        indices = self.add("H", [(index,) for index in INDICES])
        self.primitive = {"attributes": self.attributes, "indices": indices, "material": 0}
        self.pbr = {}
        self.material = {"pbrMetallicRoughness": self.pbr}
        self.update(meshes=[{"primitives": [self.primitive]}], materials=[self.material])
        self.update(nodes=[{"mesh": 0}], scenes=[{"nodes": [0]}])
        if texture:
            self.pbr["baseColorTexture"] = {"index": 0}
            self.update(textures=[{"source": 0}], images=[{"uri": texture}])

    def view(self, content, **keys):
        self.data += bytes(-len(self.data) % 4)
        place = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(content)}
        self["bufferViews"].append(place | keys)
        self.data += content
        return len(self["bufferViews"]) - 1

    def add(self, code, rows, **keys):
        """A new accessor. Attributes' rows are padded to four bytes, but the last is not."""
        packed = [struct.pack(f"<{len(row)}{code}", *row) for row in rows]
        padding = bytes(-len(packed[0]) % 4 if len(rows[0]) > 1 else 0)
        stride = {"byteStride": len(packed[0] + padding)} if padding else {}
        accessor = {
            "bufferView": self.view(padding.join(packed), **stride),
            "componentType": COMPONENTS[code],
            "type": TYPES[len(rows[0])],
            "count": len(rows),
        }
        self["accessors"].append(accessor | keys)
        return len(self["accessors"]) - 1

    def text(self, uri=None):
        """The buffer is embedded unless it has a `uri`."""
        embedded = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        buffers = [{"uri": uri or embedded, "byteLength": len(self.data)}]
        return json.dumps({"buffers": buffers} | self, indent=1, ensure_ascii=False)

    def glb(self):
        text = json.dumps(self | {"buffers": [{"byteLength": len(self.data)}]}).encode()
        chunks = b""
        for kind, content, filler in (b"JSON", text, b" "), (b"BIN\0", self.data, b"\0"):
            content += filler * (-len(content) % 4)
            chunks += struct.pack("<I", len(content)) + kind + content
        return b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks


def compress_indices(model):
    """As an index sequence of EXT_meshopt_compression: each step from the last, zigzagged."""
    steps = [b - a for a, b in zip([0, *INDICES], INDICES)]
    stream = b"\xd1" + bytes((step << 1 ^ step >> 31) << 1 for step in steps) + bytes(4)
    packing = model["bufferViews"][model.view(stream)]
    packing.update(mode="INDICES", count=len(INDICES), byteStride=2)
    extension = {"EXT_meshopt_compression": packing}
    view = model["accessors"][model.primitive["indices"]]["bufferView"]
    model["bufferViews"][view] = {"buffer": 1, "byteLength": 12, "extensions": extension}
    model["extensionsRequired"] = list(extension)


def obj(library="square.mtl", corners=CORNERS):
    lines = [f"mtllib {library}", "usemtl skin"] if library else []
    lines += ["v %s %s %s" % corner for corner in corners] + ["vt %s %s" % uv for uv in UVS]
    return "\n".join(lines + ["f 1/1 2/2 3/3", "f 1/1 3/3 4/4", ""])


def mtl(texture):
    return f"newmtl skin\nmap_Kd {texture}\n"


def ply(vertex_properties, vertices, face_properties=(), faces=None, texture=None):
    """Properties are written "type name". A row of `faces` starts with its list of corners."""
    faces = faces or [(3, *INDICES[:3]), (3, *INDICES[3:])]
    lines = ["ply", "format ascii 1.0"] + ([f"comment TextureFile {texture}"] if texture else [])
    lines.append(f"element vertex {len(vertices)}")
    lines += [f"property {each}" for each in ("float x", "float y", "float z", *vertex_properties)]
    lines.append(f"element face {len(faces)}")
    lines += [f"property {each}" for each in ("list uchar int vertex_indices", *face_properties)]
    rows = [" ".join(map(str, row)) for row in (*vertices, *faces)]
    return "\n".join(lines + ["end_header"] + rows + [""])


class Record:
    """Of an FBX file. A list among the values is an array."""

    def __init__(self, name, *contents):
        self.name = name
        self.children = [each for each in contents if isinstance(each, Record)]
        self.values = [each for each in contents if not isinstance(each, Record)]

    def text(self):
        if self.values and isinstance(self.values[0], list):
            numbers = ",".join(map(str, self.values[0]))
            return f"{self.name}: *{len(self.values[0])} {{\na: {numbers}\n}}\n"
        values = ", ".join(f'"{v}"' if isinstance(v, str) else str(v) for v in self.values)
        inner = "".join(child.text() for child in self.children)
        return f"{self.name}: {values}" + (f" {{\n{inner}}}\n" if inner else "\n")

    def binary_value(self, value):
        if isinstance(value, list):
            code = "i" if self.name in ("PolygonVertexIndex", "Indexes", "Materials") else "d"
            packed = zlib.compress(struct.pack(f"<{len(value)}{code}", *value))
            return code.encode() + struct.pack("<III", len(value), 1, len(packed)) + packed
        if isinstance(value, str):
            name = "\0\1".join(reversed(value.split("::"))).encode()
            return b"S" + struct.pack("<I", len(name)) + name
        if isinstance(value, float):
            return b"D" + struct.pack("<d", value)
        is_identity = self.name == "C" or (self.children and not self.name.startswith("Layer"))
        return b"L" + struct.pack("<q", value) if is_identity else b"I" + struct.pack("<i", value)

    def binary(self, start):
        values = b"".join(map(self.binary_value, self.values))
        body = bytes([len(self.name)]) + self.name.encode() + values
        if self.children:
            body += binary_records(self.children, start + 12 + len(body))
        return struct.pack("<III", start + 12 + len(body), len(self.values), len(values)) + body


def binary_records(records, start):
    data = b""
    for record in records:
        data += record.binary(start + len(data))
    return data + bytes(13)


def properties(values):
    """Of an FBX object: numbers, or triples of them."""
    rows = [Record("P", "Show", "bool", "", "", 1)]
    for name, value in values.items():
        kind, numbers = ("Vector3D", value) if isinstance(value, tuple) else ("double", [value])
        kind = name if name == "Visibility" else kind
        rows.append(Record("P", name, kind, "", "", *map(float, numbers)))
    return Record("Properties70", *rows)


class Fbx:
    """In metres. Each method returns the new object's number."""

    def __init__(self, maker="FBX SDK"):
        self.maker, self.objects, self.links = maker, [], []

    def add(self, kind, name, subkind, parent, *contents):
        number = len(self.objects) + 1
        self.objects.append(Record(kind, number, f"{kind}::{name}", subkind, *contents))
        self.link(number, parent)
        return number

    def link(self, child, parent):
        self.links.append(Record("C", "OO", child, parent))

    def node(self, name, parent=0, values=None):
        return self.add("Model", name, "Null", parent, properties(values or {}))

    def square(self, node, corners=CORNERS, name="square", *layers):
        positions = Record("Vertices", flat(corners))
        faces = Record("PolygonVertexIndex", [0, 1, ~2, 0, 2, ~3])
        return self.add("Geometry", name, "Mesh", node, positions, faces, *layers)

    def textured(self, node, values=None, scale=(1, 1, 1), turn=0, **maps):
        """The square with UVs and a material. `maps` has an image's path for some properties."""

        def layer(kind, mapping, reference, data):
            how = Record("MappingInformationType", mapping)
            return Record(kind, 0, how, Record("ReferenceInformationType", reference), data)

        layers = [
            layer("LayerElementUV", "ByVertice", "Direct", Record("UV", flat(UVS))),
            layer("LayerElementMaterial", "AllSame", "IndexToDirect", Record("Materials", [0])),
        ]
        uses = [
            Record("LayerElement", Record("Type", each.name), Record("TypedIndex", 0))
            for each in layers
        ]
        self.square(node, CORNERS, "square", *layers, Record("Layer", 0, *uses))
        material = self.add("Material", "paint", "", node, properties(values or {}))
        for name, path in maps.items():
            placement = properties({"Scaling": scale, "Rotation": (0, 0, turn)})
            contents = Record("RelativeFilename", path), placement
            self.add("Texture", name, "", material, *contents)
            self.links[-1].values = ["OP", *self.links[-1].values[1:], name]

    def records(self):
        return [
            Record("FBXHeaderExtension", Record("FBXVersion", 7400), Record("Creator", self.maker)),
            Record("GlobalSettings", properties({"UnitScaleFactor": 100})),
            Record("Objects", *self.objects),
            Record("Connections", *self.links),
        ]

    def text(self):
        return "".join(record.text() for record in self.records())

    def binary(self):
        header = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
        return header + binary_records(self.records(), len(header))
