"""Gathers all the pixel art as files, by their paths under `art/`."""

from . import backdrops, blocks, effects, enemies, hero, items, side_tiles, top_cast, top_ground, top_tiles
from .animation import Animation, Sprite

# Sprites that play another's picture.
BORROWED = {"box": "bonus", "npc": "rpg/npc", "soldier": "rpg/soldier"}
TILES_README = """\
# Tiles and backdrops

Scenery for 2D levels. `art/draw/draw.py` writes this folder, this page included.

Tiles are 16 x 16 pixels with no margin, 16 to a row, counted from 1. A picture of several tiles is listed row by row.

## side.png

{side}

## top.png

Meadow, path, pond, paving, floor and walls are opaque. The rest goes on a layer above them.

{top}

## Backdrops

From far to near. All repeat sideways; the skies are opaque and the others are transparent above.

{backdrops}
"""


def pixel_files() -> dict[str, bytes]:
    sprites: dict[str, Sprite] = {}
    for module in (hero, enemies, top_cast, items, effects, blocks, top_ground, backdrops):
        sprites |= module.sprites()
    files: dict[str, bytes] = {}
    for name, sprite in sprites.items():
        files[f"sprites/{name}.png"] = (sprite.sheet() if isinstance(sprite, Animation) else sprite).png()
        if isinstance(sprite, Animation):
            files[f"sprites/{name}.anim.json"] = sprite.text(name.split("/")[-1] + ".png").encode()
            for borrower in (key for key, owner in BORROWED.items() if owner == name):
                files[f"sprites/{borrower}.anim.json"] = sprite.text(f"{name}.png").encode()

    side, top, pictures = side_tiles.sheet(), top_tiles.sheet(), backdrops.pictures()
    for name, image in (pictures | {"side": side.image, "top": top.image}).items():
        files[f"tiles/{name}.png"] = image.png()
    sizes = "\n".join(f"- `{name}.png`, {image.width} x {image.height}" for name, image in pictures.items())
    files["tiles/README.md"] = TILES_README.format(side=side.table(), top=top.table(), backdrops=sizes).encode()
    return files
