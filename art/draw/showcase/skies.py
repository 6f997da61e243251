"""Sunset over the island, dusk over the keep, and the night."""

import math

from canvas import Color, chance, mix, rgb
from island.png import color_png
from island.sky import HEIGHT, WIDTH, add_cloud
from island.space import between, ease

# From the horizon up. The first of each is also the fog's colour.
SUNSET = (0xFFD2A0, 0xF7B0A0, 0xA99CD0, 0x4F6CB8)
DUSK = (0xF8B078, 0xD87C88, 0x7858A0, 0x2C2C68)
NIGHT = (0x3C4C84, 0x283870, 0x182454, 0x0C1234)


def air(tints: tuple[int, ...], elevation: float) -> Color:
    color = rgb(tints[0])
    for tint, low, high in zip(tints[1:], (0, 4, 14), (8, 22, 55)):
        color = mix(color, rgb(tint), ease(low, high, elevation))
    return color


def sky(tints: tuple[int, ...], cloud: tuple[int, int], clouds: int, stars: int) -> list[list[Color]]:
    rows = [[air(tints, 90 - 180 * (y + 0.5) / HEIGHT)] * WIDTH for y in range(HEIGHT)]
    for i in range(stars):
        x, y = int(WIDTH * chance(i, 1)), int(HEIGHT * between(0.12, 0.48, chance(i, 2) ** 0.7))
        rows[y][x] = mix(rows[y][x], rgb(0xFFF8E8), chance(i, 3) ** 2 * ease(0.5, 0.36, y / HEIGHT) + 0.1)
    for i in range(clouds):
        height = (i / (clouds - 1)) ** 2
        middle, width = WIDTH * (i * 0.382 % 1), between(34, 72, height) * between(0.7, 1.25, chance(i, 7))
        colors = (rgb(cloud[0]), rgb(cloud[1]), rgb(tints[0]))
        add_cloud(rows, i, middle, HEIGHT / 2 - between(10, 150, height), width, colors)
    return rows


def add_moon(rows: list[list[Color]], cx: int, cy: int) -> None:
    for y in range(cy - 70, cy + 70):
        for x in range(cx - 70, cx + 70):
            away = math.hypot(x - cx, y - cy)
            rows[y][x] = mix(mix(rows[y][x], rgb(0x8CA0D8), 0.5 * ease(70, 0, away) ** 2), rgb(0xFFF6DC), 14 - away)


def sky_files() -> dict[str, bytes]:
    night = sky(NIGHT, (0x56649C, 0x2C3868), 9, 2600)
    add_moon(night, WIDTH * 5 // 8, HEIGHT * 2 // 5)
    # A sector level's sky stands on the horizon, and its rows are even in the tangent of the elevation.
    dusk = sky(DUSK, (0xC8789C, 0xFFB888), 22, 900)
    upright = [dusk[int(HEIGHT * (0.5 - math.atan(1 - y / 320) / math.pi))] for y in range(320)]
    return {
        "maps/sunset.png": color_png(sky(SUNSET, (0xFFE8D0, 0xE89CA4), 26, 0)),
        "maps/night.png": color_png(night),
        "textures/dusk.png": color_png(upright),
    }
