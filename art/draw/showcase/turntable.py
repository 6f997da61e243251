"""Pixel art from a posed model, seen from any side."""

import math

from canvas import lit
from island.gltf import Model, Pose
from island.mesh import Corner, Face
from island.space import Vec, euler
from pixel.image import Image

SUN = Vec(-0.45, 0.65, 0.6).unit()  # from the viewer's upper left
TILT = euler(8)


def posed(model: Model, pose: Pose, corner: Corner) -> Vec:
    point, bone = corner.at, corner.bone
    while bone:
        parent, joint = model.bones[bone]
        turn = pose.turns.get(bone, Vec())
        point = (point - joint).turned(euler(turn.x, turn.y, turn.z)) + joint + pose.shifts.get(bone, Vec())
        bone = parent
    return point


def paint_of(face: Face, normal: Vec) -> int:
    """One of a few tones, so that a sheet fits a palette."""
    sun = max(normal.x * SUN.x + normal.y * SUN.y + normal.z * SUN.z, 0)
    red, green, blue, _ = lit(face.corners[0].color, 0.7 + 0.125 * round(3 * sun))
    return int.from_bytes(bytes([*(min(int(c), 255) | 3 for c in (red, green, blue)), 255]), "big")


def views(model: Model, pose: Pose, size: tuple[int, int], scale: float, yaws: list[float]) -> list[Image]:
    """The model stands on the middle of the bottom edge, at `scale` pixels to a metre."""
    faces = [(face, [posed(model, pose, corner) for corner in face.corners]) for face in model.mesh.faces]
    return [view(faces, size, scale, yaw) for yaw in yaws]


def view(faces: list[tuple[Face, list[Vec]]], size: tuple[int, int], scale: float, yaw: float) -> Image:
    image, turn = Image(*size), euler(y=yaw)
    nearest: dict[tuple[int, int], float] = {}
    for face, points in faces:
        a, b, c = (point.turned(turn).turned(TILT) * scale for point in points)
        normal = (b - a).cross(c - a)
        if abs(normal.z) < 1e-9 or (normal.z < 0 and not face.material.two_sided):
            continue
        paint = paint_of(face, normal.unit() * math.copysign(1, normal.z))
        for y in range(math.floor(min(a.y, b.y, c.y)), math.ceil(max(a.y, b.y, c.y))):
            for x in range(math.floor(min(a.x, b.x, c.x)), math.ceil(max(a.x, b.x, c.x))):
                shares = [
                    ((q.x - p.x) * (y + 0.5 - p.y) - (q.y - p.y) * (x + 0.5 - p.x)) / normal.z
                    for p, q in ((b, c), (c, a), (a, b))
                ]
                depth = shares[0] * a.z + shares[1] * b.z + shares[2] * c.z
                if min(shares) >= 0 and depth > nearest.get((x, y), -math.inf):
                    nearest[x, y] = depth
                    image.dot(size[0] // 2 + x, size[1] - 3 - y, paint)
    return image.outlined()
