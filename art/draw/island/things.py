"""The camp, and things to push, ride and find."""

from canvas import rgb

from .buildings import DARK_WOOD, GOLD, IRON, PALE_WOOD, PLASTER, RED, TEAL, WOOD
from .gltf import Clip, Model, Pose
from .mesh import CLOTH, LAMP, Corner, Material, Mesh, along, ball, box, drum, join, lathe, loft, polygon, rod
from .plants import BARK, rock
from .space import Vec, around, cos, sin

ROPE = 0xE2CFA0


def tent(color: int) -> Mesh:
    """3 wide, 2.1 tall and 3.4 long."""

    def section(z: float) -> tuple[Vec, Vec, Vec]:
        sag = 0.14 * cos(z / 1.7 * 90)
        return Vec(0, 2.1 - sag, z), Vec(0.72 - sag / 2, 0.95 - sag / 2, z), Vec(1.5, -0.05, z)

    side = Mesh()
    for i in range(7):
        near, far = section(1.7 - 3.4 * i / 7), section(1.7 - 3.4 * (i + 1) / 7)
        side += join(polygon((color, PLASTER)[i % 2], near[j], near[j + 1], far[j + 1], far[j]) for j in range(2))
    front, back = section(1.7), section(-1.7)
    side += polygon(color, front[0], Vec(0.62, 0.6, 1.85), front[1]) + polygon(
        color, Vec(0.62, 0.6, 1.85), Vec(0.8, -0.05, 1.75), front[2], front[1]
    )
    side += polygon(color, Vec(0, -0.05, -1.7), *back)
    dark = polygon(
        0x3A2A2A, Vec(-1.3, 0, 1.2), Vec(1.3, 0, 1.2), Vec(0.6, 0.9, 1.2), Vec(0, 1.95, 1.2), Vec(-0.6, 0.9, 1.2)
    )
    pole = rod(Vec(0, -0.1, 1.72), Vec(0, 2.4, 1.72), 0.045, DARK_WOOD) + rod(
        Vec(0, 2.15, 1.72), Vec(0.7, -0.05, 3), 0.015, ROPE, 3
    )
    return side.paired().grounded(1, 0.4).made_of(CLOTH) + dark + pole.ringed(2)


def log(length: float, radius: float) -> Mesh:
    """It stands on the origin."""
    ends = [
        [(0.0, y, 0xD9B277), (radius * 0.8, y, 0xE8C88E), (radius * 0.8, y, DARK_WOOD), (radius, y, BARK)]
        for y in (0, length)
    ]
    return lathe(7, *ends[0], *ends[1][::-1])


def campfire() -> Mesh:
    stones = join(rock(i, 0.22, 0.24, 4, 2).turned(y=70 * i).at(around(40 * i, 0.78)) for i in range(9))
    sticks = join(rod(around(72 * i, 0.52), around(72 * i + 40, 0.06, 0.55), 0.075, 0, 5, 0.7) for i in range(5))
    embers = lathe(7, (0.42, 0.02, 0x401408), (0, 0.16, 0x803010)).made_of(Material("embers", glow=0xF0561A))
    tongue = lathe(4, (0, 0.05, 0x200800), (0.17, 0.3, 0x200800), (0, 0.85, 0x200800)).made_of(
        Material("flame", glow=0xFFA428)
    )
    flames = tongue + tongue.scaled(0.7, 0.65, 0.7).turned(14).moved(z=0.12).ringed(3)
    return (
        stones
        + sticks.graded(0, BARK, 0.45, 0x2A2022)
        + embers
        + flames
        + lathe(9, (0.8, 0.01, 0x4A403C), (0, 0.05, 0x2A2426))
    )


def crate() -> Mesh:
    """0.9 each way."""
    boards = join(box(0.82, 0.205, 0.82, (PALE_WOOD, 0xBD8A4E)[i % 2]).moved(y=0.04 + 0.205 * i) for i in range(4))
    side = box(0.11, 0.9, 0.11, WOOD).moved(0.395, 0, 0.395) + join(
        box(0.68, 0.11, 0.11, WOOD).moved(0, y, 0.395) for y in (0, 0.79)
    )
    return boards + (side + box(0.1, 1, 0.04, WOOD).moved(y=-0.5).turned(z=45).moved(0, 0.45, 0.42)).ringed(4)


def barrel() -> Mesh:
    half = [(0.0, 0.04, PALE_WOOD), (0.27, 0.04, WOOD), (0.3, 0, WOOD), (0.35, 0.17, WOOD), (0.36, 0.17, IRON)]
    half += [(0.375, 0.25, IRON), (0.365, 0.25, WOOD), (0.39, 0.5, PALE_WOOD)]
    return lathe(9, *half, *((radius, 1 - y, color) for radius, y, color in half[::-1]))


def beach_ball() -> Mesh:
    rows = [(0.55 * sin(22.5 * j), 0.55 - 0.55 * cos(22.5 * j)) for j in range(9)]
    return join(
        polygon(
            (RED, PLASTER, TEAL, PLASTER, GOLD, PLASTER)[i // 2],
            around(30 * i, *low),
            around(30 * i + 30, *low),
            around(30 * i + 30, *high),
            around(30 * i, *high),
        )
        for i in range(12)
        for low, high in zip(rows, rows[1:])
    )


def lantern() -> Mesh:
    post = box(0.14, 2.9, 0.14, DARK_WOOD, 0.8).moved(y=-0.4) + rod(
        Vec(0, 2.35, -0.1), Vec(0, 2.35, 0.6), 0.05, DARK_WOOD
    )
    case = drum(4, 0.2, 0.16, IRON, 0.15).moved(y=0.28) + drum(4, 0.13, 0.04, IRON).moved(y=-0.04)
    return post + (case + drum(4, 0.11, 0.28, 0x806030, 1.4).made_of(LAMP)).moved(0, 1.88, 0.5)


def signpost() -> Mesh:
    def arrow(color: int) -> Mesh:
        return box(0.8, 0.22, 0.05, color).moved(0.25, -0.11) + drum(3, 0.2, 0.05, color).moved(y=-0.025).turned(
            90, 0, 0
        ).turned(z=-90).moved(0.72)

    return (
        box(0.13, 2.2, 0.13, DARK_WOOD).moved(y=-0.3)
        + arrow(RED).moved(0, 1.65, 0.09).turned(y=25)
        + arrow(TEAL).moved(0, 1.3, -0.09).turned(y=165)
    )


def bunting() -> Mesh:
    """Between two poles 9 apart."""
    knots = [Vec(x, 3.5 - 0.7 * cos(20 * x), 0) for x in (0.6 * i - 4.5 for i in range(16))]
    flags = join(
        polygon(
            (RED, GOLD, TEAL, PLASTER)[i % 4], a, (a + b) * 0.5 + Vec(0, -0.5, 0.1 * sin(100 * i)), a * 0.1 + b * 0.9
        )
        + polygon(ROPE, a, b, b + Vec(0, 0.03, 0), a + Vec(0, 0.03, 0))
        for i, (a, b) in enumerate(zip(knots, knots[1:]))
    )
    return flags.made_of(CLOTH) + rod(Vec(4.6, -0.4, 0), Vec(4.5, 3.7, 0), 0.08, DARK_WOOD, 5, 0.7).paired()


def chest() -> Mesh:
    lid = (
        (box(1.1, 0.22, 0.7, WOOD, 0.85) + box(0.1, 0.24, 0.72, GOLD, 0.9).moved(0.35).paired())
        .moved(z=0.35)
        .turned(-105)
        .moved(0, 0.55, -0.35)
    )
    coins = (
        ball(0.42, 0xC9962A, 7, 3)
        .scaled(1.15, 0.45, 0.72)
        .rough(0.03)
        .moved(y=0.54)
        .made_of(Material("gold", glow=0x9A6A10))
    )
    return box(1.1, 0.55, 0.7, DARK_WOOD) + box(0.1, 0.56, 0.74, GOLD).moved(0.35).paired() + lid + coins


def boat() -> Model:
    def outline(width: float, y: float, color: int) -> list[Corner]:
        side = ((0.0, 2.7), (0.7, 1.5), (1, 0), (0.9, -1.3), (0.6, -2.1))
        points = [*side, *((-x, z) for x, z in side[:0:-1])]
        return [
            Corner(Vec(x * width, y + 0.05 * z * z * max(y, 0), z * (0.6 + 0.4 * width)), rgb(color)) for x, z in points
        ]

    rings = (
        (0.3, -0.3, RED),
        (0.85, 0.15, RED),
        (0.85, 0.15, PLASTER),
        (1, 0.55, PLASTER),
        (1, 0.55, TEAL),
        (1.02, 0.68, TEAL),
    )
    inside = ((0.9, 0.68, PALE_WOOD), (0.75, 0.2, WOOD))
    hull = loft([outline(*ring) for ring in (*rings, *inside)]) + polygon(WOOD, *(c.at for c in outline(*inside[1])))
    rig = rod(Vec(0, 0.2, 0.7), Vec(0, 5.4, 0.7), 0.07, DARK_WOOD, 5, 0.6) + rod(
        Vec(0, 1.3, 0.7), Vec(0.5, 1.3, -2.1), 0.05, DARK_WOOD
    )
    head, belly = Vec(0, 5.2, 0.65), Vec(0.55, 2.5, -0.3)
    sails = polygon(0xFFF4DC, belly, Vec(0, 1.4, 0.65), head, Vec(0.5, 1.4, -2), Vec(0, 1.4, 0.65))
    sails += polygon(RED, Vec(0, 4.6, 0.8), Vec(0, 1, 2.6), Vec(0.4, 1.3, 0.9))
    seat = box(1.6, 0.06, 0.4, PALE_WOOD).moved(0, 0.45, -0.9)
    bob = Clip(5, 12, lambda p: Pose({"hull": Vec(2 * cos(p), 0, 4 * sin(p))}, {"hull": Vec(0, 0.05 * sin(2 * p), 0)}))
    return Model((hull + rig + seat + sails.made_of(CLOTH)).on("hull"), {"hull": ("", Vec())}, {"bob": bob})


def sea_stack() -> Mesh:
    """A pillar of rock to jump onto, with its flat top 4 above the origin."""
    rings = ((2.2, -9, 0x4E5458), (1.7, -3, 0x7A7370), (1.35, -1.2, 0x9C9186), (1.55, -0.3, 0xBDB2A0))
    return (
        lathe(7, *rings, (1.55, -0.3, 0x6C9C3A), (1.4, 0, 0x8DB548), (0, 0, 0xA5C452))
        .bent(lambda p: p + Vec(0.15 * sin(200 * p.z + 90 * p.y), 0, 0.15 * sin(170 * p.x + 70 * p.y)))
        .moved(y=4)
    )


def thing_models() -> dict[str, Mesh | Model]:
    return {
        "tent": tent(0xE2733A),
        "tent-blue": tent(TEAL),
        "log": along(log(2.2, 0.27), Vec(-1.1, 0.24, 0), Vec(1.1, 0.24, 0)),
        "campfire": campfire(),
        "crate": crate(),
        "barrel": barrel(),
        "ball": beach_ball(),
        "lantern": lantern(),
        "signpost": signpost(),
        "bunting": bunting(),
        "chest": chest(),
        "boat": boat(),
        "sea-stack": sea_stack(),
    }
