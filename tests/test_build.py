"""Build maps: small ones written from the format's description, with the texel that each view must show."""

import random
import struct
import subprocess
import unittest

from support.build_map import *
from support.cli import DIORAMA, CommandTest

START = (512, 1024, -10240, 0, 0)
FLOOR, CEILING = flat(0), flat(-32768)  # 128 rows of a wall at the usual repeat


def rooms(near=wall(), floor=FLOOR, ceiling=CEILING, far=None, back=wall(), sprites=(), version=7):
    """A room 2048 square, whose walls are `near`. `far` gives the floor and ceiling of a second to its east."""
    sectors = [sector([box(0, 0, 2048, 2048)], floor, ceiling, lambda a, b: near, **FULL_LIGHT)]
    if far:
        sectors += [sector([box(2048, 0, 4096, 2048)], *far, lambda a, b: back, **FULL_LIGHT)]
    return build_map(version, sectors, START, sprites)


def storeys(version=9, slope=0):
    lower = sector([box(0, 0, 2048, 2048)], flat(0, COLUMNS), flat(-32768, ROWS, slope=slope, bunch=3), **FULL_LIGHT)
    upper = sector([box(0, 0, 2048, 2048)], flat(-32768, ROWS, slope=slope, bunch=3), flat(-65536, COLUMNS), storey=1, **FULL_LIGHT)
    return build_map(version, [lower, upper], (512, 1024, -50000, 0, 1))


class BuildTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("tiles000.art", tiles())
        self.write("Palette.dat", palette())

    def pixel(self, data, camera, *words, name="level.map"):
        return self.render(self.write(name, data), "--size", "3x3", "--camera", camera, *words)[1][1]

    def seen(self, data, camera, *words, **options):
        return [color(i) for i in range(256)].index(self.pixel(data, camera, *words, **options))

    def messages(self, data, *words, status=0, name="level.map"):
        return self.diorama("check", self.write(name, data), *words, status=status).stderr


class Walls(BuildTest):
    def test_a_wall_spans_eight_texels_for_each_x_repeat(self):
        camera = "512,520,-10000,0,0"  # 520 of 2048 along the east wall
        for look, column in [({}, 16), ({"x_repeat": 16}, 32), ({"x_pan": 5}, 21), ({"cstat": 8}, 47), ({"cstat": 8, "x_pan": 5}, 52)]:
            self.assertEqual(self.seen(rooms(wall(COLUMNS, **look)), camera), column, look)

    def test_a_wall_hangs_from_its_ceiling_or_stands_on_its_floor(self):
        camera = "512,520,-10100,0,0"  # 14476 under the ceiling, where a row is 256
        for look, row in [({}, 56), ({"y_repeat": 4}, 28), ({"y_pan": 20}, 66), ({"cstat": 4}, 88), ({"cstat": 256}, 71)]:
            self.assertEqual(self.seen(rooms(wall(ROWS, **look), ceiling=flat(-24576)), camera), row, look)

    def test_steps_hang_from_the_far_sector_or_the_near_ceiling(self):
        far = (flat(-5120), flat(-20480))
        for cstat, z, row in [(0, -1000, 16), (4, -1000, 124), (0, -25000, 110), (4, -25000, 30)]:
            self.assertEqual(self.seen(rooms(wall(ROWS, cstat), far=far), f"512,520,{z},0,0"), row)
        swapped = rooms(wall(ROWS, 2), far=far, back=wall(COLUMNS, x_pan=3))
        self.assertEqual(self.seen(swapped, "512,520,-1000,0,0"), 19)

    def test_a_masked_wall_has_holes_and_a_one_way_wall_none(self):
        def through(cstat, y):
            return self.pixel(rooms(wall(ROWS, cstat, HOLES), far=(FLOOR, CEILING), back=wall(COLUMNS)), f"512,{y},-14000,0,0")

        self.assertEqual([through(16, 80), through(16, 336), through(32, 336), through(0, 80)], list(map(color, (192, 10, 255, 2))))
        for cstat, share in ((16 + 128, 2 / 3), (16 + 128 + 512, 1 / 3)):
            for drawn, over, under in zip(through(cstat, 80), color(192), color(2)):
                self.assertAlmostEqual(drawn, over * share + under * (1 - share), delta=1.5)

    def test_shade_and_depth_darken(self):
        for shade, visibility, shades in [(8, 240, 8), (0, 0, 1.5), (0, 16, 3), (-1, 16, 2)]:
            room = sector([box(0, 0, 2048, 2048)], flat(0, shade=20), CEILING, lambda a, b: wall(COLUMNS, shade=shade), visibility=visibility)
            drawn = self.pixel(build_map(7, [room], START), "512,2000,-10000,0,0")
            self.assertAlmostEqual(drawn[0], color(62)[0] * (1 - shades / 32), delta=0.6)


class Flats(BuildTest):
    def place_seen(self, **look):
        """The column and the row of the floor at 808,408."""
        camera = f"708,408,{-1600 + look.get('slope', 0) * 408 / 256},0,-45"
        return tuple(self.seen(rooms(floor=flat(0, tile, **look)), camera) for tile in (COLUMNS, ROWS))

    def test_a_texel_is_16_units_and_the_bits_turn_them(self):
        for look, place in [
            ({}, (50, 102)),
            ({"stat": 4}, (102, 50)),
            ({"stat": 16}, (77, 102)),
            ({"stat": 32}, (50, 25)),
            ({"stat": 4 + 16}, (25, 50)),
            ({"x_pan": 20, "y_pan": 10}, (60, 107)),
            ({"stat": 64}, (50, 25)),
            ({"stat": 64, "slope": 3072}, (50, 31)),  # measured along the slope, 5 for each 4
        ]:
            self.assertEqual(self.place_seen(**look), place, look)
        self.assertEqual(self.seen(rooms(floor=flat(0, COLUMNS, 8)), "704,408,-1600,0,-45"), 100)

    def test_a_slope_hinges_on_the_first_wall_and_steps_follow_it(self):
        # The far floor's first wall is its north one, so at y = 1024 it has risen by 1024 * 1024 / 256.
        data = rooms(wall(ROWS), far=(flat(0, slope=-1024), CEILING), back=wall(COLUMNS))
        self.assertEqual(self.seen(data, "512,1040,-4000,0,0"), 112)
        self.assertEqual(self.seen(data, "512,1040,-4300,0,0"), 32)
        self.assertIn("z = 0 to", self.diorama("render", self.write("level.map", rooms()), "--camera", "9,9,9", "-o", self.folder / "x.png", status=1).stderr)

    def test_a_slope_counts_only_with_its_bit(self):
        z, _, look = flat(0, slope=-2048)
        for stat, eye in ((2, -8192 - 10240), (0, -10240)):
            data = build_map(7, [sector([box(0, 0, 2048, 2048)], (z, stat, look), CEILING)], (512, 1024, -25000, 0, 0))
            player = self.as_json("play", self.write("level.map", data), "--headless", "--steps", 120, "--dump")["player"]
            self.assertAlmostEqual(player["position"][2], eye, delta=1)

    def test_a_bunch_is_seen_and_fallen_through_from_version_9(self):
        camera = "708,408,-50000,0,-80"  # meets the lower floor at x = 708 + 3125 / tan(80)
        for slope in (0, 1000):
            self.assertEqual(self.seen(storeys(slope=slope), camera), 78)
            dump = self.as_json("play", self.write("level.map", storeys(slope=slope)), "--headless", "--steps", 120, "--dump")
            self.assertEqual((dump["player"]["sector"], dump["player"]["position"]), ("0", [512, 1024, -10240]))
        self.assertEqual(self.seen(storeys(version=8), camera), 102)


class Sprites(BuildTest):
    def test_each_type_has_its_size_and_bearing(self):
        # At a repeat of 64, a texel is 16 units, or 256 of z; on a face sprite it is 12.8 across.
        for look, camera, column, row in [
            ({}, "512,1094,-10700,0,0", 13, 5),
            ({"cstat": 128}, "512,1094,-10700,0,0", 13, 1),
            ({"cstat": 4 + 8}, "512,1094,-10700,0,0", 2, 2),
            ({"x_offset": -2, "y_offset": 1}, "512,1094,-10700,0,0", 11, 6),
            ({"cstat": 16, "angle": 1024}, "512,1094,-10700,0,0", 12, 5),
            ({"cstat": 16, "angle": 1024, "x_offset": 2}, "512,1094,-10700,0,0", 14, 5),
            ({"cstat": 16, "angle": 0}, "512,1094,-10700,0,0", 3, 5),
            ({"cstat": 32, "angle": 0}, "1440,1094,-11600,0,-45", 12, 1),
        ]:
            self.assertEqual(self.seen(rooms(sprites=[sprite(1500, 1024, -10000, 0, **look)]), camera), column + 16 * row, look)

    def test_markers_invisible_sprites_and_backs_are_not_shown(self):
        for look in ({"cstat": 0x8000}, {"tile": 1}, {"cstat": 16 + 64}):
            data = rooms(wall(COLUMNS), sprites=[sprite(1500, 1024, -10000, 0, **look)])
            self.assertEqual(self.seen(data, "512,1094,-10700,0,0"), 34)
            self.assertEqual("sprite 0: invisible or a game's marker" in self.messages(data), look.get("cstat") != 80)


class Files(BuildTest):
    def test_art_is_found_in_a_group_or_the_assets_folder_and_else_stood_in_for(self):
        for name in ("tiles000.art", "Palette.dat"):
            (self.folder / name).unlink()
        data, camera = rooms(wall(COLUMNS)), "512,520,-10000,0,0"
        self.assertIn("plain stand-in", self.messages(data))
        self.assertNotEqual(self.pixel(data, camera), self.pixel(rooms(wall(ROWS)), camera))
        art = {"TILES000.ART": b"BUILDART" + tiles(), "PALETTE.DAT": palette()}
        (self.folder / "game").mkdir()
        archive = group({"A.MAP": rooms(wall(COLUMNS, x_pan=1)), **art, "E1L2.MAP": data})
        self.assertEqual(self.seen(archive, camera, name="game/GAME.GRP"), 17)
        self.assertEqual(self.seen(archive, camera, "--level", "e1l2", name="game/GAME.GRP"), 16)
        self.assertEqual(self.seen(data, camera, "--assets", self.folder / "game"), 16)
        self.assertEqual(self.seen(data, camera, name="game/mine.map"), 16)
        self.assertEqual(self.seen(data, camera, "--assets", self.folder / "game/GAME.GRP"), 16)
        self.assertEqual(self.seen(group({"MOD.MAP": data}), camera, name="game/mod.grp"), 16)
        self.assertIn('did you mean "E1L2"?', self.messages(archive, "--level", "E1L3", name="game/GAME.GRP", status=1))
        self.assertIn("cut short in E1L2.MAP", self.messages(archive[:-5], name="game/GAME.GRP"))

    def test_faults_name_their_record(self):
        whole = rooms(far=(FLOOR, CEILING), sprites=[sprite(900, 900, 0, 0)])
        walls = 22 + 2 * 40 + 2

        def with_number(at, number):
            return whole[:at] + struct.pack("<h", number) + whole[at + 2 :]

        for data, status, says in [
            (b"", 1, "cut short in its header"),
            (whole[:21], 1, "before its count of sectors"),
            (whole[:70], 1, "cut short in sector 1 of 2"),
            (whole[: walls + 100], 1, "cut short in wall 3 of 8"),
            (whole[:-1], 1, "cut short in sprite 0 of 1"),
            (with_number(0, 6), 1, "version 6"),
            (b"BLM\x1a" + whole, 1, "Blood"),
            (b'{\n"classname" "worldspawn"\n}\n', 1, "Quake"),
            (whole + b"more", 0, "4 bytes after"),
            (with_number(22 + 40 + 2, 9), 0, "sector 1 claims walls 4 to 12"),
            (with_number(walls + 8, 99), 0, "wall 0 ends at wall 99"),
            (with_number(walls + 32 + 12, 7), 0, "wall 1 leads to wall 7 of sector 7"),
            (with_number(len(whole) - 20, 5), 0, "sprite 0: in a sector that is not there"),
            (with_number(walls + 32 + 10, 999), 0, "joined to the wall that faces it"),
            (with_number(walls + 2, 0x7000), 0, "wall 0 is too far"),
            (with_number(18, -1), 0, "the start names sector -1, but is in sector 0"),
            (storeys(version=8), 0, "sectors 0 and 1: marked as stacked"),
            (storeys().replace(struct.pack("<i", -32768), struct.pack("<i", -30000), 1), 0, "sector 0: not at the height"),
            (rooms(wall(700)), 0, "tile 700: not in the art"),
            (rooms(floor=flat(0, bunch=1), version=9), 0, "sector 0: in a bunch with nothing"),
        ]:
            self.assertIn(says, self.messages(data, status=status))
        self.write("tiles000.art", tiles()[:-9])
        self.assertIn("tiles000.art is not an ART file, or is cut short", self.messages(whole))

    def test_a_damaged_map_is_refused_or_drawn_and_converted(self):
        chance = random.Random(2)
        whole, art = random_map(9), tiles()
        statuses = []
        for i in range(90):
            data, damaged_art = bytearray(whole), bytearray(art)
            for _ in range(25):
                data[chance.randrange(len(data))] = chance.choice((0, 1, 4, 9, 127, 128, 255))
            damaged_art[chance.randrange(64)] = chance.randrange(256)
            self.write("tiles000.art", bytes(damaged_art))
            path = self.write("level.map", bytes(data))
            done = subprocess.run([DIORAMA, "bench", path, "--size", "32x20", "--frames", "4", "--time", "0.2"], capture_output=True, text=True, timeout=60)
            self.assertEqual(done.returncode, int("error: " in done.stderr), done.stderr)
            self.assertNotIn("runtime error", done.stderr)
            statuses.append(done.returncode)
            if done.returncode == 0 and i % 3 == 0:
                self.diorama("check", self.diorama("convert", path, "-o", self.folder / "out.toml").stdout.strip())
        self.assertEqual(set(statuses), {0, 1})


if __name__ == "__main__":
    unittest.main()
