"""Sheep and deer that walk, and gulls and butterflies that circle."""

from canvas import chance

from .gltf import Clip, Model, Pose
from .mesh import CLOTH, Mesh, ball, box, join, lathe, polygon, rod
from .space import Vec, around, cos, ease, sin

LEGS = (("front-left", 1, 1), ("front-right", -1, 1), ("back-left", -1, -1), ("back-right", 1, -1))


def quadruped(trunk: Mesh, head: Mesh, leg: Mesh, hip: Vec, neck: Vec, seconds: float) -> Model:
    """`leg` stands on the origin, `hip` is the top of the front left one, and a stride takes `seconds`."""
    bones = {"trunk": ("", Vec(0, hip.y, 0)), "head": ("trunk", neck)}
    bones |= {name: ("trunk", Vec(hip.x * beat * end, hip.y, hip.z * end)) for name, beat, end in LEGS}
    legs = join(leg.moved(bones[name][1].x, 0, bones[name][1].z).on(name) for name, _, _ in LEGS)

    def walk(phase: float) -> Pose:
        turns = {name: Vec(26 * beat * sin(phase)) for name, beat, _ in LEGS} | {"head": Vec(4 * sin(2 * phase))}
        return Pose(turns, {"trunk": Vec(0, hip.y * (cos(26 * sin(phase)) - 1) * 0.6, 0)})

    def graze(phase: float) -> Pose:
        down = ease(20, 70, phase) * ease(320, 270, phase)
        return Pose(
            {name: Vec() for name, _, _ in LEGS} | {"head": Vec(down * (62 + 5 * sin(5 * phase)))}, {"trunk": Vec()}
        )

    return Model(
        trunk.on("trunk") + head.on("head") + legs,
        bones,
        {"idle": Clip(6, 20, graze), "walk": Clip(seconds, 12, walk)},
        True,
    )


def sheep() -> Model:
    dark = 0x463C40
    wool = ball(0.38, 0, 8, 4).turned(90).scaled(1, 0.9, 1.45).rough(0.04).moved(y=0.62) + ball(0.1, 0, 4, 2).moved(
        0, 0.72, -0.56
    )
    ear = ball(0.09, dark, 4, 1).scaled(1, 0.4, 0.6).turned(z=-20).moved(0.17, 0.84, 0.56) + ball(
        0.022, 0xFFFFFF, 4, 1
    ).moved(0.095, 0.83, 0.67)
    head = (
        rod(Vec(0, 0.84, 0.5), Vec(0, 0.7, 0.8), 0.14, dark, 6, 0.55)
        + ear.paired()
        + ball(0.14, 0xFFF8EA, 5, 2).moved(0, 0.92, 0.53)
    )
    leg = lathe(4, (0.05, 0, dark), (0.07, 0.45, dark))
    return quadruped(
        wool.graded(0.3, 0xC9BBA8, 0.8, 0xFFF8EA), head, leg, Vec(0.17, 0.42, 0.28), Vec(0, 0.66, 0.36), 0.9
    )


def deer() -> Model:
    coat, cream = 0xB8733C, 0xF2E0BE
    trunk = ball(0.27, 0, 6, 4).turned(90).scaled(0.9, 1, 2.3).moved(y=0.9).graded(0.6, cream, 0.9, coat)
    trunk += ball(0.09, cream, 4, 1).scaled(1, 1.4, 1).moved(0, 1.05, -0.58)
    fork = Vec(0.17, 1.72, 0.56)
    tines = ((Vec(0.05, 1.5, 0.62), fork), (fork, Vec(0.28, 1.95, 0.46)), (fork, Vec(0.14, 1.92, 0.68)))
    side = join(rod(a, b, 0.025, cream, 3, 0.6) for a, b in tines) + ball(0.02, 0x2A2230, 4, 1).moved(0.085, 1.47, 0.72)
    side += ball(0.1, coat, 4, 1).scaled(1, 0.5, 0.3).turned(z=30).moved(0.16, 1.53, 0.57)
    head = rod(Vec(0, 0.92, 0.38), Vec(0, 1.46, 0.63), 0.15, coat, 5, 0.55) + rod(
        Vec(0, 1.47, 0.55), Vec(0, 1.37, 0.9), 0.12, coat, 5, 0.4
    )
    head += side.paired() + box(0.06, 0.05, 0.05, 0x2A2230).moved(0, 1.36, 0.9)
    leg = lathe(4, (0.04, 0, 0x3A2C28), (0.035, 0.4, 0x8A552E), (0.1, 0.85, coat))
    return quadruped(trunk, head, leg, Vec(0.12, 0.8, 0.36), Vec(0, 0.92, 0.36), 1)


def flock(body: Mesh, wings: list[Mesh], radius: float, seconds: float, beats: int, flap: float) -> Model:
    """One flier for each of `wings`, which are left ones, all circling the origin."""
    mesh = Mesh()
    bones: dict[str, tuple[str, Vec]] = {}
    for i, wing in enumerate(wings):
        at = Vec(-radius * (0.6 + 0.4 * chance(i)), radius * 0.3 * chance(i, 1), 0)
        bones |= {f"orbit-{i}": ("", Vec()), f"flier-{i}": (f"orbit-{i}", at)}
        bones |= {f"{side}-{i}": (f"flier-{i}", at) for side in ("left", "right")}
        mesh += (body.on(f"flier-{i}") + wing.on(f"left-{i}") + wing.mirrored().on(f"right-{i}")).at(at)

    def fly(phase: float) -> Pose:
        pose = Pose({})
        for i in range(len(wings)):
            lift = flap * (0.3 + sin(beats * phase + 90 * i))
            pose.turns |= {
                f"orbit-{i}": Vec(0, phase + 137 * i),
                f"left-{i}": Vec(0, 0, lift),
                f"right-{i}": Vec(0, 0, -lift),
            }
            pose.shifts[f"flier-{i}"] = around(
                2 * phase + 100 * i, 0.1 * radius, 0.08 * radius * sin(3 * phase + 70 * i)
            )
        return pose

    return Model(mesh.made_of(CLOTH), bones, {"fly": Clip(seconds, 4 * beats, fly)})


def gulls() -> Model:
    body = lathe(4, (0, -0.45, 0xFFFFFF), (0.12, 0.05, 0xFFFFFF), (0.06, 0.32, 0xFFFFFF), (0, 0.48, 0xF4A030)).turned(
        90
    )
    wrist = (Vec(0.5, 0.12, 0.22), Vec(0.5, 0.12, -0.08))
    wing = polygon(0xFFFFFF, Vec(0, 0, -0.12), Vec(0, 0, 0.18), *wrist) + polygon(
        0xB8BCC8, *wrist[::-1], Vec(1.1, 0, -0.15)
    )
    return flock(body, [wing] * 4, 14, 14, 14, 24)


def butterflies() -> Model:
    outline = (
        Vec(),
        Vec(0.05, 0, 0.09),
        Vec(0.12, 0, 0.07),
        Vec(0.07, 0, -0.01),
        Vec(0.08, 0, -0.07),
        Vec(0.02, 0, -0.06),
    )
    return flock(Mesh(), [polygon(color, *outline) for color in (0xFFD23C, 0xFFFFFF, 0xFF8A3C)], 1.8, 7, 21, 50)


def animal_models() -> dict[str, Model]:
    return {"sheep": sheep(), "deer": deer(), "gulls": gulls(), "butterflies": butterflies()}
