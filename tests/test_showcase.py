"""The showcase: one game across every kind of world."""

import json
import unittest
from pathlib import Path

from support.cli import CommandTest

GAME = Path("examples/showcase")
START, WALKTHROUGH = GAME / "main.html", GAME / "walkthrough.txt"
WORLDS = {"main.html": "terrain", "keep.toml": "sector", "cave.json": "level2d", "night.html": "terrain"}


def visited(dump):
    return [(Path(visit["file"]).name, visit["kind"]) for visit in dump["visits"]]


class Showcase(CommandTest):
    def play(self, *words, world=START):
        done = self.diorama("play", world, "--headless", "--dump", *words)
        self.assertEqual(done.stderr, "")
        return json.loads(done.stdout)

    def test_no_world_has_a_warning(self):
        reports = map(json.loads, self.diorama("check", "--json", *(GAME / name for name in WORLDS)).stdout.splitlines())
        self.assertEqual([(report["kind"], report["diagnostics"]) for report in reports], [(kind, []) for kind in WORLDS.values()])

    def test_the_walkthrough_reaches_the_ending_from_the_folder_and_from_a_pack(self):
        """After a change to the game, tests/support/steer.c records it again."""
        dump = self.play("--input", WALKTHROUGH)
        self.assertEqual(visited(dump), list(WORLDS.items()))
        self.assertRegex(dump["ending"], r"^The lighthouse burns again\.\nYou found \d\d of 60 embers\.$")
        self.assertEqual([dump["state"][deed] for deed in ("pass", "key", "flame", "lit")], [True] * 4)
        self.assertIn(("keeper", "talk"), [(entity["name"], entity["state"]) for entity in self.play("--input", WALKTHROUGH, "--steps", 250)["entities"]])

        self.diorama("pack", GAME, "-o", self.folder / "game.diorama")
        packed = self.play("--input", WALKTHROUGH, world=self.folder / "game.diorama")
        self.assertEqual(packed | {"file": "", "visits": []}, dump | {"file": "", "visits": []})

    def test_the_village_and_the_fort_are_grown(self):
        self.diorama("export", START, "-o", self.folder / "all.json")
        symbols = [instance["symbol"] for instance in json.loads((self.folder / "all.json").read_text())["instances"] if "symbol" in instance]
        self.assertGreater(len(symbols), 500)

    def test_a_saved_game_goes_on_in_the_keep(self):
        in_keep = self.play("--input", WALKTHROUGH, "--steps", 3000, "--saves", self.folder)
        self.assertEqual(visited(in_keep)[-1], ("keep.toml", "sector"))
        again = self.play("--input", self.write("keys.txt", "5 +use\n"), "--steps", 20, "--saves", self.folder)
        self.assertEqual((visited(again)[-1], again["state"]["pass"]), (("keep.toml", "sector"), True))


if __name__ == "__main__":
    unittest.main()
