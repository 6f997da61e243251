"""The example games, and what the commands do with 2D levels."""

import json
import re
import unittest
from pathlib import Path

from support.cli import DATA, KEEP, CommandTest
from support.gif import read_gif

GAMES = ("platformer", "slopes", "physics", "rpg")


def level_of(game):
    return Path("examples", game, "level.json")


def names_of(dump):
    return [event["name"] for event in dump["events"]]


class Games(CommandTest):
    def replay(self, level, recording, *words):
        return self.as_json("play", level, "--headless", "--dump", "--input", recording, *words) | {"file": None, "visits": None}

    def test_each_new_project_is_clean_and_its_walkthrough_reaches_the_goal_the_same_way_every_time(self):
        for game in GAMES:
            with self.subTest(game):
                level = Path(self.diorama("new", "level2d", self.folder / f"mon jeu é {game}", "--game", game).stdout.strip())
                self.assertEqual(level.read_bytes(), level_of(game).read_bytes())
                report = self.as_json("check", "--json", level)
                self.assertEqual((report["kind"], report["diagnostics"]), ("level2d", []))
                self.assertEqual(report["stats"]["objects"], len(json.loads(level.read_text())["objects"]))
                dump = self.replay(level, level.parent / "walkthrough.txt")
                self.assertEqual([name for name in names_of(dump) if name in ("win", "die", "restart")], ["win"])
                self.assertIn("step", names_of(dump))  # from the player's animator
                for threads in (1, 3):
                    self.assertEqual(self.replay(level_of(game), level.parent / "walkthrough.txt", "--threads", threads), dump)

    def test_each_game_can_be_lost(self):
        for game in GAMES:
            with self.subTest(game):
                level = json.loads(level_of(game).read_text())
                self.assertIn(level["categories"].index("Hazard"), [entry["category"] for entry in level["objects"]])
        for game in GAMES[:3]:
            with self.subTest(game):
                careless = self.write("input.txt", "0 +right\n" + "".join(f"{n} +jump\n{n + 40} -jump\n" for n in range(0, 6000, 170)))
                self.assertIn("restart", names_of(self.replay(level_of(game), careless)))

    def test_the_seed_decides_what_is_left_to_chance(self):
        def dump(seed):
            return self.as_json("play", level_of("platformer"), "--headless", "--dump", "--input", recording, "--seed", seed)

        recording = self.write("input.txt", "".join(Path("examples/platformer/walkthrough.txt").read_text().splitlines(True)[:16]))
        self.assertEqual(dump(2**63 + 1), dump(2**63 + 1))
        self.assertNotEqual(dump(2**63 + 1), dump(2**63 + 2))

    def test_a_rule_sets_name_serves_as_a_kind_and_a_wrong_one_is_refused(self):
        self.assertEqual(json.loads(Path(self.diorama("new", "rpg", self.folder / "a").stdout.strip()).read_text())["game"], "rpg")
        self.assertIn('did you mean "slopes"', self.diorama("new", "level2d", self.folder / "b", "--game", "slope", status=2).stderr)
        self.assertIn("--game is ignored", self.diorama("check", KEEP, "--game", "rpg").stderr)

    def test_a_level_saved_in_any_ordinary_way_plays_the_same(self):
        level = Path(self.diorama("new", "slopes", self.folder / "game").stdout.strip())
        text, recording = level.read_text(), level.parent / "walkthrough.txt"
        expected = self.replay(level, recording)
        untidy = text.replace("\n", "\r\n").replace("tiles/", "Tiles\\\\")
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be"):
            self.assertEqual(self.replay(self.write("game/LEVEL.JSON", untidy.encode(encoding)), recording), expected)

    def test_the_schema_accepts_good_levels_and_refuses_bad_ones(self):
        try:
            from jsonschema import Draft7Validator
        except ImportError:
            self.need(False, "jsonschema is not installed")
        schema = self.as_json("schema", "level2d")
        Draft7Validator.check_schema(schema)
        validator = Draft7Validator(schema)
        for path in [*map(level_of, GAMES), *DATA.glob("levels2d/levels/*.json")]:
            validator.validate(json.loads(path.read_text()))
        for good, bad in [('"dt": 0.01', '"dt": 0'), ('"coin"', '"gold"'), ("[0, 0, 0, 0]", "[0, 0, 0]"), ('"scene"', '"scenes"')]:
            self.assertFalse(validator.is_valid(json.loads(level_of("slopes").read_text().replace(good, bad))))


class Gifs(CommandTest):
    def gif(self, *words):
        self.diorama("render", *words, "-o", self.folder / "out.gif")
        frames, loops = read_gif(self.folder / "out.gif")
        self.assertTrue(loops)
        return frames

    def test_a_games_gif_holds_its_frames_exactly_and_for_their_time(self):
        shot = [level_of("platformer"), "--input", "examples/platformer/walkthrough.txt", "--size", "213x120"]
        frames = self.gif(*shot, "--time", 2, "--seconds", 0.7, "--fps", 4)
        self.assertEqual([time for time, _ in frames], [25, 25, 20])
        for index, (_, rows) in enumerate(frames):
            self.assertEqual(rows, self.render(*shot, "--time", 2 + index / 4))

    def test_a_picture_of_many_colours_is_close_and_a_still_one_is_one_frame(self):
        shot = ["examples/starters/sector/level.toml", "--size", "160x90"]
        ((time, rows),) = self.gif(*shot, "--seconds", 0.3)
        exact = [pixel for row in self.render(*shot) for pixel in row]
        errors = [abs(a - b) for pixel, right in zip(sum(rows, []), exact) for a, b in zip(pixel, right)]
        self.assertGreater(len(set(exact)), 255)
        self.assertEqual(time, 30)
        self.assertLess(sum(errors) / len(errors), 2)
        self.assertIn("for a GIF", self.diorama("render", *shot, "--seconds", 1, "-o", self.folder / "a.png", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
