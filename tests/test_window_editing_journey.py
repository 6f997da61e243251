"""The editor in a game of several worlds."""

import unittest

from support.editing import EditorTest
from support.journeys import SKY, add_textures, cave, hall


class EditingJourney(EditorTest):
    def test_play_runs_the_script_and_e_edits_the_world_beyond_the_door(self):
        add_textures(self.folder)
        self.env |= {"XDG_DATA_HOME": str(self.folder / "data")}
        self.write("hall.lua", 'local way = diorama.door("cave.json")\ndiorama.on("start", function() way:enter() end)')
        self.write("cave.json", cave(("Gem", 5, {"value": 3})))
        script = self.write("cave.lua", 'diorama.define("Gem", {properties = {value = 1}})')
        self.edit(self.write("hall.toml", hall()))
        self.key("F5")
        self.await_play()
        self.wait_until(lambda: self.shows(SKY))
        self.key("e")
        state = self.await_editor()
        self.assertEqual((state["path"], state["problems"]), (str(self.folder.resolve() / "cave.json"), []))
        script.write_text("diorama.define(")
        self.assertEqual(len(self.await_state(lambda state: state["problems"])["problems"]), 1)  # the gem is still known
        self.close_window()
        self.await_exit()


if __name__ == "__main__":
    unittest.main()
