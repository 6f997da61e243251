"""Meshes of coloured triangles, and the few solids that every model is put together from."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from canvas import Color, chance, mix, rgb

from .space import UP, Vec, around, ease, euler

SHADE = (0.42, 0.46, 0.58)  # what is left of each channel in the deepest baked shadow
Ring = tuple[float, float, int]  # radius, height and colour


@dataclass(frozen=True)
class Material:
    name: str
    glow: int = 0
    cutout: bytes = b""  # a PNG
    two_sided: bool = False
    opacity: float = 1


PAINT = Material("paint")
CLOTH = Material("cloth", two_sided=True)
LAMP = Material("lamp", glow=0xFFC45C)


@dataclass(frozen=True)
class Corner:
    at: Vec
    color: Color
    uv: tuple[float, float] = (0, 0)
    bone: str = ""


@dataclass(frozen=True)
class Face:
    corners: tuple[Corner, ...]  # three, anticlockwise
    material: Material = PAINT


@dataclass(frozen=True)
class Mesh:
    faces: tuple[Face, ...] = ()

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(self.faces + other.faces)

    def changed(self, change: Callable[[Corner], Corner]) -> Mesh:
        return Mesh(tuple(Face(tuple(map(change, face.corners)), face.material) for face in self.faces))

    def bent(self, bend: Callable[[Vec], Vec]) -> Mesh:
        return self.changed(lambda corner: replace(corner, at=bend(corner.at)))

    def at(self, place: Vec) -> Mesh:
        return self.bent(lambda p: p + place)

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> Mesh:
        return self.at(Vec(x, y, z))

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> Mesh:
        turn = euler(x, y, z)
        return self.bent(lambda p: p.turned(turn))

    def scaled(self, x: float, y: float, z: float) -> Mesh:
        return self.bent(lambda p: Vec(p.x * x, p.y * y, p.z * z))

    def flipped(self) -> Mesh:
        return Mesh(tuple(Face(face.corners[::-1], face.material) for face in self.faces))

    def mirrored(self) -> Mesh:
        return self.scaled(-1, 1, 1).flipped()

    def paired(self) -> Mesh:
        return self + self.mirrored()

    def ringed(self, count: int) -> Mesh:
        return join(self.turned(y=360 * i / count) for i in range(count))

    def rough(self, amount: float, seed: int = 0) -> Mesh:
        return self.bent(lambda p: p + Vec(*(chance(seed, axis, *p.rounded()) * 2 - 1 for axis in range(3))) * amount)

    def painted(self, paint: Callable[[Vec], Color]) -> Mesh:
        return self.changed(lambda corner: replace(corner, color=paint(corner.at)))

    def graded(self, low: float, dark: int, high: float, light: int) -> Mesh:
        return self.painted(lambda p: mix(rgb(dark), rgb(light), (p.y - low) / (high - low)))

    def grounded(self, height: float, depth: float = 0.7) -> Mesh:
        """Darker towards the ground, which hides some of the sky."""
        return self.changed(lambda c: replace(c, color=shadowed(c.color, depth * ease(height, 0, c.at.y))))

    def made_of(self, material: Material) -> Mesh:
        return Mesh(tuple(Face(face.corners, material) for face in self.faces))

    def on(self, bone: str) -> Mesh:
        return self.changed(lambda corner: replace(corner, bone=bone))


def shadowed(color: Color, share: float) -> Color:
    return mix(color, (color[0] * SHADE[0], color[1] * SHADE[1], color[2] * SHADE[2], color[3]), share)


def join(meshes: Iterable[Mesh]) -> Mesh:
    return Mesh(tuple(face for mesh in meshes for face in mesh.faces))


def fan(corners: Sequence[Corner]) -> Mesh:
    """A convex polygon, less any triangles that have no area."""
    triangles = ((corners[0], b, c) for b, c in zip(corners[1:], corners[2:]))
    return Mesh(tuple(Face((a, b, c)) for a, b, c in triangles if (b.at - a.at).cross(c.at - a.at).length() > 1e-7))


def polygon(color: int, *points: Vec) -> Mesh:
    return fan([Corner(point, rgb(color)) for point in points])


def loft(rings: Sequence[Sequence[Corner]]) -> Mesh:
    """A skin over closed rings, from the bottom up."""
    return join(
        fan((low[i - 1], low[i], high[i], high[i - 1])) for low, high in zip(rings, rings[1:]) for i in range(len(low))
    )


def lathe(sides: int, *profile: Ring) -> Mesh:
    """A flat side faces +Z. A ring given twice makes a sharp change of colour."""
    angles = [360 * (i + 0.5) / sides for i in range(sides)]
    return loft([[Corner(around(a, radius, y), rgb(color)) for a in angles] for radius, y, color in profile])


def drum(sides: int, radius: float, height: float, color: int, top: float = 1) -> Mesh:
    """It stands on the origin. `top` is its radius there, as a share of that at the bottom."""
    low, high = (
        [around(360 * (i + 0.5) / sides, r, y) for i in range(sides)] for r, y in ((radius, 0), (radius * top, height))
    )
    wall = lathe(sides, (radius, 0, color), (radius * top, height, color))
    return wall + polygon(color, *low[::-1]) + polygon(color, *high)


def box(width: float, height: float, depth: float, color: int, top: float = 1) -> Mesh:
    return drum(4, math.sqrt(0.5), height, color, top).scaled(width, 1, depth)


def along(mesh: Mesh, start: Vec, end: Vec) -> Mesh:
    """Moves the origin to `start`, and leans the Y axis towards `end`."""
    way = (end - start).unit()
    return mesh.turned(math.degrees(math.acos(way.y)), math.degrees(math.atan2(way.x, way.z))).at(start)


def rod(start: Vec, end: Vec, radius: float, color: int, sides: int = 4, top: float = 1) -> Mesh:
    return along(drum(sides, radius, (end - start).length(), color, top), start, end)


def ball(radius: float, color: int, sides: int = 6, rings: int = 3) -> Mesh:
    """Each ring is turned half a side from the last, which makes it of even triangles."""
    paint, result = rgb(color), Mesh()
    rows = [
        [
            Corner((UP * -radius).turned(euler(-180 * j / (rings + 1), 360 * (i + j / 2) / sides)), paint)
            for i in range(sides)
        ]
        for j in range(rings + 2)
    ]
    for low, high in zip(rows, rows[1:]):
        for i in range(sides):
            result += fan((low[i - 1], low[i], high[i - 1])) + fan((low[i], high[i], high[i - 1]))
    return result
