"""Scenery for the top-down game."""

import math
from collections.abc import Callable

from . import top_buildings as built
from .image import Image, grid, painted
from .materials import MEADOW, boards, meadow, water
from .nature import AUTUMN, bush, pine, rock, tree
from .palette import Paint, blend
from .side_tiles import POST, fence, signpost
from .tile_sheet import TileSheet
from .top_ground import FLOOR

SAND = blend("f", "c", 0.2)
GRIT = dict.fromkeys(((3, 3), (4, 3), (11, 7), (6, 12), (7, 12), (14, 14)), blend("e", SAND, 0.4))
GRIT |= dict.fromkeys(((3, 2), (12, 1), (1, 9), (6, 11), (7, 11)), blend(SAND, "C", 0.35))
RIPPLES = water()
# Takes a pixel, how far inside the patch it lies, and the same for the pixel three above.
Surface = Callable[[int, int, float, float], Paint]


def _path(x: int, y: int, depth: float, above: float) -> Paint:
    if depth < 0:
        return MEADOW[0] if depth > -1.1 else MEADOW[1]
    if depth < 1 or above < -1:
        return blend("e", SAND, 0.35)
    return GRIT.get((x % 16, y % 16), SAND)


def _pond(x: int, y: int, depth: float, above: float) -> Paint:
    if depth < 0:
        return MEADOW[3] if depth > -1.1 else MEADOW[1]
    if above < 0:
        return "2" if depth < 1 else "d" if above < -1 else "b"
    if depth < 1:
        return "2"
    return "l" if depth < 2 or above < 1 else blend("j", "l", 0.2) if depth < 4 else RIPPLES.get(x, y)


def _patch(surface: Surface, inner: bool) -> Image:
    """A 3 x 3 patch in the meadow, or 2 x 2 inner corners. Edges lie 3 px into a tile and wobble with its period."""

    def depth(x: int, y: int) -> float:
        wobble = 0.55 * (math.sin(x * math.tau / 8) + math.sin(y * math.tau / 8 + 1))
        if inner:
            return math.hypot(x - 15.5, y - 15.5) - 3 + wobble
        return 10 - math.hypot(max(abs(x - 23.5) - 11, 0), max(abs(y - 23.5) - 11, 0)) + wobble

    size = 32 if inner else 48
    return painted(size, size, lambda x, y: surface(x, y, depth(x, y), depth(x, y - 3)))


def _flowers(petal: str) -> Image:
    image = meadow(16, 2, 1)
    for x, y in ((2, 2), (10, 5), (4, 10)):
        image.paste(grid(".W. WyW .W. .2.").swapped("W", petal), x, y)
    return image


def _shadowed(thing: Image, radius: float) -> Image:
    image = Image(-(-thing.width // 16) * 16, -(-thing.height // 16) * 16)
    image.oval(image.width / 2, image.height - radius / 3, radius, radius / 3, built.SHADOW)
    return image.paste(thing, (image.width - thing.width) // 2, max(image.height - thing.height - 2, 0))


def _upright_fence() -> Image:
    return Image(16, 16).paste(grid("aeda " * 16), 6, 0).paste(POST.crop(0, 0, 3, 8).inked("a"), 5, 2)


def _lily() -> Image:
    pad = grid("..4444... .444N443. 444NWN433 3444n4... .33443332 ..22222..")
    return Image(16, 16).paste(pad, 3, 5)


def sheet() -> TileSheet:
    tiles = TileSheet(11)
    tiles.put(0, 0, "Meadow: bare, then three kinds", *(meadow(16, seed, seed + (seed > 0)) for seed in range(4)))
    tiles.put(4, 0, "Meadow with flowers: white, pink, blue, yellow", *map(_flowers, "WNlY"))
    tiles.put(8, 0, "Bushes: plain, berries", bush(16, 16), bush(16, 16, "M"))
    tiles.put(10, 0, "Rocks: small, large", _shadowed(rock(10, 8), 6), _shadowed(rock(16, 13, True), 8))
    tiles.put(12, 0, "Signpost", signpost())
    tiles.put(13, 0, "Water lily", _lily())
    tiles.put(14, 0, "Barrel", built.barrel())
    tiles.put(15, 0, "Stool", built.stool())
    tiles.put(0, 1, "Path: corners, edges and middle", _patch(_path, False))
    tiles.put(3, 1, "Path: inner corners, around a speck of grass where the four meet", _patch(_path, True))
    tiles.put(5, 1, "Pond: corners, edges and middle", _patch(_pond, False))
    tiles.put(8, 1, "Pond: inner corners, likewise", _patch(_pond, True))
    tiles.put(10, 1, "Bridge, west to east; the middle column repeats", built.bridge())
    tiles.put(13, 1, "Bridge, north to south; the middle row repeats", built.bridge().turned(3))
    tiles.put(8, 3, "Fence: left end, middle, right end", fence(False, True), fence(True, True), fence(True, False))
    tiles.put(11, 3, "Fence, north to south", _upright_fence())
    tiles.put(0, 4, "Cottage; the door is in tile 131", built.cottage())
    tiles.put(5, 4, "Tree", _shadowed(tree(32, 42), 13))
    tiles.put(7, 4, "Autumn tree", _shadowed(tree(32, 42, AUTUMN), 13))
    tiles.put(9, 4, "Pine", _shadowed(pine(28, 43).inked(blend("1", "k", 0.6)), 13))
    tiles.put(11, 4, "Great oak", _shadowed(tree(48, 46), 19))
    tiles.put(14, 4, "Boulder", _shadowed(rock(28, 22, True), 15))
    tiles.put(5, 7, "Paving: two plain, one mossy", built.paving(0), built.paving(1), built.paving(2, True))
    tiles.put(8, 7, "Ruin wall: top", built.ruin_top())
    tiles.put(9, 7, "Ruin wall: south face, plain and with ivy", built.ruin_face(), built.ruin_face(True))
    tiles.put(11, 7, "Broken pillar", _shadowed(built.pillar(5), 8))
    tiles.put(12, 7, "Pillar", _shadowed(built.pillar(20), 8))
    tiles.put(5, 8, "Indoor floor", boards(16, 16, 8, FLOOR))
    tiles.put(6, 8, "Indoor wall: top", boards(16, 16, 8, "kaab"))
    tiles.put(7, 8, "Indoor wall: face, plain and with a window", built.room_wall(), built.room_wall(True))
    tiles.put(0, 9, "Rug", built.rug())
    tiles.put(3, 9, "Table", built.table())
    tiles.put(5, 9, "Bed", built.bed())
    tiles.put(6, 9, "Bookshelf", built.shelf())
    tiles.put(8, 9, "Hearth", built.hearth())
    return tiles
