"""Models with bones and clips, and how they are written as binary glTF."""

import json
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from canvas import Color, rgb

from .mesh import Corner, Face, Material, Mesh
from .space import Vec, euler

Json = dict[str, object]
Row = tuple[float, ...]
COMPONENTS = {"B": 5121, "H": 5123, "f": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
VERTICES, INDICES = 34962, 34963


@dataclass
class Pose:
    """By bone: angles as `euler` takes them, and shifts from where it rests."""

    turns: dict[str, Vec]
    shifts: dict[str, Vec] = field(default_factory=dict)


@dataclass(frozen=True)
class Clip:
    seconds: float
    steps: int
    pose: Callable[[float], Pose]  # of a phase from 0 to 360


@dataclass(frozen=True)
class Model:
    """Without a skin, each bone is a node that carries its own triangles."""

    mesh: Mesh
    bones: dict[str, tuple[str, Vec]] = field(default_factory=dict)  # the parent, and the place in the model
    clips: dict[str, Clip] = field(default_factory=dict)
    skinned: bool = False


def linear(color: Color) -> list[float]:
    return [c / 3294.6 if c <= 10.31 else ((min(c, 255) / 255 + 0.055) / 1.055) ** 2.4 for c in color[:3]]


class Writer:
    def __init__(self, name: str, model: Model) -> None:
        self.model = model
        self.bones = {"": ("", Vec())} | model.bones
        self.numbers = {bone: i for i, bone in enumerate(self.bones)}
        self.lists: dict[str, list[Json]] = {}
        self.known: dict[object, int] = {}
        self.data = bytearray()
        self.add_nodes(name)
        for clip_name, clip in model.clips.items():
            self.add_clip(clip_name, clip)

    def add(self, kind: str, item: Json) -> int:
        self.lists.setdefault(kind, []).append(item)
        return len(self.lists[kind]) - 1

    def view(self, data: bytes, target: int = 0) -> int:
        item: Json = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        self.data += data + bytes(-len(data) % 4)
        return self.add("bufferViews", item | {"target": target} if target else item)

    def accessor(
        self, code: str, rows: Sequence[Row], target: int = 0, bounds: bool = False, unit: bool = False
    ) -> int:
        layout = struct.Struct(f"<{len(rows[0])}{code}")
        data = b"".join(layout.pack(*row) for row in rows)
        key = (data, layout.format, target, bounds, unit)
        if key not in self.known:
            item: Json = {"bufferView": self.view(data, target), "componentType": COMPONENTS[code]}
            item |= {"count": len(rows), "type": TYPES[len(rows[0])]}
            if bounds:
                columns = list(zip(*layout.iter_unpack(data)))
                item |= {"min": [min(column) for column in columns], "max": [max(column) for column in columns]}
            self.known[key] = self.add("accessors", item | {"normalized": True} if unit else item)
        return self.known[key]

    def material(self, material: Material) -> int:
        if material not in self.known:
            surface: Json = {"metallicFactor": 0}
            item: Json = {"name": material.name, "pbrMetallicRoughness": surface}
            if material.glow:
                item["emissiveFactor"] = [round(channel, 3) for channel in linear(rgb(material.glow))]
            if material.two_sided:
                item["doubleSided"] = True
            if material.opacity < 1:
                surface["baseColorFactor"] = [1, 1, 1, material.opacity]
                item["alphaMode"] = "BLEND"
            if material.cutout:
                image = self.add("images", {"bufferView": self.view(material.cutout), "mimeType": "image/png"})
                sampler = self.add("samplers", {"wrapS": 33071, "wrapT": 33071})
                surface["baseColorTexture"] = {"index": self.add("textures", {"source": image, "sampler": sampler})}
                item["alphaMode"] = "MASK"
            self.known[material] = self.add("materials", item)
        return self.known[material]

    def primitive(self, faces: Sequence[Face], origin: Vec) -> Json:
        """With no normals a reader shades each face flat. Cut-outs face the sky, to be lit as the ground is."""
        material = faces[0].material

        def vertex(corner: Corner) -> tuple[Row, ...]:
            color = (*(round(255 * channel) for channel in linear(corner.color)), 255)
            return ((corner.at - origin).rounded(), color, corner.uv, (self.numbers[corner.bone], 0, 0, 0))

        seen: dict[tuple[Row, ...], int] = {}
        indices = [(seen.setdefault(vertex(corner), len(seen)),) for face in faces for corner in face.corners]
        places, colors, uvs, joints = zip(*seen)
        attributes = {
            "POSITION": self.accessor("f", places, VERTICES, bounds=True),
            "COLOR_0": self.accessor("B", colors, VERTICES, unit=True),
        }
        if material.cutout:
            attributes["TEXCOORD_0"] = self.accessor("f", uvs, VERTICES)
            attributes["NORMAL"] = self.accessor("f", [(0, 1, 0)] * len(seen), VERTICES)
        if self.model.skinned:
            attributes["JOINTS_0"] = self.accessor("B", joints, VERTICES)
            attributes["WEIGHTS_0"] = self.accessor("B", [(255, 0, 0, 0)] * len(seen), VERTICES, unit=True)
        return {
            "attributes": attributes,
            "indices": self.accessor("H", indices, INDICES),
            "material": self.material(material),
        }

    def mesh(self, faces: Sequence[Face], origin: Vec) -> int:
        materials = dict.fromkeys(face.material for face in faces)
        groups = ([face for face in faces if face.material == material] for material in materials)
        return self.add("meshes", {"primitives": [self.primitive(group, origin) for group in groups]})

    def offset(self, bone: str) -> Vec:
        parent, place = self.bones[bone]
        return place - self.bones[parent][1]

    def add_nodes(self, name: str) -> None:
        for bone, (_, place) in self.bones.items():
            node: Json = {"name": bone, "translation": self.offset(bone).rounded()} if bone else {"name": name}
            if children := [self.numbers[child] for child, (parent, _) in self.model.bones.items() if parent == bone]:
                node["children"] = children
            faces = [face for face in self.model.mesh.faces if face.corners[0].bone == bone]
            if faces and not self.model.skinned:
                node["mesh"] = self.mesh(faces, place)
            self.add("nodes", node)
        roots = [0]
        if self.model.skinned:
            binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(at * -1).rounded(), 1) for _, at in self.bones.values()]
            self.add("skins", {"joints": list(self.numbers.values()), "inverseBindMatrices": self.accessor("f", binds)})
            roots.append(
                self.add("nodes", {"name": "body", "mesh": self.mesh(self.model.mesh.faces, Vec()), "skin": 0})
            )
        self.add("scenes", {"nodes": roots})

    def add_clip(self, name: str, clip: Clip) -> None:
        poses = [clip.pose(360 * i / clip.steps) for i in range(clip.steps + 1)]
        times = self.accessor("f", [(clip.seconds * i / clip.steps,) for i in range(clip.steps + 1)], bounds=True)
        tracks: list[tuple[str, str, Sequence[Row]]] = []
        for bone in poses[0].turns:
            turns = (euler(*pose.turns[bone].rounded()) for pose in poses)
            tracks.append((bone, "rotation", [tuple(round(part, 6) + 0.0 for part in turn) for turn in turns]))
        for bone in poses[0].shifts:
            tracks.append((bone, "translation", [(self.offset(bone) + pose.shifts[bone]).rounded() for pose in poses]))
        samplers = [{"input": times, "output": self.accessor("f", rows)} for _, _, rows in tracks]
        targets = [{"node": self.numbers[bone], "path": path} for bone, path, _ in tracks]
        channels = [{"sampler": i, "target": target} for i, target in enumerate(targets)]
        self.add("animations", {"name": name, "samplers": samplers, "channels": channels})


def glb(name: str, model: Model | Mesh) -> bytes:
    writer = Writer(name, Model(model) if isinstance(model, Mesh) else model)
    head = {"asset": {"version": "2.0"}, "scene": 0, "buffers": [{"byteLength": len(writer.data)}]}
    text = json.dumps({**head, **writer.lists}, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = (
        struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(writer.data), b"BIN") + writer.data
    )
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
