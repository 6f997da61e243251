"""The cave: its tiles, its backdrops, what lives there, and the hero from the side."""

import math

from canvas import Noise, chance
from pixel.image import Image, grid, painted, symmetric
from pixel.palette import Paint, blend, faint

from .sheets import sheet_files, switched
from .trinkets import flame, haloed

DEEP, ROCK = 0x141028FF, (0x1E1830FF, 0x2C2444FF, 0x3A3258FF, 0x524A76FF, 0x6E6A96FF)
HEAD = """
    ......Mn........ .....MyYYy...... .....yYYYYy..... .....bbbbbb..... ..xyyYYYYYYYyy.. ....bdNNNNN.....
    ....bdNNkNkN.... .....bNNNNNN....
"""
TRUNKS = ("....MMMMMMM..... ..Mddijjjj...... ...deijNji...... ...ddbbyb.......", "..MMMMMMMMM..... ...ddijjjjN..... ...deNjjji...... ...ddbbyb.......")
LEGS = {
    "stand": ".....cc.cc...... .....bbbbbb.....",
    "stride": "....cc...cc..... ...bb.....bbb...",
    "pass": "......ccc....... ......bbbb......",
    "kick": "...bcc..cc...... ........bbb.....",
    "leap": "....ccc.ccbb.... ...bb...........",
}
HERO_STATES = (
    '"parameters": {"speed": 0, "grounded": true}',
    '"any": [\n    {"to": "jump", "when": "!grounded"},\n    {"to": "walk", "when": "grounded && speed > 0.2"},\n'
    '    {"to": "idle", "when": "grounded && speed <= 0.2"}\n  ]',
)


def hero(legs: str, swing: int = 0, bob: int = 0) -> Image:
    image = Image(16, 16).paste(grid(LEGS[legs]), 0, 13).paste(grid(TRUNKS[swing]), 0, 9)
    return image.paste(grid(HEAD), 0, 1 + bob).outlined()


def rock(sides: str) -> Image:
    """`sides` are those that face the air, out of "tblr"."""
    stones = [(16 * chance(i, 3), 16 * chance(3, i)) for i in range(5)]

    def pixel(x: int, y: int) -> Paint:
        gaps = sorted((math.hypot((x - a + 8) % 16 - 8, (y - b + 8) % 16 - 8), (y - b + 8) % 16 - 8) for a, b in stones)
        edges = {"t": y, "b": 15 - y - int(2.5 * chance(x // 2)), "l": x - int(2 * chance(y // 3))}
        edges["r"] = 15 - x - int(2 * chance(y // 3, 1))
        inside = min((edges[side] for side in sides), default=16)
        if inside < 0:
            return "."
        if "t" in sides and y < 3 + 3 * chance(x // 2, 9) * (x % 2):
            return "uTtsss"[y]
        tone = 0 if gaps[1][0] - gaps[0][0] < 1 else 2 if gaps[0][1] < -1.5 else 1
        return ROCK[4 if inside == 0 else tone + (inside < 8) + (inside < 3)]

    return painted(16, 16, pixel)


def water(phase: int | None) -> Image:
    def pixel(x: int, y: int) -> Paint:
        depth = 9 if phase is None else y - 4 - round(1.2 * math.sin((x + 4 * phase) * math.tau / 16))
        return "." if depth < 0 else faint("Lljjiiii"[depth] if depth < 8 else "h", 225)

    return painted(16, 16, pixel)


def crystals(ramp: str) -> Image:
    image = Image(16, 16)
    for x, tip, lean in ((4, 7, -3), (11, 6, 3), (7.5, 0, 0)):
        image.polygon([(x - 2, 16), (x + lean - 2, tip + 4), (x + lean, tip), (x, 16)], ramp[2])
        image.polygon([(x, 16), (x + lean, tip), (x + lean + 2.5, tip + 4), (x + 2.5, 16)], ramp[1])
        image.line((x + lean - 1, tip + 3), (x + lean - 1, tip + 5), ramp[3])
    return image


def tiles() -> Image:
    spikes = Image(16, 16)
    for x, length in ((3, 9), (9, 16), (13, 6)):
        spikes.polygon([(x - 3, 0), (x + 3, 0), (x, length)], ROCK[2])
        spikes.polygon([(x - 3, 0), (x, 0), (x, length)], ROCK[3])
    caps = Image(16, 16).paste(grid(".uuu...... uTTTt..... ..L....uu. ..L...uTTt ..l....L.. ..l....l.."), 3, 10)
    vine = painted(16, 16, lambda x, y: ("u" if y % 5 == 4 else "t") if x % 5 == 2 and y < 6 + 2 * (x % 6) else ".")
    row = [rock(sides) for sides in ("", "t", "tl", "tr", "l", "r", "b", "bl", "br")]
    row += [*map(water, range(4)), water(None), spikes, crystals("hjlL"), crystals("PvVW"), caps, vine]
    sheet = Image(16 * len(row), 16)
    for i, tile in enumerate(row):
        sheet.paste(tile, 16 * i)
    return sheet


def backdrop(seed: int, paint: int, opaque: bool) -> Image:
    """Stalactites and stalagmites, some of which meet."""
    ridges, swell = Noise(seed, 14, 2, 2), Noise(seed + 1, 3, 1, 1)

    def pixel(x: int, y: int) -> Paint:
        middle = abs(y - 120) / 120
        reach = 1.15 * math.exp(-2.4 * ridges(x / 256, 0.5 * (y > 120)) ** 2.4 - 0.45 * swell(x / 256, 0))
        if middle > reach + (0 if opaque else 0.14):
            return blend(paint, DEEP, round(middle * 5) / 8)
        if opaque and chance(x, y) > 0.9985:
            return "u"
        return blend(0x2A5C80FF, 0x221C48FF, int(middle * 8 + (x + y) % 2 * 0.5) / 7.5) if opaque else "."

    return painted(256, 240, pixel)


def bat(beat: int) -> Image:
    image = Image(16, 16)
    tip = (2, 7, 13, 7)[beat]
    image.polygon([(7, 6), (1, tip), (2, tip + 3), (7, 11)], "v")
    image.paste(image.mirrored())
    return image.paste(symmetric("V.. VVV vYv vvv .Pv ..P"), 5, 5).outlined()


def mushroom(squash: int) -> Image:
    image = Image(32, 16)
    image.rect(13, 9, 6, 7, "C")
    image.rect(17, 9, 2, 7, "c")
    cap = Image(32, 16)
    cap.ball(16, 10 + squash, 14, 9 - squash, "mMMnN")
    for x, y in ((9, 7), (16, 4), (22, 7)):
        cap.oval(x, y + squash, 2, 1.3, "C")
    return image.paste(cap.crop(0, 0, 32, 11 + squash)).outlined()


def lantern(phase: int | None) -> Image:
    post = Image(32, 32).paste(symmetric("....9 ..988 .9887 .7... .7... .7... .7... .7... .8887 ...87"), 11, 7)
    post.rect(15, 17, 2, 15, "d")
    if phase is None:
        return post.outlined()
    return haloed(Image(1, 1), 32).crop(0, 3, 32, 32).paste(post.outlined()).paste(flame(6, 7, phase * 1.6), 13, 8)


def ice() -> Image:
    def pixel(x: int, y: int) -> Paint:
        inside = min(x, 31 - x) - 3 * math.sin(y * math.pi / 63) - 2 * chance(y // 6, x // 16)
        return "." if inside < 0 else "W" if inside < 1 else faint("lljjLljjjl"[(x + y) // 3 % 10], 215)

    return painted(32, 64, pixel)


def cave_files() -> dict[str, bytes]:
    walk = [hero("stride", 1), hero("kick", 1, 1), hero("pass"), hero("stride"), hero("kick", 0, 1), hero("pass", 1)]
    moves = {"idle": (2, [hero("stand"), hero("stand", 0, 1)]), "walk": (14, walk), "jump": (1, [hero("leap", 1)])}
    lamps = {"dark": (1, [lantern(None)]), "lit": (8, [lantern(i) for i in range(4)])}
    sprites = (
        sheet_files("player", moves, *HERO_STATES)
        | sheet_files("bat", {"fly": (10, [bat(i) for i in range(4)])})
        | sheet_files("mushroom", {"sway": (4, [mushroom(squash) for squash in (0, 1, 2, 1)])})
        | sheet_files("lantern", lamps, *switched("lit", "dark", "lit"))
    )
    return {f"sprites/{name}": data for name, data in sprites.items()} | {
        "sprites/ice.png": ice().png(),
        "tiles/cave.png": tiles().png(),
        "tiles/far.png": backdrop(3, 0x26406CFF, True).png(),
        "tiles/near.png": backdrop(8, 0x1E2850FF, False).png(),
    }
