"""A small raster toolkit for the example art: colours, tiling noise and PNG output."""

import functools
import math
import random
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

Color = tuple[float, float, float, float]
Shader = Callable[[int, int], Color]
CLEAR: Color = (0, 0, 0, 0)


def rgb(code: int) -> Color:
    return (code >> 16, code >> 8 & 255, code & 255, 255)


def mix(a: Color, b: Color, share: float) -> Color:
    t = min(max(share, 0), 1)
    return (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t, a[3] + (b[3] - a[3]) * t)


def lit(color: Color, light: float) -> Color:
    """Brightens or darkens in steps, with warm highlights and cool shadows."""
    light = max(round(light * 24) / 24, 0)
    return (color[0] * light**1.08, color[1] * light, color[2] * light**0.86, color[3])


@functools.cache
def chance(*seed: float) -> float:
    """A fixed number from 0 to 1 for each seed."""
    return random.Random(repr(seed)).random()


class Noise:
    """Smooth noise from 0 to 1 that repeats when x or y gains 1."""

    def __init__(self, seed: int, across: int, down: int, octaves: int = 3) -> None:
        source = random.Random(seed)
        self.grids = [
            [[source.random() for _ in range(across << i)] for _ in range(down << i)] for i in range(octaves)
        ]

    def __call__(self, x: float, y: float) -> float:
        total = 0.0
        for octave, grid in enumerate(self.grids):
            rows, columns = len(grid), len(grid[0])
            i, j = math.floor(x * columns), math.floor(y * rows)
            s, t = (f * f * (3 - 2 * f) for f in (x * columns - i, y * rows - j))
            upper, lower = (
                row[i % columns] * (1 - s) + row[(i + 1) % columns] * s
                for row in (grid[j % rows], grid[(j + 1) % rows])
            )
            total += (upper * (1 - t) + lower * t) / 2**octave
        return total / (2 - 2 ** (1.0 - len(self.grids)))


def png_file(width: int, height: int, depth: int, color_type: int, rows: bytes, *extra: tuple[bytes, bytes]) -> bytes:
    """Each of `rows` starts with its filter. `extra` is the kind and data of any chunks that go before them."""
    header = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, 0)
    chunks = ((b"IHDR", header), *extra, (b"IDAT", zlib.compress(rows, 9)), (b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data)) for kind, data in chunks
    )


def write_png(path: Path, width: int, height: int, shader: Shader) -> None:
    rows = b"".join(
        b"\0" + bytes(min(max(round(channel), 0), 255) for x in range(width) for channel in shader(x, y))
        for y in range(height)
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(png_file(width, height, 8, 6, rows))
