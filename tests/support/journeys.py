"""Small worlds with spots and doors. In each, the player starts facing along a line with room for them."""

import json
import shutil

SKY = (40, 60, 110)


def hall(*spots):
    """A sector level at 60 steps a second; `forward` goes along +x from x = 1."""
    tables = ", ".join("{" + ", ".join(f"{key} = {json.dumps(value)}" for key, value in ({"y": 2} | spot).items()) + "}" for spot in spots)
    return f"""[player]
sector = "hall"
x = 1
y = 2
z = 1.5
[[sectors]]
name = "hall"
floor = {{z = 0, texture = "cobbles"}}
ceiling = {{z = 3, texture = "planks"}}
spots = [{tables}]
loops = [{{name = "border", v = [0,0, 20,0, 20,4, 0,4], walls = [{", ".join(['{texture = "stone"}'] * 4)}]}}]
"""


def meadow(*elements):
    """A terrain scene at 50 steps a second; `forward` goes along -z from 0."""
    return "\n".join(["<Scene>", '<Terrain max-height="0"/>', '<Player pos="0 0 0"/>', *elements, "</Scene>", ""])


def cave(*objects, **top):
    """A 2D level at 100 steps a second; `right` goes along +x from x = 1. An object is (category, x, properties)."""

    def rect(x, y, width, height):
        return {"x": x, "y": y, "width": width, "height": height, "yUp": False}

    placed = [("Static", rect(0, 8, 30, 1), {"sprite": "terrain"}), ("Player", rect(1, 7, 1, 1), {})]
    placed += [(category, rect(x, 6, 1, 2), more) for category, x, more in objects]
    scene = {"rect": rect(0, 0, 40, 9), "view": rect(0, 0, 15, 9), "pixelUnitSize": {"x": 16, "y": 16}, "dt": 0.01}
    level = {
        "game": "slopes",
        "categories": [category for category, _, _ in placed],
        "scene": scene | {"backgroundColor": [*SKY, 255]},
        "objects": [{"category": i, "rect": box} | more for i, (_, box, more) in enumerate(placed)],
    }
    return json.dumps(level | top, indent=1)


def add_textures(folder):
    shutil.copytree("examples/starters/sector/textures", folder / "textures")
