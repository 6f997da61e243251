"""Vectors, turns and easing."""

from __future__ import annotations

import math
from dataclasses import dataclass

Quaternion = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Vec:
    x: float = 0
    y: float = 0
    z: float = 0

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return self + other * -1

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def cross(self, b: Vec) -> Vec:
        return Vec(self.y * b.z - self.z * b.y, self.z * b.x - self.x * b.z, self.x * b.y - self.y * b.x)

    def length(self) -> float:
        return math.hypot(self.x, self.y, self.z)

    def unit(self) -> Vec:
        return self * (1 / self.length())

    def turned(self, turn: Quaternion) -> Vec:
        axis = Vec(*turn[:3])
        return self + axis.cross(axis.cross(self) + self * turn[3]) * 2

    def rounded(self) -> tuple[float, float, float]:
        """To a tenth of a millimetre, so that corners which should meet do."""
        return (round(self.x, 4) + 0.0, round(self.y, 4) + 0.0, round(self.z, 4) + 0.0)


UP = Vec(0, 1, 0)


def euler(x: float = 0, y: float = 0, z: float = 0) -> Quaternion:
    """About Z, then X, then Y."""
    (sx, cx), (sy, cy), (sz, cz) = ((sin(angle / 2), cos(angle / 2)) for angle in (x, y, z))
    return (
        sx * cy * cz + cx * sy * sz,
        cx * sy * cz - sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    )


def sin(degrees: float) -> float:
    return math.sin(math.radians(degrees))


def cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


def around(degrees: float, radius: float, y: float = 0) -> Vec:
    """On a circle about the Y axis, from +Z towards +X."""
    return Vec(radius * sin(degrees), y, radius * cos(degrees))


def ease(start: float, end: float, value: float) -> float:
    """Goes smoothly from 0 at `start` to 1 at `end`, whichever is the greater."""
    t = (value - start) / (end - start)
    return 0 if t <= 0 else 1 if t >= 1 else t * t * (3 - 2 * t)


def between(a: float, b: float, share: float) -> float:
    return a + (b - a) * share
