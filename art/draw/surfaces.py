"""Textures that tile, at 32 texels to a unit."""

import math

from canvas import CLEAR, Color, Noise, Shader, chance, lit, mix, rgb

GRAIN = Noise(1, 16, 16)
PATCHES = Noise(2, 4, 4, 4)
WOOD = Noise(3, 2, 32)
IRON = rgb(0x454A56)


def bevel(x: float, y: float, width: float, height: float) -> float:
    """Light on a block's face: bright at its top and left, dark at its bottom and right."""
    if y < 1 or x < 1:
        return 1.16
    return 0.8 if y >= height - 1 or x >= width - 1 else 1.0


def masonry(size: int, width: int, height: int, tints: tuple[int, int], mortar: int, moss: float = 0) -> Shader:
    def shader(x: int, y: int) -> Color:
        row = y // height
        shifted = (x + (row % 2) * width // 2 + int(chance(row, width) * 4) * (width // 8)) % size
        column, across, down = shifted // width, shifted % width, y % height
        grain = GRAIN(x / size, y / size)
        chipped = min(across, width - 2 - across) + min(down, height - 2 - down) < grain * 3 - 0.8
        if across == width - 1 or down == height - 1 or chipped:
            color = lit(rgb(mortar), 0.85 + 0.3 * grain)
        else:
            face = mix(rgb(tints[0]), rgb(tints[1]), chance(column, row, size))
            light = bevel(across, down, width - 1, height - 1) * (0.8 + 0.24 * grain + 0.16 * chance(row, column))
            color = lit(face, light)
        growth = PATCHES(x / size, y / size) + 0.35 * grain + 0.1 * down / height
        return mix(color, lit(rgb(0x5C7C3A), 0.6 + 0.6 * grain), 0.6) if growth > 1.2 - moss else color

    return shader


def cobbles(size: int, count: int, tints: tuple[int, int], gap: int) -> Shader:
    def shader(x: int, y: int) -> Color:
        u, v = x * count / size, y * count / size
        near = []
        for i in range(int(u) - 1, int(u) + 2):
            for j in range(int(v) - 1, int(v) + 2):
                cx, cy = (0.2 + 0.6 * chance(i % count, j % count, axis) for axis in (1, 2))
                near.append((math.hypot(u - i - cx, v - j - cy), u - i - cx + v - j - cy, i % count, j % count))
        first, second = sorted(near)[:2]
        edge = (second[0] - first[0]) * size / count
        grain = GRAIN(x / size, y / size)
        if edge < 1.4:
            return lit(mix(rgb(gap), rgb(0x587238), PATCHES(x / size, y / size) * 4 - 1.8), 0.8 + 0.4 * grain)
        rim = -math.copysign(0.1, first[1]) if edge < 3.4 else 0
        face = mix(rgb(tints[0]), rgb(tints[1]), chance(first[2], first[3]))
        return lit(face, 0.84 + rim + 0.16 * grain + 0.12 * chance(first[3], first[2], 3))

    return shader


def planks(x: int, y: int) -> Color:
    board = y // 8
    along = (x + int(chance(board) * 64)) % 64
    if y % 8 == 7 or along == 63:
        return rgb(0x38241A)
    if along in (2, 60) and y % 8 in (2, 5):
        return rgb(0x3C3838)
    wood = mix(rgb(0xA87040), rgb(0x86562F), chance(board, 1))
    return lit(wood, (1.1 if y % 8 == 0 else 1) * (0.76 + 0.45 * WOOD(along / 64, y / 64)))


def beams(x: int, y: int) -> Color:
    if x % 64 >= 12:
        return lit(planks(x, y), 0.55 if x % 64 in (12, 13, 63) else 0.85)
    return lit(rgb(0x5E3C24), (1.25 if x % 64 == 0 else 1) * (0.75 + 0.5 * WOOD(y / 64, x / 64)))


def grass(x: int, y: int) -> Color:
    if chance(x, y, 5) > 0.994:
        return rgb(0xF4E8A0 if chance(x, y) > 0.4 else 0xE8A0C0)
    blade = chance(x, (y + int(chance(x) * 4)) % 64 // 2)
    return lit(mix(rgb(0x4C8A38), rgb(0x86AE44), PATCHES(x / 64, y / 64) * 2 - 0.5), 0.8 + 0.3 * blade)


def water(x: int, y: int) -> Color:
    ripple = abs(PATCHES(x / 64, y / 64 + 0.03 * math.sin(x * math.tau / 32)) * 7 % 1 - 0.5)
    return lit(rgb(0x8CD0E4) if ripple < 0.05 else rgb(0x3C8CB8), 0.9 + 0.3 * (0.5 - ripple))


def tiles(x: int, y: int) -> Color:
    across, down = x % 32, y % 32
    if min(across, 31 - across) + min(down, 31 - down) < 5:
        return lit(rgb(0x2E5C68), 0.85 + 0.3 * GRAIN(x / 64, y / 64))
    if across == 31 or down == 31:
        return rgb(0x4C4038)
    vein = abs(PATCHES(x / 64, y / 64) * 5 % 1 - 0.5) < 0.04
    face = rgb(0xDCCCA8 if (x // 32 + y // 32) % 2 else 0xB07858)
    return lit(face, bevel(across, down, 31, 31) * (0.88 if vein else 0.92 + 0.1 * GRAIN(x / 64, y / 64)))


def plate(x: int, y: int) -> Color:
    across, down = x % 32, y % 32
    if across in (3, 28) and down in (3, 28):
        return rgb(0xF0D890)
    tread = 1.2 if (across + down) % 8 == 0 and (across - down) % 8 < 5 else 1
    return lit(rgb(0x9C7C44), bevel(across, down, 32, 32) * tread * (0.8 + 0.25 * GRAIN(x / 64, y / 64)))


def door(x: int, y: int) -> Color:
    off_centre = abs(x - 47.5)
    if 2.5 < math.hypot(off_centre - 8, y - 58) < 4.5:
        return rgb(0xE0B050)
    if off_centre < 1:
        return rgb(0x20160F)
    if y % 30 in range(12, 18):
        return lit(IRON, 1.9 if x % 8 == 3 and y % 30 == 14 else bevel(9, y % 30 - 12, 99, 6))
    return lit(planks(y // 2, x), 0.9)


def window(wall: Shader) -> Shader:
    def shader(x: int, y: int) -> Color:
        across = abs(x - 63.5)
        inside = min(20 - across if y > 44 else 34 - math.hypot(across + 14, y - 44), 112 - y)
        if inside < -6:
            return wall(x, y)
        if inside < 0:
            return lit(rgb(0xE4D8BC), (0.7 if inside < -5 or y % 12 == 0 else 0.9) + 0.16 * GRAIN(x / 128, y / 128))
        rising, falling = int(across + y), int(y - across + 64)
        if inside < 1.5 or across < 1 or rising % 12 == 0 or falling % 12 == 0:
            return rgb(0x282834)
        panes = (0x5CA8E8, 0x3C78D0, 0x78C8F0, 0xF8C850, 0x4888D8, 0xE06858)
        return lit(rgb(panes[int(chance(rising // 12, falling // 12) * 6)]), 1.25 - y / 300)

    return shader


def railing(x: int, y: int) -> Color:
    grain = 0.8 + 0.4 * WOOD(x / 32, y / 32)
    if y < 4 or 26 <= y < 29:
        return lit(rgb(0x98643A), grain * (1.25 if y in (0, 26) else 0.75 if y in (3, 28) else 1))
    across = x % 8 - 3.5
    if abs(across) < (2 if 12 < y < 21 else 1):
        return lit(rgb(0x7C5030), grain * (1.15 if across < 0 else 0.85))
    return CLEAR


def merlons(x: int, y: int) -> Color:
    return CLEAR if y < 16 and 16 <= x % 64 < 48 else lit(ASHLAR(x, y + 16), 1.15 if y in (0, 16) else 1)


def bars(x: int, y: int) -> Color:
    across, down = x % 16 - 6, y % 16 - 6
    if 0 <= across < 3 or 0 <= down < 3:
        return lit(IRON, 1.8 if (across, down) == (1, 1) else 1.25 if 0 in (across, down) else 0.85)
    return CLEAR


CLOUDS = Noise(7, 7, 9, 5)
RIDGES = [Noise(20 + i, 6 - i, 1, 7) for i in range(3)]


def sky(x: int, y: int) -> Color:
    """1024 by 320, for half a turn and up to 45 degrees."""
    u, height = x / 1024, 1 - y / 319
    haze = rgb(0xD4DCE0)
    for layer, (tint, tall) in enumerate(((0x5C8494, 0.1), (0x7C98B8, 0.22), (0x9CACD0, 0.38))):
        ridge = RIDGES[layer]
        top = tall * (1 - abs(ridge(u, 0) * 2 - 1)) ** 1.5
        if height <= top:
            snowy = layer == 2 and height > 0.24 + 0.1 * GRAIN(u * 4, height)
            facing = PATCHES(u * 10 + height * 1.5, height * 2 + layer / 3) > 0.5
            rock = lit(rgb(0xF0F0F8 if snowy else tint), 1.04 if facing else 0.96)
            return mix(haze, rock, round((height / tall) ** 0.6 * 24) / 16)
    air = mix(rgb(0xF4E4CC), rgb(0x4884D4), round(height**0.6 * 48) / 48)
    cloud = CLOUDS(u, height**0.6) - 0.4 * max(height - 0.7, 0) / 0.3 - 0.55
    if cloud < 0:
        return air
    shaded = CLOUDS(u, (height + 0.025) ** 0.6) > CLOUDS(u, height**0.6)
    return mix(air, rgb(0xE4DCE8 if shaded else 0xFFFAF0), math.ceil(cloud * 40) / 5)


STONE = masonry(128, 32, 16, (0xD0BC98, 0xB0A088), 0x6C6050, 0.3)
ASHLAR = masonry(128, 32, 16, (0xC8B494, 0xB49C80), 0x706050)

# Name: width, height, shader.
SURFACES: dict[str, tuple[int, int, Shader]] = {
    "stone": (128, 128, STONE),
    "ashlar": (128, 128, ASHLAR),
    "brick": (64, 64, masonry(64, 16, 8, (0xC07850, 0x9C5840), 0x685040)),
    "slabs": (64, 64, masonry(64, 32, 32, (0xC4BCA8, 0xA8A498), 0x646054, 0.25)),
    "crypt": (64, 64, masonry(64, 16, 16, (0x6C94A4, 0x547488), 0x283444, 0.3)),
    "cobbles": (128, 128, cobbles(128, 9, (0xC0B4A0, 0x989490), 0x5C5448)),
    "rock": (64, 64, cobbles(64, 4, (0x987C64, 0x786860), 0x40342C)),
    "planks": (64, 64, planks),
    "beams": (64, 64, beams),
    "grass": (64, 64, grass),
    "water": (64, 64, water),
    "tiles": (64, 64, tiles),
    "plate": (64, 64, plate),
    "door": (96, 96, door),
    "window": (128, 128, window(ASHLAR)),
    "railing": (32, 32, railing),
    "merlons": (128, 40, merlons),
    "bars": (32, 32, bars),
    "sky": (1024, 320, sky),
}
