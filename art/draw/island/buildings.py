"""What is built on the island. Fronts face +Z, and footings go on below the origin."""

from canvas import chance

from .gltf import Clip, Model, Pose
from .mesh import CLOTH, LAMP, Mesh, ball, box, drum, join, lathe, polygon, rod
from .space import Vec, around, between

PLASTER, STONE, DARK_STONE = 0xF6EAD0, 0xB3A999, 0x857D78
WOOD, PALE_WOOD, DARK_WOOD = 0xA9743F, 0xC9985A, 0x66452E
RED, TEAL, IRON, GOLD = 0xD2503A, 0x2F8C8C, 0x45434D, 0xF4BE3C


def door(color: int) -> Mesh:
    return box(1.25, 2.05, 0.16, DARK_WOOD) + box(0.95, 1.9, 0.24, color) + box(1.6, 0.5, 1.1, STONE).moved(y=-0.38)


def window() -> Mesh:
    bars = box(0.06, 0.8, 0.24, DARK_WOOD) + box(0.7, 0.06, 0.24, DARK_WOOD).moved(y=0.39)
    return box(0.8, 0.86, 0.14, DARK_WOOD) + box(0.62, 0.68, 0.2, 0x6B5030).moved(y=0.09).made_of(LAMP) + bars


def lighthouse() -> Mesh:
    def radius(y: float) -> float:
        return between(2.9, 1.8, y / 14)

    levels = (1.2, 4.4, 6.8, 9.2, 11.6, 14)
    bands = [(radius(y), y, (PLASTER, RED)[i % 2]) for i in range(5) for y in levels[i : i + 2]]
    tower = lathe(
        10, (3.4, -1, DARK_STONE), (3.1, 1.2, STONE), *bands, (2.8, 14.7, STONE), (2.8, 15, PLASTER), (0, 15, STONE)
    )
    rail = rod(around(18, 2.7, 15), around(18, 2.7, 16), 0.06, IRON, 3) + rod(
        around(18, 2.7, 16), around(54, 2.7, 16), 0.06, IRON, 3
    )
    lamp = lathe(10, (1.35, 15.6, 0xFFE9A8), (1.35, 17.6, 0xFFE9A8)).made_of(LAMP)
    frame = lathe(10, (1.5, 15, RED), (1.5, 15.6, RED), (0, 15.6, RED)) + rod(
        around(18, 1.4, 15.6), around(18, 1.4, 17.6), 0.08, IRON, 3
    ).ringed(5)
    roof = lathe(10, (0, 17.6, IRON), (2, 17.5, 0xA83A2E), (0.9, 18.8, RED), (0.1, 19.3, RED), (0, 20.6, GOLD))
    windows = join(
        window().moved(0, y, radius(y) * 0.94).turned(y=turn)
        for y, turn in ((5.2, 0), (10, 0), (7.6, 144), (7.6, -108))
    )
    return (tower + rail.ringed(10) + frame + roof + door(TEAL).moved(0, 0.1, 3.1)).grounded(3, 0.4) + lamp + windows


def windmill() -> Model:
    hub = Vec(0, 8.6, 2.9)
    tower = lathe(8, (3.3, -1, DARK_STONE), (3, 1.6, STONE), (2.85, 1.6, PLASTER), (2, 7.8, PLASTER))
    cap = lathe(8, (0, 7.8, DARK_WOOD), (2.5, 7.6, 0xA8442F), (1.9, 9.4, RED), (0, 11, 0xE57A4A))
    trim = lathe(8, (2.45, 4.6, DARK_WOOD), (2.7, 4.7, WOOD), (2.4, 4.95, WOOD))
    openings = door(RED).moved(0, 0.1, 2.85) + join(window().moved(0, 5.5, 2.1).turned(y=90 * i) for i in range(4))
    cloth = polygon(0xFFF4DC, Vec(0.1, 1.3, 0), Vec(1.4, 1.3, -0.15), Vec(1.7, 6.2, -0.15), Vec(0.1, 6.2, 0)).made_of(
        CLOTH
    )
    ribs = join(
        rod(Vec(0, 1.3 + 1.22 * i, 0), Vec(1.45 + 0.075 * i, 1.3 + 1.22 * i, -0.13), 0.06, WOOD, 3) for i in range(5)
    )
    sail = rod(Vec(), Vec(0, 6.5, 0), 0.14, DARK_WOOD, 4, 0.6) + cloth + ribs
    sails = join(sail.turned(z=45 + 90 * i) for i in range(4)) + rod(
        Vec(0, 0, -1.2), Vec(0, 0, 0.3), 0.35, DARK_WOOD, 6
    )
    turn = Clip(10, 4, lambda phase: Pose({"sails": Vec(0, 0, phase)}))
    body = (tower + cap + trim).grounded(3, 0.4) + openings
    return Model(body + sails.at(hub).on("sails"), {"sails": ("", hub)}, {"turn": turn})


def cottage(tiles: tuple[int, int], paint: int) -> Mesh:
    """Its walls are 6 by 4.6."""
    gable = polygon(PLASTER, Vec(3, 2.8, 2.3), Vec(3, 2.8, -2.3), Vec(3, 4.9, 0))
    walls = box(6.2, 1.5, 4.8, STONE).moved(y=-1) + box(6, 2.3, 4.6, PLASTER).moved(y=0.5) + gable.paired()
    posts = join(box(0.24, 2.3, 0.24, DARK_WOOD).moved(2.95, 0.5, z) for z in (-2.25, 2.25))
    beams = (posts + box(0.14, 2, 0.2, DARK_WOOD).moved(3, 2.8)).paired() + box(6.16, 0.2, 4.76, DARK_WOOD).moved(
        y=2.65
    )
    rows = join(box(7 - 0.06 * i, 0.16, 1.08, tiles[i % 2]).turned(-5).moved(0, 0, 0.48 + 0.93 * i) for i in range(4))
    roof = rows.turned(42).moved(y=4.95).ringed(2) + box(7.1, 0.22, 0.36, DARK_WOOD).moved(y=4.92)
    chimney = (box(0.8, 2.2, 0.8, STONE, 0.85) + box(0.86, 0.2, 0.86, DARK_STONE).moved(y=2.2)).moved(1.8, 3.6, -0.8)
    shutters = box(0.3, 0.86, 0.12, paint).moved(0.57).paired()
    planter = box(0.9, 0.2, 0.4, WOOD).moved(0, -0.24, 0.1) + join(
        ball(0.14, (RED, 0x6FA84C, GOLD)[i], 4, 1).moved(0.28 * i - 0.28, 0.02, 0.2) for i in range(3)
    )
    front = (window() + shutters + planter).moved(1.8, 1.25, 2.3).paired() + door(paint).moved(0, 0.1, 2.36)
    sides = (window() + shutters).moved(0, 1.25, 3).turned(y=90).paired() + (window() + shutters).moved(
        0, 1.25, 2.3
    ).turned(y=180)
    return (walls + beams).grounded(2, 0.4) + roof + chimney + front + sides


def well() -> Mesh:
    wall = lathe(
        8,
        (1, -0.4, DARK_STONE),
        (0.95, 0.8, STONE),
        (0.7, 0.8, STONE),
        (0.7, 0.35, IRON),
        (0.7, 0.35, TEAL),
        (0, 0.35, TEAL),
    )
    frame = box(0.14, 1.7, 0.14, DARK_WOOD).moved(0.82, 0.7).paired() + rod(
        Vec(-0.9, 1.6, 0), Vec(0.9, 1.6, 0), 0.08, WOOD, 5
    )
    roof = box(2.2, 0.09, 1.05, RED).moved(z=0.5).turned(35).moved(y=2.55).ringed(2)
    return (
        wall
        + frame
        + roof
        + rod(Vec(0, 1.2, 0), Vec(0, 1.6, 0), 0.02, PLASTER)
        + drum(6, 0.13, 0.24, WOOD, 1.25).moved(y=1)
    )


def standing_stones() -> Mesh:
    """Two uprights 2.6 apart, and a lintel."""
    upright = box(1.1, 4, 0.9, 0, 0.8).moved(1.3, -0.6)
    stones = upright.paired().rough(0.12) + box(4.2, 0.8, 1.1, 0, 0.92).moved(y=3.3).rough(0.12)
    return stones.graded(-0.3, 0x66705C, 3.2, 0xC4B9A6)


def jetty() -> Mesh:
    """Its deck is 2.6 by 18, with the top at the origin."""
    planks = join(
        box(2.6 + 0.2 * chance(i), 0.1, 0.55, (PALE_WOOD, WOOD, 0xB98650)[int(3 * chance(i, 1))])
        .turned(y=4 * chance(i, 2) - 2)
        .moved(0, -0.1, 0.6 * i - 8.7)
        for i in range(30)
    )
    pile = lathe(6, (0.17, -4.5, 0x2F4038), (0.16, -0.6, DARK_WOOD), (0.15, 0.55, WOOD), (0, 0.6, PALE_WOOD))
    piles = join(pile.moved(1.3, 0, 4.3 * i - 8.6) for i in range(5))
    return planks + (piles + box(0.16, 0.24, 17.8, DARK_WOOD).moved(1.05, -0.34)).paired()


def fence() -> Mesh:
    posts = join(box(0.15, 1.5, 0.15, WOOD, 0.85).moved(2 * i - 3, -0.45) for i in range(4))
    rails = join(box(6.3, 0.12, 0.06, PALE_WOOD).turned(z=y - 0.6).moved(0, y, 0.09) for y in (0.36, 0.76))
    return (posts + rails).rough(0.02).grounded(0.5)


def building_models() -> dict[str, Mesh | Model]:
    return {
        "lighthouse": lighthouse(),
        "windmill": windmill(),
        "cottage": cottage((0xCF5B3A, 0xDE7245), TEAL),
        "farmhouse": cottage((0x3F7686, 0x4C8896), RED),
        "well": well(),
        "standing-stones": standing_stones(),
        "jetty": jetty(),
        "fence": fence(),
    }
