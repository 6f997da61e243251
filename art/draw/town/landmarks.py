"""The church, and the other things of which a town has only a few."""

from island.mesh import Mesh, ball, box, drum, join, lathe, rod
from island.space import Vec, around

from .houses import pitched_roof, square_lathe
from .parts import (
    COPPER,
    CREAM,
    DARK_STONE,
    DARK_WOOD,
    DIAL_LIGHT,
    GLOSS,
    GOLD,
    IRON,
    LAMP_LIGHT,
    RED,
    ROOM_LIGHT,
    STONE,
    WATER,
    WOOD,
)
from .parts import arch, block, both, disc, extruded, left_and_right, relief, sheet, symmetric, tinted

SANDSTONE = 0xE4D4B4


def lancet(half: float, low: float, high: float, lit: bool = True) -> Mesh:
    glass = sheet(0.17, arch(half, low, high), 0x6B5030 if lit else 0x33302F)
    frame = extruded((-0.1, 0.14), arch(half + 0.22, low - 0.22, high + 0.3), CREAM)
    return frame + (glass.made_of(ROOM_LIGHT) if lit else glass) + relief(0.22, (low, high), both(0.06), CREAM)


def clock() -> Mesh:
    dial = drum(12, 1.75, 0.15, IRON) + disc(12, 1.5, 0.18, 0x6B5030).made_of(DIAL_LIGHT)
    hands = block((-0.1, 1.25), (0.2, 0.24), both(0.08), IRON).turned(y=125) + block(
        (-0.1, 0.85), (0.25, 0.29), both(0.1), IRON
    ).turned(y=235)
    return (dial + hands).turned(z=-90)


def church_tower() -> Mesh:
    """It is 7 square."""
    shaft = [(3.7, 0, DARK_STONE), (3.7, 1.2, DARK_STONE)]
    for low, high, half in ((1.2, 10, 3.5), (10.5, 18, 3.3), (18.5, 23, 3.2), (23.5, 30, 3)):
        shaft += [(half, low, SANDSTONE), (half, high, SANDSTONE)]
        shaft += [
            (half, high, CREAM),
            (half + 0.35, high + 0.2, CREAM),
            (half + 0.35, high + 0.5, CREAM),
            (0, high + 0.5, CREAM),
        ]
    pinnacle = box(1, 2, 1, SANDSTONE) + lathe(4, (0, 2, COPPER), (0.9, 2, COPPER), (0, 5, COPPER))
    side = (
        left_and_right(lancet(0.6, 24.6, 28.8, False).moved(3, 0, 1.15))
        + clock().moved(3.2, 20.8)
        + lancet(0.7, 12, 16.4).moved(3.3)
        + pinnacle.moved(2.65, 30.5, 2.65)
        + box(1.4, 9, 1.4, SANDSTONE, 0.6).moved(3.4, 0, 3.4)
    )
    spire = lathe(8, (2.9, 30.5, COPPER), (1.9, 33.5, COPPER), (0.12, 46, COPPER), (0, 48, GOLD)) + ball(
        0.4, GOLD
    ).moved(y=46.2)
    portal = extruded((3.4, 4), arch(1.8, 0, 5.6), CREAM) + sheet(4.03, arch(1.25, 0, 4.8), DARK_WOOD)
    return square_lathe(*shaft) + side.ringed(4) + spire + portal + lancet(0.55, 6.6, 9).moved(3.5)


def church_nave() -> Mesh:
    """It runs from x = 0 back to an apse at x = -21."""
    walls = extruded((-16, 0), symmetric((5.5, 0), (5.5, 10), (0, 17)), SANDSTONE)
    roof = tinted(pitched_roof(), 0x6C7888).scaled(16.6, 7, 11).moved(-8, 10)
    buttress = extruded(both(0.4), ((7, 0), (5.4, 0), (5.4, 9), (6.3, 7), (7, 3)), STONE)
    windows = join(lancet(0.8, 3, 8.4).turned(y=-90).moved(-2.3 - 3.8 * i, 0, 5.5) for i in range(4))
    apse = lathe(8, (4.8, 0, SANDSTONE), (4.8, 9, SANDSTONE)) + lathe(
        8, (0, 9, IRON), (5.3, 9, 0x6C7888), (0, 14.5, 0x6C7888)
    )
    lights = join(lancet(0.7, 3, 7.4).moved(4.43).turned(y=turn) for turn in (135, 180, 225))
    sides = left_and_right(windows + join(buttress.moved(-0.45 - 3.78 * i) for i in range(5)))
    return walls + roof + sides + (apse + lights).moved(-16)


def fountain() -> Mesh:
    basin = lathe(12, (3, 0, STONE), (3, 0.65, STONE), (2.6, 0.65, STONE), (2.6, 0.3, STONE))
    stem = lathe(8, (0.6, 0.4, STONE), (0.3, 1.6, STONE), (1.4, 2.1, STONE), (1.2, 2.1, STONE), (1.2, 2, STONE))
    figure = lathe(6, (0.3, 2, STONE), (0.2, 3, STONE), (0.4, 3.1, COPPER), (0.2, 4.2, COPPER), (0, 4.3, COPPER))
    water = (disc(12, 2.6, 0.45, WATER) + disc(8, 1.2, 2.05, WATER)).made_of(GLOSS)
    return basin + stem + water + figure + ball(0.22, GOLD).moved(y=4.45)


def bandstand() -> Mesh:
    posts = rod(around(22.5, 2.5, 0.5), around(22.5, 2.5, 3.2), 0.1, CREAM).ringed(8)
    roof = lathe(8, (0, 3.2, CREAM), (3.2, 3.2, COPPER), (1.2, 4.2, COPPER), (0.15, 5.2, COPPER), (0, 6, GOLD))
    return drum(8, 2.9, 0.5, STONE) + posts + roof + ball(0.25, 0x6B5030).moved(y=2.9).made_of(LAMP_LIGHT)


def windmill() -> Mesh:
    tower = lathe(
        8, (3.4, 0, CREAM), (3, 4, CREAM), (4.2, 4, WOOD), (4.2, 4.2, WOOD), (2.9, 4.2, 0x7A6650), (1.8, 13, 0x7A6650)
    )
    cap = lathe(8, (0, 13, RED), (2.2, 13, RED), (1.7, 14.6, RED), (0, 15.6, RED))
    sail = block((-0.1, 0.1), (0.2, 8.4), both(0.12), DARK_WOOD) + block((-0.04, 0.04), (1.8, 8.3), (0.12, 1.8), CREAM)
    sails = join(sail.turned(x=30 + 90 * i) for i in range(4)) + rod(Vec(-1.6, 0, 0), Vec(0.3, 0, 0), 0.35, DARK_WOOD)
    return tower + cap + sails.moved(3.2, 13.6) + relief(0.3, (0, 2.2), both(0.6), DARK_WOOD).moved(2.95)


def lighthouse() -> Mesh:
    bands = [(2.2 - 0.06 * y, y, (CREAM, RED)[i % 2]) for i in range(5) for y in (2.6 * i, 2.6 * i + 2.6)]
    tower = lathe(10, (3.4, -2.4, STONE), (3.2, 0, STONE), (0, 0, STONE)) + lathe(
        10, *bands, (2.1, 13.5, CREAM), (0, 13.7, CREAM)
    )
    light = lathe(8, (1, 13.5, 0x6B5030), (1, 15.3, 0x6B5030)).made_of(LAMP_LIGHT)
    return tower + light + lathe(8, (0, 15.3, RED), (1.5, 15.3, RED), (0, 16.8, RED))


def landmark_shapes() -> dict[str, Mesh]:
    return {
        "church_tower": church_tower(),
        "church_nave": church_nave(),
        "fountain": fountain(),
        "bandstand": bandstand(),
        "windmill": windmill(),
        "lighthouse": lighthouse(),
    }
