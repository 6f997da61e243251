"""A bridge is added to a sector level in the real window, and then walked over and under."""

import unittest

from support.editing import RIGHT, EditorTest

# A gorge between two banks, 3 units above it. The player starts on the west bank, facing east.
LEVEL = """\
# A gorge.
player = {sector = "west", x = 2, y = 6, z = 4.5, speed = 3}

[[sectors]]
name = "west"
floor = {z = 3, texture = "#60a050"}
ceiling = {z = 7, texture = "#90c0f0"}
[[sectors.loops]]
name = "border"
v = [0,0, 4,0, 4,12, 0,12]
walls = [{texture = "#a08060"}, {next = "gorge"}, {texture = "#a08060"}, {texture = "#b09070"}]

[[sectors]]
name = "gorge"
floor = {z = 0, texture = "#506070"}
ceiling = {z = 7, texture = "#90c0f0"}
[[sectors.loops]]
name = "border"
v = [4,0, 10,0, 10,12, 4,12]
walls = [{texture = "#a08060"}, {next = "east", lower = "#806040"}, {texture = "#a08060"}, {next = "west", lower = "#806040"}]

[[sectors]]
name = "east"
floor = {z = 3, texture = "#60a050"}
ceiling = {z = 7, texture = "#90c0f0"}
[[sectors.loops]]
name = "border"
v = [10,0, 14,0, 14,12, 10,12]
walls = [{texture = "#a08060"}, {texture = "#b09070"}, {texture = "#a08060"}, {next = "gorge"}]
"""


class SectorEditorTest(EditorTest):
    def walk(self, path, steps):
        """The player's sector, and x, y and the eye's z, after going forwards."""
        keys = self.folder / "keys.txt"
        keys.write_text("0 +forward\n")
        player = self.as_json("play", path, "--headless", "--steps", steps, "--input", keys, "--dump")["player"]
        return player["sector"], *player["position"]

    def name_room(self, point, clicks, name):
        self.key("Escape")
        for _ in range(clicks):
            self.click(point)
        self.key("r")
        self.assertEqual(self.state()["dialog"], "prompt")
        self.key("ctrl+a")
        self.type(name)
        self.key("Return")

    def test_a_bridge_is_drawn_and_then_walked_over_and_under(self):
        path = self.folder / "gorge.toml"
        path.write_text(LEVEL)
        self.assertAlmostEqual(self.walk(path, 150)[3], 1.5, 3, "with no bridge, the player falls in")

        self.edit(path)
        self.key("b")
        for corner in (4, 5), (10, 5), (10, 7), (9, 10):
            self.click(corner)
        self.click((9, 10), RIGHT)
        self.click((4, 7))
        self.click((4, 5))
        self.key("Escape")
        self.name_room((6, 6), 1, "deck")
        self.name_room((6, 6), 2, "arch")
        self.save()
        self.assertFalse(self.state()["problems"])
        self.assertTrue(path.read_text().startswith(LEVEL[: LEVEL.index("[[sectors.loops]]")]))

        sector, x, _, z = self.walk(path, 100)
        self.assertEqual((sector, 4 < x < 10, round(z, 3)), ("deck", True, 4.5))
        self.assertEqual(self.walk(path, 300)[0], "east")

        # The player is put in the gorge, and turned by its handle to face south.
        self.key("m")
        self.click((7, 2))
        self.key("Escape")
        x, y = self.pixel_of((7, 2))
        self.drag_pixels((x + 26, y), (x, y + 40))
        self.save()
        sector, _, y, z = self.walk(path, 85)
        self.assertEqual((sector, 5 < y < 7, round(z, 3)), ("arch", True, 1.5))
        sector, _, y, z = self.walk(path, 180)
        self.assertEqual((sector, y > 8, round(z, 3)), ("gorge", True, 1.5))

        self.key("q")
        self.await_exit()


if __name__ == "__main__":
    unittest.main()
