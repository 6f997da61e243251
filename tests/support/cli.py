"""Running the command, and reading its pictures with a decoder that is not the engine's."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

DIORAMA = os.path.abspath(os.environ.get("DIORAMA", "build/diorama"))
DATA = Path(os.environ.get("DIORAMA_DATA", "../shared/data"))
FREEDOOM = Path(os.environ.get("FREEDOOM", "/usr/share/games/doom/freedoom1.wad"))
KEEP = "examples/keep/keep.toml"


def read_png(path):
    """Rows of (red, green, blue), from an 8-bit RGB or RGBA file."""
    data, at, packed = Path(path).read_bytes(), 8, b""
    width, height, depth, kind = struct.unpack(">IIBB", data[16:26])
    assert depth == 8 and kind in (2, 6)
    while at < len(data):
        (size,) = struct.unpack(">I", data[at : at + 4])
        if data[at + 4 : at + 8] == b"IDAT":
            packed += data[at + 8 : at + 8 + size]
        at += size + 12
    step = 3 if kind == 2 else 4
    raw, length = zlib.decompress(packed), width * step
    rows, above = [], bytearray(length)
    for y in range(height):
        method, row = raw[y * (length + 1)], bytearray(raw[y * (length + 1) + 1 : (y + 1) * (length + 1)])
        if method == 2:
            row = bytearray((a + b) & 255 for a, b in zip(row, above))
        for i in range(length if method not in (0, 2) else 0):
            left, up, corner = (row[i - step], above[i], above[i - step]) if i >= step else (0, above[i], 0)
            if method == 4:
                guess = min((left, up, corner), key=lambda value: abs(left + up - corner - value))
            else:
                guess = left if method == 1 else (left + up) // 2
            row[i] = (row[i] + guess) & 255
        rows.append(list(zip(row[0::step], row[1::step], row[2::step])))
        above = row
    return rows


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def need(self, present, what):
        if not present:
            print(f"\nSkipped: {what}")
            self.skipTest(what)

    def diorama(self, *words, status=0, env=None, cwd=None):
        done = subprocess.run(
            [DIORAMA, *map(str, words)], capture_output=True, text=True, env=os.environ | (env or {}), cwd=cwd, timeout=120
        )
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertNotIn("Sanitizer", done.stderr)
        return done

    def as_json(self, *words, **options):
        return json.loads(self.diorama(*words, **options).stdout)

    def render(self, *words, **options):
        self.diorama("render", *words, "-o", self.folder / "out.png", **options)
        return read_png(self.folder / "out.png")

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path
