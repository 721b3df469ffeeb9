"""A damaged pack of either format is refused, and so is one made to multiply the work."""

import struct
import unittest

from harness import CommandTest, cap_memory_and_time
from pack_files import (
    SIZES,
    TYPES,
    as_format2,
    cluster,
    format1,
    format2,
    mesh,
    node,
    read,
    sample,
    scene,
    source,
    split_format2,
)

MAX_STEPS = 1 << 20
OBJECTS, REFLECTIONS = 19, 20


def instances(count, mesh_count=1):
    return {"nodes": b"".join(node(i, 0, mesh_count) for i in range(count)), "names": bytes(count)}


class BadPacks(CommandTest):
    def setUp(self):
        super().setUp()
        self.new = self.export(self.write("old.gtl", format1(sample())), "new.gtl")

    def refused(self, file, *words):
        path = self.write("bad.gtl", file)
        self.assert_refused(path, "bad.gtl", *words or ["damaged"], preexec_fn=cap_memory_and_time)

    def in_both_formats(self, **changes):
        """Each change takes a section's bytes, and gives others."""
        yield format1({**sample(), **{name: f(sample()[name]) for name, f in changes.items()}})
        setting, sections = split_format2(self.new)
        pack = read(self.new)
        changed = {TYPES[name]: as_format2(name, f(pack[name])) for name, f in changes.items()}
        yield format2(
            setting, [(kind, size, changed.get(kind, data)) for kind, size, data in sections]
        )

    def refused_in_both(self, **changes):
        for file in self.in_both_formats(**changes):
            self.refused(file)

    def test_the_message_names_the_fault(self):
        self.refused(b"GIF89a", "not a gtelight pack")
        self.refused(b"GTLP\3\0\0\0", "newer gtelight")
        for file in self.new, format1(sample()):
            for size in 9, 300, len(file) - 1:
                self.refused(file[:size], "cut off")
        self.refused(self.new + bytes(2 << 20), "limit")

    def test_a_setting_out_of_range(self):
        for fault, setting in (
            ("viewport", scene(viewport=(0, 0, 320, 600))),
            ("viewport", scene(viewport=(900, 0, 320, 240))),
            ("scale", scene(units=0)),
            ("camera", scene(focal_length=0)),
            ("damaged", scene(max_pieces=1 << 31)),
        ):
            self.refused(format1({**sample(), "scene": setting}), fault)

    def test_a_directory_out_of_order(self):
        setting, sections = split_format2(self.new)
        kind, size, data = sections[0]
        self.refused(format2(setting, [sections[0], *sections]))
        self.refused(format2(setting, [*sections, (1000, 1, b"after the texels")]))
        self.refused(format2(setting, [(kind, size // 2, data), *sections[1:]]))
        for field, value in (3, 1 << 28), (46, 0), (46, 1001), (47, 1 << 30), (50, 200):
            file = bytearray(self.new)
            struct.pack_into("<I", file, 4 * field, value)
            self.refused(bytes(file))

    def test_an_index_past_the_end_of_a_section(self):
        for name in SIZES.keys() - {"nodes", "lights", "sources", "textures"}:
            with self.subTest(name):
                self.refused_in_both(**{name: lambda _: b""})

    def test_records_that_claim_the_same_elements(self):
        for name in "meshes", "clusters", "textures":
            with self.subTest(name):
                self.refused_in_both(**{name: lambda data: data * 2})
        self.refused_in_both(nodes=lambda data: data + node(6))  # within the name before

    def test_objects_that_share_nodes_or_lie_past_them(self):
        setting, sections = split_format2(self.new)
        kind, size, data = sections[-2]
        self.assertEqual(kind, OBJECTS)
        for objects in data * 2, struct.pack("<2I", 2, 2) + data[8:size]:
            self.refused(format2(setting, [*sections[:-2], (kind, size, objects), sections[-1]]))

    def test_objects_that_leave_out_a_node_with_a_mesh(self):
        two = format1({**sample(), **instances(2)})
        setting, sections = split_format2(self.export(self.write("two.gtl", two), "both.gtl"))
        kind, size, data = sections[-2]
        self.assertEqual((kind, len(data)), (OBJECTS, 2 * size))
        for objects in data[:size], data[size:], b"":
            self.refused(format2(setting, [*sections[:-2], (kind, size, objects), sections[-1]]))

    def test_a_material_without_its_reflection(self):
        setting, sections = split_format2(self.new)
        for kind, size, data in sections:
            if kind == TYPES["materials"]:
                reflective = kind, size, data[:20] + struct.pack("<H", 1) + data[22:]
        sections = [reflective if entry[0] == reflective[0] else entry for entry in sections]
        self.refused(format2(setting, sections))
        sections.insert(-1, (REFLECTIONS, 16, bytes(16)))
        self.render(self.write("whole.gtl", format2(setting, sections)))

    def test_too_many_lights(self):
        for file in self.in_both_formats(sources=lambda _: source() * 256):
            self.render(self.write("most.gtl", file))
        self.refused_in_both(sources=lambda _: source() * 257)

    def test_instances_of_empty_meshes(self):
        many = instances(1100, 1000)
        self.refused_in_both(
            nodes=lambda _: many["nodes"],
            names=lambda _: many["names"],
            meshes=lambda data: data + mesh(0, 0) * 1000,
        )

    def test_instances_up_to_the_limit(self):
        faces = {"clusters": cluster(0, smooth=253), "faces": bytes(8 * 253), "meshes": mesh(0, 1)}
        most = MAX_STEPS // (1 + 1 + 253 + 1)
        self.export(
            self.write("most.gtl", format1({**sample(), **faces, **instances(most)})), "a.gtl"
        )
        self.refused(format1({**sample(), **faces, **instances(most + 1)}))


if __name__ == "__main__":
    unittest.main()
