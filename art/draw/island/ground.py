"""The terrain's images: heights, colours, and masks of where things grow."""

from collections.abc import Callable

from canvas import Color, Noise, mix, rgb

from .land import CAMP, CLEARINGS, FLOOR, RANGE, SIZE, SUMMIT, VILLAGE, Land, grid, noise, outside, sample
from .png import grey_png, palette_png
from .space import ease, sin

TEXELS = 1024
WOODS = ((-40, -62, 40), (8, -66, 36), (-84, -36, 26), (30, -26, 17), (92, -12, 20), (70, -90, 18), (-4, -34, 18))
VIEWS = ((-2, 52, 22), (-18, 34, 12), (-34, 32, 14), (-44, 14, 10), (56, -52, 22), (46, -34, 14))
YARDS = ((*CAMP[:2], 5.5), (-4.6, 40, 2.9), (9.6, 39, 2.9), (-5.6, 45, 2.8), (*VILLAGE[:2], 4.5), (*SUMMIT[:2], 4.5))
PATCHES, DAPPLE = Noise(21, 12, 12, 3), Noise(22, 128, 128, 2)
DEEP, SHALLOW, WET_SAND, SAND = rgb(0x14608A), rgb(0x5FDCC4), rgb(0xD3BC88), rgb(0xF0D89C)
LUSH, DRY, MOSS, DIRT = rgb(0x58943A), rgb(0xABB946), rgb(0x557C38), rgb(0xC9A268)
DARK_ROCK, ROCK = rgb(0x85786C), rgb(0xBFAA8A)


class Ground:
    def __init__(self) -> None:
        self.land = Land()
        self.patches = grid(lambda x, z: noise(PATCHES, x, z))
        self.woods = grid(
            lambda x, z: ease(9, -7, min(outside(w, x, z) for w in WOODS) + 14 * sample(self.patches, x, z))
        )
        self.to_clearing = grid(lambda x, z: min(outside(clearing, x, z) for clearing in CLEARINGS))
        self.to_dirt = grid(
            lambda x, z: min(sample(self.land.to_path, x, z) - 1.15, *(outside(y, x, z) for y in YARDS))
        )

    def color(self, x: float, z: float) -> Color:
        height = sample(self.land.heights, x, z)
        if height < 0:
            return mix(mix(WET_SAND, SHALLOW, ease(0, -1, height)), DEEP, ease(-1.5, -7.5, height))
        dapple, patch = noise(DAPPLE, x, z), sample(self.patches, x, z)
        color = mix(WET_SAND, SAND, ease(0.05, 0.55, height + 0.15 * dapple) - 0.3 * dapple)
        if turf := ease(1.42, 1.56, height + 0.22 * dapple):
            grass = mix(LUSH, DRY, 0.42 + 1.1 * patch + 0.45 * dapple + 0.4 * ease(2.2, 1.4, height))
            grass = mix(grass, MOSS, sample(self.woods, x, z) * (0.75 - 0.4 * dapple))
            worn = sample(self.to_dirt, x, z) + 0.7 * dapple
            grass = mix(
                mix(grass, DRY, 0.5 * ease(1.6, 0, worn)), mix(DIRT, SAND, 0.15 - 0.5 * dapple), ease(0.25, -0.2, worn)
            )
            color = mix(color, grass, turf)
        if bare := ease(0.84, 0.92, sample(self.land.slopes, x, z) + 0.2 * dapple):
            color = mix(color, mix(DARK_ROCK, ROCK, 0.55 + 0.3 * sin(150 * height + 200 * patch) + 0.5 * dapple), bare)
        return color

    def open_ground(self, x: float, z: float) -> float:
        """Away from paths and buildings."""
        return ease(3, 4.5, sample(self.land.to_path, x, z)) * ease(1, 4, sample(self.to_clearing, x, z))

    def parkland(self, x: float, z: float) -> float:
        """Where a tree hides neither the camp, the village, the mill nor the lighthouse from the jetty."""
        return self.open_ground(x, z) * ease(0, 4, min(outside(view, x, z) for view in VIEWS))

    def forest(self, x: float, z: float) -> float:
        return self.parkland(x, z) * sample(self.woods, x, z)

    def meadow(self, x: float, z: float) -> float:
        return ease(0.3, 1.3, sample(self.to_dirt, x, z)) * (1 - 0.85 * sample(self.woods, x, z))


def mask(density: Callable[[float, float], float]) -> bytes:
    return grey_png([[17 * round(15 * value) for value in row] for row in grid(density)], 8)


def ground_files() -> dict[str, bytes]:
    ground = Ground()
    # Steps of 3 mm are fine enough, and pack much smaller than those of 0.7.
    heights = [[4 * round((height - FLOOR) / RANGE * 65535 / 4) for height in row] for row in ground.land.heights]
    places = [((i + 0.5) / TEXELS - 0.5) * SIZE for i in range(TEXELS)]
    return {
        "heightmap.png": grey_png(heights, 16),
        "ground.png": palette_png([[ground.color(x, -z) for x in places] for z in places]),
        "forest.png": mask(ground.forest),
        "meadow.png": mask(ground.meadow),
        "parkland.png": mask(ground.parkland),
        "open.png": mask(ground.open_ground),
    }
