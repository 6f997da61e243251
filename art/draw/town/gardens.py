"""Trees, water, and the ground away from the streets."""

from canvas import chance
from island.mesh import Mesh, ball, box, join, lathe, polygon, rod
from island.space import Vec

from .parts import CREAM, GLOSS, GRAVEL, GREYS, STONE, WATER, WHITE, block, both, disc, extruded, floor, symmetric

BARK = 0x6E5038


def crown() -> Mesh:
    clumps = ((1.9, 0, 4.6, 0), (1.4, 1.3, 3.7, 0.5), (1.35, -1, 3.8, 1), (1.3, -0.4, 3.6, -1.3), (1.1, 0.5, 5.8, -0.3))
    return join(ball(r, GREYS[i % 4], 6, 3).rough(0.16, i).moved(x, y, z) for i, (r, x, y, z) in enumerate(clumps))


def trunk() -> Mesh:
    boughs = rod(Vec(0, 1.9, 0), Vec(1.1, 3.4, 0.4), 0.12, BARK, 3) + rod(
        Vec(0, 2.1, 0), Vec(-0.8, 3.4, 0.7), 0.11, BARK, 3
    )
    return lathe(5, (0.36, -0.3, BARK), (0.22, 0.6, BARK), (0.17, 3.4, BARK)) + boughs


def fir() -> Mesh:
    tiers = (
        lathe(7, (0, y + 0.3, GREYS[3]), (r, y, GREYS[i]), (0, y + 3.2, GREYS[i]))
        for i, (r, y) in enumerate(((2.2, 1.5), (1.7, 3.2), (1.15, 4.9)))
    )
    return join(tier.turned(y=25 * i) for i, tier in enumerate(tiers))


def pond() -> Mesh:
    """With the path that goes round it."""
    rings = (
        ((9.4, 0.03, GRAVEL), (7.4, 0.03, GRAVEL)),
        ((6, 0, STONE), (5.9, 0.22, STONE), (5.5, 0.22, STONE), (5.5, 0, STONE)),
    )
    pads = join(
        disc(6, 0.4, 0.14, 0x6FAE58).moved(x, 0, z) for x, z in ((2, 3), (2.9, 2.4), (-3, -1), (1, -3.6), (2.2, 1.9))
    )
    return join(lathe(20, *ring) for ring in rings) + disc(20, 5.5, 0.1, WATER).made_of(GLOSS) + pads


def ripples() -> Mesh:
    """A tile of water whose facets break up what it mirrors."""

    def point(i: int, j: int) -> Vec:
        return Vec(i * 2 / 3 - 4, 0.02 + 0.022 * chance(i % 12, j % 6), j * 4 / 3 - 4)

    quads = ((point(i, j), point(i, j + 1), point(i + 1, j + 1), point(i + 1, j)) for i in range(12) for j in range(6))
    return join(polygon(WATER, *quad) for quad in quads).made_of(GLOSS)


def fence() -> Mesh:
    """It is 3 long, along Z."""
    pales = join(box(0.04, 0.9, 0.14, CREAM).moved(z=0.375 * i - 1.31) for i in range(8))
    return pales + block((-0.06, -0.02), (0.55, 0.66), both(1.5), CREAM)


def garden_shapes() -> dict[str, Mesh]:
    row = extruded(both(7.2), symmetric((0.6, 0), (0.35, 0.45), (0, 0.55)), WHITE)
    return {
        "ground": floor(both(4), 0, both(4), WHITE),
        "shore": lathe(9, (11, -0.8, WHITE), (7.5, 0.7, WHITE), (0, 1.3, WHITE)).rough(0.25),
        "bank": lathe(8, (7.2, -1.6, WHITE), (5.9, -0.25, WHITE), (0, -0.05, WHITE)).rough(0.04),
        "boulder": ball(1, WHITE, 5, 2).rough(0.22),
        "trunk": trunk(),
        "crown": crown(),
        "fir": fir(),
        "poplar": ball(1, WHITE, 6, 4).rough(0.1).scaled(1.25, 3.8, 1.25).moved(y=5.4),
        "bush": ball(0.8, WHITE, 6, 2).rough(0.12).moved(y=0.45),
        "pond": pond(),
        "water": disc(64, 1, 0, WATER).made_of(GLOSS),
        "ripples": ripples(),
        "fence": fence(),
        "crop": join(row.moved(z=1.6 * i - 6.4) for i in range(9)),
    }
