"""Trees at three levels of detail, bushes, cut-out plants and rocks. Trunks go on below the origin, for slopes."""

from collections.abc import Callable
from functools import partial

from canvas import chance, mix, rgb
from pixel.image import Image

from .mesh import CLOTH, Corner, Material, Mesh, ball, fan, join, lathe, loft, rod
from .space import Vec, around, between, cos, sin

BARK, DARK_BARK = 0x8A5F3E, 0x54392B


def trunk(level: int, radius: float, height: float, bark: int = BARK) -> Mesh:
    if level:
        return lathe(5 - level, (radius * 1.4, -0.6, DARK_BARK), (radius * 0.7 * (2 - level), height * level, bark))
    return lathe(6, (radius * 2, -0.6, DARK_BARK), (radius, 0.6, bark), (radius * 0.7, height, bark)).rough(0.04)


def pine(dark: int, light: int, width: float, level: int) -> Mesh:
    tiers, sides = ((5, 12), (3, 6), (2, 5))[level]
    tree = trunk(level, 0.24, 2.8)
    for tier in range(tiers):
        share = tier / tiers
        y, radius = 1.9 + 6.2 * share, width * (1 - 0.88 * share) * (1, 0.98, 1.02)[level]
        top = between(y + 2.6, 9.2, (tier + 1) / tiers * 0.3 + 0.15 * level) if tier < tiers - 1 else 9.2
        tips = mix(rgb(dark), rgb(light), 0.5 + 0.5 * share)
        rim = []
        for i in range(sides):
            notch = i % 2 if level == 0 else 0
            place = around(360 * i / sides + 47 * tier, radius * (1 - 0.24 * notch), y + 0.3 * notch)
            rim.append(Corner(place, mix(tips, rgb(dark), 0.45 * notch + 0.12 * level)))
        peak = [Corner(Vec(0, top, 0), tips if tier == tiers - 1 else rgb(dark))] * sides
        hollow = [Corner(Vec(0, y + 0.6, 0), mix(rgb(dark), rgb(0x10281F), 0.5))] * sides
        tree += loft([hollow, rim, peak] if level < 2 else [rim, peak]).rough(0.12, tier)
    return tree


def broadleaf(dark: int, light: int, bark: int, width: float, height: float, level: int) -> Mesh:
    boughs = [
        (around(100 + 125 * i, 0.5 * width, height * (0.56 + 0.05 * i)), width * (0.6 - 0.04 * i)) for i in range(3)
    ]
    crown = (Vec(0, height - 0.66 * width, 0), 0.72 * width)
    wood = trunk(level, 0.1 * width, 0.6 * height, bark)
    if level == 2:
        leaves = ball(1, dark, 4, 2).scaled(1.25 * width, 0.34 * height, 1.25 * width).moved(y=0.67 * height)
    elif level == 1:
        leaves = join(ball(1.1 * r, dark, 3, 2).at(at) for at, r in boughs) + ball(1.05 * crown[1], dark, 5, 2).at(
            crown[0]
        )
    else:
        clumps = enumerate([crown, *boughs])
        leaves = join(ball(r, dark, 7).scaled(1, 0.85, 1).rough(0.11 * r, i).at(at) for i, (at, r) in clumps)
        wood += join(rod(Vec(0, 0.26 * height, 0), at, 0.06 * width, bark, 3, 0.4) for at, _ in boughs)
    return wood + leaves.graded(0.38 * height, dark, 0.92 * height, light)


def frond(length: float, rise: float, steps: int, folded: bool) -> Mesh:
    def spine(t: float) -> Vec:
        return Vec(0, length * (rise * t - 0.75 * t * t), length * t)

    def edge(t: float, side: int) -> Corner:
        half = 0.17 * length * sin(25 + 155 * t) * side
        return Corner(
            spine(t) + Vec(half, -0.45 * abs(half), 0), mix(rgb(0x3F7F38), rgb(0x9CC84A), t + 0.3 * (not side))
        )

    spans = [(i / steps, (i + 1) / steps) for i in range(steps)]
    strips = ((-1, 0), (0, 1)) if folded else ((-1, 1),)
    return join(fan((edge(a, j), edge(a, i), edge(b, i), edge(b, j))) for a, b in spans for i, j in strips)


def palm(level: int) -> Mesh:
    joints, sides, fronds, steps = ((7, 5, 9, 4), (2, 3, 7, 3), (1, 3, 5, 2))[level]
    rings = [
        (between(0.27, 0.14, i / joints), 6.6 * i / joints - 0.4, (0xB08A5A, 0x8F6A45)[i % 2])
        for i in range(joints + 1)
    ]
    wood = lathe(sides, *rings).bent(lambda p: p + Vec(0.035 * p.y * p.y, 0, 0))
    crown = join(
        frond(3 - 0.5 * (i % 2), 0.35 + 0.55 * (i % 2), steps, level == 0).turned(y=360 * i / fronds + 20 * chance(i))
        for i in range(fronds)
    ).made_of(CLOTH)
    if level == 0:
        crown += ball(0.19, 0x6B4A2C, 4, 1).moved(0.2, -0.25).ringed(3)
    return wood + crown.moved(1.35, 6.2)


def bush(dark: int, light: int, berry: int) -> Mesh:
    clumps = ((Vec(0, 0.4, 0), 0.8), (Vec(0.7, 0.2, 0.2), 0.55), (Vec(-0.5, 0.15, 0.45), 0.5))
    leaves = join(ball(r, dark, 5, 2).rough(0.1, i).at(at) for i, (at, r) in enumerate(clumps))
    berries = join(ball(0.08, berry, 3, 1).at(around(137 * i, 0.68 - 0.05 * i, 0.6 + 0.08 * i)) for i in range(5))
    return leaves.graded(0, dark, 1.1, light) + (berries if berry else Mesh())


def rock(seed: int, width: float, height: float, sides: int = 6, rings: int = 3) -> Mesh:
    stone = (
        ball(1, 0, sides, rings)
        .rough(0.2, seed)
        .bent(lambda p: Vec(p.x * width, min(p.y, 0.72) * height, p.z * width * 0.85))
    )
    return stone.moved(y=0.25 * height).graded(-0.2 * height, 0x6E665F, height, 0xBDB09A)


def blades(image: Image, count: int, dark: int, light: int, seed: int) -> list[tuple[float, float]]:
    """Draws a tuft, and gives the tips."""
    tips = []
    for i in range(count):
        across = (i * 0.618) % 1 - 0.5
        root, lean = 64 + 76 * across, 34 * across + 20 * (chance(seed, i) - 0.5)
        height = 54 * (1 - 1.5 * across * across) * between(0.6, 1, chance(seed, i, 1))
        for step in range(round(height)):
            t = step / height
            half = 3.2 * (1 - t * t) + 0.3
            color = mix(rgb(dark), rgb(light), round(4 * t + 2 * chance(seed, i, 2)) / 6)
            paint = int.from_bytes(bytes(round(channel) for channel in color), "big")
            image.rect(round(root + lean * t * t - half), 63 - step, round(2 * half), 1, paint)
        tips.append((root + lean, 64 - height))
    return tips


def tuft(name: str, dark: int, light: int, height: float, petal: int = 0, heart: int = 0) -> Mesh:
    # The clear texels have the leaves' colour, so that filtering leaves no dark fringe.
    image = Image(128, 64, light << 8)
    tips = blades(image, 9 if petal else 13, dark, light, petal)
    for x, y in tips[:6] if petal else []:
        for i in range(5):
            image.oval(x + 4 * sin(72 * i), y + 3.4 * cos(72 * i), 3.2, 2.8, petal << 8 | 255)
        image.oval(x, y, 2.3, 2.1, heart << 8 | 255)
    spots = ((0, 1), (1, 1), (1, 0), (0, 0))
    card = fan(
        [
            Corner(Vec((u - 0.5) * 1.1, (1 - v) * height - 0.03, 0.08 + 0.16 * (1 - v)), rgb(0xFFFFFF), (u, v))
            for u, v in spots
        ]
    )
    # Both sides are faces of their own, as the back of a two-sided one would be lit from below.
    return (card + card.flipped()).ringed(3).made_of(Material(name, cutout=image.png()))


def fern() -> Mesh:
    return join(frond(0.9, 1.1 + 0.25 * (i % 2), 3, False).turned(y=60 * i + 25 * chance(i)) for i in range(6)).made_of(
        CLOTH
    )


def mushrooms() -> Mesh:
    one = lathe(
        5,
        (0.05, -0.05, 0xD9CBB0),
        (0.04, 0.18, 0xF4EBD8),
        (0.17, 0.17, 0xC8402F),
        (0.11, 0.27, 0xE2553A),
        (0, 0.3, 0xF08A62),
    )
    return one + one.scaled(0.6, 0.6, 0.6).turned(z=-14).moved(0.22, 0, 0.1)


TREES: dict[str, Callable[[int], Mesh]] = {
    "pine": partial(pine, 0x24573F, 0x6FA552, 2.5),
    "spruce": partial(pine, 0x1F4F47, 0x4F9468, 2.0),
    "oak": partial(broadleaf, 0x37702F, 0xA3C748, BARK, 3.0, 6.8),
    "maple": partial(broadleaf, 0xB4482A, 0xF7B53C, BARK, 2.6, 6.4),
    "birch": partial(broadleaf, 0x6E9432, 0xDDDB5C, 0xE9E2D0, 1.9, 7.0),
    "cherry": partial(broadleaf, 0xC9688A, 0xFFD3D8, 0x6E4A3C, 2.4, 5.2),
    "palm": palm,
}


def plant_models() -> dict[str, Mesh]:
    trees = {
        name + suffix: make(level) for name, make in TREES.items() for level, suffix in enumerate(("", "-mid", "-far"))
    }
    return trees | {
        "bush": bush(0x33682F, 0x8DBB45, 0),
        "berry-bush": bush(0x2C5E3A, 0x6FA84C, 0xE0453A),
        "fern": fern(),
        "mushrooms": mushrooms(),
        "grass": tuft("grass", 0x55882F, 0xC9DA62, 0.5),
        "dune-grass": tuft("dune-grass", 0x9DA652, 0xE3D98A, 0.7),
        "daisies": tuft("daisies", 0x5F9238, 0x9CC04E, 0.55, 0xFFFBEE, 0xF7C032),
        "poppies": tuft("poppies", 0x5F9238, 0x9CC04E, 0.62, 0xEE4B32, 0x4A2530),
        "cornflowers": tuft("cornflowers", 0x5F9238, 0x9CC04E, 0.58, 0x8486F0, 0xF4E9A8),
        "rock": rock(1, 0.7, 0.6, 5, 2),
        "crag": rock(7, 1.4, 1.9, 6, 2).bent(lambda p: Vec(p.x, min(p.y, 5 * p.y - 2), p.z)),
        "boulder": rock(4, 1.5, 1.7) + rock(2, 0.7, 0.7, 5, 2).moved(1.2, 0, 0.6),
    }
