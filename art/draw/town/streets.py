"""Street tiles, 8 square with the pavement at y = 0, and what stands or moves on streets and water."""

import math

from canvas import chance, rgb
from island.mesh import Corner, Mesh, ball, box, drum, join, lathe, loft, polygon, rod
from island.space import Vec, cos, sin

from .parts import CREAM, DARK_STONE, DARK_WOOD, GLASS, GOLD, IRON, LAMP_LIGHT, RED, STONE, WHITE, WOOD
from .parts import block, both, extruded, floor, left_and_right, panel, two_faced

ROAD, SETTS, SLABS, KERB = 0xA39486, (0xB5A695, 0x93867C, 0xB09A86), (0xE0CFB0, 0xD8C6A8, 0xE6D7BC), 0xEDE2CC
ROAD_LEVEL, HALF_ROAD = -0.12, 2.4


def slabs(x: tuple[float, float], z: tuple[float, float], count: int, seed: int) -> Mesh:
    step = (z[1] - z[0]) / count
    spans = ((z[0] + i * step, z[0] + (i + 1) * step) for i in range(count))
    return join(floor(x, 0, span, SLABS[(i + seed) % 3]) for i, span in enumerate(spans))


def setts(x: tuple[float, float], count: int, seed: int) -> Mesh:
    """A few stones stand for them all."""
    rows = int((x[1] - x[0]) / 0.4)
    places = {(int(chance(seed, i, 0) * rows), int(chance(seed, i, 1) * 7)) for i in range(count)}
    stone = (
        floor((0.04, 0.36), ROAD_LEVEL + 0.015, (0, 0.52), SETTS[(i + j) % 3]).moved(
            x[0] + i * 0.4, 0, j * 0.6 - 2.2 + i % 2 * 0.3
        )
        for i, j in sorted(places)
    )
    return join(stone)


def kerb(z: tuple[float, float]) -> Mesh:
    """Along the +X side of the road."""
    face = panel(HALF_ROAD, (ROAD_LEVEL, 0), z, KERB).flipped()
    return face + floor((HALF_ROAD, HALF_ROAD + 0.2), 0, z, KERB)


def tile(*open_sides: int) -> Mesh:
    """Sides are counted in quarter turns from +X."""
    inner, edge = HALF_ROAD + 0.2, (HALF_ROAD, 4)
    result = floor(both(4), ROAD_LEVEL, both(4), ROAD) + setts(both(HALF_ROAD), 26, len(open_sides))
    for side in range(4):
        part = floor((inner, 4), 0, (inner, 4), SLABS[2]) + floor((HALF_ROAD, inner), 0, (HALF_ROAD, inner), KERB)
        if side in open_sides:
            walk = kerb((inner, 4)) + panel(HALF_ROAD, (ROAD_LEVEL, 0), (HALF_ROAD, inner), KERB).flipped()
            part += left_and_right(walk.turned(y=90)) + setts(edge, 8, side)
        else:
            part += kerb(both(HALF_ROAD)) + slabs((inner, 4), both(inner), 4, side)
        result += part.turned(y=90 * side)
    return result


def half_bridge() -> Mesh:
    """It rises from the bank at x = -4 to the crown at x = 4."""

    def deck(x: float) -> float:
        return 0.65 - 0.65 * cos((x + 4) * 22.5)

    def soffit(x: float) -> float:
        return -2.4 if x < -1 else -2.4 + 3.15 * math.sqrt(1 - ((4 - x) / 5) ** 2)

    def section(x: float) -> list[Vec]:
        top, low = deck(x), soffit(x)
        heights = (top + ROAD_LEVEL, top + ROAD_LEVEL, top, top, top + 0.85, top + 0.85, low + 0.4, low, low)
        return [Vec(x, y, z) for y, z in zip(heights, (0, HALF_ROAD, HALF_ROAD, 3.5, 3.5, 3.95, 3.95, 3.96, 0))]

    colors = (ROAD, KERB, SLABS[0], STONE, CREAM, 0xB9785C, CREAM, DARK_STONE)
    sections = [section(x) for x in (-4, -2.5, -1, -0.7, 0, 1, 2, 3, 4)]
    skin = (
        polygon(color, near[i], near[i + 1], far[i + 1], far[i])
        for near, far in zip(sections, sections[1:])
        for i, color in enumerate(colors)
    )
    return left_and_right(join(skin) + box(0.7, 3.5, 0.7, STONE).moved(-3.7, -2.4, 3.72))


def quay_wall() -> Mesh:
    return panel(4.1, (-2.4, -0.2), both(4), 0xA5806A) + block((3.75, 4.25), (-0.2, 0.16), both(4), STONE)


def lamp() -> Mesh:
    post = lathe(5, (0.16, 0, IRON), (0.13, 0.7, IRON), (0.06, 0.85, IRON), (0.05, 3.1, IRON), (0.17, 3.25, IRON))
    glass = lathe(4, (0.17, 3.25, 0x6B5030), (0.32, 3.8, 0x6B5030)).made_of(LAMP_LIGHT)
    return post + glass + lathe(4, (0, 3.8, IRON), (0.4, 3.8, IRON), (0.08, 4.05, IRON), (0, 4.3, IRON))


def bench() -> Mesh:
    legs = left_and_right(block((-0.24, 0.2), (0, 0.4), (0.6, 0.68), IRON))
    return legs + block(both(0.25), (0.4, 0.47), both(0.85), WOOD) + block((-0.3, -0.22), (0.52, 0.9), both(0.84), WOOD)


def bunting() -> Mesh:
    """It hangs 9 across, along Z."""
    points = [Vec(0, -0.9 * sin(180 * i / 14), 9 * i / 14 - 4.5) for i in range(15)]
    colors = (RED, CREAM, GOLD, 0x3F86B8)
    flags = (
        polygon(colors[i % 4], a, b, (a + b) * 0.5 + Vec(0, -0.55, 0))
        for i, (a, b) in enumerate(zip(points, points[1:]))
    )
    return join(map(two_faced, flags))


def car_body() -> Mesh:
    side = ((1.7, 0.25), (-1.7, 0.25), (-1.72, 0.7), (-1.5, 0.92), (1.35, 0.92), (1.72, 0.72))
    return extruded(both(0.72), side, WHITE).turned(y=90) + block((-1.1, 0.42), (1.42, 1.5), both(0.62), WHITE)


def car_parts() -> Mesh:
    cabin = extruded(both(0.63), ((0.8, 0.92), (-1.4, 0.92), (-1.08, 1.42), (0.4, 1.42)), GLASS).turned(y=90)
    wheel = drum(8, 0.33, 0.2, IRON).turned(x=90) + drum(6, 0.16, 0.23, CREAM).moved(y=0.01).turned(x=90)
    light = panel(1.74, (0.5, 0.68), (0.36, 0.6), 0x6B5030).made_of(LAMP_LIGHT)
    return cabin + left_and_right(wheel.moved(1.05, 0.31, 0.56) + wheel.moved(-1.05, 0.31, 0.56) + light)


def hull() -> Mesh:
    plan = ((2.8, 0), (1.6, -0.8), (-0.4, -1), (-2.4, -0.75), (-2.4, 0.75), (-0.4, 1), (1.6, 0.8))
    rings = [
        [Corner(Vec(x * s, y, z * s), rgb(WHITE)) for x, z in plan] for y, s in ((-0.2, 0.75), (0.55, 1), (0.55, 0.88))
    ]
    return loft(rings)


def deck() -> Mesh:
    plan = ((2.55, 0), (1.45, -0.73), (-0.4, -0.92), (-2.2, -0.68), (-2.2, 0.68), (-0.4, 0.92), (1.45, 0.73))
    return polygon(0xCFA36A, *(Vec(x, 0.5, z) for x, z in plan))


def cabin() -> Mesh:
    lights = left_and_right(block((-1.1, 0.3), (0.85, 1.15), (0.4, 0.57), GLASS))
    return (
        block((-1.3, 0.5), (0.5, 1.3), both(0.55), CREAM)
        + lights
        + block((-1.45, 0.7), (1.3, 1.38), both(0.65), DARK_WOOD)
    )


def sails() -> Mesh:
    main = polygon(CREAM, Vec(0.5, 1.2, 0), Vec(0.5, 6.4, 0), Vec(-2.4, 1.3, 0.7))
    jib = polygon(0xE8A070, Vec(2.7, 0.8, 0), Vec(0.7, 5.6, 0), Vec(0.8, 1, 0.5))
    return rod(Vec(0.6, 0.5, 0), Vec(0.6, 6.7, 0), 0.07, DARK_WOOD) + two_faced(main) + two_faced(jib)


def person() -> Mesh:
    legs = left_and_right(box(0.16, 0.7, 0.14, 0x3A3F52).moved(z=0.1))
    return legs + ball(0.14, 0xE8B48C, 5, 2).moved(y=1.55) + ball(0.14, DARK_WOOD, 5, 2).moved(-0.04, 1.6)


def stall() -> Mesh:
    posts = left_and_right(
        box(0.07, 2.1, 0.07, DARK_WOOD).moved(0.9, 0, 1.3) + box(0.07, 2.6, 0.07, DARK_WOOD).moved(-0.9, 0, 1.3)
    )
    goods = (
        box(0.7, 0.18, 0.65, color).moved(0.4, 0.85, 0.8 * i - 0.8) for i, color in enumerate((RED, GOLD, 0x7FB04A))
    )
    return posts + block((-0.1, 0.85), (0, 0.85), both(1.25), WOOD) + join(goods)


def street_shapes() -> dict[str, Mesh]:
    return {
        "street_straight": tile(0, 2),
        "street_bend": tile(0, 1),
        "street_tee": tile(0, 1, 3),
        "street_crossing": tile(0, 1, 2, 3),
        "street_end": tile(0),
        "half_bridge": half_bridge(),
        "quay_wall": quay_wall(),
        "paving": join(slabs((2 * i - 4, 2 * i - 2), both(4), 4, i * 2) for i in range(4)),
        "lamp": lamp(),
        "bench": bench(),
        "bunting": bunting(),
        "car_body": car_body(),
        "car_parts": car_parts(),
        "hull": hull(),
        "deck": deck(),
        "cabin": cabin(),
        "sails": sails(),
        "person": person(),
        "coat": lathe(6, (0, 0.62, WHITE), (0.25, 0.62, WHITE), (0.22, 1.3, WHITE), (0, 1.45, WHITE)).scaled(
            0.75, 1, 1.1
        ),
        "stall": stall(),
    }
