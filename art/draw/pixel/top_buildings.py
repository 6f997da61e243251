"""What people have made in the top-down game: a cottage, its furniture, a bridge and ruins."""

from canvas import chance

from .image import Image, grid, painted, symmetric
from .materials import boards, masonry
from .palette import Paint, blend, faint

PLASTER = blend("c", "C", 0.7)
SHADOW = faint("k", 60)


def _framed(width: int, height: int, paints: str) -> Image:
    """Rectangles within each other, from the outside in."""
    image = Image(width, height)
    for inset, paint in enumerate(paints):
        image.rect(inset, inset, width - 2 * inset, height - 2 * inset, paint)
    return image


def _window() -> Image:
    return grid("""
        bbbbbbbbbb bLLlbblljb bLllbbljjb bbbbbbbbbb blljbbjjib bljjbbjiib bbbbbbbbbb""")


def _roof() -> Image:
    def pixel(x: int, y: int) -> Paint:
        inset = max(9 - y // 3, 0)
        if not inset <= x < 78 - inset:
            return "."
        if y < 3:
            return "Nnm"[y]
        row, j = divmod(y - 3, 5)
        column, i = divmod(x + row % 2 * 3, 6)
        face = blend(blend("M", "r", 0.4), "O", (0.3 - row * 0.035) + 0.14 * int(chance(row, column) * 1.4))
        if j == 4 or j == 3 and i in (0, 5) or x - inset in (0, 77 - 2 * inset):
            return blend("m", "r", 0.3)
        return blend(face, "m", 0.35) if i == 0 or j == 0 else blend(face, "N", 0.25) if j == 3 else face

    return painted(78, 43, pixel)


def cottage() -> Image:
    image = Image(80, 80)
    image.rect(5, 46, 70, 33, PLASTER)
    image.rect(5, 48, 70, 5, blend("c", "d", 0.3))
    image.paste(masonry(70, 8, (8, 4), "6789"), 5, 71)
    for x in (5, 27, 50, 72):
        image.paste(grid("ddb " * 23), x, 48)
    image.rect(5, 69, 70, 2, "b")
    for x in (12, 57):
        image.paste(_window(), x, 55).paste(grid("3n43W43n43Y3 232n323232n2 eeeeeeeeeeed .dddddddddb."), x - 1, 61)
    door = Image(16, 24).paste(boards(32, 16, 4, "sstT").turned())
    image.paste(_framed(18, 25, "ab"), 31, 54).paste(door.crop(1, 0, 14, 21), 33, 56).paste(grid("Yy yx"), 43, 66)
    image.paste(grid("000000000000000000 888888888888888888"), 31, 77).paste(_roof().inked("a"), 0, 5)
    image.paste(masonry(7, 9, (4, 3), "6789").inked(), 55, 5)
    image.paste(grid("899999998 8kkkkkkk8 900000009 777777777").inked(), 54, 1)
    dormer = symmetric("""
        ......n .....nm ....nmc ...nmcC ..nmcCC .nmcbbb nmcCbYY m.cCbYY ..cCbYy ..cCbyy ..cCbbb ..ddddd""")
    return image.paste(dormer.inked("a"), 32, 25).outlined("a")


def bridge() -> Image:
    """Crossed from left to right."""
    image = Image(48, 32)
    image.rect(0, 27, 48, 5, SHADOW)
    image.paste(boards(32, 48, 4, "bdef").turned().crop(0, 8, 48, 22), 0, 6)
    for y in (3, 23):
        for row, paint in enumerate("afeba"):
            image.rect(0, y + row, 48, 1, paint)
        for x in (0, 21, 42):
            image.paste(grid("ffff feed eeed eddb eddb dbbb").inked("a"), x, y - 3 + (y > 10) * 2)
    return image


def paving(seed: int, mossy: bool = False) -> Image:
    warm = [blend(blend("7", "0", light), "f", 0.3) for light in (0.15, 0.42, 0.58, 0.75)]
    image = masonry(16, 16, (8, 8), warm, seed)
    if mossy:
        image.paste(grid("...4... ..343.. 3343323 ...32.. ...3..."), 4, 5).paste(grid("4.4 232"), 10, 13)
    return image


def ruin_top() -> Image:
    return masonry(16, 16, (8, 8), "7890", 4)


def ruin_face(ivy: bool = False) -> Image:
    image = masonry(16, 16, (8, 4), (blend("k", "6", 0.8), "6", "7", "8"), 1)
    image.paste(ruin_top().crop(0, 0, 16, 6)).rect(0, 6, 16, 1, "6")
    if ivy:
        leaves = grid(".4544.44. 443443433 .323.323. ..43..2.. .432..43. ..2...32. ..43..... ..32..... ...3.....")
        image.paste(leaves, 3, 2)
    return image


def pillar(height: int) -> Image:
    cap = ".9000009.... 900090000998 099999999987" if height < 10 else "000000000009 099999999998 888888888877"
    shaft = ".7777777766. " + ".9098988787. " * height
    return grid(f"{cap} {shaft} 000999998887 988888887777").inked("6")


def room_wall(window: bool = False) -> Image:
    image = Image(16, 16, PLASTER)
    for y, paint in ((0, "a"), (1, "b"), (2, "c"), (11, "e"), (12, "d"), (13, "d"), (14, "b"), (15, "a")):
        image.rect(0, y, 16, 1, paint)
    image.rect(0, 2, 1, 13, "b")
    return image.paste(_window(), 3, 3) if window else image


def rug() -> Image:
    image = Image(48, 32).paste(_framed(44, 28, "styttsT"), 2, 2)
    for x, y in image.points():
        far = abs(x - 23.5) / 1.5 + abs(y - 15.5)
        if far < 7.5:
            image.dot(x, y, "CCyyMMCs"[int(far)])
        elif abs(abs(x - 23.5) - 13.5) + abs(y - 15.5) < 3:
            image.dot(x, y, "y")
        elif x in (0, 1, 46, 47) and y % 2 and 2 < y < 30:
            image.dot(x, y, "C")
    return image


def table() -> Image:
    image = Image(32, 32).paste(boards(32, 16, 4, "deff").crop(0, 0, 28, 15), 2, 8)
    image.rect(2, 23, 28, 2, "d")
    for x in (3, 26):
        image.paste(grid("bbb ddb ddb ddb ddb"), x, 25)
    image.oval(11, 15.5, 5, 3.6, "8")
    image.oval(11, 15, 5, 3.2, "W")
    image.paste(grid(".nM.4. nMMmOo .mm.or"), 8, 13).paste(grid(".Y. .y. .C. .C. .c. xyx .d."), 22, 10)
    return image.outlined("a")


def stool() -> Image:
    return grid(".ffffff. ffeeeeef feeeeeee deeeeeed .dddddd. .db..db. .db..db.").inked("a").crop(0, 0, 10, 14)


def bed() -> Image:
    head = "fe..........ed effffffffffeed edddddddddddbd ebbbbbbbbbbbbd e00WWWWWWW009d e0WWWWWWWWW09d e00WWWWWWW009d"
    sheet = "e999999999999d CCCCCCCCCCCCCc cccccccccccccc"
    quilt = ("ijjjlllijjjiih " * 3 + "illljjjillljih " * 3) * 2 + "iiiiiiiiiiiihh " * 2
    return grid(f"{head} {sheet} {quilt} feeeeeeeeeeeed edddddddddddbd db..........db").inked("a")


def shelf() -> Image:
    image = _framed(32, 30, "aeda")
    image.rect(1, 1, 30, 2, "f")
    for row, books in enumerate(("MTy.ivM.4", "j.nyTT.vM", "yiM4..Tny")):
        y = 4 + row * 8
        for i, book in enumerate(books[:8]):
            if book != ".":
                drop = (i * 2 + row) % 3 // 2
                image.rect(4 + i * 3, y + drop, 3, 6 - drop, blend(book, "a", 0.45))
                image.rect(4 + i * 3, y + drop, 2, 6 - drop, book)
                image.rect(4 + i * 3, y + 2 + drop, 2, 1, blend(book, "C", 0.6))
        image.rect(2, y + 6, 28, 1, "e")
        image.rect(2, y + 7, 28, 1, "b")
    return image


def hearth() -> Image:
    image = Image(32, 32).paste(masonry(28, 29, (7, 4), "6789").inked(), 1, 0)
    image.oval(16, 21, 9, 7, "k")
    image.rect(7, 21, 18, 8, "k")
    flames = "....o..... ...oo..o.. ..oyo.oo.. .ooyyoyo.. .oyYyyyoo. ooyYYYyyo. oyYCCYYyoo bddbbddbbd"
    return image.paste(grid(flames), 11, 21).paste(grid("f" * 30 + " " + "d" * 30).inked("a"), 0, 9)


def barrel() -> Image:
    lid = "..ffffffff.. .fddddddddf. fdeeeeeeeede efddddddddfd"
    hoop, staves = "899988888776", "deedeededdbb " * 3
    return grid(f"{lid} deffffffeedb {hoop} {staves} {hoop} .dedddbdbbb.").inked("a")
