#!/usr/bin/env python3
"""Makes every image, model and sound of the examples, and the built-in sprites and sounds.
It needs only the standard library."""

from pathlib import Path

from canvas import write_png
from island.files import island_files
from pixel.files import pixel_files
from props import PROPS
from showcase.files import showcase_files
from sound.effects import sound_files
from surfaces import SURFACES
from town.files import grammar_files

ART = Path(__file__).resolve().parents[1]
EXAMPLES = ART.parent / "examples"
STARTER_IMAGES = ("stone", "cobbles", "planks", "railing", "sky", "oak")


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def main() -> None:
    for name, (width, height, shader) in (SURFACES | PROPS).items():
        write_png(EXAMPLES / "keep/textures" / f"{name}.png", width, height, shader)
        if name in STARTER_IMAGES:
            write_png(EXAMPLES / "starters/sector/textures" / f"{name}.png", width, height, shader)
    write_files(ART, pixel_files() | sound_files())
    write_files(EXAMPLES / "island", island_files())
    write_files(EXAMPLES / "showcase", showcase_files())
    write_files(EXAMPLES, grammar_files())
    (EXAMPLES / "starters/animator/hero.png").write_bytes((ART / "sprites/player.png").read_bytes())
    for copy in EXAMPLES.glob("*/tiles/*.png"):
        copy.write_bytes((ART / "tiles" / copy.name).read_bytes())


if __name__ == "__main__":
    main()
