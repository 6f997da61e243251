"""Doom maps: a small WAD built here from the format's description, and Freedoom."""

import random
import struct
import subprocess
import unittest

from support.cli import DIORAMA, FREEDOOM, CommandTest

NO_SIDE = 0xFFFF
FLOOR, CEILING = 200, 201


def color(index):
    return (index, 255 - index, 7)


def patch(width, height, texel):
    columns = [bytes([0, height, 0, *(texel(x, y) for y in range(height)), 0, 255]) for x in range(width)]
    offsets = [8 + 4 * width + x * len(columns[0]) for x in range(width)]
    return struct.pack(f"<4h{width}I", width, height, 0, 0, *offsets) + b"".join(columns)


def texture(name, width, height, *placements):
    return struct.pack("<8s4xhh4xh", name, width, height, len(placements)) + b"".join(struct.pack("<3h4x", *p) for p in placements)


def side(sector, upper=b"-", lower=b"-", middle=b"-", x=0, y=0):
    return struct.pack("<hh8s8s8sH", x, y, upper, lower, middle, sector)


def lumps(flags=0, special=0, far=(32, 96), offset=(0, 0), patch_index=0):
    """Two rooms, each 128 square and the first 128 high. The player looks east at the steps between them.
    ROWS has its row's number in each texel, and COLUMNS its column's; ROWS is 100 high, in two patches."""
    textures = [
        texture(b"NOTHING", 8, 8),
        texture(b"ROWS", 8, 100, (0, 0, patch_index), (0, 50, 1)),
        texture(b"COLUMNS", 128, 8, (0, 0, 2)),
    ]
    starts = [4 + 4 * len(textures) + sum(map(len, textures[:i])) for i in range(len(textures))]
    vertices = [(0, 0), (0, 128), (128, 128), (128, 0), (256, 128), (256, 0)]
    solid = [(0, 1, 0), (1, 2, 0), (3, 0, 0), (2, 4, 1), (4, 5, 1), (5, 3, 1)]
    return {
        "PLAYPAL": b"".join(bytes(color(i)) for i in range(256)),
        "PNAMES": struct.pack("<i8s8s8s", 3, b"top", b"BOTTOM", b"WIDE"),
        "TEXTURE1": struct.pack(f"<{1 + len(textures)}i", len(textures), *starts) + b"".join(textures),
        "TOP": patch(8, 50, lambda x, y: y),
        "BOTTOM": patch(8, 50, lambda x, y: 50 + y),
        "WIDE": patch(128, 8, lambda x, y: x),
        "F_START": b"",
        "FLOOR": bytes([FLOOR]) * 4096,
        "ROOF": bytes([CEILING]) * 4096,
        "F_END": b"",
        "E1M1": b"",
        "THINGS": struct.pack("<5h", 32, 64, 0, 1, 7),
        "LINEDEFS": b"".join(struct.pack("<7H", a, b, 1, 0, 0, front, NO_SIDE) for a, b, front in solid)
        + struct.pack("<7H", 2, 3, 4 | flags, special, 0, 2, 3),
        "SIDEDEFS": side(0, middle=b"columns", x=offset[0])
        + side(1, middle=b"ROWS\0xyz")
        + side(0, b"ROWS", b"ROWS", y=offset[1])
        + side(1),
        "VERTEXES": b"".join(struct.pack("<hh", *vertex) for vertex in vertices),
        "SECTORS": b"".join(struct.pack("<hh8s8s3h", *z, b"FLOOR", b"ROOF", 255, 0, 0) for z in ((0, 128), far)),
    }


def wad(contents):
    directory, at = b"", 12
    for name, data in contents.items():
        directory += struct.pack("<ii8s", at, len(data), name.encode())
        at += len(data)
    return struct.pack("<4sii", b"IWAD", len(contents), at) + b"".join(contents.values()) + directory


class SmallWad(CommandTest):
    def seen(self, contents, camera):
        picture = self.render(self.write("map.wad", wad(contents)), "--size", "3x3", "--camera", camera)
        self.assertEqual(picture[1][1], color(picture[1][1][0]))
        return picture[1][1][0]

    def test_steps_are_pegged_by_their_flags(self):
        for flags, z, row in [
            (0, 100.5, 95),  # the upper texture's bottom is at the far ceiling, 96
            (0x08, 100.5, 27),  # or its top at the near ceiling, 128
            (0, 20.5, 11),  # the lower texture's top is at the far floor, 32
            (0x10, 20.5, 7),  # or at the near ceiling, and it repeats after 100
            (0, 60.5, 35),  # the far wall hangs from its ceiling
        ]:
            self.assertEqual(self.seen(lumps(flags), f"32,64,{z},0,0"), row)
        self.assertEqual(self.seen(lumps(offset=(0, 5)), "32,64,20.5,0,0"), 16)

    def test_y_points_north_and_angles_run_anticlockwise(self):
        self.assertEqual(self.seen(lumps(), "20.5,64,40,90,0"), 20)
        self.assertEqual(self.seen(lumps(offset=(9, 0)), "20.5,64,40,-90,0"), 107 + 9)
        self.assertEqual(self.seen(lumps(), "32,64,40,0,-80"), FLOOR)
        self.assertEqual(self.seen(lumps(), "32,64,40,0,80"), CEILING)

    def test_a_step_of_24_is_climbed_and_a_door_opens(self):
        script = self.write("in.txt", "0 +forward\n60 +use\n")
        for contents, sector, z in [
            (lumps(far=(24, 96)), "1", 65),
            (lumps(far=(25, 96)), "0", 41),
            (lumps(far=(0, 0)), "0", 41),
            (lumps(far=(0, 0), special=1), "1", 41),
        ]:
            path = self.write("map.wad", wad(contents))
            player = self.as_json("play", path, "--headless", "--steps", 200, "--input", script, "--dump")["player"]
            self.assertEqual((player["sector"], player["position"][1:]), (sector, [64, z]))

    def test_faults_name_their_lump_or_record(self):
        whole = lumps()
        for data, status, says in [
            (wad(whole)[:-20], 1, "cut short"),
            (b"not a WAD at all", 1, "WAD header"),
            (wad({name: data for name, data in whole.items() if name != "SECTORS"}), 1, "no SECTORS lump"),
            (wad(whole)[:-12] + struct.pack("<i8s", 1 << 30, b"SECTORS"), 1, "lump SECTORS"),
            (wad(whole | {"BEHAVIOR": b"x"}), 1, "Hexen"),
            (wad({"MAP01": b"", "TEXTMAP": b"x"}), 1, "UDMF"),
            (wad(whole | {"LINEDEFS": whole["LINEDEFS"] + struct.pack("<7H", 1, 1, 0, 0, 0, 0, NO_SIDE)}), 0, "line 7"),
            (wad(lumps(patch_index=9)), 0, "texture ROWS names patch 9"),
        ]:
            self.assertIn(says, self.diorama("check", self.write("map.wad", data), status=status).stderr)
        self.assertIn('did you mean "E1M1"?', self.diorama("check", self.write("map.wad", wad(whole)), "--level", "E1M2", status=1).stderr)

    def test_a_damaged_wad_is_refused_or_drawn(self):
        chance = random.Random(1)
        statuses = []
        for _ in range(150):
            contents = lumps(special=1)
            for name in chance.sample([name for name, data in contents.items() if 0 < len(data) < 700], 2):
                data = bytearray(contents[name])
                data[chance.randrange(len(data))] = chance.choice((0, 1, 2, 127, 128, 255))
                contents[name] = bytes(data[: chance.choice((len(data),) * 7 + (len(data) // 2,))])
            words = [DIORAMA, "bench", self.write("map.wad", wad(contents)), "--size", "32x20", "--frames", "4", "--time", "0.2"]
            done = subprocess.run(words, capture_output=True, text=True, timeout=60)
            self.assertEqual(done.returncode, int("error: " in done.stderr), done.stderr)
            self.assertNotIn("runtime error", done.stderr)
            statuses.append(done.returncode)
        self.assertEqual(set(statuses), {0, 1})


class Freedoom(CommandTest):
    def test_e1m1_starts_where_its_player_stands_with_all_its_textures(self):
        self.need(FREEDOOM.exists(), "Freedoom is not installed")
        data = FREEDOOM.read_bytes()
        count, at = struct.unpack("<ii", data[4:12])
        directory = [struct.unpack_from("<ii8s", data, at + 16 * i) for i in range(count)]
        marker = [name.rstrip(b"\0") for _, _, name in directory].index(b"E1M1")
        start, size, _ = directory[marker + 1]
        x, y = [thing[:2] for thing in struct.iter_unpack("<5h", data[start : start + size]) if thing[3] == 1][-1]
        report = self.as_json("check", FREEDOOM, "--level", "e1m1", "--json")
        self.assertEqual(report["stats"]["sectors"], directory[marker + 8][1] // 26)
        self.assertEqual({found["code"] for found in report["diagnostics"]}, {"unsupported"})
        dump = self.as_json("play", FREEDOOM, "--level", "E1M1", "--headless", "--steps", 0, "--dump")
        self.assertEqual(dump["player"]["position"][:2], [x, y])


if __name__ == "__main__":
    unittest.main()
