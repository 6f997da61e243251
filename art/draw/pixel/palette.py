"""The colours of the 2D art. Each has a one-character name, so that a picture can be written as rows of text."""

# A palette name, or a number 0xRRGGBBAA.
Paint = str | int

# Ramps run from dark to light. Shadows lean to violet and highlights to yellow.
LEAF = "12345"
WOOD = "abdef"
STONE = "67890"
FUR = "roO"
CREAM = "cCW"
TEAL = "stTu"
GOLD = "xyY"
VIOLET = "pPvV"
RED = "mMnN"
BLUE = "hijlL"

_RAMPS = {
    "k": (0x261A30,),
    LEAF: (0x1F4A45, 0x2F7449, 0x4F9E4B, 0x7FC155, 0xBCE274),
    WOOD: (0x472A32, 0x6E4139, 0x955E42, 0xBC8552, 0xDFB476),
    STONE: (0x3F3B58, 0x5E5D7C, 0x8687A1, 0xB0B3C4, 0xDCDFE6),
    FUR: (0xA8432E, 0xE36D30, 0xF99C45),
    CREAM: (0xE6C29A, 0xFFF0D4, 0xFFFFFF),
    TEAL: (0x184558, 0x1B7480, 0x27AFA2, 0x7CE6C6),
    GOLD: (0xC07A2C, 0xF4B63E, 0xFFE680),
    VIOLET: (0x4C2D6E, 0x7746A3, 0xA972D0, 0xDBADEE),
    RED: (0x7F2545, 0xCB3C50, 0xF2737B, 0xFFB8B0),
    BLUE: (0x284880, 0x3374B8, 0x4DA5DD, 0x90D6F0, 0xD6F4FA),
}
_COLORS = {".": 0} | {
    name: code << 8 | 255 for names, codes in _RAMPS.items() for name, code in zip(names, codes, strict=True)
}


def color(paint: Paint) -> int:
    return _COLORS[paint] if isinstance(paint, str) else paint


def faint(paint: Paint, alpha: int) -> int:
    return color(paint) & ~255 | alpha


def blend(a: Paint, b: Paint, share: float) -> int:
    pairs = zip(color(a).to_bytes(4, "big"), color(b).to_bytes(4, "big"))
    return int.from_bytes(bytes(round(p + (q - p) * share) for p, q in pairs), "big")
