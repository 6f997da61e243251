"""Tiled's maps look as Tiled's own tmxrasterizer draws them."""

import json
import os
import random
import re
import shutil
import subprocess
import unittest

from support.cli import DATA
from support.tiled import (D, H, V, LIBPNG, ImportTest, Picture, chunked_layer, element, first_difference, layer, noise,
                           thing, things, tileset, tmx)

SAMPLES = DATA / "levels2d/tiled"
FLIPS = [h | v | d for d in (0, D) for v in (0, V) for h in (0, H)]


def scattered(width, height, tiles, seed=1):
    chance = random.Random(seed)
    return [[chance.choice([0, chance.choice(tiles) | chance.choice(FLIPS)]) for _ in range(width)] for _ in range(height)]


def framed(rows, border=3):
    """tmxrasterizer cuts tiles off at the map's edge as we do, but grows the picture for a layer's offset."""
    empty = [[0] * (len(rows[0]) + 2 * border)] * border
    return empty + [[0] * border + row + [0] * border for row in rows] + empty


class TiledLook(ImportTest):
    def setUp(self):
        super().setUp()
        self.need(shutil.which("tmxrasterizer") and LIBPNG, "comparisons with Tiled; tmxrasterizer is not installed")

    def rasterized(self, path, *words):
        settings = {"QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(self.folder), "XDG_CONFIG_HOME": str(self.folder)}
        subprocess.run(["tmxrasterizer", "--no-smoothing", *words, path, self.folder / "tiled.png"],
                       env=os.environ | settings, check=True, capture_output=True, timeout=120)
        return Picture(self.folder / "tiled.png")

    def assert_same(self, ours, theirs, tolerance=0, corner=(0, 0)):
        left = 3 * corner[0]
        expected = (theirs.row_over_black(corner[1] + y)[left : left + 3 * ours.width] for y in range(ours.height))
        self.assertIsNone(first_difference(map(ours.row_over_black, range(ours.height)), expected, tolerance))

    def compare(self, *children, tolerance=0, corner=None, milliseconds=0, **values):
        path = self.write("map.tmx", tmx(*children, **values))
        theirs = self.rasterized(path, *(["--advance-animations", str(milliseconds)] if milliseconds else []))
        size = (theirs.width, theirs.height) if corner is None else (8 * values["width"], 8 * values["height"])
        self.assertTrue(any(theirs.bytes))
        self.assert_same(self.picture(path, *size, "--time", milliseconds / 1000), theirs, tolerance, corner or (0, 0))

    def test_the_tile_layers_of_every_sample(self):
        self.need(SAMPLES.is_dir(), "the Tiled samples; DIORAMA_DATA names no folder that has them")
        seen = set()
        for path in sorted(SAMPLES.glob("rs-tiled/**/*.tmx")):
            with self.subTest(path.name):
                converted = self.converted_path(path)
                level = json.loads(converted.read_text()) | {"objects": [], "converted": ""}
                level["scene"].pop("backgroundColor", None)
                if json.dumps(level) in seen or "tilesets" not in level:
                    continue  # another encoding of the same layers, or a map with nothing to draw
                seen.add(json.dumps(level))
                converted.write_text(json.dumps(level))
                hidden = re.findall(r'<objectgroup [^>]*name="([^"]*)"', path.read_text())
                theirs = self.rasterized(path, *(word for name in hidden for word in ("--hide-layer", name)))
                rect, unit = level["scene"]["rect"], level["scene"]["pixelUnitSize"]
                self.assertEqual((rect["width"] * unit["x"], rect["height"] * unit["y"]), (theirs.width, theirs.height))
                tinted = "tintcolor" in path.read_text()
                self.assert_same(self.picture(converted, theirs.width, theirs.height), theirs, tolerance=int(tinted))
        self.assertGreater(len(seen), 8)
        self.assert_same(self.picture(SAMPLES / "rs-tiled/tiled_flipped.tmx", 64, 64), Picture(SAMPLES / "rs-tiled/tiled_flipped.expected.png"))

    def test_all_eight_flips_with_the_hexagonal_bit_ignored(self):
        self.compare(tileset(), layer([[6 | flip for flip in FLIPS], [7 | flip | 0x10000000 for flip in FLIPS]]), width=8, height=2)

    def test_margin_spacing_a_colour_key_and_several_tilesets(self):
        self.write("spaced.png", noise(35, 25, seed=2))
        spaced = tileset(image="spaced.png", firstgid=40, margin=3, spacing=4, trans="ff00ff")
        self.compare(tileset(), spaced, layer(scattered(9, 9, [1, 16, *range(40, 46)])), width=9, height=9)

    def test_big_and_shifted_tiles_overlap_in_each_render_order(self):
        big = tileset(element("tileoffset", x=-3, y=5), firstgid=17, tilewidth=16, tileheight=10)
        for order in ("right-down", "right-up", "left-down", "left-up"):
            with self.subTest(order):
                self.compare(tileset(), big, layer(framed(scattered(70, 4, range(12, 23)))), width=76, height=10, renderorder=order)

    def test_one_image_for_each_tile_on_cells_that_are_not_square(self):
        sizes = {0: (5, 7), 3: (20, 6), 9: (8, 15)}
        for number, size in sizes.items():
            self.write(f"{number}.png", noise(*size, seed=number))
        tiles = (element("tile", element("image", source=f"{number}.png"), id=number) for number in sizes)
        collection = element("tileset", *tiles, firstgid=1, name="things", tilewidth=20, tileheight=15)
        self.compare(collection, layer(framed(scattered(6, 6, [1, 4, 10]))), width=12, height=12, tilewidth=10, tileheight=6)

    def test_groups_add_offsets_and_hide_their_layers(self):
        rows = [framed(scattered(6, 6, range(1, 17), seed)) for seed in range(4)]
        inner = element("group", layer(rows[1], offsetx=1), offsetx=2, offsety=-7)
        image = element("imagelayer", element("image", source="tiles.png", trans="ff00ff"), offsetx=9, offsety=20)
        self.compare(tileset(), layer(rows[0]), element("group", inner, image, layer(rows[2]), offsetx=3, offsety=1),
                     element("group", layer(rows[3]), visible=0), width=12, height=12, corner=(0, 6))

    def test_opacity_and_tint_multiply(self):
        rows = [scattered(6, 6, range(1, 17), seed) for seed in range(3)]
        group = element("group", layer(rows[1], opacity=0.6), layer(rows[2], tintcolor="#80ff40"), opacity=0.5, tintcolor="#ff80c0")
        self.compare(tileset(), layer(rows[0]), group, width=6, height=6, tolerance=3)  # Qt rounds at each step

    def test_chunks_at_negative_positions(self):
        places = [(-32, -16), (-16, -16), (0, 0), (16, 32)]
        chunks = {place: scattered(16, 16, range(1, 23), seed) for seed, place in enumerate(places)}
        self.compare(tileset(), tileset(firstgid=17, tilewidth=16, tileheight=10), chunked_layer(chunks), infinite=1)

    def test_tile_objects_are_flipped_aligned_and_sorted_by_height(self):
        centred = tileset(element("tileoffset", x=2, y=1), firstgid=17, objectalignment="center")
        objects = [thing(gid=3 | flip, x=4 + 5 * i, y=30 - 2 * i) for i, flip in enumerate(FLIPS[:4])]
        objects += [thing(gid=20 | H, x=40, y=40, width=16, height=24), thing(gid=5, x=10, y=40, rotation=90), thing(gid=6, x=30, y=8, visible=0)]
        self.compare(tileset(), centred, things(*objects), width=8, height=8)

    def test_an_animated_tile_shows_the_frame_of_its_time(self):
        frames = (element("frame", tileid=number, duration=duration) for number, duration in ((4, 100), (9, 300), (2, 50)))
        animated = tileset(element("tile", element("animation", *frames), id=0))
        for milliseconds in (0, 250, 420, 600):
            with self.subTest(milliseconds):
                self.compare(animated, layer([[1, 1 | H, 2]]), width=3, height=1, milliseconds=milliseconds)


if __name__ == "__main__":
    unittest.main()
