"""How messages name a node or a material."""

import base64
import json
import struct
import unittest

from harness import TORUS, CommandTest


def gltf(nodes, materials=({},)):
    """Mesh i is one triangle in material i."""
    data = base64.b64encode(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)).decode()
    triangle = {"attributes": {"POSITION": 0}}
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": list(range(len(nodes)))[::-1]}],
            "nodes": nodes,
            "materials": materials,
            "meshes": [{"primitives": [triangle | {"material": i}]} for i in range(len(materials))],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64," + data}],
        }
    )


class LabelTest(CommandTest):
    def test_an_unnamed_node_has_its_number(self):
        small = {"mesh": 0, "scale": [0.001] * 3}
        self.write("parts.gltf", gltf([{"name": "pivot"}, small, {"name": "last"}]))
        scene = self.write("scene.yaml", f"objects: [{{model: {TORUS}}}, {{model: parts.gltf}}]")
        warnings = self.gtelight("info", scene, "--max-triangles", 50).stderr
        self.assertIn("nothing is left of unnamed node 1 of parts.gltf", warnings)
        self.write("far.gltf", gltf([{"mesh": 0}, {}, {"mesh": 0, "scale": [3e38, 1, 1]}]))
        self.write("scene.yaml", "objects: [{model: far.gltf, scale: 10}]")
        self.assert_refused("scene.yaml", "unnamed node 2 of far.gltf")

    def test_an_unnamed_material_has_its_number(self):
        clear = {"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0]}}
        nodes = [{"mesh": 0}, {"mesh": 2}, {"mesh": 3}]
        self.write("glass.gltf", gltf(nodes, [{}, {}, clear, clear | {"name": "Pane"}]))
        warnings = self.gtelight("info", "glass.gltf").stderr
        self.assertIn("too faint to draw; likewise unnamed material 2\n", warnings)
        self.assertIn('skipped material "Pane":', warnings)


if __name__ == "__main__":
    unittest.main()
