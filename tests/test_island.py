"""The island, which is both the example of a terrain scene and the project that `new terrain` starts."""

import math
import unittest
from pathlib import Path

from support.cli import CommandTest

ISLAND = Path("examples/island/island.html")
WALKTHROUGH = ISLAND.parent / "walkthrough.txt"


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def place_of(dump, name):
    (place,) = (entity["position"] for entity in dump["entities"] if entity["name"] == name)
    return place


class Island(CommandTest):
    def replay(self, *words):
        return self.as_json("play", ISLAND, "--headless", "--dump", "--input", WALKTHROUGH, *words)

    def test_a_new_terrain_project_is_the_island(self):
        scene = Path(self.diorama("new", "terrain", self.folder / "mon île").stdout.strip())
        self.assertEqual(scene, self.folder / "mon île" / ISLAND.name)
        self.assertTrue(files_in(scene.parent) == files_in(ISLAND.parent))

    def test_it_is_clean_and_every_group_gets_what_it_asks_for(self):
        report = self.as_json("check", "--json", ISLAND)
        self.assertEqual((report["kind"], report["diagnostics"]), ("terrain", []))
        self.assertEqual(len(report["rules"]), ISLAND.read_text().count("<SpawnGroup "))
        for rule in report["rules"]:
            self.assertIn(f'name="{rule["name"]}" count="{rule["made"]}"', ISLAND.read_text())

    def test_the_scene_uses_every_file_beside_it(self):
        text = ISLAND.read_text()
        unused = {path.as_posix() for path in files_in(ISLAND.parent) if path.as_posix() not in text}
        self.assertEqual(unused - {ISLAND.name, WALKTHROUGH.name}, set())

    def test_the_hero_and_the_camp_stay_as_they_are_put(self):
        start, later = (self.as_json("play", ISLAND, "--headless", "--dump", "--steps", steps) for steps in (1, 250))
        for name in ("hero", "crate", "ball"):
            self.assertLess(math.dist(place_of(start, name), place_of(later, name)), 0.3, name)

    def test_the_walkthrough_pushes_a_crate_jumps_and_reaches_the_lighthouse_the_same_way_every_time(self):
        start, end = self.replay("--steps", 1), self.replay()
        self.assertGreater(math.dist(place_of(start, "crate"), place_of(end, "crate")), 1)
        events = [event["name"] for event in end["events"]]
        self.assertIn("land", events[events.index("jump") :])
        self.assertGreater(events.count("step"), 50)  # from the hero's animator
        self.assertNotIn("splash", events)
        self.assertLess(math.dist(end["player"]["position"], (58, 29, -59)), 15)
        self.assertEqual(self.replay("--threads", 1), end)


if __name__ == "__main__":
    unittest.main()
