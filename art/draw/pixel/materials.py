"""Surfaces that repeat: masonry, boards, earth, turf, meadow and water."""

import math
from collections.abc import Sequence

from canvas import chance

from .image import Image, grid, painted
from .palette import Paint, blend

# Ground is drawn in half-steps of the palette, so that what walks on it has the stronger contrast.
MEADOW = (blend("2", "3", 0.7), blend("3", "4", 0.3), blend("3", "4", 0.8), blend("4", "5", 0.2))
EARTH = (blend("a", "b", 0.5), blend("b", "d", 0.15), blend("b", "d", 0.7), blend("d", "e", 0.45))
WATER = blend("i", "j", 0.6)


def masonry(width: int, height: int, brick: tuple[int, int], ramp: Sequence[Paint], seed: int = 0) -> Image:
    """`ramp` is mortar, shadow, face and highlight."""
    across, down = brick

    def pixel(x: int, y: int) -> Paint:
        row, j = divmod(y, down)
        column, i = divmod((x + row % 2 * across // 2) % width, across)
        face = blend(ramp[2], ramp[1], (0, 0.2, 0.45)[int(chance(seed, row, column) * 3)])
        if i == across - 1 or j == down - 1:
            return ramp[0]
        if down > 4 and (j == down - 2 or i == across - 2):
            return ramp[1]
        if j == 0 and i < across - 2 or i == 0 and down > 4:
            return blend(face, ramp[3], 0.8)
        return blend(face, ramp[1], 0.6) if chance(seed, x // 2, y, 1) < 0.07 else face

    return painted(width, height, pixel, "xy")


def boards(width: int, height: int, breadth: int, ramp: Sequence[Paint]) -> Image:
    """Laid sideways. `ramp` is gap, grain, face and highlight."""

    def pixel(x: int, y: int) -> Paint:
        row, j = divmod(y, breadth)
        i = (x + row * 11 + 5) % width
        face = blend(ramp[2], ramp[1], row * 3 % 4 * 0.1)
        if j == breadth - 1 or i == 0:
            return ramp[0]
        if j == 0:
            return blend(face, ramp[3], 0.45)
        return blend(face, ramp[1], 0.55) if chance(row, j, (i + j * 3) // 5) < 0.16 else face

    return painted(width, height, pixel, "xy")


def earth() -> Image:
    """No stone crosses a multiple of 16 in y, so the turfed row fits above either half."""
    image = Image(32, 32, EARTH[1], "xy")
    for x, y, rx in ((6, 5, 4), (21, 12, 4), (29, 3, 2), (11, 21, 3), (27, 26, 5), (8, 28, 2)):
        ry = rx * 0.62
        image.oval(x + 0.5, y + 1.2, rx, ry, EARTH[0])
        image.ball(x, y, rx, ry, (EARTH[2], EARTH[2], EARTH[2], EARTH[3]))
    for i, (x, y) in enumerate(((15, 3), (3, 13), (10, 12), (30, 17), (20, 19), (17, 27), (2, 22), (22, 4), (14, 31))):
        image.rect(x, y, 1 + i % 3, 1, EARTH[0] if i % 2 else EARTH[2])
    return image


def turf() -> Image:
    image = Image(32, 8, wrap="x")
    for x, digit in enumerate("45665434566654345543456766543454"):
        depth = int(digit)
        image.rect(x, 0, 1, depth + 1, "1")
        image.rect(x, 0, 1, depth, "2")
        image.rect(x, 0, 1, depth - 1, "3")
        image.rect(x, 0, 1, 2 + (depth > 4) + (depth > 5 and x % 2), "4")
        image.rect(x, 0, 1, 1 + (x % 7 in (2, 3)), "5")
    return image


def meadow(size: int, seed: int, tufts: int) -> Image:
    image = Image(size, size, MEADOW[1], "xy")
    shapes = [
        grid(rows).swapped("2345", MEADOW)
        for rows in ("4...4 24.42 .2.2.", ".4. 42. 2.2", "4.. .4.", "..4. 4.42 242. .2..", "44")
    ]
    for i in range(tufts):
        # These steps leave neither clumps nor rows. Tufts keep off the edges, so any two tiles fit together.
        x, y = (int((i * step + chance(seed, step)) % 1 * (size - 4)) for step in (0.7549, 0.5698))
        image.paste(shapes[(i + seed) % len(shapes)], x, y)
    return image


def water(phase: float = 0, base: Paint = WATER) -> Image:
    image = Image(16, 16, base, "xy")
    for i, (x, y) in enumerate(((2, 3), (10, 8), (3, 13))):
        swell = math.sin(math.tau * (phase + i / 3))
        length, left = 4 + round(swell), x + round(math.cos(math.tau * (phase + i / 3)))
        image.rect(left, y, length, 1, blend(base, "l", 0.5 + 0.25 * round(swell)))
        image.rect(left + length - 1, y + 1, 3, 1, blend(base, "h", 0.25))
    return image
