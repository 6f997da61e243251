"""Writes Build's formats from their description."""

import random
import struct

COLUMNS, ROWS, NOISE, ODD_SIZE, HOLES, FIGURE = range(20, 26)  # tiles
FULL_LIGHT = {"visibility": 240}  # which wraps round to no dimming at all


def color(index):
    return tuple(value * 255 // 63 for value in (index % 64, index // 64 * 16, 9))


def palette():
    return bytes(value for i in range(256) for value in (i % 64, i // 64 * 16, 9)) + struct.pack("<H", 32) + bytes(32 * 256)


def tiles():
    """COLUMNS has its column's number in each texel, and ROWS its row's. FIGURE counts columns, then rows by 16."""
    chance = random.Random(3)
    pictures = [
        (128, 128, lambda x, y: x),
        (128, 128, lambda x, y: y),
        (64, 64, lambda x, y: chance.randrange(255)),
        (24, 100, lambda x, y: 3 * x + y),
        (32, 32, lambda x, y: 255 if x % 16 > 4 and y % 16 > 4 else 190 + x),
        (16, 8, lambda x, y: x + 16 * y),
    ]
    count = len(pictures)
    return (
        struct.pack("<4i", 1, 0, COLUMNS, COLUMNS + count - 1)
        + struct.pack(f"<{2 * count}h", *(p[0] for p in pictures), *(p[1] for p in pictures))
        + bytes(4 * count)
        + b"".join(bytes(texel(x, y) for x in range(width) for y in range(height)) for width, height, texel in pictures)
    )


def group(files):
    directory = b"".join(struct.pack("<12sI", name.encode(), len(data)) for name, data in files.items())
    return b"KenSilverman" + struct.pack("<I", len(files)) + directory + b"".join(files.values())


def flat(z, tile=NOISE, stat=0, slope=0, shade=0, x_pan=0, y_pan=0, bunch=None):
    stat |= (2 if slope else 0) | (0 if bunch is None else 1024)
    return z, stat, struct.pack("<hhbBBB", tile, slope, shade, 0, x_pan if bunch is None else bunch, y_pan)


def wall(tile=NOISE, cstat=0, over=0, shade=0, x_repeat=8, y_repeat=8, x_pan=0, y_pan=0):
    return struct.pack("<HhhbBBBBB6x", cstat, tile, over, shade, 0, x_repeat, y_repeat, x_pan, y_pan)


def sector(loops, floor, ceiling, walls=lambda a, b: wall(), storey=0, visibility=0):
    """Sectors of one storey that share an edge are joined by it."""
    return loops, floor, ceiling, walls, storey, visibility


def sprite(x, y, z, home, tile=FIGURE, cstat=0, angle=0, shade=0, x_repeat=64, y_repeat=64, x_offset=0, y_offset=0):
    head = struct.pack("<3iHhbBBx", x, y, z, cstat, tile, shade, 0, 32)
    return head + struct.pack("<BBbbhhh14x", x_repeat, y_repeat, x_offset, y_offset, home, 0, angle)


def box(x0, y0, x1, y1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def build_map(version, sectors, start, sprites=()):
    """`start` is x, y, z, angle and sector."""
    edges, sector_data = [], b""
    for index, (loops, floor, ceiling, walls, storey, visibility) in enumerate(sectors):
        sector_data += struct.pack("<HHiiHH", len(edges), sum(map(len, loops)), ceiling[0], floor[0], ceiling[1], floor[1])
        sector_data += ceiling[2] + floor[2] + struct.pack("<B7x", visibility)
        for loop in loops:
            first = len(edges)
            for i, a in enumerate(loop):
                b = loop[(i + 1) % len(loop)]
                edges.append((a, b, first + (i + 1) % len(loop), index, storey, walls(a, b)))
    by_ends = {(a, b, storey): (i, index) for i, (a, b, _, index, storey, _) in enumerate(edges)}
    wall_data = b"".join(
        struct.pack("<iihhh", *a, point2, *by_ends.get((b, a, storey), (-1, -1))) + look for a, b, point2, _, storey, look in edges
    )
    counts = [struct.pack("<H", len(items)) for items in (sectors, edges, sprites)]
    return struct.pack("<4ihh", version, *start) + counts[0] + sector_data + counts[1] + wall_data + counts[2] + b"".join(sprites)


def random_map(version):
    """A grid of crooked rooms with slopes, pillars, skies, grates and sprites. In version 9, the four in one corner
    open through a sloped bunch into a second storey, and that through a level one into a third."""
    chance = random.Random(version)
    size, cell = 6, 4096
    stacked = {(0, 0), (0, 1), (1, 0), (1, 1)} if version == 9 else set()

    def jitter(i, j):
        return 0 if max(i, j) <= 2 else chance.randrange(-700, 700)

    corner = {(i, j): (i * cell + jitter(i, j), j * cell + jitter(i, j)) for i in range(size + 1) for j in range(size + 1)}

    def any_wall(a, b):
        cstat = sum(bit for bit in (2, 4, 8, 256) if chance.random() < 0.3) + chance.choice((0,) * 20 + (17, 16, 32, 144, 656))
        repeats = [chance.randrange(4, 40), chance.randrange(4, 12), chance.randrange(256), chance.randrange(256)]
        return wall(chance.randrange(COLUMNS, HOLES), cstat, HOLES, chance.randrange(-4, 14), *repeats)

    def any_flat(z, sky=False):
        stat = sum(bit for bit in (4, 8, 16, 32, 64) if chance.random() < 0.4) + sky
        slope = chance.choice((0, chance.randrange(-500, 500)))
        pans = (0, 0) if sky else (chance.randrange(256), chance.randrange(256))
        return flat(z, ROWS if sky else chance.randrange(COLUMNS, HOLES), stat, slope, chance.randrange(-4, 14), *pans)

    sectors, sprites = [], []
    for i, j in ((i, j) for i in range(size) for j in range(size) if (i, j) not in ((3, 3), (4, 1))):
        outline = [corner[i, j], corner[i + 1, j], corner[i + 1, j + 1], corner[i, j + 1]]
        x, y = i * cell + cell // 2, j * cell + cell // 2
        floor = any_flat(chance.randrange(-3, 3) * 1024)
        if (i, j) in stacked:
            ceiling = flat(-32768 + j * cell * 2, slope=512, bunch=5)
            sectors.append(sector([outline], floor, ceiling, any_wall))
            continue
        turn = chance.randrange(4)
        loops = [outline[turn:] + outline[:turn]]
        inner = box(x - 400, y - 400, x + 400, y + 400)
        if (i + j) % 3 == 2:
            loops.insert(i % 2, inner[::-1])  # the outline is not always first
        ceiling = any_flat(-chance.randrange(28, 60) * 1024, sky=j > 3)
        for _ in range(2):
            cstat = chance.choice((0, 16, 32)) + sum(bit for bit in (2, 4, 8, 64, 128) if chance.random() < 0.3)
            place = (x + chance.choice((-900, 900)), y + chance.randrange(-900, 900), -chance.randrange(12000, 16000), len(sectors))
            look = (chance.choice((FIGURE, HOLES)), cstat, chance.randrange(2048), chance.randrange(12))
            sprites.append(sprite(*place, *look, x_offset=chance.randrange(-5, 5), y_offset=chance.randrange(-5, 5)))
        sectors.append(sector(loops, floor, ceiling, any_wall, visibility=chance.choice((0, 0, 32, 248))))
        if len(loops) > 1 and j % 2:
            sectors.append(sector([inner], any_flat(-9000), any_flat(-25000), any_wall))
    if stacked:
        for x0, x1 in ((0, 3000), (3000, 2 * cell)):
            floor, ceiling = flat(-32768, slope=512, bunch=5), flat(-60000, bunch=0)
            sectors.append(sector([box(x0, 0, x1, 2 * cell)], floor, ceiling, any_wall, storey=1))
        sectors.append(sector([box(2 * cell, 0, 3 * cell, 2 * cell)], flat(-40000), flat(-58000), any_wall, storey=1))
        sectors.append(sector([box(0, 0, 2 * cell, 2 * cell)], flat(-60000, bunch=0), any_flat(-90000), any_wall, storey=2))
    return build_map(version, sectors, (1000, 1200, -14000, 200, 0), sprites)
