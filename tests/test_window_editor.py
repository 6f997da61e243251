"""What the editor's window does for every kind, tried mostly on a 2D level."""

import json
import shutil
import signal
import time
import unittest

from support.editing import EditorTest
from support.window import ERROR_PANEL

LEVEL = """{
  "game": "platformer",
  "categories": ["Static", "Player"],
  "scene": {
    "rect": {"x": 0, "y": 0, "width": 30, "height": 12, "yUp": false},
    "view": {"x": 0, "y": 0, "width": 15, "height": 12, "yUp": false},
    "pixelUnitSize": {"x": 16, "y": 16},
    "dt": 0.01
  },
  "objects": [
    {"category": 0, "rect": {"x": 0, "y": 10, "width": 30, "height": 2, "yUp": false}},
    {"category": 0, "name": "Café Ω ## %s", "rect": {"x": 10, "y": 1, "width": 6, "height": 4, "yUp": false}},
    {"category": 1, "rect": {"x": 1, "y": 9, "width": 1, "height": 1, "yUp": false}}
  ]
}
"""
NAME, BLOCK = "Café Ω ## %s", (13, 3)
RENAMED = LEVEL.replace(NAME, "shelf")


class Editor(EditorTest):
    def setUp(self):
        super().setUp()
        self.level = self.write("level.json", LEVEL)

    def text(self, path=None):
        return (path or self.level).read_text(encoding="utf-8")

    def rename_block(self):
        self.edit(self.level)
        self.click(BLOCK)
        self.fill("name", "shelf")

    def test_e_opens_the_played_file_and_q_returns_with_the_change_and_the_player_in_place(self):
        recording = self.folder / "input.txt"
        self.play(self.level, "--record", recording)
        self.xdotool("windowsize", "--sync", self.window, 900, 600)
        self.xdotool("keydown", "Right", "sleep", 0.5, "key", "e")
        self.assertEqual(self.await_editor()["path"], str(self.level))
        self.xdotool("keyup", "Right")
        self.click(BLOCK)
        self.fill("name", "shelf")
        self.key("plus")
        view = self.state()
        self.key("q")
        self.await_play()
        self.assertEqual(self.text(), RENAMED)

        self.key("e")
        again = self.await_editor()
        self.assertEqual([again[key] for key in ("centre", "zoom", "plan")], [view[key] for key in ("centre", "zoom", "plan")])
        self.key("ctrl+z", "q")
        self.await_play()
        self.assertEqual(self.text(), LEVEL)
        self.assertGreater(self.leave(key="q")["player"]["position"][0], 1.6)
        self.assertEqual([line.split()[1] for line in recording.read_text().splitlines() if "right" in line], ["+right", "-right"])

    def test_a_foreign_file_is_refused_in_the_window_and_play_goes_on(self):
        self.play(self.write("map.tmx", '<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16"/>'), "--game", "none")
        self.key("e")
        self.wait_until(lambda: self.shows(ERROR_PANEL))
        self.leave(key="q")
        self.assertFalse(self.report.exists())

    def test_an_unfinished_file_is_saved_but_not_played(self):
        self.edit(self.level)
        self.click((1.5, 9.5))
        self.key("Delete", "F5")
        self.assertIn("Player", self.state()["alert"])
        self.assertEqual(len(json.loads(self.text())["objects"]), 2)
        self.key("ctrl+z", "F5")
        self.await_play()
        self.key("q")
        self.await_editor()
        self.key("q")
        self.await_exit()
        self.assertEqual(self.text(), LEVEL)

    def test_escape_discards_typing_and_never_quits_and_typing_is_no_shortcut(self):
        self.edit(self.level)
        self.click(BLOCK)
        self.press("name")
        self.type("qrl")
        state = self.state()
        self.assertEqual((state["typing"], state["tool"], state["dialog"]), (True, 0, None))
        self.key("Escape")
        state = self.state()
        self.assertEqual((state["typing"], state["unsaved"], state["selected"]), (False, False, 1))
        self.key("r", "q", "Escape")
        self.assertEqual(self.state()["selected"], 1)
        self.key("Escape", "Escape", "Escape")
        state = self.state()
        self.assertEqual((state["unsaved"], state["selected"]), (False, 0))

    def test_a_burst_of_input_counts_in_order_and_an_idle_editor_draws_nothing(self):
        block = self.pixel_of(BLOCK, self.edit(self.level))
        self.game.send_signal(signal.SIGSTOP)
        self.click_pixel(block)
        self.key(*["Right"] * 5, "Left", "r", *"shelx", "BackSpace", "f", "Return", "ctrl+s")
        self.game.send_signal(signal.SIGCONT)
        self.state()
        self.assertEqual(self.text(), RENAMED.replace('"x": 10', '"x": 14'))
        frames = self.await_state(lambda state: not state["message"])["frames"]
        time.sleep(0.5)
        self.assertEqual(self.last_report()["frames"], frames)

    def test_typing_is_taken_in_by_tab_a_click_or_a_save_and_a_bad_number_is_refused(self):
        self.edit(self.level)
        self.click(BLOCK)
        self.fill("x, y", "ten")
        self.assertIn("not a number", self.state()["message"])
        self.press("x, y")
        self.type("11\t2")
        self.press("size")
        self.type("7")
        self.click((1.5, 9.5))
        self.click(BLOCK)
        self.press("name")
        self.key("ctrl+c")
        self.type("a ")
        self.key("ctrl+v")
        self.save()
        self.assertEqual(self.text(), LEVEL.replace('"x": 10, "y": 1, "width": 6', '"x": 11, "y": 2, "width": 7').replace(NAME, "a " + NAME))

    def test_what_is_cut_can_be_pasted_into_another_file(self):
        other = self.write("other.json", LEVEL)
        self.edit(self.level)
        self.click(BLOCK)
        self.key("ctrl+x", "ctrl+o")
        self.type("other.json\n")
        self.assertEqual(self.state()["dialog"], "unsaved")
        self.key("d")
        self.point_at((22, 3))
        self.key("ctrl+v", "q")
        self.await_exit()
        self.assertEqual(self.text(), LEVEL)
        self.assertEqual([thing.get("name") for thing in json.loads(self.text(other))["objects"]], [None, NAME, None, NAME])

    def test_a_slider_is_one_step_and_escape_takes_it_back(self):
        shutil.copytree("examples/starters/grammar", self.folder / "city")
        (grammar,) = (self.folder / "city").glob("*.grammar")
        before = self.text(grammar)
        self.edit(grammar, size=(640, 400))
        x, y, width, height = self.widget("size")
        start, end = (round(x + 10), round(y + height / 2)), (round(x + width / 3), round(y + height / 2))
        self.drag_pixels(start, end, release=False)
        self.assertTrue(self.state()["unsaved"])
        self.xdotool("key", "Escape", "mouseup", 1)
        self.assertFalse(self.state()["unsaved"])
        self.drag_pixels(start, end)
        self.save()
        self.assertNotEqual(self.text(grammar), before)
        self.key("ctrl+z")
        self.save()
        self.assertEqual(self.text(grammar), before)

    def test_closing_asks_after_a_change_of_only_a_property(self):
        self.rename_block()
        self.state()
        self.assertIn(f"{self.level} (unsaved)", self.xdotool("getwindowname", self.window))
        for answer in ("Escape", "d"):
            self.close_window()
            self.await_state(lambda state: state["dialog"] == "unsaved")
            self.key(answer)
        self.await_exit()
        self.assertEqual(self.text(), LEVEL)

        self.rename_block()
        self.close_window()
        self.await_state(lambda state: state["dialog"] == "unsaved")
        self.press("Save (S)")
        self.await_exit()
        self.assertEqual(self.text(), RENAMED)

    def test_a_file_changed_outside_is_never_overwritten_in_silence(self):
        theirs = LEVEL.replace(NAME, "theirs")
        self.rename_block()
        self.state()
        self.write("level.json", theirs)
        self.await_state(lambda state: state["dialog"] == "changed")
        self.key("Escape", "q", "Return")
        self.assertEqual(self.state()["dialog"], "conflict")
        self.key("Escape")
        self.assertTrue(self.state()["unsaved"])
        self.assertEqual(self.text(), theirs)
        self.key("q", "o")
        self.await_exit()
        self.assertEqual(self.text(), RENAMED)

    def test_edits_are_offered_back_after_a_kill(self):
        self.rename_block()
        self.wait_until(lambda: any("shelf" in self.text(path) for path in self.folder.glob("state/diorama/*.0")))
        self.game.kill()
        self.game.wait()
        self.assertEqual(self.edit(self.level)["dialog"], "recover")
        self.assertEqual(self.text(), LEVEL)
        self.key("Escape", "r", "q")
        self.await_exit()
        self.assertEqual(self.text(), RENAMED)

    def test_a_read_only_file_keeps_the_editor_open_and_its_edits_go_under_a_new_name(self):
        self.level.chmod(0o444)
        self.rename_block()
        self.key("q")
        state = self.state()
        self.assertIn("read-only", state["alert"])
        self.assertTrue(state["unsaved"])
        self.key("ctrl+shift+s")
        self.type("copy.json\n")
        self.assertEqual(self.state()["path"], str(self.folder / "copy.json"))
        self.assertEqual((self.text(), self.text(self.folder / "copy.json")), (LEVEL, RENAMED))

    def test_a_row_of_the_problems_selects_its_object(self):
        self.write("level.json", LEVEL.replace('"name"', '"sprite"'))
        state = self.edit(self.level)
        self.press(next(widget["label"] for widget in state["widgets"] if widget["label"].startswith("Line 12")))
        self.key("Delete")
        self.assertEqual(self.state()["problems"], [])

    def test_a_name_of_no_kind_is_refused_and_nothing_is_made(self):
        self.assertIn("not a kind of file", self.diorama("edit", self.folder / "notes.txt", status=1).stderr)
        self.assertFalse((self.folder / "notes.txt").exists())


if __name__ == "__main__":
    unittest.main()
