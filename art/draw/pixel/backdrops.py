"""Skies and distant country. The further a layer lies, the more it takes the colour of the air."""

import math
from collections.abc import Callable, Sequence

from canvas import Noise, chance

from .animation import Sprite
from .image import Image, painted
from .materials import MEADOW
from .nature import CLOUD, cloud, foliage, hazed, pine
from .palette import LEAF, Paint, blend, color, faint

WIDTH = 256
DAY = (0x4A94DAFF, 0x6DB8EAFF, 0xA2DCF2FF, 0xD8F1ECFF, 0xFFF0D4FF)
DUSK = (0x2B2558FF, 0x5A3C85FF, 0xB25C93FF, 0xF2897BFF, 0xFFD48CFF)
AIR = 0xB4DCE8FF
SNOW = (color("W"), color("L"))
CRAG = (blend("8", "j", 0.3), blend("7", "i", 0.4))
Ridge = Callable[[float], float]


def _sky(width: int, height: int, stops: Sequence[Paint]) -> Image:
    bands = 16

    def pixel(x: int, y: int) -> Paint:
        # Only the last rows of a band are dithered into the next.
        band = min((y + (0, 2, 3, 1)[x % 2 + y % 2 * 2]) * bands // height, bands - 1)
        stop, share = divmod(band * (len(stops) - 1) / bands, 1)
        return blend(stops[int(stop)], stops[int(stop) + 1], share)

    return painted(width, height, pixel)


def _clouded(image: Image, clouds: Sequence[tuple[int, int, int, int]]) -> Image:
    for i, (x, y, width, height) in enumerate(clouds):
        ramp = CLOUD if height > 12 else [blend(paint, DAY[2], 0.35) for paint in CLOUD]
        image.paste(cloud(width, height, i, ramp), x, y)
    return image


def _ridge(level: float, *waves: tuple[int, float, float]) -> Ridge:
    """Each wave is a count across the picture, a height and a phase."""
    return lambda x: level + sum(size * math.sin(x / WIDTH * math.tau * count + phase) for count, size, phase in waves)


def _hill(image: Image, ridge: Ridge, haze: float) -> None:
    rim, sunny, body, tuft = (blend(paint, AIR, haze) for paint in (color("5"), color("4"), MEADOW[2], color("3")))
    for x in range(WIDTH):
        top = round(ridge(x))
        glow = 7 - (ridge(x + 6) - ridge(x - 6)) * 1.1
        for y in range(top, image.height):
            image.dot(x, y, rim if y == top else sunny if y - top < glow + (x + y) % 2 * 3 else body)
    for i in range(46):
        x = int(chance(haze, i) * WIDTH)
        y = round(ridge(x) + 12 + chance(i, haze, 2) * 50)
        for dx, dy in ((0, 0), (1, 1), (2, 1), (3, 0)):
            image.dot(x + dx, y + dy, tuft)


def _shrubs(image: Image, ridge: Ridge, haze: float, places: Sequence[tuple[int, int]]) -> None:
    ramp = [blend(blend(paint, "3", 0.3), AIR, haze) for paint in LEAF]
    for x, radius in places:
        foliage(image, x, ridge(x) - radius * 0.35, radius * 1.25, radius, ramp, 2 + radius / 8)


def _pines(image: Image, ridge: Ridge, haze: float, places: Sequence[tuple[int, int]]) -> None:
    ramp = [blend(blend(cool, green, 0.55), AIR, haze) for cool, green in zip("sttt", "s123")]
    for x, height in places:
        width = height // 4 * 2 + 2
        image.paste(pine(width, height, ramp, ramp[0]), x - width // 2, round(ridge(x)) - height + 3)


def _range(image: Image, peaks: Sequence[tuple[int, int]], haze: float, snowline: int) -> None:
    rough = Noise(len(peaks), 24, 12, 2)
    for peak, top in sorted(peaks, key=lambda place: place[1]):
        for y in range(top, image.height):
            depth = y - top
            wander = min(depth / 14, 1) * 13
            left, spine, right = (peak + slope * depth + (rough(slope + peak / 77, y / 150) - 0.5) * wander * gain
                                  for slope, gain in ((-1.05, 0.6), (0.16, 1.5), (1.1, 0.6)))
            for x in range(round(left) - 1, round(right) + 1):
                snow = y < snowline + (rough(x / WIDTH, 0.3) - 0.5) * 22 + abs(x % 8 - 4)
                gully = rough((x + y * 0.9) / 200, y / 700) > 0.66 and depth > 9
                paint = (SNOW if snow else CRAG)[x > spine or gully]
                mist = max(y - snowline - 12, 0) + (x + y) % 2 * 2
                image.dot(x, y, blend(blend(paint, "v", 0.14 * (x > spine)), AIR, min(haze + mist // 12 * 0.07, 0.9)))


def _mountains() -> Image:
    image = Image(WIDTH, 160, wrap="x")
    _range(image, ((10, 44), (118, 34), (160, 58), (236, 56)), 0.66, 58)
    _range(image, ((62, 14), (98, 58), (196, 32)), 0.34, 50)
    return image


def _hills() -> Image:
    image = Image(WIDTH, 128, wrap="x")
    far, near = _ridge(34, (1, 9, 1), (2, 10, 0), (5, 2, 1)), _ridge(66, (1, 7, 4), (2, 9, 2.6), (3, 3, 0))
    _pines(image, far, 0.62, ((70, 14), (78, 19), (87, 13), (200, 16), (209, 12)))
    _hill(image, far, 0.58)
    _shrubs(image, near, 0.42, ((30, 8), (44, 6), (150, 6), (164, 10), (178, 6)))
    _hill(image, near, 0.38)
    return image


def _forest() -> Image:
    image = Image(WIDTH, 128, wrap="x")
    for level, haze, count, size in ((58, 0.56, 22, 34), (86, 0.36, 14, 46)):
        ridge = _ridge(level, (1, 5, level), (3, 3, 1))
        places = [(int((i + chance(i, level) * 0.7) * WIDTH / count), size + i * 7 % 17) for i in range(count)]
        for x in range(WIDTH):
            image.rect(x, round(ridge(x)) - 9, 1, 128, blend(blend("s", "t", 0.3), AIR, haze))
        _pines(image, ridge, haze, places[::2] + places[1::2])
    _shrubs(image, _ridge(104, (2, 3, 0)), 0.3, [(i * 16, 10 + i * 5 % 4) for i in range(16)])
    for x, y in image.points():
        if y > 110 + abs(x % 8 - 4) // 2:
            image.dot(x, y, blend(blend("1", "3", 0.3), AIR, 0.3))
    return image


def _house(width: int, height: int, roof: str) -> Image:
    gable = width // 2 + 1
    image = Image(width + 14, height + gable + 6)
    image.rect(width + 3, 0, 3, 8, "8")
    image.rect(2, gable, width + 10, height + 6, "c")
    image.polygon([(2, gable + 3), (2 + width / 2, 2), (2 + width, gable + 3)], "C")
    image.rect(2, gable + 3, width, height + 3, "C")
    for shift in range(11):
        image.line((2 + width // 2 + shift, 2), (3 + width + shift, gable + 3), roof[shift % 4 != 0])
    image.line((2 + width // 2, 3), (1, gable + 3), roof[0], 2)
    image.rect(2, gable + 5, width, 1, "e")
    image.rect(1 + width // 2, gable - 1, 2, 3, "7")
    image.rect(4, gable + 8, 3, 3, "7")
    image.rect(width - 3, gable + 8, 3, height, "d")
    image.rect(width + 5, gable + 7, 3, 3, "7")
    return image


def _windmill() -> Image:
    image = Image(40, 52)
    image.polygon([(15, 18), (25, 18), (28, 52), (12, 52)], "C")
    image.polygon([(22, 18), (25, 18), (28, 52), (23, 52)], "c")
    image.polygon([(13, 19), (20, 10), (27, 19)], "M")
    image.rect(18, 42, 4, 10, "d")
    for dx, dy in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        sail = ((3, 0), (14, 0), (14, 4), (3, 3))
        image.polygon([(20 + out * dx - wide * dy, 19 + out * dy + wide * dx) for out, wide in sail], "f")
        image.line((20, 19), (20 + 14 * dx, 19 + 14 * dy), "b")
    return image


def _village() -> Image:
    image = Image(WIDTH, 208, wrap="x").paste(hazed(_mountains(), AIR, 0.25), 0, 48)
    ridge = _ridge(138, (1, 8, 2.2), (2, 5, 0.6))
    _pines(image, ridge, 0.56, ((8, 24), (18, 18), (150, 20), (160, 27), (236, 19)))
    _shrubs(image, ridge, 0.55, ((56, 10), (96, 12), (128, 8), (214, 8)))
    buildings = ((26, _house(14, 9, "mM")), (62, _house(18, 13, "hi")), (102, _house(14, 10, "ro")), (170, _windmill()))
    for x, building in buildings:
        image.paste(hazed(building, AIR, 0.42), x, round(ridge(x + building.width / 2)) - building.height + 5)
    _hill(image, ridge, 0.52)
    return image


def _meadows() -> Image:
    image = Image(WIDTH, 208, wrap="x")
    ridge = _ridge(168, (1, 5, 5), (2, 6, 2), (4, 2, 0))
    _pines(image, ridge, 0.34, ((112, 40), (126, 28)))
    _shrubs(image, ridge, 0.32, ((22, 8), (38, 12), (55, 7), (186, 7), (202, 10)))
    _hill(image, ridge, 0.28)
    return image


def _fog() -> Image:
    drift = Noise(4, 4, 14, 2)

    def pixel(x: int, y: int) -> Paint:
        thickness = min(math.floor((y - 160) / 11 + (drift(x / WIDTH, y / 208) - 0.5) * 4), 4)
        return faint("L", thickness * 12) if thickness > 0 else 0

    return painted(WIDTH, 208, pixel)


def sprites() -> dict[str, Sprite]:
    clouds = ((14, 14, 76, 26), (140, 58, 44, 12), (214, 16, 54, 18), (290, 34, 84, 28), (4, 76, 38, 10))
    return {
        "bg_sky": _clouded(_sky(384, 208, DAY), clouds),
        "bg_houses": _village(),
        "bg_grass": _meadows(),
        "fg_fog": _fog(),
    }


def pictures() -> dict[str, Image]:
    clouds = ((8, 10, 68, 24), (96, 52, 40, 11), (150, 22, 52, 18), (206, 66, 44, 12), (30, 74, 32, 9))
    return {
        "sky_day": _sky(64, 240, DAY),
        "sky_dusk": _sky(64, 240, DUSK),
        "clouds": _clouded(Image(WIDTH, 96, wrap="x"), clouds),
        "mountains": _mountains(),
        "hills": _hills(),
        "forest": _forest(),
    }
