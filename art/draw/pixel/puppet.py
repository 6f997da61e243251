"""A side-on animal made of a drawn head and torso, and of limbs, tail and scarf that follow a pose."""

import math
from dataclasses import dataclass

from .image import Image, Point, grid, oval_points

# A head marks its eyes with E (top), H (glint), F (bottom) and G (corners); each look fills them in, "_" being fur.
LOOKS = {"open": "kWk_", "blink": "__k_", "shut": "__kk", "glad": "kk_k"}


@dataclass(frozen=True)
class Build:
    """Places are in pixels on the canvas, for the figure at rest."""

    size: tuple[int, int]
    head: str
    head_at: tuple[int, int]
    torso: str
    torso_at: tuple[int, int]
    hip: Point
    sole: int
    shoulder: Point
    reach: float  # Pixels to one unit of a pose.
    limb: int
    tail: tuple[float, float]  # Length and greatest radius.
    scarf: int
    fur: str = "roO"
    tail_bands: str = "   **"  # From root to tip; a star is a marking.
    marking: str = "cCC"
    paws: str = "cC"  # Far and near.
    sleeve: str = "O"


@dataclass(frozen=True)
class Pose:
    """Feet are measured from the ground under the hip and hands from the shoulder: x forward, y down."""

    near_foot: Point = (-2, 0)
    far_foot: Point = (2, 0)
    near_hand: Point = (-1, 3)
    far_hand: Point = (3, 2.5)
    sink: int = 0
    lean: int = 0
    nod: int = 0
    tail: float = 28  # Degrees above straight back.
    wind: float = 0  # At 0 the scarf hangs; at 1 it streams; above that it flies up.
    flutter: float = 0
    look: str = "open"


def face(head: str, look: str, fur: str = "O") -> Image:
    return grid(head.translate(str.maketrans("EHFG", LOOKS[look].replace("_", fur))))


def draw(build: Build, pose: Pose) -> Image:
    hip = (build.hip[0], build.hip[1] + pose.sink)
    shoulder = (build.shoulder[0] + pose.lean, build.shoulder[1] + pose.sink)
    torso_x, torso_y = build.torso_at[0], build.torso_at[1] + pose.sink
    tail, body = Image(*build.size), Image(*build.size)
    _scarf(body, build, (torso_x, torso_y), pose)
    _tail(tail, build, (torso_x + 1, hip[1] - 0.5), pose.tail)
    _arm(body, build, (shoulder[0] + 1, shoulder[1]), pose.far_hand, build.fur[1] + build.paws[0])
    _leg(body, build, (hip[0] + build.reach, hip[1]), pose.far_foot, build.fur[0] + build.paws[0])
    _leg(body, build, (hip[0] - build.reach * 1.4, hip[1]), pose.near_foot, build.fur[1] + build.paws[1])
    body.paste(grid(build.torso), torso_x, torso_y)
    head = face(build.head, pose.look, build.fur[2])
    body.paste(head, build.head_at[0] + pose.lean, build.head_at[1] + pose.sink + pose.nod)
    _arm(body, build, shoulder, pose.near_hand, build.sleeve + build.paws[1])
    return tail.outlined().paste(body.outlined())


def _leg(image: Image, build: Build, hip: Point, foot: Point, paints: str) -> None:
    ankle = (build.hip[0] + foot[0] * build.reach, build.sole + foot[1] * build.reach - (build.limb - 1) // 2)
    # A lifted foot pushes the knee forward.
    knee = ((hip[0] + ankle[0]) / 2 - foot[1] * build.reach * 0.5, (hip[1] + ankle[1]) / 2)
    image.line(knee, ankle, paints[0], build.limb)
    image.line(hip, knee, paints[0], build.limb)
    height = 2 if build.reach > 1 else 1
    x, y = math.floor(ankle[0] + 0.5) - build.limb // 2, math.floor(build.sole + foot[1] * build.reach + 0.5)
    image.rect(x, y - height + 1, build.limb, height, paints[1])
    image.rect(x, y, build.limb + (build.reach >= 1), 1, paints[1])


def _arm(image: Image, build: Build, shoulder: Point, hand: Point, paints: str) -> None:
    # The paw and its outline stay on the canvas.
    paw = (min(shoulder[0] + hand[0] * build.reach, image.width - 2), shoulder[1] + hand[1] * build.reach)
    image.line(shoulder, paw, paints[0], 2 if build.reach >= 1 else 1)
    image.line(paw, paw, paints[1], 2 if build.reach >= 1 else 1)


def _tail(image: Image, build: Build, root: Point, degrees: float) -> None:
    length, radius = build.tail
    x, y = root
    for step in range(16):
        along = step / 15
        angle = math.radians(degrees * (0.2 + 1.5 * along))
        r = 0.7 + (radius - 0.7) * math.sin(math.pi * along**1.15)
        # The tail bends upward rather than leave the canvas.
        x, y = max(x - math.cos(angle) * length / 16, r + 0.8), y - math.sin(angle) * length / 16
        ramp = build.marking if build.tail_bands[step * len(build.tail_bands) // 16] == "*" else build.fur
        for i, j, u, v in oval_points(x, y, r, r):
            if -u * math.cos(angle) - v * math.sin(angle) > -0.3 or not image.get(i, j):
                side = u * math.sin(angle) - v * math.cos(angle)
                image.dot(i, j, ramp[0 if side < -0.55 else 2 if side > 0.25 else 1])


def _scarf(image: Image, build: Build, knot: Point, pose: Pose) -> None:
    angle = math.radians(20 - 28 * pose.wind)
    for step in range(build.scarf):
        wave = math.sin(step * 5 / build.scarf - pose.flutter * math.tau) * step * 0.25 * min(pose.wind + 0.3, 1)
        x, y = max(knot[0] - step * math.cos(angle), 1), knot[1] + step * math.sin(angle) + wave + 0.5
        image.dot(x, y, "T")
        if build.reach >= 1:
            image.dot(x, y + 1, "t")


def stride(count: int, length: float, lift: float, wind: float, lean: int = 0) -> list[Pose]:
    """A walk or run. Feet land in the first frame and the middle one."""

    def foot(phase: float) -> Point:
        return (math.cos(phase) * length, min(math.sin(phase - 0.3 * lean), 0) * lift)

    def hand(phase: float) -> Point:
        return (-math.cos(phase) * length * 0.8, 3 - abs(math.cos(phase)) * (1 + lean))

    poses = []
    for i in range(count):
        phase, other = math.tau * i / count, math.tau * i / count + math.pi
        sink = int(i % (count // 2) == 0)
        tail = 36 - 20 * wind + 7 * math.sin(2 * phase)
        poses.append(Pose(foot(phase), foot(other), hand(phase), hand(other), sink, lean, 0, tail, wind, i / count))
    return poses
