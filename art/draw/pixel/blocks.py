"""The solid pieces of the side-on games."""

import math
from collections.abc import Sequence

from .animation import Sprite, looping
from .image import Image, grid, painted
from .materials import EARTH, boards, earth, masonry, turf
from .palette import Paint, blend, color

CLAY = (blend("a", "m", 0.4), "r", blend("r", "O", 0.42), blend("O", "N", 0.5))
GEM = "...YY... ..YWYy.. .YWYYyy. YYYYyyyx yyyyxxxx .yyyxxx. ..yyxx.. ...yx..."
COPPER = "kbdeeOfCfOOeeeeeddddddbbbdbk"


def _bevelled(ramp: Sequence[Paint]) -> Image:
    """`ramp` is outline, shadow, face and highlight."""
    image = Image(16, 16, ramp[0])
    image.rect(1, 1, 14, 14, ramp[1])
    image.rect(1, 1, 13, 13, ramp[3])
    image.rect(2, 2, 12, 12, ramp[2])
    return image


def _studded(image: Image, stud: Image) -> Image:
    for quarter, (x, y) in enumerate(((1, 1), (12, 1), (12, 12), (1, 12))):
        image.paste(stud.turned(quarter), x, y)
    return image


def _bonus(glint: int) -> Image:
    image = _studded(_bevelled("ktTu"), grid("YYy Yx. y..")).paste(grid(GEM).inked("s"), 3, 3)
    for x, y in image.points():
        if 0 <= x + y - glint < 4 and image.get(x, y) not in (color("k"), color("s")):
            image.dot(x, y, blend(image.get(x, y), "W", 0.65))
    return image


def _spent() -> Image:
    socket = grid(GEM).swapped("WYyx", "k666")
    return _studded(_bevelled("k678"), grid("998 96. 8..")).paste(socket, 4, 4)


def _brick() -> Image:
    """Laid in a basket weave."""
    flat = masonry(8, 4, (8, 4), CLAY, 3)
    pair = Image(8, 8).paste(flat).paste(masonry(8, 4, (8, 4), CLAY, 4), 0, 4)
    upright = pair.turned().mirrored()
    return Image(16, 16).paste(pair).paste(upright, 8, 0).paste(upright, 0, 8).paste(pair, 8, 8)


def _block() -> Image:
    image = _bevelled("6789")
    image.paste(grid("77777777 7......9 7.9999.9 7.9..7.9 7.9.77.9 7.9....9 7.999999"), 4, 4)
    return image.paste(grid("44434..3 3432.... 32...... 2......."), 1, 1).paste(grid("..3 .32 322"), 12, 12)


def _crate() -> Image:
    image = _bevelled("adef")
    image.rect(3, 3, 10, 10, "b")
    for x in (4, 7, 10):
        image.rect(x, 4, 2, 9, "d")
    for offset, paint in ((2, "a"), (1, "e"), (0, "e"), (-1, "f")):
        image.line((3 + max(offset, 0), 12 + min(offset, 0)), (12 + min(offset, 0), 3 + max(offset, 0)), paint)
    return _studded(image, grid("998 97. 8.."))


def _wood() -> Image:
    image = _bevelled("abde").paste(boards(16, 16, 4, "bdef").crop(0, 0, 14, 13), 1, 1)
    for x in (2, 13):
        for y in (2, 6, 10):
            image.dot(x, y, "a")
    return image


def _terrain_top() -> Image:
    grass = turf()
    image = earth().crop(0, 0, 32, 16)
    return image.paste(grass.swapped("12345", [EARTH[0]] * 5), 0, 2).paste(grass)


def _pipe() -> Image:
    image = Image(32, 16).paste(grid(" ".join([COPPER] * 16)), 2, 0)
    for y in (3, 11):
        image.paste(grid("fe eb"), 18, y)
    image.rect(15, 0, 1, 16, "b")
    return image


def _pipe_top() -> Image:
    """A flange of iron, bolted over the mouth."""
    iron = "k78990W009999988888888777776776k"
    image = _pipe()
    for x in range(2, 30):
        image.rect(x, 9, 1, 2, blend(image.get(x, 9), "k", 0.45))
    image.paste(grid(" ".join([iron] * 8)), 0, 1)
    for x in range(1, 31):
        image.dot(x, 1, blend(image.get(x, 1), "W", 0.5))
        image.dot(x, 7, blend(image.get(x, 7), "k", 0.35))
    for x in (3, 11, 19, 27):
        image.paste(grid("Yy yx 66"), x, 3)
    image.rect(1, 0, 30, 1, "k")
    image.rect(0, 8, 32, 1, "k")
    return image


def _spikes() -> Image:
    rows = ["...W...."] * 2 + ["...W8..."] * 3 + ["..0W87.."] * 4 + [".909877."] * 3
    image = Image(16, 16, wrap="x").paste(grid(" ".join(row * 2 for row in rows)), 0, 1).outlined()
    return image.paste(grid("8888888888888888 7796777777967777 6666666666666666"), 0, 13)


def _gear() -> Image:
    def pixel(x: int, y: int) -> Paint:
        dx, dy = x - 55.5, y - 55.5
        radius, angle = math.hypot(dx, dy), math.atan2(dy, dx)

        def off_axis(count: int) -> tuple[float, float]:
            turn = (angle + math.pi / count) % (math.tau / count) - math.pi / count
            return radius * math.cos(turn), abs(radius * math.sin(turn))

        # The wheel turns, so its light comes from the rim and from no one side.
        along, across = off_axis(12)
        inside = max(50.4 - radius, min(56 - along, 6.16 - across))
        if inside < 0:
            return "."
        if inside < 3 or radius > 46:
            return "k" if inside < 1.1 else "Y" if inside < 2.6 else "y"
        if radius > 36:
            rivet = math.hypot(along - 41.5, across)
            if rivet < 2.7:
                return "C" if rivet < 1 else "9" if rivet < 1.8 else "b"
            return "k" if radius < 37.1 else "Y" if radius < 38.2 else "x" if radius > 44.6 else "y"
        if radius < 15:
            return "k66k90998877kYyk"[int(radius * 16 / 15)]
        spoke = 5.8 - radius * 0.04 - off_axis(6)[1]
        return "." if spoke < 0 else "k" if spoke < 1.1 else "b" if radius > 34.5 else "e" if spoke < 2.4 else "d"

    return painted(112, 112, pixel)


def sprites() -> dict[str, Sprite]:
    deck = """
        ffffffffffffff0f eeeeeeefeeeeee97 eddeeeeeeedde987 dddddddddddddd76
        aaaaaaaaaaaaaaaa 8898888888988888 7767777777677777 kkkkkkkkkkkkkkkk"""
    return {
        "bonus": looping([_bonus(glint) for glint in (40, 4, 10, 16, 22)], durations=(1.3, 0.06, 0.06, 0.06, 0.06)),
        "bonus_empty": _spent(),
        "brick": _brick(),
        "wall": masonry(16, 16, (16, 8), "6789", 2),
        "block": _block(),
        "wood": _wood(),
        "debris": grid(".ddd.. dddeed deeeeb eeeebb .ebbb. ..bb..").swapped("bed", CLAY[1:]).inked(CLAY[0]),
        "terrain": earth(),
        "terrain_top": _terrain_top(),
        "grass": turf(),
        "platform": grid(deck),
        "pipe": _pipe(),
        "pipe_top": _pipe_top(),
        "hazard": _spikes(),
        "gear": _gear(),
        "physics/box": _crate(),
    }
