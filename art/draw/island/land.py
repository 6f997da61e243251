"""The island's shape, with the sea at height 0. North is -Z. island.html uses the same places."""

import math
from collections.abc import Callable, Iterator

from canvas import Noise

from .space import between, ease

SIZE, FLOOR, RANGE = 320, -8, 48  # the terrain's world-size, the y of its pos, and its max-height
SAMPLES = 257
CELL = SIZE / (SAMPLES - 1)
Point = tuple[float, float]
Grid = list[list[float]]  # row 0 is on the +Z edge

# Discs of x, z and radius, which melt together.
LAND = (
    (0, -8, 84),
    (64, -66, 46),
    (-72, 4, 48),
    (66, 44, 36),
    (78, 84, 15),
    (-58, 62, 28),
    (-52, -66, 44),
    (98, -8, 24),
)
BAY = (4, 106, 42)
ISLET = (46, 120, 11)
# Those, and a height.
HILLS = ((56, -58, 62, 25), (-42, -66, 52, 15), (4, -76, 44, 11), (-56, -2, 36, 8), (76, 30, 30, 5), (-96, -20, 30, 4))
# Level ground: a disc, and its height.
CAMP, VILLAGE, MILL = (3, 42, 11, 2.2), (-24, 10, 15, 5), (-56, -2, 7, 10)
SUMMIT, STONES = (56, -58, 11, 29), (-42, -66, 11, 20)
CLEARINGS = (CAMP, VILLAGE, MILL, SUMMIT, STONES)
PATHS: tuple[tuple[Point, ...], ...] = (
    ((-4, 60), (-3, 52), (1, 43), (1, 32), (-8, 22), (-24, 11), (-38, 12), (-50, 10), (-54, 2)),
    (
        (1, 32),
        (12, 20),
        (30, 10),
        (36, -6),
        (52, -18),
        (70, -26),
        (80, -44),
        (76, -64),
        (64, -72),
        (52, -68),
        (50, -62),
        (53, -54),
    ),
    (
        (-24, 11),
        (-22, -6),
        (-14, -24),
        (-26, -38),
        (-46, -44),
        (-52, -56),
        (-42, -66),
        (-22, -72),
        (2, -68),
        (26, -72),
        (50, -62),
    ),
    ((12, 20), (28, 34), (48, 46), (64, 62), (74, 82)),
)

BROAD, FINE, WARP = Noise(11, 7, 7, 3), Noise(12, 36, 36, 2), Noise(13, 9, 9, 3)


def noise(source: Noise, x: float, z: float) -> float:
    """From -1 to 1."""
    return 2 * source(x / SIZE, z / SIZE) - 1


def grid(value: Callable[[float, float], float]) -> Grid:
    return [[value(i * CELL - SIZE / 2, SIZE / 2 - j * CELL) for i in range(SAMPLES)] for j in range(SAMPLES)]


def sample(values: Grid, x: float, z: float) -> float:
    u, v = (x + SIZE / 2) / CELL, (SIZE / 2 - z) / CELL
    i, j = min(max(int(u), 0), SAMPLES - 2), min(max(int(v), 0), SAMPLES - 2)
    near, far, s = values[j], values[j + 1], u - i
    return between(near[i] + (near[i + 1] - near[i]) * s, far[i] + (far[i + 1] - far[i]) * s, v - j)


def outside(disc: tuple[float, ...], x: float, z: float) -> float:
    return math.hypot(x - disc[0], z - disc[1]) - disc[2]


def inland(x: float, z: float) -> float:
    """About how far from the sea."""
    body = 6 * math.log(sum(math.exp(-outside(disc, x, z) / 6) for disc in LAND))
    body += 13 * noise(WARP, x, z) * ease(0, 30, outside(BAY, x, z))
    return max(
        -6 * math.log(math.exp(-body / 6) + math.exp(-outside(BAY, x, z) / 6)),
        3 * noise(FINE, x / 2, z / 2) - outside(ISLET, x, z),
    )


def wild_height(x: float, z: float) -> float:
    shore, bumps = inland(x, z), noise(FINE, x, z)
    cliffs = ease(-5, -40, z - 0.25 * x)
    if shore < 0:
        depth = FLOOR * (1 - math.exp(shore / between(34, 14, cliffs)))
        return between(depth, FLOOR, ease(140, 158, max(abs(x), abs(z))))
    hills = sum(height * ease(0, -radius, outside((cx, cz, radius), x, z)) for cx, cz, radius, height in HILLS)
    hills += 2.6 + 2.6 * noise(BROAD, x, z) + 0.45 * bumps
    # Steps of rock break the high slopes.
    tier = (hills + 2 * bumps) / 8
    hills = between(
        hills, 8 * (math.floor(tier) + ease(0.3, 0.7, tier % 1)), 0.75 * ease(9, 14, hills) * ease(10, 35, x)
    )
    rise = between(ease(9, 44, shore), ease(1, 8, shore + 4 * bumps) * ease(0, 2, shore), cliffs)
    return 1.9 * (1 - math.exp(-shore / 11)) + (hills + 6 * cliffs * ease(45, 10, shore)) * rise


def levelled(x: float, z: float) -> float:
    height = wild_height(x, z)
    for clearing in CLEARINGS:
        height = between(height, clearing[3], ease(11, 0, outside(clearing, x, z)))
    return height


def curve(points: tuple[Point, ...]) -> list[Point]:
    """With its corners cut, again and again."""
    line = list(points)
    for _ in range(5):
        cuts = [(between(a[0], b[0], t), between(a[1], b[1], t)) for a, b in zip(line, line[1:]) for t in (0.25, 0.75)]
        line = [line[0], *cuts, line[-1]]
    return line


def cells_near(x: float, z: float, reach: float) -> Iterator[tuple[int, int, float]]:
    u, v, cells = (x + SIZE / 2) / CELL, (SIZE / 2 - z) / CELL, math.ceil(reach / CELL)
    for j in range(round(v) - cells, round(v) + cells + 1):
        for i in range(round(u) - cells, round(u) + cells + 1):
            yield i, j, math.hypot(i - u, j - v) * CELL


class Land:
    def __init__(self) -> None:
        self.heights = grid(levelled)
        self.to_path = grid(lambda x, z: 8)
        self.grade_paths()
        self.slopes = grid(self.slope)

    def grade_paths(self) -> None:
        """Each is level from side to side, and evens out the rises along it."""
        sums, weights = grid(lambda x, z: 0), grid(lambda x, z: 0)
        for line in map(curve, PATHS):
            heights = [sample(self.heights, x, z) for x, z in line]
            for k, (x, z) in enumerate(line):
                reach = min(30, k, len(line) - 1 - k)
                height = sum(heights[k - reach : k + reach + 1]) / (2 * reach + 1)
                for i, j, distance in cells_near(x, z, 7):
                    self.to_path[j][i] = min(self.to_path[j][i], distance)
                    weight = math.exp(-distance * distance / 4)
                    sums[j][i] += weight * height
                    weights[j][i] += weight
        for j, row in enumerate(self.heights):
            for i, weight in enumerate(weights[j]):
                if weight:
                    row[i] = between(row[i], sums[j][i] / weight, ease(6.5, 2, self.to_path[j][i]))

    def slope(self, x: float, z: float) -> float:
        """Rise over run."""
        east, south = (
            sample(self.heights, x + a, z + b) - sample(self.heights, x - a, z - b) for a, b in ((1, 0), (0, 1))
        )
        return math.hypot(east, south) / 2
