"""The real editor, driven by real mouse and key events.

The editor writes what it shows to the file that DIORAMA_EDITOR_REPORT names, after each frame. `state()` presses Pause,
which the editor only counts, and waits for a report with that count: all earlier input has then been handled and drawn.
Input is never lost or reordered, so nothing needs to wait between steps. A report holds:

    plan, scene, panel    boxes in the window: [x, y, width, height]
    centre, zoom, y_up    the plan's view; `pixel_of` turns a point of the world into a pixel with them
    camera                x, y, z, yaw, pitch and field of view
    widgets               [{"label", "box"}] for the toolbar, the panel, the problems and a dialog, in that order
    dialog                None, "prompt", "open", "save as", "unsaved", "conflict", "changed", "recover" or "help"
    path, unsaved, stale, typing, tool, selected, problems, status, message, alert, frames
"""

import json
import signal
import struct
import subprocess
import zlib

from support.cli import DIORAMA
from support.window import WindowTest

LEFT, MIDDLE, RIGHT = 1, 2, 3


class EditorTest(WindowTest):
    DISPLAY_SIZE = (1280, 720)

    def setUp(self):
        super().setUp()
        self.report = self.folder / "report.json"
        self.env |= {"XDG_STATE_HOME": str(self.folder / "state"), "DIORAMA_EDITOR_REPORT": str(self.report), "DIORAMA_SCALE": "1"}

    def edit(self, *words, size=(900, 600)):
        self.size = size
        self.report.unlink(missing_ok=True)
        words = [DIORAMA, "edit", *words, "--size", "%dx%d" % size]
        self.game = self.start(words, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        return self.await_editor()

    def find_window(self, title):
        self.window = self.wait_until(lambda: self.xdotool("search", "--onlyvisible", "--name", title))
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def await_editor(self):
        """After E while playing."""
        self.find_window(" - Diorama editor$")
        self.wait_until(self.report.exists)
        return self.state()

    def await_play(self):
        """After Q or F5."""
        self.find_window(r" - Diorama( \(.*\))?$")

    def await_exit(self):
        output, self.messages = self.game.communicate(timeout=60)
        self.assertEqual(self.game.returncode, 0, self.messages)
        return output

    def last_report(self):
        return json.loads(self.report.read_text())

    def state(self):
        marks = self.last_report()["marks"]
        self.xdotool("key", "Pause")
        return self.wait_until(lambda: (report := self.last_report())["marks"] > marks and report)

    def await_state(self, condition):
        """For what takes time, such as noticing a changed file."""
        return self.wait_until(lambda: condition(report := self.state()) and report)

    def key(self, *keys):
        """In xdotool's words, such as "r", "Return" or "ctrl+shift+z"."""
        self.xdotool("key", *keys)  # with no delay, SDL would take a second press for a held key

    def type(self, text):
        """In ASCII: xdotool changes the keymap for other letters, and may change it back too soon."""
        self.xdotool("type", "--", text.replace("\n", "\r"))

    def close_window(self):
        """There is no window manager to ask, and SDL takes an interrupt for the same request."""
        self.state()
        self.game.send_signal(signal.SIGINT)

    def save(self):
        self.key("ctrl+s")
        state = self.state()
        self.assertFalse(state["unsaved"], state["alert"])

    def pixel_of(self, point, state=None):
        state = state or self.state()
        left, top, width, height = state["plan"]
        x, y = ((value - centre) * state["zoom"] for value, centre in zip(point, state["centre"]))
        self.assertTrue(abs(x) < width / 2 and abs(y) < height / 2, f"{point} is out of view")
        return round(left + width / 2 + x), round(top + height / 2 + (-y if state["y_up"] else y))

    def in_pane(self, pane, across=0.5, down=0.5):
        """A pixel of "plan" or "scene", by shares of its size."""
        left, top, width, height = self.state()[pane]
        return round(left + across * width), round(top + down * height)

    def click_pixel(self, pixel, button=LEFT):
        self.xdotool("mousemove", *pixel, "mousedown", button, "mouseup", button)

    def drag_pixels(self, start, end, button=LEFT, release=True):
        self.xdotool("mousemove", *start, "mousedown", button, "mousemove", *end, *["mouseup", button] * release)

    def point_at(self, point):
        self.xdotool("mousemove", *self.pixel_of(point))

    def click(self, point, button=LEFT):
        """At a point of the world, in the plan."""
        self.click_pixel(self.pixel_of(point), button)

    def drag(self, start, end, **options):
        state = self.state()
        self.drag_pixels(self.pixel_of(start, state), self.pixel_of(end, state), **options)

    def widget(self, label, index=0):
        """Its box, after scrolling the panel to it. A property's box is that of its fields."""
        while True:
            state = self.state()
            boxes = [widget["box"] for widget in state["widgets"] if widget["label"] == label]
            self.assertTrue(boxes, f"no {label} among {[widget['label'] for widget in state['widgets']]}")
            (x, y, _, height), (left, top, _, room) = boxes[index], state["panel"]
            if x < left or top <= y <= top + room - height:
                return boxes[index]
            self.xdotool("mousemove", round(left + 3), round(top + 3), "click", 4 if y < top else 5)
            if boxes[index] in [widget["box"] for widget in self.state()["widgets"]]:
                return boxes[index]

    def press(self, label, index=0, across=0.05):
        """Clicks a button, a row, a flag, a choice or a field."""
        x, y, width, height = self.widget(label, index)
        self.click_pixel((round(x + 2 + across * (width - 4)), round(y + height / 2)))

    def fill(self, label, text, **options):
        self.press(label, **options)
        self.key("ctrl+a")
        self.type(text)
        self.key("Return")

    def screenshot(self, path):
        rows = b"".join(b"\0" + bytes(value for pixel in row for value in pixel) for row in self.screen())
        chunks = [b"IHDR" + struct.pack(">II5B", *self.size, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(rows, 9), b"IEND"]
        with open(path, "wb") as file:
            file.write(b"\x89PNG\r\n\x1a\n")
            for chunk in chunks:
                file.write(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)))
