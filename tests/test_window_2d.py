"""2D levels and animators in the real window, driven by real key and mouse events."""

import json
import time
import unittest

from support.window import ERROR_PANEL, WindowTest

SKY = (40, 60, 110)


def level_text(game, objects):
    def rect(x, y, width, height):
        return {"x": x, "y": y, "width": width, "height": height, "yUp": game == "physics"}

    scene = {"rect": rect(0, 0, 40, 9), "view": rect(0, 0, 15, 9), "pixelUnitSize": {"x": 16, "y": 16}, "dt": 0.01}
    return json.dumps(
        {
            "game": game,
            "categories": [name for name, _, _ in objects],
            "scene": scene | {"backgroundColor": [*SKY, 255]},
            "objects": [{"category": i, "rect": rect(*box)} | more for i, (_, box, more) in enumerate(objects)],
        },
        indent=1,
    )


class Window2d(WindowTest):
    def side_on(self):
        return self.write("level.json", level_text("slopes", [
            ("Static", (0, 8, 40, 1), {"sprite": "terrain"}),
            ("Static", (3, 2, 2, 2), {"sprite": "brick"}),
            ("Player", (1, 7, 1, 1), {}),
            ("Coin", (5, 7, 1, 1), {}),
            ("Goal", (10, 0, 1, 8), {"sprite": ""}),
        ]))

    def test_keys_play_to_the_goal_with_sound_and_the_recording_replays_exactly(self):
        level, recording, sound = self.side_on(), self.folder / "input.txt", self.folder / "sound.raw"
        self.env |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(sound)}
        self.play(level, "--record", recording)
        self.assertFalse(any(sound.read_bytes()))
        self.xdotool("key", "space", "sleep", 0.6, "keydown", "Right")
        self.wait_until(lambda: self.screen()[90][1] != SKY)  # the banner
        self.xdotool("keyup", "Right")
        dump = self.leave(key="q")
        self.assertLessEqual({"jump", "coin", "win"}, {event["name"] for event in dump["events"]})
        self.assertTrue(any(sound.read_bytes()))
        steps = round(dump["time"] * 100)
        self.assertEqual(self.as_json("play", level, "--headless", "--input", recording, "--steps", steps, "--dump"), dump)

    def test_the_window_shows_the_rendered_frame_at_any_size_and_escape_only_pauses(self):
        level = self.side_on()
        self.play(level)
        self.xdotool("key", "F1")
        for self.size in ((480, 300), (731, 443)):
            self.xdotool("windowsize", self.window, *self.size)
            band = slice(self.size[1] // 5, self.size[1] * 2 // 3)  # clear of all that is animated
            expected = self.render(level, "--size", "{}x{}".format(*self.size))[band]
            self.wait_until(lambda: self.screen()[band] == expected)
        self.xdotool("key", "Escape")
        self.wait_until(lambda: self.screen()[band] != expected)
        self.settled_screen()
        self.leave(key="q")

    def test_a_broken_save_shows_its_error_and_a_good_one_keeps_the_players_place(self):
        level = self.side_on()
        good = level.read_text()
        self.play(level)
        self.xdotool("keydown", "Right", "sleep", 0.5, "keyup", "Right")
        level.write_text(good.replace("brick", "brik"))
        self.wait_until(lambda: self.shows(ERROR_PANEL))
        level.write_text(good.replace("110", "200"))
        self.wait_until(lambda: self.shows((40, 60, 200)) and not self.shows(ERROR_PANEL))
        self.assertGreater(self.leave(key="q")["player"]["position"][0], 1.1)
        self.assertIn('did you mean "brick"?', self.messages)

    def test_a_click_drops_a_crate_where_it_points(self):
        self.play(self.write("level.json", level_text("physics", [("Static", (0, 0, 40, 1), {"sprite": "box"}), ("Player", (1, 2, 1, 1), {})])),
                  "--record", self.folder / "input.txt")
        self.xdotool("mousemove", "--window", self.window, 360, 78, "sleep", 0.3, "click", 1)
        time.sleep(0.5)
        self.assertIn("Box", [entity["category"] for entity in self.leave(key="q")["entities"]])
        self.assertRegex((self.folder / "input.txt").read_text(), r"pointer-x 0\.5\n\d+ axis pointer-y 0\.5\n")

    def test_keys_set_an_animators_parameters(self):
        self.play(self.diorama("new", "animator", self.folder / "hero").stdout.strip())
        self.xdotool("key", "--delay", 150, "Right", "Right")
        time.sleep(0.5)
        self.assertNotEqual(self.leave(key="q")["entities"][0]["state"], "idle")


if __name__ == "__main__":
    unittest.main()
