"""Names from a user's files stay text in whatever the command writes."""

import json
import re
import unittest

from harness import SQUARE, CommandTest

NAMES = ['a"b\\', "*/ int x; /*", "??/", "1st", "static", "$(x) %s%n", "é城", "a\n#error\r\t"]
NAMES += ["\x1b[2J\x1b]0;x\x07", "\x7f\x9b2J", "\u202eexe.\u2066\u200f\u2028"]
UNSEEN = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u200f\u2028-\u202e\u2066-\u2069]")


class Names(CommandTest):
    def scene(self, names):
        self.write("a.obj", SQUARE)
        objects = [{"model": "a.obj", "name": name} for name in names]
        return self.write("scene.yaml", json.dumps({"objects": objects}))

    def test_json_has_each_name_as_it_is(self):
        text = self.gtelight("info", self.scene(NAMES), "--json").stdout
        roots = [node["name"] for node in json.loads(text)["nodes"] if node["parent"] < 0]
        self.assertEqual(roots, NAMES)
        self.assertNotRegex(text, "[^\n -\x7f]")

    def test_json_spells_out_bytes_that_are_not_utf8(self):
        model = self.write("a\udcfe.obj", b"o caf\xe9\x1b\n" + SQUARE.encode())
        facts = self.info(model.name)
        self.assertEqual(facts["input"], "a\\xFE.obj")
        self.assertIn("caf\\xE9\\x1B", [node["name"] for node in facts["nodes"]])

    def test_info_gives_a_name_one_line_and_no_control(self):
        plain = self.gtelight("info", self.scene(["x"] * len(NAMES))).stdout
        text = self.gtelight("info", self.scene(NAMES)).stdout
        self.assertNotRegex(text, UNSEEN)
        self.assertEqual(text.count("\n"), plain.count("\n"))
        self.assertIn('"é城"', text)

    def test_a_message_gives_a_name_one_line_and_no_control(self):
        name = "".join(NAMES).replace("/", "")
        self.write("key.yaml", json.dumps({name: 1}))
        self.write("path.yaml", json.dumps({"objects": [{"model": name}]}))
        material = re.sub('["\n\r]', "", name).encode() + b"\xff"
        self.write("m.mtl", b"newmtl " + material + b"\nmap_Kd " + material + b".png\n")
        body = SQUARE.replace("f 1 2 3 4", "vt 0 0\nf 1/1 2/1 3/1 4/1").encode()
        self.write("m.obj", b"mtllib m.mtl\nusemtl " + material + b"\n" + body)
        for source in ["key.yaml", "path.yaml", name + "\udcff.obj", "m.obj"]:
            with self.subTest(source):
                message = self.gtelight("info", source, status=None).stderr
                self.assertIn("\\x1B[2J", message)
                self.assertNotRegex(message, UNSEEN)
                self.assertNotRegex(message, "\n(?!gtelight: |$)")

    def test_a_header_holds_names_only_as_numbers(self):
        header = self.export(self.scene(NAMES), "out.h").decode("ascii")
        plain = self.export(self.scene(["x"]), "out.h").decode("ascii")
        numbers = re.compile(r"\s*0x[0-9A-F]{8},|_[0-9A-F]{8}\b|\[\d+\]")
        self.assertEqual(numbers.sub("", header), numbers.sub("", plain))

    def test_a_depfile_gets_no_line_from_a_name(self):
        source = self.write("a\n\ttouch b\n.obj", SQUARE)
        self.gtelight("export", source, "-o", "c\n\td.gtl", "--depfile", "out.d")
        self.assertNotRegex((self.folder / "out.d").read_text(), "touch|\t")


if __name__ == "__main__":
    unittest.main()
