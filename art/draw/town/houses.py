"""What goes on a wall at x = 0, and roofs that fit the unit square and are 1 high."""

import math

from island.mesh import Mesh, ball, box, drum, join, lathe, polygon, rod
from island.space import Vec

from .parts import CREAM, DARK_STONE, DARK_WOOD, GLASS, GOLD, GREYS, GLOSS, IRON, LEAF, ROOM_LIGHT, STONE, WHITE
from .parts import Outline, Span, block, both, extruded, left_and_right, panel, relief, sheet, symmetric

STOREY = 2.9
STEPPED = symmetric(
    (0.5, 0), (0.5, 0.3), (0.37, 0.3), (0.37, 0.58), (0.24, 0.58), (0.24, 0.86), (0.11, 0.86), (0.11, 1.16), (0, 1.16)
)
BELL = symmetric((0.5, 0), (0.5, 0.2), (0.36, 0.4), (0.27, 0.66), (0.24, 0.94), (0.15, 1.1), (0, 1.17))


def glazed(panes: Mesh, lit: bool) -> Mesh:
    return panes.made_of(ROOM_LIGHT) if lit else panes.made_of(GLOSS)


def window(lit: bool) -> Mesh:
    panes = join(panel(0.09, y, (0.03, 0.43), 0x6B5030 if lit else GLASS) for y in ((0.8, 1.66), (1.72, 2.2)))
    frame = relief(0.07, (0.7, 2.3), both(0.53), CREAM) + relief(0.18, (0.6, 0.7), both(0.62), CREAM)
    return frame + glazed(left_and_right(panes), lit)


def shop_window(lit: bool) -> Mesh:
    panes = join(panel(0.14, y, (0.03, 0.72), 0x6B5030 if lit else GLASS) for y in ((0.25, 1.5), (1.56, 1.95)))
    return relief(0.12, (-0.5, 2.1), both(0.85), DARK_WOOD) + glazed(left_and_right(panes), lit)


def awning(stripes: range) -> Mesh:
    outline = ((1.25, 1.75), (1.22, 1.75), (1.22, 1.95), (0, 2.5), (0, 2.55), (1.25, 2))
    stripe = extruded(both(1 / 14), outline[2:] + outline[:2], WHITE).turned(y=90)
    return join(stripe.moved(z=(i - 3) / 7) for i in stripes)


def doorway() -> Mesh:
    frame = left_and_right(relief(0.14, (-0.2, 2.2), (0.5, 0.66), CREAM)) + relief(0.26, (2.2, 2.36), both(0.76), CREAM)
    steps = relief(0.7, (-0.5, -0.35), both(0.8), DARK_STONE) + relief(0.4, (-0.35, -0.2), both(0.72), STONE)
    fanlight = panel(0.08, (1.86, 2.2), both(0.5), 0x6B5030).made_of(ROOM_LIGHT)
    return frame + steps + fanlight + box(0.07, 0.07, 0.07, GOLD).moved(0.12, 0.8, 0.4)


def door() -> Mesh:
    panels = join(panel(0.11, y, (0.06, 0.34), 0xC4C4C4) for y in ((0, 0.7), (0.9, 1.65)))
    return relief(0.09, (-0.2, 1.86), both(0.5), WHITE) + left_and_right(panels)


def flower_box() -> Mesh:
    blooms = (
        ball(0.13, color, 4, 1).moved(0.3, 0.76, z) for color, z in ((0xE8455A, -0.34), (0xFF9DB0, 0), (0xE8455A, 0.34))
    )
    return (
        relief(0.36, (0.36, 0.58), both(0.55), DARK_WOOD)
        + block((0.19, 0.4), (0.55, 0.72), both(0.52), LEAF)
        + join(blooms)
    )


def balcony() -> Mesh:
    bars = join(rod(Vec(0.62, 0.2, z / 4), Vec(0.62, 1.1, z / 4), 0.025, IRON, 3) for z in range(-3, 4))
    ends = left_and_right(rod(Vec(0, 1.1, 0.76), Vec(0.62, 1.1, 0.76), 0.03, IRON, 3))
    return (
        relief(0.7, (0.06, 0.2), both(0.85), CREAM) + bars + ends + block((0.59, 0.65), (1.08, 1.14), both(0.8), IRON)
    )


def timbers() -> Mesh:
    """A bay 2 wide."""
    post = relief(0.05, (0.16, STOREY), (0.9, 1), DARK_WOOD)
    brace = sheet(0.03, ((0.9, 0.16), (0.68, 0.16), (0, 0.6), (0.2, 0.6)), DARK_WOOD)
    rails = join(panel(0.04, (y, y + 0.12), (0, 0.9), DARK_WOOD) for y in (0.58, 2.3))
    stud = panel(0.04, (2.42, STOREY), (0.38, 0.5), DARK_WOOD)
    return left_and_right(post + brace + rails + stud) + relief(0.08, (0, 0.16), both(1), DARK_WOOD)


def pitched_roof() -> Mesh:
    """Courses of tiles, each lapping the one below. It lies on a wedge."""
    courses = Mesh()
    for i in range(7):
        low, high = (0.56 * (1 - j / 7) for j in (i, i + 1))
        outline = ((low, 1 - 2 * low), (high, 1 - 2 * high), (high, 1.04 - 2 * high), (low, 1.075 - 2 * low))
        courses += extruded(both(0.5), outline, GREYS[i % 4])
    return left_and_right(courses) + block(both(0.503), (1.01, 1.07), both(0.018), GREYS[3])


def square_lathe(*profile: tuple[float, float, int]) -> Mesh:
    return lathe(4, *((half * math.sqrt(2), y, color) for half, y, color in profile))


def courses(count: int, half: Span, y: Span) -> list[tuple[float, float, int]]:
    def ring(step: int, lift: float, color: int) -> tuple[float, float, int]:
        return (half[0] + (half[1] - half[0]) * step / count, y[0] + (y[1] - y[0]) * step / count + lift, color)

    return [ring(i + j, 0.025 * (1 - j), GREYS[i % 4]) for i in range(count) for j in (0, 1)]


def coping(outline: Outline) -> Mesh:
    edge = [Vec(0, y, z) for z, y in outline[1:]]
    stones = (
        polygon(CREAM, a + Vec(0.7, 0, 0), b + Vec(0.7, 0, 0), b + Vec(-0.7, 0, 0), a + Vec(-0.7, 0, 0)).flipped()
        + polygon(CREAM, a, b, b * 0.93, a * 0.93).moved(0.7)
        for a, b in zip(edge[1:], edge[2:-1])
    )
    return join(stones).scaled(1, 1.012, 1.012)


def dormer() -> Mesh:
    cheeks = extruded((-1.6, 0), symmetric((0.55, 0), (0.55, 1.1), (0, 1.5)), CREAM)
    lid = extruded((-1.6, 0.14), ((0.7, 0.99), (0, 1.5), (0, 1.62), (0.7, 1.11)), 0x6A6468)
    return cheeks + left_and_right(lid + panel(0.02, (0.3, 1.05), (0.03, 0.36), GLASS))


def chimney() -> Mesh:
    pots = left_and_right(drum(5, 0.12, 0.4, 0xC9764A).moved(0, 2.35, 0.2))
    return box(0.55, 2.2, 0.85, 0xA8654C) + box(0.7, 0.15, 1, STONE).moved(y=2.2) + pots


def house_shapes() -> dict[str, Mesh]:
    return {
        "window": window(False),
        "window_lit": window(True),
        "shop_window": shop_window(False),
        "shop_window_lit": shop_window(True),
        "awning": awning(range(0, 7, 2)),
        "awning_stripes": awning(range(1, 7, 2)),
        "door": door(),
        "doorway": doorway(),
        "shutters": left_and_right(relief(0.05, (0.72, 2.28), (0.55, 0.88), WHITE)),
        "flower_box": flower_box(),
        "balcony": balcony(),
        "timbers": timbers(),
        "roof_pitched": pitched_roof(),
        "roof_hipped": square_lathe((0, 0, WHITE), (0.55, 0, WHITE), *courses(6, (0.55, 0), (0.01, 1))),
        "roof_mansard": square_lathe(*courses(4, (0.5, 0.42), (0, 0.7)), (0.43, 0.72, WHITE), (0, 1, WHITE)),
        "gable_stepped": extruded(both(0.5), STEPPED, WHITE),
        "gable_stepped_coping": coping(STEPPED),
        "gable_bell": extruded(both(0.5), BELL, WHITE),
        "gable_bell_coping": coping(BELL),
        "dormer": dormer(),
        "chimney": chimney(),
    }
