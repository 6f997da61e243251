"""PNG files that are small, since the island is embedded in the command."""

from collections import Counter
from collections.abc import Sequence

from canvas import Color, png_file
from pixel.image import Image

Rgb = tuple[int, ...]
PALETTE_SIZE = 160


def filtered(rows: Sequence[bytes]) -> bytes:
    """Each row as its difference from the one above."""
    pairs = zip(rows, [bytes(len(rows[0])), *rows])
    return b"".join(b"\2" + bytes((a - b) & 255 for a, b in zip(row, above)) for row, above in pairs)


def grey_png(values: Sequence[Sequence[int]], depth: int) -> bytes:
    rows = [b"".join(value.to_bytes(depth // 8, "big") for value in row) for row in values]
    return png_file(len(values[0]), len(values), depth, 0, filtered(rows))


def color_png(colors: Sequence[Sequence[Color]]) -> bytes:
    rows = [bytes(round(channel) for color in row for channel in color[:3]) for row in colors]
    return png_file(len(colors[0]), len(colors), 8, 2, filtered(rows))


def palette_png(colors: Sequence[Sequence[Color]]) -> bytes:
    """The palette comes of halving the widest group of colours until there are enough."""
    pixels: list[Rgb] = [(int(r) | 1, int(g) | 1, int(b) | 1) for row in colors for r, g, b, _ in row]
    counts = Counter(pixels)

    def measured(group: list[Rgb]) -> tuple[int, int, list[Rgb]]:
        return *max((max(values) - min(values), channel) for channel, values in enumerate(zip(*group))), group

    groups = [measured(sorted(counts))]
    while len(groups) < PALETTE_SIZE and max(groups)[0]:
        groups.sort()
        span, channel, group = groups.pop()
        middle = min(color[channel] for color in group) + span / 2
        groups += [measured([color for color in group if (color[channel] > middle) == side]) for side in (False, True)]
    codes: dict[Rgb, int] = {}
    for _, _, group in groups:
        total = sum(counts[color] for color in group)
        mean = bytes(round(sum(color[channel] * counts[color] for color in group) / total) for channel in range(3))
        codes |= dict.fromkeys(group, int.from_bytes(mean + b"\xff", "big"))
    image = Image(len(colors[0]), len(colors))
    image.pixels = [codes[pixel] for pixel in pixels]
    return image.png()
