"""One script in every kind of world, and the manual's scripts."""

import json
import re
import shutil
import unittest
from pathlib import Path

from support.cli import CommandTest

RECT = {"y": 0, "width": 1, "height": 1, "yUp": False}
LEVEL_2D = {
    "game": "platformer",
    "categories": ["Static", "Player", "Gem"],
    "scene": {"rect": RECT | {"x": 0, "y": -12, "width": 30, "height": 15}, "pixelUnitSize": {"x": 16, "y": 16}, "dt": 0.01},
    "objects": [
        {"category": 0, "rect": RECT | {"x": 0, "y": 1, "width": 30}, "sprite": "terrain"},
        {"category": 1, "rect": RECT | {"x": 3}},
        {"category": 2, "rect": RECT | {"x": 9}, "value": 5},
    ],
}
STARTER = Path("examples/starters/sector")
WORLDS = {
    "level.toml": (STARTER / "level.toml").read_text().replace("things = [", 'things = [{thing = "Gem", x = 6, y = 5, z = 1, properties = {value = 5}}, '),
    "level.json": json.dumps(LEVEL_2D),
    "level.xml": "<Scene><Terrain world-size='200' max-height='1'/><Gem pos='9 1 0' value='5'/></Scene>",
    "level.grammar": "start Town\nTown := Player and Gem at(9, 0, 0) and box at(0, -1, 0) scale(40, 1, 40)\nnode Player\nnode Gem\n",
}

SCRIPT = """
local d = diorama
d.define("Gem", {
  width = 0.5, height = 2, properties = {value = 1},
  touch = function(self, other)
    assert(other == d.player())
    d.state.sum = (d.state.sum or 0) + self.value
    other:emit("sum " .. d.state.sum)
    self:remove()
  end,
})
d.define("Lever", {width = 0.5, use = function(self) self:emit("pulled") end})
d.on("start", function()
  local gem = d.all("Gem")[1]
  local x, y, z = gem:position()
  local first = assert(d.spawn("Gem", x - 2, y, z, {value = 20}))
  assert(first:position() == x - 2 and #d.all("Gem") == 2 and d.ground(x, y, z) == x)
  d.after(0.5, function() assert(gem:move(d.player():position())) end)
  d.after(0.7, function() assert(gem.removed and first:move(d.player():position())) end)
  d.after(0.9, function()
    assert(first.removed and #d.all("Gem") == 0)
    local lever = assert(d.spawn("Lever", d.player():position()))
    assert(lever ~= gem and lever ~= first and not lever.removed and first.value == 20)
  end)
end)
"""


class Scripts(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(STARTER, self.folder, dirs_exist_ok=True)

    def play(self, name, script, keys=""):
        (self.folder / "level.lua").write_text(script)
        (self.folder / "keys.txt").write_text(keys)
        words = "--headless", "--steps", 200, "--dump", "--input", self.folder / "keys.txt"
        done = self.diorama("play", self.folder / name, *words, env={"XDG_DATA_HOME": str(self.folder)})
        self.assertEqual(done.stderr, "")
        return json.loads(done.stdout)

    def test_one_script_plays_alike_in_every_kind(self):
        for name, text in WORLDS.items():
            with self.subTest(name):
                (self.folder / name).write_text(text)
                names = [event["name"] for event in self.play(name, SCRIPT, "150 +use\n")["events"]]
                value = 1 if name.endswith("grammar") else 5  # a marker has the defaults
                self.assertEqual([name for name in names if name.startswith(("sum", "pulled"))], [f"sum {value}", f"sum {value + 20}", "pulled"])

    def test_what_is_removed_is_not_found_again(self):
        script = """diorama.on("start", function()
            local category = diorama.find("tree").category
            assert(diorama.find("tree"):remove())
            diorama.after(1, function() diorama.player():emit(#diorama.all(category) .. tostring(diorama.find("tree"))) end)
        end)"""
        level = self.folder / "level.toml"
        level.write_text(level.read_text().replace('thing = "tree",', 'thing = "tree", name = "tree",'))
        self.assertIn("0nil", [event["name"] for event in self.play("level.toml", script)["events"]])

    def test_the_manual_s_scripts_run_beside_the_starter(self):
        blocks = re.findall(r"```lua\n(.*?)```", Path("docs/lua.md").read_text(), re.S)
        self.assertEqual(len(blocks), 3)
        dumps = [self.play("level.toml", block, "0 +forward\n") for block in blocks]
        self.assertEqual(dumps[0]["ending"], "The yard is weeded.")
        self.assertEqual(dumps[1]["caption"], "The bridge has sagged.")
        self.assertEqual(dumps[2]["state"], {"visits": 1})


if __name__ == "__main__":
    unittest.main()
