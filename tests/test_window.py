"""The real window, on a virtual X server of its own, driven by real key and mouse events."""

import json
import os
import shutil
import struct
import subprocess
import time
import unittest
from pathlib import Path

from support.cli import DIORAMA, FREEDOOM, KEEP, CommandTest

ERROR_PANEL = (0x90, 0x18, 0x18)
MAP_BACKGROUND = (0x12, 0x16, 0x1C)


class Window(CommandTest):
    def setUp(self):
        super().setUp()
        self.need(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb or xdotool is not installed")
        words = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-fbdir", self.folder, "-nolisten", "tcp", "-noreset"]
        server = self.start(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.env = os.environ | {
            "DISPLAY": ":" + server.stdout.readline().strip(),
            "SDL_VIDEODRIVER": "x11",
            "ASAN_OPTIONS": "detect_leaks=0",  # the graphics drivers keep memory to the end
        }

    def start(self, words, **options):
        process = subprocess.Popen(list(map(str, words)), text=True, **options)
        self.addCleanup(lambda: (process.terminate(), process.communicate()))
        return process

    def xdotool(self, *words):
        done = subprocess.run(["xdotool", *map(str, words)], env=self.env, capture_output=True, text=True, timeout=60)
        return done.stdout.strip()

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            self.assertIsNone(self.game.poll(), "the game ended")
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
        return result

    def play(self, *words):
        self.size = (480, 300)
        words = [DIORAMA, "play", *words, "--size", "480x300", "--dump"]
        self.game = self.start(words, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.window = self.wait_until(lambda: self.xdotool("search", "--onlyvisible", "--name", " - Diorama"))
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)
        self.wait_until(lambda: len(set(self.screen()[10])) > 1)

    def screen(self):
        data = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">25I", data[:100])
        start, stride = header[0] + header[19] * 12, header[12]
        rows = (data[start + y * stride : start + y * stride + self.size[0] * 4] for y in range(self.size[1]))
        return [list(zip(row[2::4], row[1::4], row[0::4])) for row in rows]

    def shows(self, color):
        return sum(row.count(color) for row in self.screen()) > 2000

    def settled_screen(self):
        def unchanged():
            before = self.screen()
            time.sleep(0.4)
            return before == self.screen() and before

        return self.wait_until(unchanged)

    def hold_until_stopped(self, key):
        before = self.screen()[:100]
        self.xdotool("keydown", key)
        self.wait_until(lambda: self.screen()[:100] != before)
        self.settled_screen()
        self.xdotool("keyup", key)

    def leave(self, presses=1):
        self.xdotool("key", "--delay", 200, *["Escape"] * presses)
        output, self.messages = self.game.communicate(timeout=60)
        self.assertEqual(self.game.returncode, 0, self.messages)
        return json.loads(output)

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
