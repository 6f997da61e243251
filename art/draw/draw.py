#!/usr/bin/env python3
"""Makes every image of the examples, and the built-in sprites and sounds. It needs only the standard library."""

from pathlib import Path

from canvas import write_png
from pixel.files import pixel_files
from props import PROPS
from sound.effects import sound_files
from surfaces import SURFACES

ART = Path(__file__).resolve().parents[1]
EXAMPLES = ART.parent / "examples"
STARTER_IMAGES = ("stone", "cobbles", "planks", "railing", "sky", "oak")


def main() -> None:
    for name, (width, height, shader) in (SURFACES | PROPS).items():
        write_png(EXAMPLES / "keep/textures" / f"{name}.png", width, height, shader)
        if name in STARTER_IMAGES:
            write_png(EXAMPLES / "starters/sector/textures" / f"{name}.png", width, height, shader)
    for name, data in (pixel_files() | sound_files()).items():
        (ART / name).parent.mkdir(parents=True, exist_ok=True)
        (ART / name).write_bytes(data)
    (EXAMPLES / "starters/animator/hero.png").write_bytes((ART / "sprites/player.png").read_bytes())
    for copy in EXAMPLES.glob("*/tiles/*.png"):
        copy.write_bytes((ART / "tiles" / copy.name).read_bytes())


if __name__ == "__main__":
    main()
