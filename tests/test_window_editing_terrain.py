"""A box is dragged over a terrain with the real mouse."""

import re
import unittest

from support.editing import EditorTest

SCENE = """<Scene>
  <Terrain world-size="24" max-height="0.5" base-color="#20a020"></Terrain>
  <!-- kept -->
  <GameObject place='at: 0.0 0.0'><static-part size=8 color=red></static-part></GameObject>
</Scene>
"""


class EditingTerrain(EditorTest):
    def middle_of_red(self):
        self.state()
        columns = [x for row in self.screen()[::8] for x, (r, g, b) in enumerate(row) if r > 100 and r > 3 * max(g, b)]
        return sum(columns) / len(columns)

    def test_a_box_follows_the_mouse_and_only_its_numbers_change(self):
        scene = self.folder / "scene.html"
        scene.write_text(SCENE)
        self.edit(scene, size=(640, 400))
        before = self.middle_of_red()
        x, y = self.in_pane("scene")
        self.drag_pixels((x, y), (x + 60, y), release=False)
        self.assertAlmostEqual(self.middle_of_red() - before, 60, delta=12)
        self.assertFalse(self.state()["unsaved"])
        self.xdotool("mouseup", 1)
        self.save()
        at = re.search("at: (.*?)'", scene.read_text())[1]
        self.assertGreater(float(at.split()[0]), 2)
        self.assertEqual(scene.read_text(), SCENE.replace("0.0 0.0", at))


if __name__ == "__main__":
    unittest.main()
