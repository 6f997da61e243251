"""Smoke, sparks, fire, the swing of the blade, and rain."""

import math

from canvas import chance

from .animation import Sprite, looping, once
from .image import Image, oval_points
from .palette import faint


def _blade(degrees: float, trail: float, length: float = 13) -> Image:
    """The hand is at the middle of the left edge. Angles run clockwise from straight ahead."""
    image = Image(16, 16)
    squash = 0.56  # The canvas is not as high as two blades are long.
    for x, y, u, v in oval_points(0, 9, 16, 16 * squash):
        behind = (degrees - math.degrees(math.atan2(v, u))) / max(trail, 1)
        if trail and 0 < behind < 1 and math.hypot(u, v) > 0.55 + 0.42 * behind:
            image.dot(x, y, "W" if math.hypot(u, v) > 0.84 else faint("u", 200))
    dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees)) * squash
    steel = Image(16, 16)
    steel.line((3 * dx, 10 + 3 * dy), ((length - 1) * dx, 10 + (length - 1) * dy), "9")
    steel.line((3 * dx, 9 + 3 * dy), (length * dx, 9 + length * dy), "W")
    steel.line((0, 9), (2 * dx, 9 + 2 * dy), "d")
    steel.line((3 * dx + 2 * dy, 9 + 3 * dy - dx), (3 * dx - 2 * dy, 9 + 3 * dy + 2 * dx), "y")
    return image.paste(steel.outlined("6"))


def _puff(frame: int) -> Image:
    image = Image(16, 16)
    spread, radius = ((1.2, 2.4), (3, 3.4), (4.4, 3.1), (5.4, 2.3), (6.1, 1.5), (6.6, 0.9))[frame]
    for i in range(6):
        angle, r = i * math.tau / 6 + 0.4 + frame * 0.08, radius * (1 - 0.2 * (i % 2))
        image.ball(8 + spread * math.cos(angle), 8 + spread * math.sin(angle), r, r, "90WW")
    return image


def _sparkle(frame: int) -> Image:
    image = Image(16, 16)
    inner, outer = ((0, 2), (0, 5), (1, 7), (4, 7), (6, 7), (7, 7))[frame]
    for ray in range(8):
        dx, dy = (f(ray * math.pi / 4) * (0.75 if ray % 2 else 1) for f in (math.cos, math.sin))
        if frame > 1 or ray % 2 == 0:
            image.line((7 + dx * inner, 8 + dy * inner), (7 + dx * outer, 8 + dy * outer), "y" if ray % 2 else "Y")
    core = (1.5, 2.6, 1.5, 0, 0, 0)[frame]
    if core:
        image.oval(7.5, 8.5, core, core, "W")
    return image


def _fire(frame: int) -> Image:
    image = Image(16, 16)
    for paint, radius, length in (("M", 5, 10), ("o", 4.2, 8), ("y", 3.2, 6), ("Y", 2.3, 3), ("W", 1.4, 1)):
        for back in range(length):
            r = radius * (1 - back / (length + 1))
            sway = math.sin(back * 0.8 - frame * math.pi / 2) * back * 0.22
            image.oval(11 - back, 8 + sway, r, r, paint)
    for side in (-1, 1):
        image.dot(6 - (frame + side + 1) % 4 * 2, 8 + side * 5, "y")
    return image


def _rain(frame: int) -> Image:
    """Each drop falls a quarter of the way to the next in its trail, so four frames loop without a jump."""
    image = Image(384, 208, wrap="xy")
    for trail in range(44):
        x, y = (trail + chance(trail, 1)) * 96 / 11, chance(trail, 2) * 208
        for drop in range(3):
            fall = (drop + frame / 4) * 208 / 3
            left, top = x + 100 - (y + fall) % 208 / 4, (y + fall) % 208
            image.line((left, top), (left - 2, top + 8), faint("L", 70 + trail % 3 * 35))
    return image


def sprites() -> dict[str, Sprite]:
    swing = ((-68, 0), (-40, 30), (0, 70), (32, 90), (42, 45), (42, 0))
    return {
        "blade": once([_blade(*step) for step in swing], 12),
        "puff": once([_puff(frame) for frame in range(6)], 20),
        "sparkle": once([_sparkle(frame) for frame in range(6)], 20),
        "fire": looping([_fire(frame) for frame in range(4)], 16),
        "rain": looping([_rain(frame) for frame in range(4)], 14),
    }
