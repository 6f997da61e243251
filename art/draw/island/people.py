"""The hero and the villagers: 1.5 tall, facing +Z, on one skeleton. Their left is +X."""

import math
from dataclasses import dataclass, replace

from .buildings import DARK_WOOD, GOLD, PLASTER, RED, TEAL, WOOD
from .gltf import Clip, Model, Pose
from .mesh import CLOTH, Mesh, ball, box, lathe, polygon, rod
from .space import Vec, between, cos, ease, sin

HIP, KNEE, ANKLE, SHOULDER, ELBOW = 0.62, 0.35, 0.08, 0.99, 0.81
SIDES = (("left", 1), ("right", -1))


def skeleton() -> dict[str, tuple[str, Vec]]:
    bones = {"hips": ("", Vec(0, HIP, 0)), "chest": ("hips", Vec(0, 0.7, 0)), "head": ("chest", Vec(0, 1.06, 0))}
    bones["scarf"] = ("chest", Vec(0, 1.06, -0.11))
    for side, x in SIDES:
        bones[f"{side}-thigh"] = ("hips", Vec(0.09 * x, HIP, 0))
        bones[f"{side}-shin"] = (f"{side}-thigh", Vec(0.09 * x, KNEE, 0))
        bones[f"{side}-foot"] = (f"{side}-shin", Vec(0.09 * x, ANKLE, 0))
        bones[f"{side}-arm"] = ("chest", Vec(0.2 * x, SHOULDER, 0))
        bones[f"{side}-forearm"] = (f"{side}-arm", Vec(0.2 * x, ELBOW, 0))
    return bones


def jointed(mesh: Mesh, *bones: tuple[float, str]) -> Mesh:
    """Each corner follows the first bone whose height it is above, so the skin stretches over the joints."""
    return mesh.changed(lambda c: replace(c, bone=next(bone for y, bone in bones if c.at.y > y)))


def body(skin: int, hair: int, shirt: int, trousers: int) -> Mesh:
    tunic = lathe(
        8,
        (0, 0.56, shirt),
        (0.235, 0.52, shirt),
        (0.175, 0.68, shirt),
        (0.172, 0.68, DARK_WOOD),
        (0.168, 0.74, DARK_WOOD),
        (0.16, 0.74, shirt),
        (0.19, 0.97, shirt),
        (0.12, 1.05, shirt),
        (0, 1.08, shirt),
    ).scaled(1, 1, 0.78) + box(0.07, 0.07, 0.02, GOLD).moved(0, 0.675, 0.125)
    result = jointed(tunic, (0.75, "chest"), (0, "hips"))
    for side, x in SIDES:
        leg = lathe(
            6,
            (0.06, 0.07, DARK_WOOD),
            (0.078, 0.26, WOOD),
            (0.062, 0.26, trousers),
            (0.068, KNEE - 0.03, trousers),
            (0.072, KNEE + 0.03, trousers),
            (0.075, HIP - 0.04, trousers),
        )
        foot = box(0.13, 0.11, 0.24, DARK_WOOD, 0.75).moved(z=0.04).on(f"{side}-foot")
        arm = lathe(
            5,
            (0, 0.56, skin),
            (0.058, 0.61, skin),
            (0.038, 0.67, skin),
            (0.046, ELBOW - 0.03, skin),
            (0.062, ELBOW - 0.03, shirt),
            (0.06, ELBOW + 0.03, shirt),
            (0.068, SHOULDER, shirt),
            (0, SHOULDER + 0.05, shirt),
        )
        result += (jointed(leg, (KNEE, f"{side}-thigh"), (0, f"{side}-shin")) + foot).moved(0.09 * x)
        result += jointed(arm, (ELBOW, f"{side}-arm"), (0, f"{side}-forearm")).moved(0.2 * x)
    head = lathe(8, (0, 1.05, skin), (0.13, 1.08, skin), (0.19, 1.17, skin), (0.19, 1.32, skin), (0, 1.4, skin))
    locks = (
        lathe(8, (0, -0.02, hair), (0.215, -0.02, hair), (0.2, 0.1, hair), (0.12, 0.18, hair), (0, 0.2, hair))
        .turned(-28)
        .moved(0, 1.27, -0.005)
    )
    face = (
        box(0.034, 0.06, 0.02, 0x2A2230).moved(0.062, 1.215, 0.172) + ball(0.04, skin, 4, 1).moved(0.185, 1.22)
    ).paired()
    face += ball(0.028, 0xE89A78, 4, 1).moved(0, 1.19, 0.18) + box(0.06, 0.012, 0.02, 0x9A4A40).moved(0, 1.135, 0.152)
    return result + (head + locks + face).on("head")


def hat(color: int, band: int, brim: float) -> Mesh:
    rings = ((0, 0.01, color), (brim, -0.01, color), (0.195, 0.035, color), (0.195, 0.035, band), (0.18, 0.075, band))
    return (
        lathe(8, *rings, (0.18, 0.075, color), (0.14, 0.145, color), (0, 0.16, color))
        .turned(-12)
        .moved(0, 1.345, -0.02)
        .on("head")
    )


def hero() -> Mesh:
    collar = lathe(7, (0.16, 1, 0xB83A2E), (0.165, 1.06, RED), (0.1, 1.11, RED))
    tail = polygon(
        RED, Vec(0.06, 1.08, -0.11), Vec(0.15, 1.05, -0.11), Vec(0.24, 1, -0.5), Vec(0.12, 1.06, -0.44)
    ).made_of(CLOTH)
    pack = box(0.27, 0.27, 0.16, WOOD, 0.9).moved(0, 0.7, -0.2) + box(0.17, 0.12, 0.05, DARK_WOOD).moved(0, 0.74, -0.29)
    pack += (
        rod(Vec(-0.19, 0.67, -0.21), Vec(0.19, 0.67, -0.21), 0.065, PLASTER, 6)
        + box(0.04, 0.3, 0.275, DARK_WOOD).moved(0.09, 0.74).paired()
    )
    feather = polygon(
        RED, Vec(0.19, 1.4, 0), Vec(0.23, 1.5, -0.08), Vec(0.22, 1.53, -0.26), Vec(0.2, 1.43, -0.14)
    ).made_of(CLOTH)
    kit = (collar + pack).on("chest") + tail.on("scarf") + hat(0xD9A648, DARK_WOOD, 0.28) + feather.on("head")
    return body(0xF5C39A, 0x7A3F22, 0x2F7FB8, 0xCDB88A) + kit


def farmer() -> Mesh:
    skirt = lathe(
        8,
        (0, 0.4, DARK_WOOD),
        (0.31, 0.33, PLASTER),
        (0.3, 0.39, PLASTER),
        (0.3, 0.39, RED),
        (0.26, 0.53, RED),
        (0.185, 0.68, RED),
    )
    bun = ball(0.09, 0x2E2226, 5, 2).moved(0, 1.2, -0.23).on("head")
    return (
        body(0xB97C55, 0x2E2226, PLASTER, 0xB97C55)
        + skirt.scaled(1, 1, 0.92).on("hips")
        + bun
        + hat(0xEBD080, TEAL, 0.36)
    )


def fisher() -> Mesh:
    beard = (
        lathe(6, (0, 0.93, 0xE8E4DC), (0.12, 1.04, 0xE8E4DC), (0.14, 1.16, 0xD5D0C8), (0, 1.16, 0xD5D0C8))
        .moved(z=0.085)
        .on("head")
    )
    return body(0xE9AE88, 0xD5D0C8, GOLD, 0x3A4A66) + beard + hat(0x2F4A6E, PLASTER, 0.23)


def leg(side: str, ahead: float, lift: float, drop: float, toe: float = 0) -> dict[str, Vec]:
    """Puts an ankle `ahead` of the hip and `lift` above its rest, when the hips are `drop` below theirs."""
    down = HIP - ANKLE - drop - lift
    bend = math.degrees(math.acos(min(math.hypot(ahead, down) / (HIP - ANKLE), 1)))
    swing = -math.degrees(math.atan2(ahead, down))
    return {f"{side}-thigh": Vec(swing - bend), f"{side}-shin": Vec(2 * bend), f"{side}-foot": Vec(toe - swing - bend)}


def arm(side: str, swing: float, out: float, elbow: float) -> dict[str, Vec]:
    return {f"{side}-arm": Vec(swing, 0, out if side == "left" else -out), f"{side}-forearm": Vec(-elbow)}


@dataclass(frozen=True)
class Gait:
    """A planted foot goes back at exactly `speed`. The left lands at the start of the cycle."""

    speed: float
    seconds: float
    stance: float  # the share of the cycle for which a foot is down
    effort: float  # from 0 for a stroll to 1 for a run

    def foot(self, phase: float) -> tuple[float, float, float]:
        t, reach = phase / 360 % 1, self.speed * self.seconds * self.stance / 2
        if t <= self.stance:
            return reach * (1 - 2 * t / self.stance), 0, 0
        t = (t - self.stance) / (1 - self.stance)
        ahead = reach * (2 * ease(0, 1, t) - 1) - 0.16 * self.effort * sin(360 * t)
        return (
            ahead,
            between(0.08, 0.26, self.effort) * sin(180 * t) ** 0.7,
            between(25, 75, self.effort) * sin(180 * t) * (1 - t),
        )

    def pose(self, phase: float) -> Pose:
        # Walkers are highest over the planted foot, and runners lowest.
        bounce = cos(2 * (phase - 180 * self.stance))
        drop = 0.075 + 0.035 * bounce if self.effort else 0.042 - 0.028 * bounce
        twist, lean = between(6, 14, self.effort) * cos(phase), between(3, 15, self.effort)
        turns = {"chest": Vec(lean, twist), "head": Vec(-0.7 * lean, -0.8 * twist)}
        turns["scarf"] = Vec(between(-35, 0, min(self.effort, 1)) + 10 * sin(2 * phase), 10 * sin(phase))
        for side, x in SIDES:
            ahead, lift, toe = self.foot(phase + 90 - 90 * x)
            swing = between(26, 55, self.effort) * cos(phase) * x
            turns |= leg(side, ahead, lift, drop, toe) | arm(
                side, swing, 10, between(18, 80, min(self.effort, 1)) - 0.3 * swing
            )
        return Pose(turns, {"hips": Vec(0, -drop, 0)})

    def clip(self) -> Clip:
        return Clip(self.seconds, 20, self.pose)


def idle(phase: float) -> Pose:
    breath = sin(2 * phase)
    drop = 0.012 + 0.006 * breath
    turns = {"chest": Vec(1.5 * breath), "head": Vec(-2 * breath, 16 * sin(phase)), "scarf": Vec(-38 + 4 * breath)}
    for side, x in SIDES:
        turns |= leg(side, 0.03 * x, 0, drop) | arm(side, 2, 11 + 1.5 * breath, 14)
    return Pose(turns, {"hips": Vec(0, -drop, 0)})


def wave(phase: float) -> Pose:
    pose = idle(phase)
    pose.turns |= {
        "head": Vec(-4, 0, -8),
        "right-arm": Vec(-15, 0, -125),
        "right-forearm": Vec(0, 0, -25 + 28 * sin(3 * phase)),
    }
    return pose


def jump(phase: float) -> Pose:
    t = ease(0, 250, phase)
    turns = {"chest": Vec(8 - 12 * t), "head": Vec(-10 * t), "scarf": Vec(-45)}
    turns |= leg("left", 0.2 * t, 0.26 * t, 0, 25) | leg("right", -0.2 * t, 0.06 * t, 0, 55)
    return Pose(turns | arm("left", 45 * t, 25, 40) | arm("right", -140 * t, 18, 25), {"hips": Vec()})


def fall(phase: float) -> Pose:
    turns = {"chest": Vec(6), "head": Vec(10), "scarf": Vec(55 + 12 * sin(2 * phase))}
    for side, x in SIDES:
        turns |= leg(side, 0.1 * x * cos(phase), 0.1 + 0.05 * x * sin(phase), 0, 25) | arm(
            side, 0, 105 + 14 * sin(phase), 25
        )
    return Pose(turns, {"hips": Vec()})


def people_models() -> dict[str, Model]:
    clips = {
        "idle": Clip(4, 12, idle),
        "walk": Gait(1.3, 0.76, 0.55, 0).clip(),
        "run": Gait(5.3, 0.48, 0.25, 1).clip(),
        "jump": Clip(0.28, 4, jump),
        "fall": Clip(0.6, 8, fall),
        "wave": Clip(2, 18, wave),
    }
    return {
        "hero": Model(hero(), skeleton(), clips | {"sprint": Gait(9.5, 0.36, 0.2, 1.3).clip()}, True),
        "farmer": Model(farmer(), skeleton(), clips, True),
        "fisher": Model(fisher(), skeleton(), clips, True),
    }
