"""Scenery for the side-on games."""

import math

from .image import Image, grid, symmetric
from .materials import WATER, masonry, water
from .nature import AUTUMN, bush, cloud, flower, pine, rock, tree
from .palette import blend, faint
from .tile_sheet import TileSheet

CASTLE = (blend("6", "7", 0.6), blend("7", "8", 0.55), blend("8", "9", 0.3), "9")
POST = grid(".f. fed fed fed fed fed fdd fed fed fed edb edb")
TUFTS = ("..5.... 5.4..5. 4.4.4.. .3434.4 .23232.", "...5......5. 5..4..5..4.. .4.4.4..34.5 .343.3.434.4 ..32323.323.")


def fence(left: bool, right: bool) -> Image:
    image = Image(18, 16)
    start, end = 0 if left else 9, 18 if right else 9
    for y in (6, 11):
        image.rect(start, y, end - start, 1, "e")
        image.rect(start, y + 1, end - start, 1, "d")
    return image.outlined("a").paste(POST.inked("a"), 6, 2).crop(1, 0, 16, 16)


def signpost() -> Image:
    board = grid("""
        ffffffffffffe eeeeeeeCeeeed eeeeeeeCCeeed edCCCCCCCCeed eeCCCCCCCCbed
        eeebbbbCCbeed eeeeeeeCbeedd ddddddddddddb""")
    return Image(16, 16).paste(grid("bb ed ed ed ed ed"), 7, 10).paste(board, 1, 2).outlined("a")


def _lamp() -> Image:
    image = Image(16, 32)
    image.oval(8, 8, 8, 8, faint("Y", 45))
    image.oval(8, 8, 6, 6, faint("Y", 80))
    lantern = symmetric("...7 ..78 7788 .yYY .YCW .YCW .yYC .677 ..67")
    post = grid(".87. " * 15 + "8876 .87. .87. 8876 8776")
    return image.paste(Image(16, 32).paste(lantern, 4, 2).paste(post, 6, 11).outlined())


def _flowers(petals: str) -> Image:
    image = Image(16, 10)
    for petal, x, y in zip(petals, (1, 6, 11), (4, 2, 5)):
        image.rect(x + 1, y + 4, 1, 6, "2")
        image.paste(flower(petal), x, y)
    return image


def _wall(seed: int = 0) -> Image:
    return masonry(16, 16, (8, 4), CASTLE, seed)


def _battlement() -> Image:
    image = _wall()
    image.rect(0, 0, 16, 8, ".")
    merlon = grid("0000000009 9999999987 9888888877 9888888877 7777777777 9888788877 9888788877")
    image.paste(merlon.inked("6"), 2, 0)
    for y, paint in zip(range(8, 13), "60986"):
        image.rect(0, y, 16, 1, paint)
    return image


def _arch(image: Image, radius: int, top: int, bottom: int, paints: str) -> Image:
    for inset, paint in enumerate(paints):
        image.oval(image.width / 2, top + radius, radius - inset, radius - inset, paint)
        image.rect(image.width // 2 - radius + inset, top + radius, 2 * (radius - inset), bottom - top - radius, paint)
    return image


def _window(glass: str) -> Image:
    image = _arch(_wall(), 5, 1, 13, "06" + glass)
    image.rect(5, 8, 6, 1, "6")
    image.rect(7, 3, 1, 10, "6")
    return image.paste(grid("000000000009 666666666666"), 2, 13)


def _gate() -> Image:
    image = _arch(masonry(32, 32, (8, 4), CASTLE), 14, 2, 32, "6099kd")
    for x in (11, 15, 16, 20):
        image.rect(x, 9 if x in (11, 20) else 7, 1, 25, "a" if x == 15 else "b")
    for y in (15, 27):
        image.paste(grid("787777787777877787 666666666666666666"), 7, y)
    return image.paste(grid("y...y x...x"), 13, 21)


def _banner() -> Image:
    cloth = symmetric("tttt " + "yTTT " * 5 + "yTTY yTYY yYYW yTYY yTTY " + "yTTT " * 6 + "yTTy yTy. yy.. y...")
    return Image(16, 32).paste(cloth, 4, 4).paste(grid("yeeeeeeeeeey"), 2, 3).outlined()


def _water_top() -> Image:
    image = water()
    for x in range(16):
        top = 3 + round(1.2 * math.sin(x * math.tau / 16))
        image.rect(x, 0, 1, 7, WATER)
        for paint, depth in (("j", 5), ("l", 2), ("W", 1), (".", 0)):
            image.rect(x, 0, 1, top + depth, paint)
    return image


def _planted(plant: Image, height: int) -> Image:
    """With its round underside sunk into the ground."""
    return plant.crop(0, 0, plant.width, height)


def sheet() -> TileSheet:
    tiles = TileSheet(6)
    tiles.put(0, 0, "Large cloud", cloud(48, 22, 1))
    tiles.put(3, 0, "Small cloud", cloud(32, 14, 2))
    tiles.put(3, 1, "Wide bush", _planted(bush(32, 22), 16))
    tiles.put(5, 0, "Flowers: white, pink, mixed", _flowers("WWW"), _flowers("nNn"), _flowers("lYv"))
    tiles.put(8, 0, "Grass tufts", *map(grid, TUFTS))
    tiles.put(10, 0, "Rocks: small, large", _planted(rock(10, 8), 7), _planted(rock(16, 13, True), 12))
    tiles.put(12, 0, "Signposts: right, left", signpost(), signpost().mirrored())
    tiles.put(14, 0, "Lamp", _lamp())
    tiles.put(15, 0, "Banner, to hang over a wall", _banner())
    tiles.put(5, 1, "Bushes: plain, berries", _planted(bush(16, 16), 12), _planted(bush(16, 16, "M"), 12))
    tiles.put(7, 1, "Fence: left end, middle, right end", fence(False, True), fence(True, True), fence(True, False))
    tiles.put(10, 1, "Boulder", _planted(rock(28, 17, True), 16))
    tiles.put(12, 1, "Water: surface, depths", _water_top(), water())
    tiles.put(0, 2, "Oak", _planted(tree(48, 65), 64))
    tiles.put(3, 2, "Autumn oak", _planted(tree(48, 65, AUTUMN), 64))
    tiles.put(6, 2, "Pine", _planted(pine(30, 62).inked(blend("1", "k", 0.6)), 63))
    tiles.put(8, 2, "Young tree", _planted(tree(32, 45), 44))
    tiles.put(10, 2, "Castle: battlement", _battlement())
    tiles.put(11, 2, "Castle: wall, two kinds", _wall(), _wall(1))
    tiles.put(13, 2, "Castle: dark window, lit window", _window("k"), _window("yY"))
    tiles.put(10, 3, "Castle: gate", _gate())
    return tiles
