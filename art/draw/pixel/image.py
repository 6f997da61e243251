"""A picture made of whole pixels, with the few drawing operations that pixel art needs."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence

from canvas import png_file

from .palette import Paint, color

Point = tuple[float, float]


class Image:
    """Drawing past an edge comes in at the other side along the axes in `wrap`, which makes a picture seamless."""

    def __init__(self, width: int, height: int, fill: Paint = ".", wrap: str = "") -> None:
        self.width, self.height, self.wrap = width, height, wrap
        self.pixels = [color(fill)] * (width * height)

    def _index(self, x: float, y: float) -> int | None:
        i = math.floor(x) % self.width if "x" in self.wrap else math.floor(x)
        j = math.floor(y) % self.height if "y" in self.wrap else math.floor(y)
        return j * self.width + i if 0 <= i < self.width and 0 <= j < self.height else None

    def get(self, x: float, y: float) -> int:
        index = self._index(x, y)
        return 0 if index is None else self.pixels[index]

    def dot(self, x: float, y: float, paint: Paint) -> None:
        index = self._index(x, y)
        if index is not None:
            self.pixels[index] = color(paint)

    def points(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def rect(self, x: int, y: int, width: int, height: int, paint: Paint) -> None:
        for j in range(y, y + height):
            for i in range(x, x + width):
                self.dot(i, j, paint)

    def line(self, start: Point, end: Point, paint: Paint, thickness: int = 1) -> None:
        (x0, y0), (x1, y1) = ((math.floor(x + 0.5), math.floor(y + 0.5)) for x, y in (start, end))
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for i in range(steps + 1):
            x, y = (math.floor(a + (b - a) * i / steps + 0.5) - thickness // 2 for a, b in ((x0, x1), (y0, y1)))
            self.rect(x, y, thickness, thickness, paint)

    def oval(self, cx: float, cy: float, rx: float, ry: float, paint: Paint) -> None:
        for x, y, _, _ in oval_points(cx, cy, rx, ry):
            self.dot(x, y, paint)

    def ball(self, cx: float, cy: float, rx: float, ry: float, ramp: Sequence[Paint]) -> None:
        """An oval lit from the upper left."""
        for x, y, u, v in oval_points(cx, cy, rx, ry):
            self.dot(x, y, shade(ramp, 1.12 - math.hypot(u + 0.32, v + 0.42) * 0.76))

    def polygon(self, corners: Sequence[Point], paint: Paint) -> None:
        edges = list(zip(corners, [*corners[1:], corners[0]]))
        for y in range(math.floor(min(y for _, y in corners)), math.ceil(max(y for _, y in corners))):
            level = y + 0.5
            cuts = sorted(a + (c - a) * (level - b) / (d - b) for (a, b), (c, d) in edges if (b > level) != (d > level))
            for left, right in zip(cuts[::2], cuts[1::2]):
                self.rect(round(left), y, round(right) - round(left), 1, paint)

    def paste(self, other: Image, x: int = 0, y: int = 0) -> Image:
        for i, j in other.points():
            if pixel := other.get(i, j):
                self.dot(x + i, y + j, pixel)
        return self

    def crop(self, x: int, y: int, width: int, height: int) -> Image:
        return painted(width, height, lambda i, j: self.get(x + i, y + j))

    def mirrored(self) -> Image:
        return painted(self.width, self.height, lambda x, y: self.get(self.width - 1 - x, y))

    def turned(self, quarters: int = 1) -> Image:
        """Turned clockwise."""
        if quarters == 0:
            return self
        return painted(self.height, self.width, lambda x, y: self.get(y, self.height - 1 - x)).turned(quarters - 1)

    def swapped(self, old: Sequence[Paint], new: Sequence[Paint]) -> Image:
        table = {color(a): color(b) for a, b in zip(old, new, strict=True)}
        return painted(self.width, self.height, lambda x, y: table.get(self.get(x, y), self.get(x, y)), self.wrap)

    def outlined(self, ink: Paint = "k") -> Image:
        def pixel(x: int, y: int) -> Paint:
            touches = self.get(x - 1, y) or self.get(x + 1, y) or self.get(x, y - 1) or self.get(x, y + 1)
            return self.get(x, y) or (ink if touches else 0)

        return painted(self.width, self.height, pixel, self.wrap)

    def inked(self, ink: Paint = "k") -> Image:
        """Outlined on a canvas that is one pixel larger all round."""
        return Image(self.width + 2, self.height + 2).paste(self, 1, 1).outlined(ink)

    def png(self) -> bytes:
        """With a palette, since these files are embedded in the engine and should be small."""
        colors = sorted(set(self.pixels))
        number = {code: i for i, code in enumerate(colors)}
        indices = bytes(number[pixel] for pixel in self.pixels)
        rows = b"".join(b"\0" + indices[i : i + self.width] for i in range(0, len(indices), self.width))
        palette = b"".join((code >> 8).to_bytes(3, "big") for code in colors)
        alphas = bytes(code & 255 for code in colors)
        return png_file(self.width, self.height, 8, 3, rows, (b"PLTE", palette), (b"tRNS", alphas))


def painted(width: int, height: int, shader: Callable[[int, int], Paint], wrap: str = "") -> Image:
    image = Image(width, height, wrap=wrap)
    image.pixels = [color(shader(x, y)) for x, y in image.points()]
    return image


def grid(text: str) -> Image:
    """Rows of palette names, parted by white space. A full stop is transparent."""
    rows = text.split()
    width = max(map(len, rows))
    return painted(width, len(rows), lambda x, y: rows[y].ljust(width, ".")[x])


def symmetric(left_half: str) -> Image:
    return grid(" ".join(row + row[::-1] for row in left_half.split()))


def shade(ramp: Sequence[Paint], light: float) -> Paint:
    return ramp[min(max(math.floor(light * len(ramp)), 0), len(ramp) - 1)]


def oval_points(cx: float, cy: float, rx: float, ry: float) -> Iterator[tuple[int, int, float, float]]:
    """Each pixel of an oval, with its place in it from -1 to 1."""
    for y in range(math.floor(cy - ry), math.ceil(cy + ry)):
        for x in range(math.floor(cx - rx), math.ceil(cx + rx)):
            u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
            if u * u + v * v <= 1:
                yield x, y, u, v
