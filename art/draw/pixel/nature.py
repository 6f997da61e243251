"""Plants, rocks and clouds, shared by the tile sheets and the backdrops."""

import math
from collections.abc import Sequence

from canvas import chance

from .image import Image, grid, oval_points, painted, shade
from .palette import LEAF, Paint, blend, color

AUTUMN = "mroOY"
CLOUD = (blend("l", "V", 0.3), color("L"), color("W"))


def foliage(image: Image, cx: float, cy: float, rx: float, ry: float, ramp: Sequence[Paint], size: float = 3.4) -> None:
    """A crown of leafy clumps, each casting a little shadow on those below. `ramp` has five shades."""
    image.oval(cx, cy, rx - 1, ry - 1, ramp[1])
    count = round(rx * ry / size**2 * 1.7)
    spiral = [(math.sqrt((i + 0.5) / count), i * 2.39996 + cx) for i in range(count)]
    places = sorted((far * math.sin(angle), far * math.cos(angle)) for far, angle in spiral)
    for v, u in reversed(places):
        x, y = cx + u * (rx - size + 0.6), cy + v * (ry - size + 0.6)
        tone = min(max(round(3.35 - math.hypot(u + 0.35, v + 0.6) * 1.5), 1), 3)
        for i, j, s, t in oval_points(x, y, size, size * 0.92):
            rim = math.hypot(s + 0.2, t + 0.45) + (0.14 if (i + j) % 3 == 0 else 0)
            glint = math.hypot(s + 0.25, t + 0.4) < 0.42 and (i - j) % 3 != 0
            image.dot(i, j, ramp[tone - (rim > 1.12) + glint])


def bush(width: int, height: int, berries: Paint = "", ramp: Sequence[Paint] = LEAF) -> Image:
    image = Image(width, height)
    foliage(image, width / 2, height / 2, width / 2 - 1, height / 2 - 1, ramp, 2.9)
    for i in range(width // 4 if berries else 0):
        x, y = 3 + i * (width - 7) * 4 // (width - 4), 4 + int((i * 0.618 + 0.3) % 1 * (height - 10))
        image.rect(min(x, width - 5), y, 2, 2, berries)
        image.dot(min(x, width - 5), y, "C")
    return image.outlined(blend(ramp[0], "k", 0.5))


def tree(width: int, height: int, ramp: Sequence[Paint] = LEAF) -> Image:
    image = Image(width, height)
    middle, girth, crown = width // 2, width // 12 + 1, height * 0.37
    for y in range(round(crown), height - 1):
        half = girth + max(y - height + 5, 0)
        for x in range(-half, half):
            light = 0.8 - (x + half) / half * 0.36 - (0.25 if chance(x, (y + x * 3) // 4) < 0.2 else 0)
            image.dot(middle + x, y, shade("abde", light - (0.35 if y < crown * 2 + 2 else 0)))
    boughs = ((0.02, 0.55, 0.29), (0.22, 1.0, 0.24), (-0.21, 0.92, 0.25), (0.2, 1.46, 0.27), (-0.2, 1.44, 0.27))
    for across, down, radius in (*boughs, (-0.02, 1.1, 0.26)):
        foliage(image, middle + across * width, down * crown + 1, radius * width, crown * 0.53, ramp, width / 24 + 1.8)
    return image.outlined(blend(ramp[0], "k", 0.6))


def pine(width: int, height: int, ramp: Sequence[Paint] = "1234", bark: Paint = "b") -> Image:
    image = Image(width, height)
    image.rect(width // 2 - 1 - width // 24, height // 2, 2 + width // 24 * 2, height - height // 2, bark)
    tiers = max(height // 10, 3)
    drop = height * 0.86 / (tiers + 0.7)
    for tier in reversed(range(tiers)):
        top, spread = tier * drop, width / 2 * (tier + 1.3) / (tiers + 0.3)
        for x in range(width):
            u = (x + 0.5 - width / 2) / spread
            hem = top + drop * (1.7 - 0.25 * u * u) - (0, 1, 2, 1)[x % 4]
            if abs(u) < 1:
                for y in range(round(top + abs(u) ** 0.85 * drop * 1.35), round(hem)):
                    image.dot(x, y, shade(ramp, 0.5 - u * 0.36 + (y - hem + 4) * 0.035))
                for y in (round(hem), round(hem) + 1):
                    if image.get(x, y):
                        image.dot(x, y, ramp[0])
    return image


def cloud(width: int, height: int, seed: int = 0, ramp: Sequence[Paint] = CLOUD) -> Image:
    image = Image(width, height)
    count = max(round(width / height * 1.9), 4)
    puffs = []
    for i in range(count):
        along = (i + 0.5) / count
        radius = height * (0.14 + 0.33 * math.sin(math.pi * along**0.85) ** 2 * (0.75 + 0.25 * chance(seed, i)))
        x = min(max(along * width, radius * 1.3), width - radius * 1.3)
        puffs.append((radius, x, height - radius * (0.6 + radius / height)))
    image.oval(width / 2, height - 2, width / 2, height * 0.2, ramp[1])
    for radius, x, y in sorted(puffs, reverse=True):
        for i, j, u, v in oval_points(x, y, radius * 1.3, radius):
            image.dot(i, j, ramp[1] if math.hypot(u + 0.25, v + 0.45) > 1 or j > height * 0.8 else ramp[2])
    for x, y in image.points():
        if image.get(x, y) and y >= height - 1 - height // 16:
            image.dot(x, y, ramp[0])
    return image


def rock(width: int, height: int, mossy: bool = False) -> Image:
    def scaled(corners: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
        return [(1 + x * (width - 2), 1 + y * (height - 2)) for x, y in corners]

    image = Image(width, height)
    outline = [(0, 0.85), (0.07, 0.35), (0.3, 0), (0.65, 0), (0.93, 0.35), (1, 0.85), (0.9, 1), (0.1, 1)]
    image.polygon(scaled(outline), "7")
    image.polygon(scaled([(0, 0.8), (0.07, 0.35), (0.3, 0), (0.65, 0), (0.75, 0.35), (0.6, 0.85)]), "8")
    image.polygon(scaled([(0.1, 0.38), (0.3, 0), (0.65, 0), (0.74, 0.3), (0.42, 0.48)]), "9")
    for paint, ends in (("0", scaled([(0.28, 0.12), (0.5, 0.05)])), ("7", scaled([(0.42, 0.55), (0.36, 0.75)]))):
        image.line(ends[0], ends[1], paint)
    for x, y in image.points():
        if mossy and image.get(x, y) and y < height * 0.3 + 1.5 * math.sin(x * 0.9) and x > width * 0.35:
            image.dot(x, y, "3" if image.get(x, y - 2) else "4")
    return image.outlined("6")


def flower(petal: str) -> Image:
    return grid(".W. WyW .W. .2. 42. .24 .2.").swapped("W", petal)


def hazed(image: Image, air: Paint, share: float) -> Image:
    """As seen through that much air."""
    return painted(image.width, image.height, lambda x, y: image.get(x, y) and blend(image.get(x, y), air, share))
