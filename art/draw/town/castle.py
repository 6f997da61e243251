"""Masonry, battlements and flags."""

from canvas import chance
from island.mesh import Mesh, ball, box, join, lathe, polygon, rod
from island.space import Vec, around, sin

from .houses import courses
from .parts import DARK_WOOD, GOLD, GREYS, IRON, WHITE, WOOD, arch, block, both, disc, extruded, left_and_right, relief
from .parts import sheet, symmetric, two_faced


def round_storey() -> Mesh:
    """Its radius and height are 1."""
    stones = (
        polygon(
            (WHITE, WHITE, GREYS[2], GREYS[1])[int(chance(row, i) * 4)],
            *(around(22.5 * (i + side), 1, (row + up) / 4) for side, up in ((0, 0), (1, 0), (1, 1), (0, 1))),
        )
        for row in range(4)
        for i in range(16)
    )
    return join(stones)


def round_parapet() -> Mesh:
    """For a radius of 3."""
    gallery = lathe(16, (2.9, -1, GREYS[3]), (3.6, 0, WHITE), (3.6, 1, WHITE), (3.1, 1, WHITE), (3.1, 0.2, WHITE))
    merlon = box(1, 0.9, 0.45, WHITE).moved(0, 0.95, 3.28) + box(0.4, 0.8, 0.6, WHITE).moved(0, -0.8, 3.15)
    return gallery + disc(16, 3.1, 0.2, GREYS[3]) + merlon.ringed(12)


def battlement() -> Mesh:
    """It runs from x = 0 to 1, on the edge of a wall whose outside is towards +Z."""
    parapet = block((0, 1), (0, 1), (-0.2, 0.35), WHITE) + block((0.2, 0.8), (1, 1.9), (-0.2, 0.35), WHITE)
    return parapet + block((0.35, 0.65), (-0.7, 0), (0, 0.3), GREYS[1])


def stones() -> Mesh:
    """A few that stand proud of a wall at x = 0."""
    return join(
        relief(0.07, (y, y + 0.4), (z, z + 0.8), GREYS[i % 3 + 1])
        for i, (y, z) in enumerate(((0, -0.7), (0.46, -0.3), (0, 0.16)))
    )


def gateway() -> Mesh:
    """A block 6 deep, 6 wide and 10 high, with a passage along X and a raised portcullis."""
    pier = extruded(both(3), ((3, 10), (3, 0), (1.9, 0), (1.9, 3.6), (1.4, 4.9), (0, 5.8), (0, 10)), WHITE)
    bars = join(rod(Vec(2.4, 3.4, z / 2), Vec(2.4, 5.9, z / 2), 0.07, IRON) for z in range(-3, 4))
    return left_and_right(pier) + bars + join(block((2.3, 2.36), (y, y + 0.12), both(1.9), IRON) for y in (3.8, 4.4, 5))


def drawbridge() -> Mesh:
    planks = join(block((0.7 * i, 0.7 * i + 0.66), (-0.2, 0.1), both(1.9), (WOOD, 0x96693F)[i % 2]) for i in range(20))
    return planks + left_and_right(
        rod(Vec(0, 7, 1.8), Vec(7, 0.1, 1.8), 0.06, IRON, 3) + box(0.4, 3, 0.4, DARK_WOOD).moved(8, -3.2, 1.6)
    )


def pennant() -> Mesh:
    def edge(i: int, side: int) -> Vec:
        return Vec(0.55 * i, 3.2 + side * 0.6 * (1 - i / 7), 0.25 * sin(80 * i))

    return join(two_faced(polygon(WHITE, edge(i, -1), edge(i + 1, -1), edge(i + 1, 1), edge(i, 1))) for i in range(6))


def castle_shapes() -> dict[str, Mesh]:
    return {
        "round_storey": round_storey(),
        "round_parapet": round_parapet(),
        "round_roof": lathe(16, (0, 0, WHITE), (1.15, 0, WHITE), *courses(7, (1.15, 0), (0.01, 1))),
        "battlement": battlement(),
        "stones": stones(),
        "gateway": gateway(),
        "drawbridge": drawbridge(),
        "loophole": extruded((-0.2, 0.08), arch(0.45, -0.15, 1.85), 0xE8E0D0) + sheet(0.1, arch(0.24, 0, 1.6), IRON),
        "pole": rod(Vec(0, -0.5, 0), Vec(0, 4, 0), 0.07, DARK_WOOD) + ball(0.18, GOLD, 4, 1).moved(y=4.1),
        "pennant": pennant(),
        "banner": extruded((0.1, 0.14), symmetric((0, -4.2), (0.7, -3.4), (0.7, 0), (0, 0)), WHITE),
        "emblem": sheet(0.17, symmetric((0, -2.5), (0.45, -1.7), (0, -0.9)), GOLD)
        + block((0, 0.2), (0, 0.12), both(0.9), GOLD),
    }
