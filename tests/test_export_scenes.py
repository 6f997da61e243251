"""Exports of the example and of other people's scenes pass the Khronos validator, and read back."""

import json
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

    def test_golden_cases_and_real_scenes(self):
        scenes = sorted([*DATA.glob("terrain/cases/*.html"), *DATA.glob("terrain/examples/*.html")])
        self.need(scenes, f"no terrain scenes in {DATA}")
        self.check([scene for scene in scenes if scene.stem != "rpg-later-version"])


if __name__ == "__main__":
    unittest.main()
