"""Sector levels in the real window, driven by real key and mouse events."""

import os
import shutil
import time
import unittest
from pathlib import Path

from support.cli import FREEDOOM, KEEP
from support.window import ERROR_PANEL, WindowTest

MAP_BACKGROUND = (0x12, 0x16, 0x1C)


class Window(WindowTest):
    def hold_until_stopped(self, key):
        before = self.screen()[:100]
        self.xdotool("keydown", key)
        self.wait_until(lambda: self.screen()[:100] != before)
        self.settled_screen()
        self.xdotool("keyup", key)

    def starter(self):
        return Path(self.diorama("new", "sector", self.folder / "game").stdout.strip())

    def test_keys_walk_under_the_bridge_and_the_recording_replays_exactly(self):
        level, recording = self.starter(), self.folder / "input.txt"
        self.play(level, "--record", recording)
        self.hold_until_stopped("w")
        self.xdotool("key", "space")
        self.hold_until_stopped("a")
        dump = self.leave()
        self.assertEqual([round(value, 2) for value in dump["player"]["position"]], [17.7, 0.3, 1.5])
        self.assertIn("jump", [event["name"] for event in dump["events"]])
        steps = round(dump["time"] * 60)
        self.assertEqual(self.as_json("play", level, "--headless", "--input", recording, "--steps", steps, "--dump"), dump)

    def test_the_window_shows_the_rendered_frame_at_any_size_and_a_map_on_tab(self):
        self.play(KEEP)
        self.xdotool("key", "F1")
        for self.size in ((480, 300), (701, 403)):
            self.xdotool("windowsize", self.window, *self.size)
            expected = self.render(KEEP, "--size", "{}x{}".format(*self.size))[: self.size[1] // 3]  # above the lifts
            self.wait_until(lambda: self.screen()[: len(expected)] == expected)
        self.xdotool("key", "Tab")
        self.wait_until(lambda: self.shows(MAP_BACKGROUND))
        self.xdotool("key", "Tab", "key", "v")
        self.wait_until(lambda: not self.shows(MAP_BACKGROUND))
        time.sleep(0.3)
        self.assertEqual(self.leave()["player"]["state"], "flying")

    def test_the_mouse_looks_round_after_a_click(self):
        recording = self.folder / "input.txt"
        self.play(self.starter(), "--record", recording)
        self.xdotool("mousemove", "--window", self.window, 240, 150, "sleep", 0.3, "click", 1)
        before = self.settled_screen()[:100]
        self.wait_until(lambda: self.xdotool("mousemove_relative", 40, 0) or self.screen()[:100] != before)
        self.leave(presses=2)
        self.assertRegex(recording.read_text(), r"axis mouse-x \d")

    def test_a_broken_save_keeps_the_world_and_shows_its_error_until_it_is_mended(self):
        level = self.starter()
        good = level.read_text()
        self.play(level)
        self.xdotool("key", "F1")
        self.hold_until_stopped("s")
        before = self.settled_screen()
        level.write_text(good.replace('next = "under"', 'next = "undre"', 1))
        self.wait_until(lambda: self.shows(ERROR_PANEL))
        self.assertEqual(self.screen()[220:], before[220:])
        self.assertGreater(sum(min(pixel) > 200 for row in self.screen()[15:60] for pixel in row[20:400]), 100)  # the text
        self.assertIn("has errors", self.xdotool("getwindowname", self.window))
        level.write_text(good)
        self.wait_until(lambda: self.screen() == before)
        shutil.copy(level.parent / "textures/planks.png", level.parent / "textures/cobbles.png")
        self.wait_until(lambda: self.screen()[-1] != before[-1])
        self.assertAlmostEqual(self.leave()["player"]["position"][0], 0.3, 3)
        self.assertIn('did you mean "under"?', self.messages)

    def test_freedoom_plays_on_the_fastest_path_and_every_core(self):
        self.need(FREEDOOM.exists(), "Freedoom is not installed")
        self.play(FREEDOOM, "--level", "E1M1")
        cpu = Path("/proc/cpuinfo").read_text().split()
        expected = f"E1M1 - Diorama ({'avx2' if 'avx2' in cpu else 'scalar'}, {len(os.sched_getaffinity(0))} thread"
        self.assertIn(expected, self.xdotool("getwindowname", self.window))
        start = self.as_json("play", FREEDOOM, "--headless", "--steps", 0, "--dump")["player"]
        self.hold_until_stopped("Up")
        self.assertNotEqual(self.leave()["player"]["sector"], start["sector"])


if __name__ == "__main__":
    unittest.main()
