"""The ground and the obstacles of the top-down game."""

from .animation import Sprite, looping
from .image import Image, grid
from .materials import boards, masonry, meadow, turf, water
from .nature import bush
from .palette import blend

FLOOR = (blend("b", "d", 0.6), "d", "e", "f")


def _cliff() -> Image:
    face = grid("deedbdeeddbdeedb " * 5 + "dedbbddedbbdedbb bdbabbddbabbdbba aaaaaaaaaaaaaaaa")
    return face.paste(turf().crop(0, 3, 16, 5).swapped("4", "3"), 0, 1).paste(grid("4" * 16))


def _door() -> Image:
    image = masonry(16, 16, (8, 4), "6789")
    for paint, radius in (("0", 8), ("9", 7), ("6", 6), ("k", 5)):
        image.oval(8, 8, radius, radius, paint)
        image.rect(8 - radius, 8, 2 * radius, 8, paint)
    image.rect(3, 13, 10, 1, "6")
    image.rect(2, 15, 12, 1, "7")
    return image


def sprites() -> dict[str, Sprite]:
    return {
        "rpg/ground": meadow(32, 1, 10),
        "rpg/floor": boards(32, 32, 8, FLOOR),
        "rpg/stone": masonry(16, 16, (8, 8), "6789", 5),
        "rpg/bush": bush(16, 16),
        "rpg/cliff": _cliff(),
        "rpg/door": _door(),
        "rpg/hazard": looping([water(frame / 6, blend("h", "i", 0.7)) for frame in range(6)], 5),
    }
