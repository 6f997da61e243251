"""Writes Tiled maps from the format's description, and compares pictures through libpng, which the engine does not use."""

import base64
import ctypes
import ctypes.util
import gzip
import json
import random
import struct
import zlib
from pathlib import Path

from support.cli import CommandTest

H, V, D = 0x80000000, 0x40000000, 0x20000000
LIBPNG = ctypes.util.find_library("png16")


class PngImage(ctypes.Structure):
    _fields_ = [
        ("opaque", ctypes.c_void_p),
        *((name, ctypes.c_uint32) for name in ("version", "width", "height", "format", "flags", "colors", "status")),
        ("message", ctypes.c_char * 64),
    ]


class Picture:
    """RGBA bytes. Python's own loops are too slow for maps of ten million pixels."""

    def __init__(self, path):
        libpng, image = ctypes.CDLL(LIBPNG), PngImage(version=1)
        assert libpng.png_image_begin_read_from_file(ctypes.byref(image), bytes(path)), image.message
        image.format = 3  # RGBA
        pixels = ctypes.create_string_buffer(image.width * image.height * 4)
        assert libpng.png_image_finish_read(ctypes.byref(image), None, pixels, 0, None), image.message
        self.width, self.height, self.bytes = image.width, image.height, pixels.raw

    def at(self, x, y):
        start = 4 * (y * self.width + x)
        return tuple(self.bytes[start : start + 4])

    def row_over_black(self, y):
        row = bytearray(self.bytes[4 * y * self.width : 4 * (y + 1) * self.width])
        alphas = row[3::4]
        del row[3::4]
        if alphas.count(0) + alphas.count(255) < self.width:  # Qt's clear pixels are black already
            row = bytearray((value * alphas[i // 3] + 127) // 255 for i, value in enumerate(row))
        return row


def first_difference(rows, expected_rows, tolerance=0):
    for y, (row, expected) in enumerate(zip(rows, expected_rows)):
        for i in range(len(row) if row != expected else 0):
            if abs(row[i] - expected[i]) > tolerance:
                start = i - i % 3
                return f"at {i // 3}, {y}: {tuple(row[start : start + 3])}, not {tuple(expected[start : start + 3])}"
    return None


def png(width, height, color_at):
    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    raw = b"".join(b"\0" + b"".join(bytes(color_at(x, y)) for x in range(width)) for y in range(height))
    head = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(raw)) + chunk(b"IEND", b"")


def noise(width, height, seed=1):
    """No flip or shift of it looks the same. One pixel in eight is clear, and one in eight magenta."""
    chance = random.Random(seed)

    def color(_x, _y):
        kind = chance.randrange(8)
        return (0, 0, 0, 0) if kind == 0 else (255, 0, 255, 255) if kind == 1 else (*chance.randbytes(3), 255)

    return png(width, height, color)


def attributes(values):
    return "".join(f' {key}="{value}"' for key, value in values.items())


def element(tag, *children, **values):
    return f"<{tag}{attributes(values)}>\n{''.join(children)}</{tag}>\n" if children else f"<{tag}{attributes(values)}/>\n"


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    return element("properties", *(
        element("property", name=name, type=types[type(value)], value=str(value).lower() if isinstance(value, bool) else value)
        for name, value in values.items()
    ))


def packed(gids, compression=""):
    raw = struct.pack(f"<{len(gids)}I", *gids)
    return base64.b64encode({"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}[compression](raw)).decode()


def csv(rows):
    return ",\n".join(",".join(map(str, row)) for row in rows) + "\n"


def layer(rows, *children, **values):
    return element("layer", *children, element("data", csv(rows), encoding="csv"), width=len(rows[0]), height=len(rows), **values)


def chunked_layer(chunks, **values):
    parts = (element("chunk", csv(rows), x=x, y=y, width=len(rows[0]), height=len(rows)) for (x, y), rows in chunks.items())
    return element("layer", element("data", *parts, encoding="csv"), width=1, height=1, **values)


def tileset(*children, image="tiles.png", trans=None, **values):
    picture = element("image", source=image, **({"trans": trans} if trans else {}))
    return element("tileset", picture, *children, **({"firstgid": 1, "name": "tiles", "tilewidth": 8, "tileheight": 8} | values))


def thing(*children, **values):
    return element("object", *children, **({"x": 0, "y": 0, "width": 8, "height": 8} | values))


def things(*children, **values):
    return element("objectgroup", *children, **values)


def tmx(*children, **values):
    usual = {"version": "1.8", "orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 8, "tileheight": 8}
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + element("map", *children, **(usual | values))


def cells_of(tile_layer):
    """(column, row, text) for each filled cell of one of our own layers."""
    legend = tile_layer.get("legend")
    for chunk in [tile_layer, *tile_layer.get("chunks", [])]:
        for y, row in enumerate(chunk.get("rows", [])):
            for x, cell in enumerate(row if legend else row.split()):
                if cell != ".":
                    yield chunk.get("column", 0) + x, chunk.get("row", 0) + y, str(legend[cell]) if legend else cell


class ImportTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("tiles.png", noise(32, 32))
        self.conversions = 0

    def converted_path(self, path, *words):
        self.conversions += 1
        done = self.diorama("convert", path, "-o", self.folder / f"converted-{self.conversions}", *words)
        self.warnings = done.stderr
        return Path(done.stdout.strip().splitlines()[-1])

    def converted(self, path, *words):
        """The level as our JSON, which must pass our own checks without a word."""
        result = self.converted_path(path, *words)
        self.assertEqual(self.as_json("check", "--json", result)["diagnostics"], [])
        level = json.loads(result.read_text())
        del level["converted"]
        for item in level["objects"]:
            item["category"] = level["categories"][item["category"]]
        return level

    def picture(self, path, width, height, *words):
        self.need(LIBPNG, "pictures of imported maps; libpng is not installed")
        self.diorama("render", path, "--map", "--size", f"{width}x{height}", "-o", self.folder / "out.png", *words)
        return Picture(self.folder / "out.png")

    def assert_fault(self, path, marker, words, in_file=None, severity="error"):
        """The first diagnostic of that severity has these words, and points at the first `marker` in the file."""
        report = self.as_json("check", "--json", path, status=severity == "error")
        found = [item for item in report["diagnostics"] if item["severity"] == severity]
        self.assertTrue(found, report)
        self.assertIn(words, found[0]["message"])
        text = (in_file or path).read_text()
        before = text[: text.index(marker)]
        place = (str(in_file or path), before.count("\n") + 1, len(before) - before.rfind("\n"))
        self.assertEqual((found[0]["file"], found[0]["line"], found[0]["column"]), place, found[0]["message"])
