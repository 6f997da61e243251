"""A 2D level is built from nothing with real mouse and key events, and then won."""

import json
import unittest

from support.editing import RIGHT, EditorTest

SKY = (90, 160, 230)


def rect(x, y, width, height):
    return {"x": x, "y": y, "width": width, "height": height, "yUp": False}


class Editing2d(EditorTest):
    def draw(self, first, second):
        self.click(first)
        self.click(second)

    def test_a_level_is_built_from_nothing_and_played_to_the_win(self):
        level = self.folder / "level.json"
        self.assertEqual(len(self.edit(level)["problems"]), 1)
        self.key("r")
        self.draw((0.5, 1.5), (7.5, 2.5))
        self.type("   ")
        self.draw((3.5, 0.5), (3.5, 0.5))
        self.press("Goal")
        self.draw((10.5, -4.5), (10.5, -3.5))
        self.draw((20.5, -8.5), (22.5, -6.5))
        self.key("Escape")
        self.click((21.5, -7.5), RIGHT)
        self.drag((10.5, -4), (10.5, 0))
        self.key("r")
        self.state()
        self.type("home")
        self.key("Return")
        self.click((4, 2))
        self.drag((8, 2), (14, 2))
        self.assertFalse(level.exists())
        self.save()
        self.assertEqual(self.state()["problems"], [])
        self.assertEqual(json.loads(level.read_text())["objects"], [
            {"category": 0, "rect": rect(0, 1, 14, 2), "sprite": "terrain"},
            {"category": 3, "rect": rect(3, 0, 1, 1)},
            {"category": 4, "rect": rect(10, -1, 1, 2), "name": "home"},
        ])
        self.key("q")
        self.await_exit()

        self.play(level)
        self.wait_until(lambda: self.screen()[90][120] == SKY)
        self.xdotool("keydown", "Right")
        self.wait_until(lambda: self.screen()[90][120] != SKY)  # the banner
        self.xdotool("keyup", "Right")
        self.assertIn("win", {event["name"] for event in self.leave(key="q")["events"]})


if __name__ == "__main__":
    unittest.main()
