"""The palette, and solids given by their extents."""

from collections.abc import Sequence
from dataclasses import replace

from canvas import mix, rgb
from island.mesh import Material, Mesh, box, join, polygon
from island.space import Vec, around

Span = tuple[float, float]
Outline = Sequence[tuple[float, float]]

WHITE, CREAM, STONE, DARK_STONE = 0xFFFFFF, 0xF4EDDE, 0xCDBFA6, 0x9C917F
WOOD, DARK_WOOD, IRON, GOLD = 0xA9794A, 0x57402F, 0x30343A, 0xE8B640
GLASS, WATER, COPPER, RED = 0x3C5568, 0x3A8CA0, 0x62AE98, 0xC8493A
GRASS, LEAF, GRAVEL = 0x86AC52, 0x4F8442, 0xDCC9A0
GREYS = (0xFFFFFF, 0xE6E6E6, 0xF3F3F3, 0xDADADA)
ROOM_LIGHT, LAMP_LIGHT, DIAL_LIGHT, GLOSS = map(Material, ("room", "lamp", "dial", "gloss"))


def both(half: float) -> Span:
    return (-half, half)


def block(x: Span, y: Span, z: Span, color: int) -> Mesh:
    return box(x[1] - x[0], y[1] - y[0], z[1] - z[0], color).moved(sum(x) / 2, y[0], sum(z) / 2)


def relief(depth: float, y: Span, z: Span, color: int) -> Mesh:
    """A block with no back, to go on a wall at x = 0."""
    faces = block((0, depth), y, z, color).faces
    return Mesh(tuple(face for face in faces if any(corner.at.x > 1e-6 for corner in face.corners)))


def floor(x: Span, y: float, z: Span, color: int) -> Mesh:
    return polygon(color, Vec(x[0], y, z[0]), Vec(x[0], y, z[1]), Vec(x[1], y, z[1]), Vec(x[1], y, z[0]))


def disc(sides: int, radius: float, y: float, color: int) -> Mesh:
    return polygon(color, *(around(360 * (i + 0.5) / sides, radius, y) for i in range(sides)))


def sheet(x: float, outline: Outline, color: int) -> Mesh:
    """It faces +X. The outline is of (z, y), and goes from +Z to -Z along the bottom. Its first point sees the rest."""
    return polygon(color, *(Vec(x, y, z) for z, y in outline))


def panel(x: float, y: Span, z: Span, color: int) -> Mesh:
    return sheet(x, ((z[1], y[0]), (z[0], y[0]), (z[0], y[1]), (z[1], y[1])), color)


def extruded(x: Span, outline: Outline, color: int) -> Mesh:
    sides = (
        polygon(color, Vec(x[0], a[1], a[0]), Vec(x[0], b[1], b[0]), Vec(x[1], b[1], b[0]), Vec(x[1], a[1], a[0]))
        for a, b in zip(outline, [*outline[1:], outline[0]])
    )
    return sheet(x[1], outline, color) + sheet(x[0], outline, color).flipped() + join(sides)


def symmetric(*half: tuple[float, float]) -> Outline:
    """An outline from its +Z half, which is given from the bottom up."""
    return [(0, half[0][1]), *((-z, y) for z, y in half if z), *reversed(half)]


def arch(half: float, low: float, high: float) -> Outline:
    return symmetric((half, low), (half, high - half * 1.2), (half * 0.7, high - half * 0.45), (0, high))


def left_and_right(mesh: Mesh) -> Mesh:
    return mesh + mesh.scaled(1, 1, -1).flipped()


def two_faced(flat: Mesh) -> Mesh:
    """Gives a back to what is flat, a little behind it."""
    a, b, c = (corner.at for corner in flat.faces[0].corners)
    return flat + flat.flipped().at((b - a).cross(c - a).unit() * -0.01)


def tinted(mesh: Mesh, color: int) -> Mesh:
    """For a mesh of greys."""
    return mesh.changed(lambda corner: replace(corner, color=mix(rgb(0), rgb(color), corner.color[0] / 255)))
