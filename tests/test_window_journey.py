"""Doors, a game's text and a script's errors in the real window."""

import json
import unittest

from support.journeys import SKY, add_textures, cave, hall
from support.window import ERROR_PANEL, WindowTest

SCRIPT = """local d = diorama
d.on("start", function()
  d.state.starts = (d.state.starts or 0) + 1
  d.save()
  %s
end)
"""


class Journey(WindowTest):
    def setUp(self):
        super().setUp()
        add_textures(self.folder)
        self.env |= {"XDG_DATA_HOME": str(self.folder / "data")}

    def test_through_a_2d_world_and_back_with_an_error_and_a_reload(self):
        start = self.write("hall.toml", hall({"name": "out", "x": 3, "to": "cave.json"}, {"name": "end", "x": 15}))
        self.write("cave.json", cave(("Door", 4, {"to": "hall.toml#end"})))
        self.write("hall.lua", SCRIPT % "")
        script = self.write("cave.lua", SCRIPT % 'error("oh dear")')
        recording = self.folder / "input.txt"
        self.play(start, "--record", recording)
        self.xdotool("mousemove", "--window", self.window, 240, 150, "click", 1, "sleep", 0.2, "keydown", "w")
        self.wait_until(lambda: self.shows(SKY) and self.shows(ERROR_PANEL))
        self.xdotool("keyup", "w")
        script.write_text(SCRIPT % 'd.finish("The end")')
        self.wait_until(lambda: not self.shows(ERROR_PANEL) and not self.shows(SKY))  # an ending dims the world
        script.write_text(SCRIPT % "")
        self.wait_until(lambda: self.shows(SKY))
        self.xdotool("keydown", "Right")
        self.wait_until(lambda: not self.shows(SKY))
        self.xdotool("keyup", "Right")
        self.settled_screen()  # no key is stuck
        self.xdotool("key", "Escape", "sleep", 0.3)
        self.assertIsNone(self.game.poll(), "the mouse was captured again, so Escape only frees it")
        dump = self.leave()
        self.assertRegex(self.messages, r"cave\.lua:5:.*oh dear")
        self.assertEqual([visit["kind"] for visit in dump["visits"]], ["sector", "level2d", "sector"])
        self.assertEqual(dump["state"], {"starts": 5})
        self.assertAlmostEqual(dump["player"]["position"][0], 15, delta=0.01)
        (folder,) = (self.folder / "data/diorama").iterdir()
        self.assertRegex(folder.name, "^hall-[0-9a-f]{16}$")
        self.assertEqual([json.loads(saved.read_text()) for saved in folder.iterdir()], [{"starts": 5}])
        replayed = self.as_json("play", start, "--headless", "--input", recording, "--steps", dump["visits"][2]["step"] + 9, "--dump")
        self.assertEqual([visit["kind"] for visit in replayed["visits"]], ["sector", "level2d", "sector"])

    def test_two_games_of_one_name_keep_their_progress_apart(self):
        for name in ("one", "two", "one"):
            (self.folder / name).mkdir(exist_ok=True)
            self.write(f"{name}/cave.lua", SCRIPT % "")
            self.diorama("play", self.write(f"{name}/cave.json", cave()), "--steps", 2, "--size", "64x48", env=self.env)
        self.assertEqual(len(list((self.folder / "data/diorama").iterdir())), 2)


if __name__ == "__main__":
    unittest.main()
