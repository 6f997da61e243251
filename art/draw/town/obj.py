"""Writes meshes as OBJ files that share one MTL file."""

from island.mesh import Face, Mesh

LIBRARY = "shapes.mtl"
Paint = tuple[int, str]  # a colour, and a material's name
# Ke is the light given off, and Pr the roughness.
FINISHES = {
    "paint": "",
    "room": "Ke 1.7 1.1 0.42\n",
    "lamp": "Ke 50 35 15\n",
    "dial": "Ke 1 0.9 0.66\n",
    "gloss": "Pr 0.08\n",
}


def paint_of(face: Face) -> Paint:
    red, green, blue = (round(channel) for channel in face.corners[0].color[:3])
    return (red << 16 | green << 8 | blue, face.material.name)


def name_of(paint: Paint) -> str:
    return f"{paint[1]}_{paint[0]:06x}"


def channels(color: int) -> str:
    return " ".join(f"{(color >> shift & 255) / 255:.3f}" for shift in (16, 8, 0))


def obj(mesh: Mesh) -> str:
    numbers: dict[str, int] = {}
    lines = []
    for paint in sorted(set(map(paint_of, mesh.faces))):
        lines.append(f"usemtl {name_of(paint)}")
        for face in mesh.faces:
            if paint_of(face) == paint:
                points = ("v {:g} {:g} {:g}".format(*corner.at.rounded()) for corner in face.corners)
                lines.append("f " + " ".join(str(numbers.setdefault(point, len(numbers) + 1)) for point in points))
    return "\n".join((f"mtllib {LIBRARY}", *numbers, *lines, ""))


def material(paint: Paint) -> str:
    return f"newmtl {name_of(paint)}\nKd {channels(paint[0])}\n{FINISHES[paint[1]]}"


def obj_files(folder: str, meshes: dict[str, Mesh]) -> dict[str, bytes]:
    paints = sorted({paint_of(face) for mesh in meshes.values() for face in mesh.faces})
    texts = {f"{name}.obj": obj(mesh) for name, mesh in meshes.items()} | {LIBRARY: "\n".join(map(material, paints))}
    return {f"{folder}/{name}": text.encode() for name, text in texts.items()}
