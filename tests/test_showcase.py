"""The showcase: one game across every kind of world."""

import re
import shutil
import unittest
from pathlib import Path

from support.cli import CommandTest

GAME = Path("examples/showcase")
START, WALKTHROUGH = GAME / "island.html", GAME / "walkthrough.txt"
WORLDS = {"island.html": "terrain", "keep.toml": "sector", "cave.json": "level2d", "night.html": "terrain"}


def visited(dump):
    return [Path(visit["file"]).name for visit in dump["visits"]]


class Showcase(CommandTest):
    def play(self, *words, world=START):
        done = self.diorama("play", world, "--headless", "--dump", *words)
        self.assertEqual(done.stderr, "")
        return json.loads(done.stdout)

    def test_no_world_has_a_warning(self):
        for name, kind in WORLDS.items():
            report = self.as_json("check", "--json", GAME / name)
            self.assertEqual((report["kind"], report["diagnostics"]), (kind, []))


if __name__ == "__main__":
    unittest.main()
