"""Sprites, and voxel models as images of their slices."""

import math
from functools import partial
from collections.abc import Callable

from canvas import CLEAR, Color, Shader, chance, lit, mix, rgb
from surfaces import GRAIN, IRON, WOOD

GOLD = rgb(0xE8B848)


def foliage(seed: int, centre: tuple[float, float], spread: tuple[float, float], tints: tuple[int, int]) -> Shader:
    """Round clumps of leaves, the nearer ones over the farther."""
    clumps = []
    for i in range(46):
        angle, reach = chance(seed, i) * math.tau, math.sqrt(1 - i / 50)
        size = spread[0] * (0.22 + 0.12 * chance(i, seed))
        clumps.append((centre[0] + spread[0] * reach * math.cos(angle), centre[1] + spread[1] * reach * math.sin(angle), size))

    def shader(x: int, y: int) -> Color:
        leaf = chance(x // 2, (y + x // 2 % 2) // 2, seed)
        for cx, cy, size in reversed(clumps):
            if math.hypot(x - cx, y - cy) < size * (0.8 + 0.3 * leaf):
                sun = (cx - x + 1.4 * (cy - y)) / size * 0.24 + (centre[1] - y) / spread[1] * 0.2 + 0.25 * leaf + 0.36
                return mix(rgb(tints[0]), rgb(tints[1]), round(sun * 5) / 5)
        hollow = math.hypot((x - centre[0]) / spread[0], (y - centre[1]) / spread[1]) < 0.7
        return rgb(tints[0]) if hollow else CLEAR

    return shader


def tree(leaves: Shader) -> Shader:
    def shader(x: int, y: int) -> Color:
        color = leaves(x, y)
        across = (x - 63.5 - 2.5 * math.sin(y / 17)) / (4.5 + max(y - 140, 0) ** 2 / 70)
        if color[3] == 0 and y > 70 and abs(across) < 1:
            return lit(rgb(0x6C4C34), 0.55 + 0.55 * WOOD(y / 160, x / 64) - 0.25 * across + (y - 110) / 300)
        return color

    return shader


def flame(x: float, y: float, size: float, phase: float = 0) -> Color:
    """(x, y) is measured from the flame's root. A wave runs up it as `phase` goes round."""
    up = -y / size
    across = x / size + 0.15 * max(up, 0) * math.sin(up * 2.4 - phase)
    heat = 1 - math.hypot(across * (1.2 + max(up - 0.8, 0) / 2), (up - 1) / (1.7 + 0.3 * math.sin(phase) if up > 1 else 1))
    if heat <= 0:
        return CLEAR
    return rgb(0xFFF8C8 if heat > 0.55 else 0xFFC840 if heat > 0.25 else 0xF07820)


def torch(x: int, y: int, phase: float = 0) -> Color:
    across = x - 7.5
    if y >= 16 and abs(across) < (4 - (y - 16) * 0.6 if y < 20 else 1):
        return lit(IRON if y < 20 else rgb(0x6C4428), 1.3 if across < 0 else 0.9)
    return flame(across, y - 17, 5, phase)


def chandelier(x: int, y: int) -> Color:
    across = abs(x - 39.5)
    for place in (0, 17, 33):
        if abs(across - place) < 1.5 and 74 <= y < 84:
            return rgb(0xF0E8D0)
        if flame(across - place, y - 74, 2.6)[3]:
            return flame(across - place, y - 74, 2.6)
    chain = across < 1 and y < 40 or 40 <= y < 84 and abs(across - (y - 40) * 0.6) < 0.8
    return lit(GOLD, 1.1 - (y - 84) * 0.14) if 84 <= y < 89 and across < 37 else IRON if chain else CLEAR


def banner(x: int, y: int) -> Color:
    across = abs(x - 19.5)
    if y < 3:
        return lit(GOLD, 1 - y * 0.2)
    inside = min(17 - across, (87 - y - across * 0.7) * 0.8)
    if inside < 0:
        return CLEAR
    emblem = across / 9 + abs(y - 36) / 15
    golden = 2 <= inside < 3.6 or 0.72 < emblem < 1 or emblem < 0.35
    return lit(GOLD if golden else rgb(0xA82C38), 0.86 + 0.12 * math.sin(x * 0.55 + y * 0.03))


def rug(x: int, y: int) -> Color:
    inside = min(x, 159 - x, y, 79 - y)
    lozenge = abs(x % 40 - 19.5) / 16 + abs(y - 39.5) / 22
    golden = inside in (2, 3, 10) or 3 < inside < 10 and (x // 3 + y // 3) % 4 == 0 or inside > 10 and 0.8 < lozenge < 0.92
    base = rgb(0x28405C) if inside < 10 or lozenge < 0.4 else rgb(0x902C34)
    return lit(GOLD if golden else base, 0.62 + 0.16 * GRAIN(x / 64, y / 64))


def glow(x: int, y: int) -> Color:
    strength = max(1 - math.hypot(x - 31.5, y - 31.5) / 31, 0) ** 2
    return (150, 240, 255, round(strength * 24) * 7)


Model = Callable[[float, float, float], Color]


def slices(side: int, height: int, model: Model) -> tuple[int, int, Shader]:
    """The model gets x and y from its axis, and z from its base."""
    middle = (side - 1) / 2
    return side * height, side, lambda x, y: model(y - middle, x % side - middle, x // side)


def barrel(x: float, y: float, z: float) -> Color:
    radius = math.hypot(x, y)
    if radius > (5.2 if z < 3 or z > 14 else 6.1) or z == 17 and radius < 4.2:
        return CLEAR
    stave = chance(round(math.atan2(y, x) * 2.5)) if radius > 4.2 else chance(x // 2)
    return lit(IRON if z in (3, 14) else rgb(0x946238), 0.72 + 0.2 * stave + (y - x) * 0.018 + z * 0.006)


def crate(x: float, y: float, z: float) -> Color:
    a, b, c = sorted((abs(x), abs(y), abs(z - 7.5)))
    side = 1.1 if z == 15 else 0.92 if abs(y) == c else 0.74
    framed = b > 6 or abs(a - b) < 1
    return lit(rgb(0xB88850), side * (1 if framed else 0.62 if z % 4 == 0 and z < 15 else 0.78) + 0.06 * chance(x, y, z))


def crystal(x: float, y: float, z: float) -> Color:
    if abs(x) + abs(y) > min(z * 0.6 + 1, (24 - z) * 0.5 + 0.6, 6):
        return CLEAR
    return mix(rgb(0x3890E0), rgb(0xD8FCFF), z / 44 + 0.2 * (x < 0) + 0.3 * (y > 0))


PROPS: dict[str, tuple[int, int, Shader]] = {
    "oak": (128, 160, tree(foliage(1, (64, 58), (46, 40), (0x24502C, 0x9CC850)))),
    "maple": (128, 160, tree(foliage(2, (64, 58), (44, 42), (0x883020, 0xF8B848)))),
    "bush": (48, 32, foliage(3, (24, 21), (17, 13), (0x285430, 0x88B84C))),
    "torch": (16, 32, torch),
    **{f"torch{i + 1}": (16, 32, partial(torch, phase=i * math.pi / 2)) for i in (1, 2, 3)},
    "chandelier": (80, 90, chandelier),
    "banner": (40, 88, banner),
    "rug": (160, 80, rug),
    "glow": (64, 64, glow),
    "barrel": slices(12, 18, barrel),
    "crate": slices(16, 16, crate),
    "crystal": slices(12, 24, crystal),
}
