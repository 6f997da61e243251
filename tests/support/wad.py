"""Writes Doom's formats from their description."""

import struct
import zlib

NO_SIDE = 0xFFFF
FLOOR, CEILING, OTHER_FLOOR = 200, 201, 202


def color(index):
    return (index, 255 - index, 7)


def patch(width, height, texel, left=0, top=0):
    """`texel` gives an index, or None for a hole."""
    columns = [
        b"".join(bytes([y, 1, 0, texel(x, y), 0]) for y in range(height) if texel(x, y) is not None) + b"\xff" for x in range(width)
    ]
    offsets = [8 + 4 * width + sum(map(len, columns[:x])) for x in range(width)]
    return struct.pack(f"<4h{width}I", width, height, left, top, *offsets) + b"".join(columns)


def png(width, height, texel, origin=None):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(bytes(color(texel(x, y))) for x in range(width)) for y in range(height))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + (chunk(b"grAb", struct.pack(">ii", *origin)) if origin else b"")
        + chunk(b"IDAT", zlib.compress(rows))
        + chunk(b"IEND", b"")
    )


def texture(name, width, height, *placements):
    return struct.pack("<8s4xhh4xh", name, width, height, len(placements)) + b"".join(struct.pack("<3h4x", *p) for p in placements)


def art(patch_index=0, more_textures=()):
    """ROWS has its row's number in each texel, and COLUMNS its column's; ROWS is 100 high, in two patches.
    BARS is 16 high and open in every other four columns. SKY1 counts rows, and SKY2 columns."""
    textures = [
        texture(b"NOTHING", 8, 8),
        texture(b"ROWS", 8, 100, (0, 0, patch_index), (0, 50, 1)),
        texture(b"COLUMNS", 128, 8, (0, 0, 2)),
        texture(b"BARS", 8, 16, (0, 0, 3)),
        texture(b"SKY1", 8, 128, (0, 0, 0), (0, 50, 1), (0, 100, 0)),
        texture(b"SKY2", 256, 8, (0, 0, 2), (128, 0, 2)),
        *more_textures,
    ]
    starts = [4 + 4 * len(textures) + sum(map(len, textures[:i])) for i in range(len(textures))]
    return {
        "PLAYPAL": b"".join(bytes(color(i)) for i in range(256)),
        "PNAMES": struct.pack("<i8s8s8s8s", 4, b"top", b"BOTTOM", b"WIDE", b"BARS"),
        "TEXTURE1": struct.pack(f"<{1 + len(textures)}i", len(textures), *starts) + b"".join(textures),
        "TOP": patch(8, 50, lambda x, y: y),
        "BOTTOM": patch(8, 50, lambda x, y: 50 + y),
        "WIDE": patch(128, 8, lambda x, y: x),
        "BARS": patch(8, 16, lambda x, y: 220 + y if x < 4 else None),
        "F_START": b"",
        "FLOOR": bytes([FLOOR]) * 4096,
        "ROOF": bytes([CEILING]) * 4096,
        "OTHER": bytes([OTHER_FLOOR]) * 4096,
        "GRID": bytes(x // 8 + y // 8 * 8 for y in range(64) for x in range(64)),
        "F_END": b"",
    }


def side(sector, upper=b"-", lower=b"-", middle=b"-", x=0, y=0):
    return struct.pack("<hh8s8s8sH", x, y, upper, lower, middle, sector)


def sector(floor=0, ceiling=128, floor_flat=b"FLOOR", ceiling_flat=b"ROOF", light=255, tag=0):
    return struct.pack("<hh8s8s3h", floor, ceiling, floor_flat, ceiling_flat, light, 0, tag)


def line(a, b, front, back=None, flags=0, special=0, tag=0):
    return (a, b, front, back, flags | (4 if back else 1), special, tag)


def ring(corners, front, back=None, **options):
    return [line(a, b, front, back, **options) for a, b in zip(corners, corners[1:] + corners[:1])]


def box(x0, y0, x1, y1):
    """Clockwise, so that its lines' fronts are inside."""
    return [(x0, y0), (x0, y1), (x1, y1), (x1, y0)]


def level(sectors, lines, things, name="E1M1"):
    vertices, sides, linedefs = {}, [], b""
    for a, b, front, back, flags, special, tag in lines:
        ends = [vertices.setdefault(end, len(vertices)) for end in (a, b)]
        linedefs += struct.pack("<7H", *ends, flags, special, tag, len(sides), len(sides) + 1 if back else NO_SIDE)
        sides += [front, back] if back else [front]
    return {
        name: b"",
        "THINGS": b"".join(struct.pack("<5h", *thing) for thing in things),
        "LINEDEFS": linedefs,
        "SIDEDEFS": b"".join(sides),
        "VERTEXES": b"".join(struct.pack("<hh", *vertex) for vertex in vertices),
        "SECTORS": b"".join(sectors),
    }


def wad(contents, magic=b"IWAD"):
    directory, at = b"", 12
    for name, data in contents.items():
        directory += struct.pack("<ii8s", at, len(data), name.encode("latin-1"))
        at += len(data)
    return struct.pack("<4sii", magic, len(contents), at) + b"".join(contents.values()) + directory


def untidy_map():
    """A hall with one of each thing that keeps a Doom sector from being a polygon."""
    wall, bars = side(0, middle=b"ROWS"), side(0, middle=b"BARS")
    step = side(0, b"ROWS", b"COLUMNS")
    hall = ring(box(0, 0, 1024, 768), wall)
    hall[1] = line((0, 768), (1020, 768), wall)  # a gap
    hall[3] = line((1024, 0), (0, 0), side(1, middle=b"ROWS"))  # the wrong sector
    lines = hall + ring(box(64, 64, 128, 128), side(1), step) + ring(box(128, 128, 192, 192), side(1), step)  # two that touch
    lines += ring(box(256, 64, 320, 128), side(2), side(2))  # self-referencing
    lines += [line((400, 64), (400, 256), bars, bars), line((500, 64), (520, 256), wall)]  # a fence, and a lone wall
    lines += ring(box(600, 64, 664, 128)[::-1], side(3, middle=b"COLUMNS"))  # a pillar that faces the wrong sector
    lines += ring(box(64, 400, 256, 600), side(4), side(0))  # steps with no texture
    lines += ring(box(400, 400, 600, 600), side(5), step) + ring(box(450, 450, 550, 550), side(6, b"ROWS"), side(5, lower=b"ROWS"))
    lines += ring([(700, 400), (700, 600), (900, 600)], side(7), step)
    sectors = [sector(0, 256, b"GRID", b"F_SKY1", 192), sector(16, 200, light=128), sector(40, 90), sector()]
    sectors += [sector(20, 220, b"OTHER"), sector(8, 64, b"GRID", b"F_SKY1", 192), sector(100, 300, b"OTHER", b"F_SKY1", 192)]
    sectors += [sector(-24, 180, b"GRID", light=160), sector()]
    return art() | level(sectors, lines, [(300, 300, 90, 1, 7)])
