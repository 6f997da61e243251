#!/usr/bin/env python3
"""Draws every image of the examples. It needs only the standard library."""

from pathlib import Path

from canvas import write_png
from props import PROPS
from surfaces import SURFACES

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
STARTER_IMAGES = ("stone", "cobbles", "planks", "railing", "sky", "oak")


def main() -> None:
    for name, (width, height, shader) in (SURFACES | PROPS).items():
        write_png(EXAMPLES / "keep/textures" / f"{name}.png", width, height, shader)
        if name in STARTER_IMAGES:
            write_png(EXAMPLES / "starters/sector/textures" / f"{name}.png", width, height, shader)


if __name__ == "__main__":
    main()
