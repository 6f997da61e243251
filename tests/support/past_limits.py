"""An input past each limit, for each reader. The tests and bench/limits.py run them under a cap."""

import json
import resource
import struct
import subprocess
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

MIB = 1 << 20
DEEP = 100_000
ROOM = """player = {x = 1, y = 2, z = 1.5}
[[sectors]]
name = "main"
floor = {texture = "%s"}
ceiling = {z = 3, texture = "#808080"}
loops = [{name = "border", v = [0,0, 9,2, 0,4], walls = [{texture = "#a06040"}, {texture = "#a06040"}, {texture = "#a06040"}]}]
"""
PLAIN_ROOM = ROOM % "#808080"
MAP = '<map version="1.10" orientation="orthogonal" width="%d" height="%d" tilewidth="8" tileheight="8">%s</map>'


@dataclass
class Case:
    limit: str
    files: dict[str, str | bytes]  # the first is opened
    says: str
    options: list[str] = field(default_factory=list)
    command: str = "check"
    padded: str = ""  # the file that zeros take past the limit for text
    status: int = 1  # 0 where the world can do without what is refused
    is_runaway: bool = False

    def name(self) -> str:
        return f"{self.limit}: {self.padded or list(self.files)[-1]}"

    def write(self, folder: Path) -> None:
        for name, content in self.files.items():
            with open(folder / name, "wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                if name == self.padded:
                    file.truncate(256 * MIB + 1)

    def run(self, diorama: str, folder: Path, cap: bool = True) -> "subprocess.CompletedProcess[str]":
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))
            resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

        words = [diorama, self.command, next(iter(self.files)), "--threads", "2", *self.options]
        return subprocess.run(words, cwd=folder, capture_output=True, text=True, errors="replace", preexec_fn=limit if cap else None)


def scene(inside: str) -> str:
    return f"<Scene>{inside}</Scene>"


def png(width: int, height: int) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(bytes(width + 1))) + chunk(b"IEND", b"")


def jpeg(width: int, height: int) -> bytes:
    frame = b"\xff\xc0" + struct.pack(">HBHHB3B", 11, 8, height, width, 1, 1, 0x11, 0)
    return b"\xff\xd8" + frame + b"\xff\xda" + struct.pack(">H6B", 8, 1, 1, 0, 0, 63, 0) + b"\0\xff\xd9"


def sizes() -> Iterator[Case]:
    says = "limit.*, 256 MiB"
    starts = {"a.toml": PLAIN_ROOM, "a.json": '{"categories": [', "keyless.json": "{", "a.anim.json": "{", "a.html": "<Scene>", "a.xml": "<Scene>",
              "a.grammar": "A := box\n", "a.tmx": "<map>", "a.tmj": "{ ", "a.ldtk": "{ "}
    for name, start in starts.items():
        yield Case("size", {name: start}, says, padded=name)
    yield Case("size", {"a.grammar": 'include "b.grammar"\n', "b.grammar": "A := box\n"}, says, padded="b.grammar")
    yield Case("size", {"a.toml": PLAIN_ROOM, "a.lua": "-- "}, "limit", padded="a.lua")
    yield Case("size", {"a.toml": PLAIN_ROOM, "a.txt": "0 +use\n"}, says, ["--headless", "--input", "a.txt"], "play", "a.txt")
    yield Case("size", {"a.tmx": MAP % (1, 1, '<tileset firstgid="1" source="a.tsx"/>'), "a.tsx": "<tileset>"}, says, padded="a.tsx")
    for name, start in ("a.obj", "v 0 0 0\n"), ("a.gltf", '{"asset": '):
        yield Case("size", {"a.xml": scene(f'<GLTFDynamic url="{name}"/>'), name: start}, says, padded=name)


def nestings() -> Iterator[Case]:
    lists = "[" * DEEP + "]" * DEEP
    brackets = "(" * DEEP + "1" + ")" * DEEP
    texts = {
        "lists.toml": f"a = {lists}", "tables.toml": "a = " + "{a = " * DEEP, "dots.toml": "a." * DEEP + "a = 1",
        "header.toml": "[" + "a." * DEEP + "a]", "a.json": f'{{"categories": [], "objects": {lists}}}',
        "a.anim.json": f'{{"clips": {lists}}}', "a.tmj": f'{{"layers": {lists}}}', "a.ldtk": f'{{"defs": {lists}}}',
        "a.html": scene("<GameObject>" * 3 * DEEP), "a.xml": scene("<GameObject>" * 3 * DEEP), "a.tmx": MAP % (1, 1, "<group>" * DEEP),
        "terms.grammar": f"A := box scale({brackets})\n", "signs.grammar": f"A := box scale({'-' * DEEP}1)\n",
        "groups.grammar": "A := " + brackets.replace("1", "box") + "\n",
    }
    for name, text in texts.items():
        yield Case("nesting", {name: text}, "limit, 256")
    machine = {"image": "a.png", "grid": {"w": 1, "h": 1}, "clips": {"a": {"frames": [0]}}, "any": [{"to": "a", "when": brackets}]}
    yield Case("nesting", {"when.anim.json": json.dumps(machine), "a.png": png(1, 1)}, "limit, 256")
    yield Case("nesting", {"a.xml": scene('<GLTFDynamic url="a.gltf"/>'), "a.gltf": f'{{"asset": {lists}}}'}, "limit, 256")
    yield Case("nesting", {"a.toml": PLAIN_ROOM, "a.lua": f"\nlocal a = {brackets}\n\n"}, r"a.lua:2:\d+: .*limit")


def inclusions() -> Iterator[Case]:
    yield Case("depth", {f"{i}.grammar": f'include "{i + 1}.grammar"\nA{i} := box\n' for i in range(40)}, "limit, 32")
    yield Case("depth", {"0.toml": PLAIN_ROOM, **{f"{i}.lua": f'require("{i + 1}")' for i in range(40)}}, "limit, 32")
    yield Case("cycle", {"a.grammar": 'include "b.grammar"\nA := box\n', "b.grammar": 'include "a.grammar"\n'}, r"a.grammar.*b.grammar.*a.grammar")
    yield Case("cycle", {"a.toml": PLAIN_ROOM, "a.lua": 'require("b")', "b.lua": 'require("c")', "c.lua": 'require("b")'}, r"b.lua.*c.lua.*b.lua")


def images() -> Iterator[Case]:
    says = "16,?384"
    wide = png(16385, 16384)
    machine = '{"image": "a.png", "grid": {"w": 1, "h": 1}, "clips": {"a": {"frames": [0]}}}'
    yield Case("image in a level", {"a.toml": ROOM % "a", "a.png": wide}, says)
    yield Case("image as a heightmap", {"a.xml": scene('<Terrain heightmap="a.png"/>'), "a.png": wide}, says)
    yield Case("image as a sky", {"a.xml": scene('<Skybox url="a.jpg"/>'), "a.jpg": jpeg(16384, 16385)}, says, status=0)
    yield Case("image as a sheet", {"a.anim.json": machine, "a.png": wide}, says)
    yield Case("image as tiles", {"a.tmx": MAP % (1, 1, '<imagelayer><image source="a.png"/></imagelayer>'), "a.png": wide}, says, status=0)
    yield Case("frame", {"a.toml": PLAIN_ROOM}, says, ["--size", "16385x16384", "-o", "out.png"], "render", status=2)


def instances() -> Iterator[Case]:
    group = '<Terrain/><SpawnGroup %s region-min="-5000 0 -5000" region-max="5000 0 5000"><GameObject/></SpawnGroup>'
    yield Case("instances by count", {"a.xml": scene(group % 'count="20000001"')}, "limit, 20000000")
    yield Case("instances by density", {"a.xml": scene(group % 'density-per-km2="900000"')}, "limit, 20000000")
    yield Case("cells", {"a.tmx": MAP % (1, 1, '<layer width="100000" height="100000"><data encoding="csv">0</data></layer>')}, "limit")
    runaways = {
        "chain": "node A = box\nA := A at(1, 0, 0)",
        "branches": "node A = box\nA := A and A and A",
        "nothing": "A := A and A",
        "solids": "node A = box solid\nA := A at(1, 0, 0) and A at(0, 0, 1)",
        "solid-chain": "node A = box solid\nA := A at(1, 0, 0)",
        "heavy-nodes": "node A = box" + " and box" * 500 + "\nA := A at(1, 0, 0)",
    }
    for name, text in runaways.items():
        # The condition hides from the checker that there is no end.
        yield Case("runaway", {f"{name}.grammar": text + " if depth >= 0\n"}, "growth stopped at.*the most tried", is_runaway=True)


def diagnostics() -> Iterator[Case]:
    yield Case("diagnostics", {"a.xml": scene('<Fog density="x"/>\n' * 20_000)}, r"\d{3} more")
    yield Case("diagnostics", {"a.grammar": "".join(f"A := Missing{i}\n" for i in range(20_000))}, r"\d{3} more")
    yield Case("diagnostics", {"a.toml": "".join(f"key{i} = 1\n" for i in range(20_000))}, r"\d{3} more")


CASES = [*sizes(), *nestings(), *inclusions(), *images(), *instances(), *diagnostics()]
