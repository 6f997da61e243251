"""A late afternoon sky all the way round, with heaps of cloud."""

import math

from canvas import Color, chance, mix, rgb

from .png import color_png
from .space import between, ease

WIDTH, HEIGHT = 2048, 1024
HAZE, LOW, HIGH = rgb(0xCFE6EE), rgb(0x92CDF0), rgb(0x3F88D8)  # the first is also the fog's colour
CLOUD, CLOUD_SHADE = rgb(0xFFF9EC), rgb(0xCBD3E6)


def clear_sky(row: int) -> Color:
    elevation = 90 - 180 * (row + 0.5) / HEIGHT
    return mix(mix(HAZE, LOW, 1 - math.exp(-max(elevation, 0) / 5)), HIGH, ease(0, 48, elevation))


def add_cloud(
    rows: list[list[Color]], seed: int, middle: float, base: float, width: float, tints: tuple[Color, Color, Color]
) -> None:
    """Round puffs on a flat base, each lit from above. In texels. The tints are of its top, its base and the haze."""
    haze = 0.6 * ease(HEIGHT / 2 - 70, HEIGHT / 2, base)
    for puff in range(13):
        across = (puff * 0.618 + chance(seed)) % 1 * 2 - 1
        radius = width * between(0.13, 0.27, chance(seed, puff)) * (1 - 0.6 * across * across)
        cx, cy = middle + across * width, base - radius * between(1.3, 0.1, puff / 12) * (1 - 0.7 * abs(across))
        for y in range(int(cy - radius) - 1, int(min(cy + radius, base)) + 2):
            for x in range(int(cx - 1.5 * radius) - 2, int(cx + 1.5 * radius) + 3):
                cover = min(radius - math.hypot((x - cx) / 1.5, y - cy), base - y) / 1.5 + 0.5
                if cover > 0:
                    shade = 0.3 * ease(-radius, radius, y - cy) + 0.7 * ease(base - 0.22 * width, base, y)
                    color = mix(mix(tints[0], tints[1], shade), tints[2], haze)
                    rows[y][x % WIDTH] = mix(rows[y][x % WIDTH], color, cover)


def sky_png() -> bytes:
    rows = [[clear_sky(y)] * WIDTH for y in range(HEIGHT)]
    for i in range(26):
        height = (i / 25) ** 2
        middle, width = WIDTH * (i * 0.382 % 1), between(34, 72, height) * between(0.7, 1.25, chance(i, 7))
        add_cloud(rows, i, middle, HEIGHT / 2 - between(10, 150, height), width, (CLOUD, CLOUD_SHADE, HAZE))
    return color_png(rows)
