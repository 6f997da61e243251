"""Exports of the example and of other people's scenes pass the Khronos validator, and read back."""

import json
import shutil
import struct
import unittest
from pathlib import Path

from support.cli import DATA
from support.exported import ExportTest, Glb


class Scenes(ExportTest):
    def check(self, scenes):
        for scene in scenes:
            with self.subTest(scene.name):
                found = Glb(self.export(scene, f"{scene.stem}.glb")).instances()
                self.assertTrue(found)
                self.assert_same_instances(found, self.listed(scene))
                expected = scene.with_suffix(".expected.json")
                if expected.exists():
                    self.assert_same_instances(found, json.loads(expected.read_text())["instances"], 0.001)
        self.assert_valid(*(self.folder / f"{scene.stem}.glb" for scene in scenes))

    def test_the_island(self):
        self.check([Path("examples/island/island.html")])

    def test_a_sprite_is_its_first_frame_on_a_flat_card(self):
        for name in ("coin.anim.json", "coin.png"):
            shutil.copy(f"art/sprites/{name}", self.folder)
        scene = self.folder / "coin.xml"
        scene.write_text(
            "<Scene><Terrain max-height='0'/><Sprite url='coin.anim.json' height='2' place='at: 3 4'/></Scene>"
        )
        result = self.diorama("export", scene, "-o", self.folder / "coin.glb")
        self.assertIn("each sprite is written as a flat picture of its first frame", result.stderr)
        # The sheet is 80 pixels wide, and the header of the PNG inside gives one frame's size.
        self.assertIn(b"IHDR" + struct.pack(">II", 16, 16), (self.folder / "coin.glb").read_bytes())
        self.assertEqual(self.listed(scene)[0]["bounds"], [[2, 0, 3], [4, 2, 5]])
        self.assert_valid(self.folder / "coin.glb")

    def test_golden_cases_and_real_scenes(self):
        scenes = sorted([*DATA.glob("terrain/cases/*.html"), *DATA.glob("terrain/examples/*.html")])
        self.need(scenes, f"no terrain scenes in {DATA}")
        self.check([scene for scene in scenes if scene.stem != "rpg-later-version"])


if __name__ == "__main__":
    unittest.main()
