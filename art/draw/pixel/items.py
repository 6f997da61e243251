"""Things to collect, throw and reach."""

import math

from .animation import Sprite, looping
from .image import Image, grid, oval_points, shade

APPLE = """
    .......b.445..
    ......b.4433..
    ......b.33....
    ..nnnMbMMMM...
    .nNWNnnnMMMM..
    nnWWnnMMMMMMm.
    nnNnnMMMMMMMm.
    nnnnMMMMMMMMm.
    MnnMMMMMMMMmm.
    MMMMMMMMMMnmm.
    .MMMMMMMMnmm..
    .mMMMMMMmmmm..
    ..mmmm.mmmm..."""
HEART = """
    ..uuu...uuT..
    .uWWuu.uTTTT.
    uWWuuTTTTTTTt
    uWuuTTTTTTTTt
    uuuTTTTTTTTTt
    TuTTTTTTTTutt
    .TTTTTTTTutt.
    ..TTTTTTTtt..
    ...tTTTTtt...
    ....tTTtt....
    .....ttt.....
    ......t......"""
CONE = """
    ....43....
    ...dbbd...
    .efdefdeb.
    .debdebdb.
    fdefdefdba
    ebdebdebda
    .efdefdeb.
    .debdebda.
    ..defdba..
    ..bdebda..
    ...edba...
    ....da...."""
SWORD = """
    ....Yy................
    ....yx................
    Yydeyx0WWWWWWWWWWWW0..
    yxbdTt9999999999999990
    ....yx8888888888888...
    ....xx................"""
CHEST = """
    ..yYeeeeeeYy..
    .eyYffffffYyd.
    deyyeeeeeeyydb
    ddxyddddddyxbb
    bbxxbbYYbbxxba
    yYYYYYyyYYYYyx
    aaxxaayaxaxxaa
    ddyyddyyxdyydb
    deyyeeeeeeyydb
    bdxyddddddyxbb
    xyyyyyyyyyyyxx"""
TWINKLES = [grid(rows) for rows in ("..... ..... ..W..", "..... ..Y.. .YWY. ..Y..", "..Y.. ..W.. YWWWY ..W.. ..Y..")]


def _coin(half_width: float, light: float) -> Image:
    """A round coin with a square hole."""
    image = Image(16, 16)
    image.oval(8 + (half_width < 5), 8, half_width, 6, "x")
    for x, y, u, v in oval_points(8, 8, half_width, 6):
        rim = math.hypot(u, v) > 0.74
        image.dot(x, y, ("Y" if u + v < 0.3 else "x") if rim else "Y" if abs(u + v - light) < 0.2 else "y")
    if half_width > 2:
        hole = 2 if half_width > 4 else 1
        image.rect(8 - hole, 6, 2 * hole, 4, "x")
        image.rect(9 - hole, 7, hole, 2, "b")
    image.dot(8 - half_width * 0.55, 4, "W")
    return image.outlined("b")


def _star(frame: int) -> Image:
    """A compass rose of ice that glitters in turn along its points."""
    image = Image(16, 16)
    for point in (1, 3, 5, 7, 0, 2, 4, 6):
        angle = point * math.pi / 4
        reach = 6 + frame % 2 * 0.8 if point % 2 else 8.2
        for side, ramp in ((-1, "lLW"), (1, "vjl")):
            corners = [(0, 0), (reach, angle), (3.7, angle + side * math.pi / 4)]
            paint = "y" if point % 2 else ramp[2 if point // 2 == frame else 1 if point > 3 else 0]
            image.polygon([(8 + r * math.cos(a), 8 + r * math.sin(a)) for r, a in corners], paint)
    image.rect(7, 7, 2, 2, "W")
    return image.crop(1, 1, 14, 14).inked()


def _beacon(frame: int) -> Image:
    image = Image(16, 32)
    for x in range(11):
        wave = math.sin(x * 0.75 - frame * math.tau / 6)
        top = 9 + round(wave * min(x / 4, 1))
        for y in range(9):
            if abs(y - 4) > x - 8:
                emblem = abs(x - 4) + abs(y - 4) < 3
                image.dot(4 + x, top + y, shade("yYY" if emblem or y in (0, 8) else "tTTu", 0.5 + 0.42 * wave))
    image.rect(2, 7, 1, 21, "f")
    image.rect(3, 7, 1, 21, "d")
    image.paste(grid(".xx. xyyx YWYy YWWy yYYy .xx."), 1, 1).paste(grid("9098.. 99887. 888777"), 1, 28)
    return image.swapped("W", "WCYYCW"[frame]).outlined()


def _chest(frame: int) -> Image:
    image = Image(16, 16).paste(grid(CHEST).inked(), 0, 3)
    size = (0, 1, 2, 1)[frame % 4]
    return image.paste(TWINKLES[size], *((1, 1), (10, 5))[frame // 4])


def sprites() -> dict[str, Sprite]:
    cone = Image(16, 16).paste(grid(CONE).inked(), 2, 1)
    spin = [_coin(6, -0.7), _coin(6, 0.3), _coin(4, 0), _coin(1.4, 0), _coin(4, 0.6).mirrored()]
    heart = grid(HEART).inked()
    return {
        "coin": looping(spin, durations=(0.24, 0.12, 0.09, 0.09, 0.09)),
        "powerup": Image(16, 16).paste(grid(APPLE).inked(), 0, 1),
        "life": Image(16, 16).paste(heart, 0, 2),
        "star": looping([_star(frame) for frame in range(4)], 10),
        "projectile": looping([cone.turned(quarter) for quarter in range(4)], 12),
        "goal": looping([_beacon(frame) for frame in range(6)], 9),
        "rpg/goal": looping([_chest(frame) for frame in range(8)], 7),
        "rpg/sword": grid(SWORD).inked(),
    }
