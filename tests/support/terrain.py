"""A plain second implementation of a terrain scene's formulas, and the small files that such scenes need."""

import base64
import json
import math
import struct
import zlib


def heightmap(rows, depth=8):
    """A grey PNG."""
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    raw = b"".join(b"\0" + struct.pack(f">{len(row)}{'B' if depth == 8 else 'H'}", *row) for row in rows)
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(raw)) + chunk(b"IEND", b"")


def model(base, width=1):
    """A .gltf of one upright triangle whose lowest point is at `base`."""
    low, high = [-width / 2, base, 0], [width / 2, base + 2, 0]
    data = struct.pack("<9f", *low, width / 2, base, 0, *high)
    return json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": low, "max": high}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}],
    })


class Land:
    def __init__(self, rows, white, size, height, origin=(0, 0, 0), smoothing=0.35, spread=1.25):
        self.rows, self.white, self.size, self.height = rows, white, size, height
        self.origin, self.smoothing, self.spread = origin, smoothing, spread

    def raw(self, x, z):
        u = min(max((x - self.origin[0]) / self.size + 0.5, 0), 1)
        v = min(max((z - self.origin[2]) / self.size + 0.5, 0), 1)
        column, row = u * (len(self.rows[0]) - 1), (1 - v) * (len(self.rows) - 1)
        total = 0
        for j in {math.floor(row), math.ceil(row)}:
            for i in {math.floor(column), math.ceil(column)}:
                total += self.rows[j][i] * (1 - abs(column - i)) * (1 - abs(row - j))
        return self.height * total / self.white

    def ground(self, x, z):
        d, h = self.spread * self.size / len(self.rows[0]), self.raw(x, z)
        mean = (h + self.raw(x + d, z) + self.raw(x - d, z) + self.raw(x, z + d) + self.raw(x, z - d)) / 5
        return self.origin[1] + h + self.smoothing * (mean - h)

    def normal(self, x, z, e=0.75):
        return unit([(self.raw(x - e, z) - self.raw(x + e, z)) / (2 * e), 1, (self.raw(x, z - e) - self.raw(x, z + e)) / (2 * e)])

    def slope(self, x, z):
        return math.degrees(math.acos(self.normal(x, z)[1]))


def unit(vector):
    return [part / math.hypot(*vector) for part in vector]


def product(a, b):
    (ax, ay, az, aw), (bx, by, bz, bw) = a, b
    return [aw * bx + ax * bw + ay * bz - az * by, aw * by - ax * bz + ay * bw + az * bx,
            aw * bz + ax * by - ay * bx + az * bw, aw * bw - ax * bx - ay * by - az * bz]


def turn(axis, radians):
    return [part * math.sin(radians / 2) for part in axis] + [math.cos(radians / 2)]


def euler(x, y, z):
    return product(product(turn([1, 0, 0], math.radians(x)), turn([0, 1, 0], math.radians(y))), turn([0, 0, 1], math.radians(z)))


def mulberry32(seed):
    state = seed % 2**32
    while True:
        state = (state + 0x6D2B79F5) % 2**32
        t = (state ^ state >> 15) * (state | 1) % 2**32
        t ^= (t + (t ^ t >> 7) * (t | 61)) % 2**32
        yield (t ^ t >> 14) / 2**32


def spawn(land, group, templates, water_level):
    """`group` has a group's attributes, and each template a url, base, pos, euler and scale."""
    draws, made = mulberry32(group["seed"]), []
    (x0, _, z0), (x1, _, z1) = group["region-min"], group["region-max"]
    count = group.get("count") or group["count-min"] + math.floor(next(draws) * (group["count-max"] - group["count-min"] + 1))

    def choose(among):
        return among[math.floor(next(draws) * len(among))]

    for i in range(count):
        for _ in range(group["max-slope-attempts"]):
            x = x0 + next(draws) * (x1 - x0)
            z = z0 + next(draws) * (z1 - z0)
            normal = land.normal(x, z, group["surface-epsilon"])
            wet = group["avoid-water"] and land.ground(x, z) < water_level + 0.45
            if normal[1] >= math.cos(math.radians(group["max-slope-deg"])) - 1e-5 and not wet:
                break
        else:
            continue
        template = choose(templates) if group["pick-strategy"] == "random" else templates[i % len(templates)]
        if "scale-discrete" in group:
            factor = choose(group["scale-discrete"])
        else:
            factor = group["scale-min"] + next(draws) * (group["scale-max"] - group["scale-min"])
        yaw = 0
        if group["random-yaw"]:
            yaw = math.radians(choose(group["yaw-discrete-deg"])) if "yaw-discrete-deg" in group else next(draws) * math.tau
        up = normal if group["align-to-terrain"] else [0, 1, 0]
        tilt = [0, 0, 0, 1] if up[1] > 0.9999 else unit([up[2], 0, -up[0], 1 + up[1]])
        scale = [factor * part for part in template["scale"]]
        lift = -template["base"] * max(scale[1], 1e-6) if group["ground-align"] == "aabb" else 0
        stand = [x, land.ground(x, z) + group["base-y-offset"], z]
        made.append({"recipe": "GLTFLoader", "url": template["url"], "scale": scale,
                     "position": [a + b + lift * c for a, b, c in zip(stand, template["pos"], up)],
                     "rotation": product(product(turn(up, yaw), tilt), euler(*template["euler"]))})
    return made
