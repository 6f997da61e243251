"""A kind that was added as a folder and a row: DIORAMA is the command that tests/sixth_kind builds."""

import unittest
from pathlib import Path

from support.cli import KEEP, CommandTest


class SixthKind(CommandTest):
    def setUp(self):
        super().setUp()
        self.lamp = Path(self.diorama("new", "lamp", self.folder).stdout.strip())

    def test_it_is_checked_beside_the_others(self):
        self.assertEqual([self.as_json("check", path, "--json")["kind"] for path in (self.lamp, KEEP)], ["lamp", "sector"])
        self.assertIn('did you mean "brightness"?', self.diorama("check", self.write("a.lamp", '{"brigthness": 1}')).stderr)
        self.assertIn("lamps (.lamp)", self.diorama("check", self.write("a.unknown", ""), status=1).stderr)
        self.assertEqual(self.as_json("schema", "lamp")["properties"]["brightness"]["maximum"], 255)

    def test_it_is_drawn_and_played(self):
        press = self.write("in.txt", "2 +use\n")
        self.assertEqual(self.render(self.lamp, "--size", "2x1"), [[(200, 200, 200)] * 2])
        self.assertEqual(self.render(self.lamp, "--size", "2x1", "--time", 1, "--input", press), [[(0, 0, 0)] * 2])
        self.assertEqual(self.as_json("play", self.lamp, "--headless", "--steps", 5, "--input", press, "--dump")["entities"][0]["state"], "off")
        self.assertIn("frame_ms", self.as_json("bench", self.lamp, "--frames", 2, "--json"))

    def test_what_it_leaves_out_is_refused(self):
        self.assertIn("nothing to convert", self.diorama("convert", self.lamp, "-o", self.folder / "out", status=1).stderr)
        self.assertIn("export", self.diorama("export", self.lamp, "-o", self.folder / "out.glb", status=1).stderr)
        self.assertIn("no editor", self.diorama("set", self.lamp, "/brightness", 3, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
