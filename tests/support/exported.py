"""Reads GLB and OBJ files from the formats' descriptions, with none of the engine's code, and writes small models."""

import json
import math
import os
import shutil
import struct
import subprocess
import zlib
from collections import defaultdict
from pathlib import Path

from .cli import CommandTest

COMPONENTS = {5121: "B", 5123: "H", 5125: "I", 5126: "f"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
NODE_PATH = os.pathsep.join(filter(None, (os.path.abspath("build/npm/node_modules"), os.environ.get("NODE_PATH"))))


def matrix(translation=(0, 0, 0), rotation=(0, 0, 0, 1), scale=(1, 1, 1)):
    """Three rows of four."""
    x, y, z, w = rotation
    turn = (
        (1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)),
        (2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)),
        (2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)),
    )
    return [[value * factor for value, factor in zip(row, scale)] + [shift] for row, shift in zip(turn, translation)]


def about(axis, degrees):
    half = math.radians(degrees) / 2
    return [math.sin(half) * (letter == axis) for letter in "xyz"] + [math.cos(half)]


def product(a, b):
    return [[sum(row[k] * b[k][j] for k in range(3)) + row[3] * (j == 3) for j in range(4)] for row in a]


def carry(m, point):
    return tuple(row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3] for row in m)


def cross(a, b):
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def face_normal(triangle):
    a, b, c = triangle
    return cross([q - p for p, q in zip(a, b)], [q - p for p, q in zip(a, c)])


class Glb:
    def __init__(self, path):
        data = Path(path).read_bytes()
        magic, version, total, size, kind = struct.unpack_from("<4sIII4s", data)
        assert (magic, version, total, kind) == (b"glTF", 2, len(data), b"JSON")
        self.json, self.binary = json.loads(data[20 : 20 + size]), data[28 + size :]
        self.nodes = self.json.get("nodes", [])
        self.roots = self.json["scenes"][0]["nodes"] if self.nodes else []

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.binary[view["byteOffset"] : view["byteOffset"] + view["byteLength"]]

    def accessor(self, index):
        accessor = self.json["accessors"][index]
        form = f"<{WIDTHS[accessor['type']]}{COMPONENTS[accessor['componentType']]}"
        return list(struct.iter_unpack(form, self.view(accessor["bufferView"])))

    def named(self, name):
        return next(node for node in self.nodes if node.get("name") == name)

    def primitive(self, node):
        return self.json["meshes"][node["mesh"]]["primitives"][0]

    def copies(self, node):
        """The translation, rotation and scale of each copy in a batch; None for a plain node."""
        holder = node.get("extensions", {}).get("EXT_mesh_gpu_instancing", node.get("extras", {}))
        if "attributes" not in holder:
            return None
        return list(zip(*(self.accessor(holder["attributes"][key]) for key in ("TRANSLATION", "ROTATION", "SCALE"))))

    def instances(self):
        """The instance list, found as docs/export.md says."""
        found = []
        for node in self.nodes:
            extras = node.get("extras", {})
            labels = {key: extras[key] for key in ("recipe", "url", "name", "role") if key in extras}
            if "instance" in extras:
                numbers = [extras["instance"]]
                poses = [(node.get("translation", [0] * 3), node.get("rotation", [0, 0, 0, 1]), node.get("scale", [1] * 3))]
            elif "instances" in extras:
                numbers, poses = [low + 65536 * high for low, high in self.accessor(extras["instances"])], self.copies(node)
            else:
                continue
            sign = -1 if extras.get("mirrored") else 1
            for number, (position, rotation, scale) in zip(numbers, poses, strict=True):
                found.append((number, labels | {"position": position, "rotation": rotation, "scale": [sign * scale[0], *scale[1:]]}))
        found.sort(key=lambda pair: pair[0])
        assert [number for number, _ in found] == list(range(len(found)))
        return [instance for _, instance in found]

    def places(self, root, above):
        node = self.nodes[root]
        place = product(above, matrix(**{key: node[key] for key in ("translation", "rotation", "scale") if key in node}))
        found = {root: place}
        for child in node.get("children", []):
            found |= self.places(child, place)
        return found

    def points(self, node, attributes, place, places):
        points = self.accessor(attributes["POSITION"])
        if "skin" not in node:
            return [carry(place, point) for point in points]
        skin = self.json["skins"][node["skin"]]
        binds = [[bind[row::4] for row in range(3)] for bind in self.accessor(skin["inverseBindMatrices"])]
        bones = [product(places[joint], bind) for joint, bind in zip(skin["joints"], binds)]
        return [
            tuple(sum(weight * carry(bones[joint], point)[axis] for joint, weight in zip(joints, weights)) for axis in range(3))
            for point, joints, weights in zip(points, self.accessor(attributes["JOINTS_0"]), self.accessor(attributes["WEIGHTS_0"]))
        ]

    def triangles(self, above=matrix(), roots=None, copies=slice(None)):
        """By material, in world space, anticlockwise from the front."""
        found = defaultdict(list)
        places = {index: place for root in roots or self.roots for index, place in self.places(root, above).items()}
        for index, own in places.items():
            node = self.nodes[index]
            for primitive in self.json["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
                corners = [corner for (corner,) in self.accessor(primitive["indices"])]
                for pose in (self.copies(node) or [()])[copies]:
                    place = product(own, matrix(*pose))
                    points = self.points(node, primitive["attributes"], place, places)
                    way = -1 if dot(place[0], cross(place[1], place[2])) < 0 else 1
                    name = self.json["materials"][primitive["material"]].get("name", "")
                    found[name] += [[points[i] for i in corners[at : at + 3]][::way] for at in range(0, len(corners), 3)]
        return found


class Obj:
    """`triangles` is by material, and `corners` has the numbers of each one's v, vt and vn lines."""

    def __init__(self, path):
        self.triangles, self.corners, self.objects, self.materials = defaultdict(list), defaultdict(list), [], {}
        lists = {"v": [], "vt": [], "vn": []}
        for key, *words in self.lines(path):
            if key in lists:
                lists[key].append(tuple(map(float, words)))
            elif key == "f":
                face = [
                    [items[int(i) - (int(i) > 0)] if i else None for i, items in zip(word.split("/"), lists.values())]
                    for word in words
                ]
                self.corners[material].append(face)
                self.triangles[material].append([corner[0][:3] for corner in face])
            elif key == "usemtl":
                (material,) = words
            elif key == "mtllib":
                (self.library,) = words
                self.read_library(Path(path).parent / self.library)
            else:
                assert key in ("o", "g"), key
                self.objects.append(words)

    @staticmethod
    def lines(path):
        return [line.split() for line in Path(path).read_text("utf-8").splitlines() if line.strip() and line[0] != "#"]

    def read_library(self, path):
        for key, *words in self.lines(path):
            if key == "newmtl":
                assert len(words) == 1 and words[0] not in self.materials
                material = self.materials[words[0]] = {}
            else:
                material[key] = words


def png(rows):
    """From rows of RGBA tuples."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    pixels = zlib.compress(b"".join(b"\0" + bytes(value for pixel in row for value in pixel) for row in rows))
    head = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


class Model:
    """Builds a GLB."""

    def __init__(self):
        self.json, self.binary = defaultdict(list, asset={"version": "2.0"}), b""

    def add(self, array, **item):
        self.json[array].append(item)
        return len(self.json[array]) - 1

    def view(self, data):
        self.binary += bytes(-len(self.binary) % 4) + data
        return self.add("bufferViews", buffer=0, byteOffset=len(self.binary) - len(data), byteLength=len(data))

    def accessor(self, rows, component=5126):
        data = b"".join(struct.pack(f"<{len(row)}{COMPONENTS[component]}", *row) for row in rows)
        kind = next(name for name, width in WIDTHS.items() if width == len(rows[0]))
        limits = {"min": list(map(min, zip(*rows))), "max": list(map(max, zip(*rows)))}
        return self.add("accessors", bufferView=self.view(data), componentType=component, count=len(rows), type=kind, **limits)

    def texture(self, rows, **sampler):
        image = self.add("images", bufferView=self.view(png(rows)), mimeType="image/png")
        return {"index": self.add("textures", source=image, sampler=self.add("samplers", **sampler))}

    def wedge(self, material, **attributes):
        """A mesh of four unequal faces that look outwards. Each attribute has four rows."""
        points = [(0, 0, 0), (1, 0, 0), (0, 2, 0), (0, 0, 3)]
        made = {key: self.accessor(rows, 5123 if key == "JOINTS_0" else 5126) for key, rows in attributes.items()}
        indices = self.accessor([(i,) for i in (0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3)], 5123)
        primitive = {"attributes": {"POSITION": self.accessor(points)} | made, "indices": indices}
        return self.add("meshes", primitives=[primitive | {"material": self.add("materials", **material)}])

    def finish(self, *roots):
        text = json.dumps(self.json | {"scenes": [{"nodes": roots}], "buffers": [{"byteLength": len(self.binary)}]}).encode()
        chunks = ((text + b" " * (-len(text) % 4), b"JSON"), (self.binary + bytes(-len(self.binary) % 4), b"BIN"))
        body = b"".join(struct.pack("<I4s", len(data), kind) + data for data, kind in chunks)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


class ExportTest(CommandTest):
    def export(self, scene, name, *words, **options):
        self.said = self.diorama("export", scene, "-o", self.folder / name, *words, **options).stderr
        return self.folder / name

    def listed(self, scene):
        return json.loads(self.export(scene, "list.json").read_text("utf-8"))["instances"]

    def assert_near(self, found, expected, tolerance=1e-4):
        if len(found) != len(expected) or math.dist(found, expected) > tolerance:
            self.fail(f"{found} is not {expected}")

    def assert_same_instances(self, found, expected, tolerance=1e-4):
        self.assertEqual(len(found), len(expected))
        for a, b in zip(found, expected):
            self.assertEqual((a["recipe"], a.get("url")), (b["recipe"], b.get("url")))
            sign = math.copysign(1, dot(a["rotation"], b["rotation"]))
            numbers = [*a["position"], *a["scale"], *(sign * value for value in a["rotation"])]
            self.assert_near(numbers, b["position"] + b["scale"] + b["rotation"], tolerance)

    def assert_same_triangles(self, found, expected, either_way=False):
        self.assertEqual(len(found), len(expected))
        self.assertTrue(expected)
        left = list(found)
        for a, b, c in expected:
            orders = [a + b + c, b + c + a, c + a + b] + either_way * [c + b + a, b + a + c, a + c + b]
            match = next((t for t in left if any(math.dist(sum(t, ()), order) < 1e-3 for order in orders)), None)
            self.assertIsNotNone(match, (a, b, c))
            left.remove(match)

    def assert_valid(self, *paths):
        """Comes last in a test, which it skips where the validator is missing."""
        env = os.environ | {"NODE_PATH": NODE_PATH}
        installed = any((Path(folder) / "gltf-validator").is_dir() for folder in NODE_PATH.split(os.pathsep))
        self.need(installed and shutil.which("node"), "the Khronos glTF validator is not installed (it needs npm)")
        done = subprocess.run(["node", "tests/support/validate.js", *paths], capture_output=True, env=env, check=True)
        found = json.loads(done.stdout)
        self.assertEqual(found, {str(path): [] for path in paths})
