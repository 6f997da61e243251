"""The real window, on a virtual X server of its own."""

import json
import os
import shutil
import struct
import subprocess
import time

from support.cli import DIORAMA, CommandTest

ERROR_PANEL = (0x90, 0x18, 0x18)


class WindowTest(CommandTest):
    DISPLAY_SIZE = (800, 600)

    def setUp(self):
        super().setUp()
        self.need(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb or xdotool is not installed")
        words = ["Xvfb", "-displayfd", "1", "-screen", "0", "%dx%dx24" % self.DISPLAY_SIZE, "-fbdir", self.folder, "-nolisten", "tcp", "-noreset"]
        server = self.start(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.env = os.environ | {
            "DISPLAY": ":" + server.stdout.readline().strip(),
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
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
        self.wait_until(lambda: len({pixel for row in self.screen()[::10] for pixel in row}) > 1)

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

    def leave(self, presses=1, key="Escape"):
        self.xdotool("key", "--delay", 200, *[key] * presses)
        output, self.messages = self.game.communicate(timeout=60)
        self.assertEqual(self.game.returncode, 0, self.messages)
        return json.loads(output)
