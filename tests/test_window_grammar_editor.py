"""Editing a grammar in the real window."""

import re
import unittest

from support.editing import EditorTest

TOWER = "const floors = 2  # storeys\r\nstart Wall(floors)\r\nnode Wall(n) = box\r\nWall(n) := Wall(n - 1) at(0, 1, 0) if n > 1\r\n"


class GrammarEditing(EditorTest):
    def test_a_slider_a_new_seed_and_a_click_on_a_block(self):
        path = self.folder / "tower.grammar"
        path.write_bytes(TOWER.encode())
        self.edit(path, size=(700, 440))

        x, y, width, height = self.widget("floors")
        row = round(y + height / 2)
        self.drag_pixels((round(x + 10), row), (round(x + width), row), release=False)
        self.assertIn("10 shapes", self.state()["status"])
        self.xdotool("mouseup", 1)

        self.key("n", "f")
        self.click_pixel(self.in_pane("scene"))
        labels = [widget["label"] for widget in self.state()["widgets"]]
        self.assertIn("Made at tower.grammar:4", labels)
        self.assertIn("node Wall(n) = box", labels)

        self.save()
        text = path.read_bytes().decode()
        seed = re.search(r"seed \d+\r\n", text).group()
        self.assertEqual(text, TOWER.replace("= 2", "= 10").replace("node", seed + "node"))


if __name__ == "__main__":
    unittest.main()
