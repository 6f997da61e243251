"""What is gathered, pulled and lit, in every world."""

import math

from canvas import chance
from pixel.image import Image, grid, painted, symmetric
from pixel.palette import Paint, faint

from .sheets import sheet_files, switched

FIRE = "oOyYW"


def flame(width: int, height: int, phase: float) -> Image:
    """A drop of fire, with a wave that runs up it."""

    def pixel(x: int, y: int) -> Paint:
        up = 1 - (y + 0.5) / height
        across = (x + 0.5) / width * 2 - 1 + 0.3 * up * math.sin(up * 6 - phase)
        girth = math.sqrt(max(1 - (1 - up / 0.3) ** 2, 0)) if up < 0.3 else math.cos((up - 0.3) * 2.2) ** 1.4
        heat = girth - abs(across) * 1.05 - 0.45 * max(up - 0.3, 0) * (girth - abs(across) > 0.25)
        return FIRE[min(int(heat * 5.5), 4)] if heat > 0 else "."

    return painted(width, height, pixel)


def haloed(image: Image, side: int, paint: Paint = "y") -> Image:
    def pixel(x: int, y: int) -> Paint:
        away = math.hypot(x + 0.5 - side / 2, y + 0.5 - side / 2) / side * 2
        return faint(paint, 22 * math.ceil(4 * (1 - away))) if away < 1 else "."

    return painted(side, side, pixel).paste(image, (side - image.width) // 2, (side - image.height) // 2)


def ember(i: int) -> Image:
    return Image(16, 16).paste(flame(8, 11, i * math.tau / 6), 4, (3, 2, 2, 3, 4, 4)[i]).outlined("r")


def arrow(i: int) -> Image:
    shape = symmetric("....WWW ....YYY ....YYY ....yYY YYYYYYY .yYYYYY ..yYYYY ...yYYY ....yYY .....yY ......y")
    return Image(16, 18).paste(shape, 1, (1, 1, 2, 4, 5, 5, 4, 2)[i]).outlined()


def key(i: int) -> Image:
    shape = grid("..YYYY.. .YYyyYy. YYx..YYx Yy....Yx YY...Yyx .YYYYyx. ..xYyx.. ...Yy... ...Yy... ...YyYY. ...Yyx.. ...YyYY. ...xx...")
    return haloed(Image(12, 19).paste(shape, 2, (2, 3, 4, 3)[i]).outlined(), 24)


def lever(pulled: bool) -> Image:
    image = Image(32, 40)
    knob = (25, 9) if pulled else (7, 9)
    image.line((16, 26), knob, "d", 2)
    image.ball(*knob, 4.5, 4.5, "tTuW" if pulled else "mMnN")
    image.ball(16, 26, 7, 6, "xyY")
    for y, half, ramp in ((26, 10, "0987"), (29, 7, "8876"), (32, 7, "9876"), (35, 10, "0987")):
        for x in range(-half, half):
            image.rect(16 + x, y, 1, 4, ramp[(x + half) * 2 // half])
    return image.outlined()


def firework(i: int, ramp: str) -> Image:
    image = Image(64, 64)
    for spark in range(46):
        angle, reach = spark * 2.4, 29 * (1, 0.95, 0.62, 0.35)[spark % 4]
        for lag, paint in reversed(list(enumerate(ramp))):
            age = (i + 1 - 0.3 * lag) / 10
            far = reach * (1 - (1 - age) ** 3)
            if chance(spark, i) > (i - 5) / 5:
                image.dot(32 + far * math.cos(angle), 29 + far * math.sin(angle) + 5 * age * age, paint)
    return image


def trinket_files() -> dict[str, bytes]:
    blaze = [haloed(flame(20, 30, i * math.tau / 6), 48) for i in range(6)]
    bursts = {"gold": "WYyO", "rose": "WNnM", "teal": "WuuT"}
    return (
        sheet_files("ember", {"glow": (10, [ember(i) for i in range(6)])})
        | sheet_files("flame", {"burn": (10, blaze)})
        | sheet_files("arrow", {"bob": (10, [arrow(i) for i in range(8)])})
        | sheet_files("key", {"bob": (5, [key(i) for i in range(4)])})
        | sheet_files("lever", {"off": (1, [lever(False)]), "on": (1, [lever(True)])}, *switched("on", "off", "on"))
        | sheet_files(
            "firework", {"burst": (8, [firework(i, ramp) for ramp in bursts.values() for i in range(10)])}
        )
    )
