"""Doom maps: small WADs built from the format's description, and Freedoom."""

import random
import struct
import subprocess
import unittest

from support.cli import DIORAMA, FREEDOOM, CommandTest
from support.wad import *

PLAYER = (32, 64, 0, 1, 7)


def rooms(flags=0, special=0, far=(32, 96), offset=(0, 0), near=(), steps=(b"ROWS", b"ROWS"), things=(), switch=0, name="E1M1"):
    """Two rooms, each 128 square and the first 128 high. The player looks east at the steps between them.
    The far room has tag 5, as has the first room's west wall, whose special is `switch`."""
    first, second = side(0, middle=b"columns", x=offset[0]), side(1, middle=b"ROWS\0xyz")
    lines = [line((0, 0), (0, 128), first, special=switch, tag=5), line((0, 128), (128, 128), first), line((128, 0), (0, 0), first)]
    lines += [line(a, b, second) for a, b in (((128, 128), (256, 128)), ((256, 128), (256, 0)), ((256, 0), (128, 0)))]
    lines += [line((128, 128), (128, 0), side(0, *steps, y=offset[1]), side(1), flags, special, 5)]
    return level([sector(*near), sector(*far, tag=5)], lines, [PLAYER, *things], name)


class WadTest(CommandTest):
    def pixel(self, contents, camera, *words):
        return self.render(self.write("map.wad", wad(contents)), "--size", "3x3", "--camera", camera, *words)[1][1]

    def seen(self, contents, camera, *words):
        pixel = self.pixel(contents, camera, *words)
        self.assertEqual(pixel, color(pixel[0]))
        return pixel[0]

    def messages(self, contents, *words, status=0):
        data = wad(contents) if isinstance(contents, dict) else contents
        return self.diorama("check", self.write("map.wad", data), *words, status=status).stderr


class Look(WadTest):
    def test_steps_are_pegged_by_their_flags(self):
        for flags, z, row in [
            (0, 100.5, 95),  # the upper texture's bottom is at the far ceiling, 96
            (0x08, 100.5, 27),  # or its top at the near ceiling, 128
            (0, 20.5, 11),  # the lower texture's top is at the far floor, 32
            (0x10, 20.5, 7),  # or at the near ceiling, and it repeats after 100
            (0, 60.5, 35),  # the far wall hangs from its ceiling
        ]:
            self.assertEqual(self.seen(art() | rooms(flags), f"32,64,{z},0,0"), row)
        self.assertEqual(self.seen(art() | rooms(offset=(0, 5)), "32,64,20.5,0,0"), 16)

    def test_a_middle_texture_shows_once_and_has_holes(self):
        steps = (b"ROWS", b"ROWS", b"BARS")
        for flags, offset, y, z, index in [
            (0, 0, 62, 90.5, 225),  # from the lower ceiling, 96
            (0, 0, 58, 90.5, 5),  # a hole, and the far wall
            (0, 0, 62, 70.5, 25),  # under it
            (0, -20, 62, 70.5, 225),
            (0x10, 0, 62, 40.5, 227),  # on the higher floor, 32
        ]:
            self.assertEqual(self.seen(art() | rooms(flags, offset=(0, offset), steps=steps), f"32,{y},{z},0,0"), index)

    def test_y_points_north_and_angles_run_anticlockwise(self):
        self.assertEqual(self.seen(art() | rooms(), "20.5,64,40,90,0"), 20)
        self.assertEqual(self.seen(art() | rooms(offset=(9, 0)), "20.5,64,40,-90,0"), 107 + 9)
        self.assertEqual(self.seen(art() | rooms(), "32,64,40,0,80"), CEILING)
        # The floor at 20,100 is column 20 and row -100 of its flat, whose texels count eighths.
        self.assertEqual(self.seen(art() | rooms(near=(0, 128, b"GRID")), "10,100,10,0,-45"), 20 // 8 + -100 % 64 // 8 * 8)

    def test_a_step_with_no_texture_shows_the_flat_beyond(self):
        contents = art() | rooms(far=(32, 96, b"OTHER"), steps=(b"-", b"-"))
        self.assertEqual(self.seen(contents, "108,64,36,0,-45"), OTHER_FLOOR)

    def test_light_falls_with_depth_and_sets_off_walls_by_their_direction(self):
        contents = art() | rooms(near=(0, 128, b"FLOOR", b"ROOF", 130))
        for camera, texel, shade in [
            ("100,64.5,40,180,0", 64, 4 * (15 - 9) - 1280 / 100),
            ("64.5,28,40,90,0", 64, 4 * (15 - 7) - 1280 / 100),
            ("64.5,118,40,90,0", 64, 4 * (15 - 7) - 23.5),  # Doom's table ends there
            ("10,64,100,0,-45", FLOOR, 4 * (15 - 8) - 1280 / 100),
        ]:
            for drawn, full in zip(self.pixel(contents, camera), color(texel)):
                self.assertAlmostEqual(drawn, full * (1 - shade / 32), delta=0.6)

    def test_the_sky_is_chosen_by_the_map_and_spans_1024_columns(self):
        def under_sky(name):
            return art() | rooms(near=(0, 42, b"FLOOR", b"F_SKY1"), far=(0, 42, b"FLOOR", b"F_SKY1"), name=name)

        self.assertEqual(self.seen(under_sky("MAP11"), "32,64,41,0,20"), int(100 - 160 * 0.36397))
        for name in ("E2M1", "MAP12"):
            self.assertEqual(self.seen(under_sky(name), "32,64,41,10,20"), int(10 / 360 * 1024))

    def test_a_tall_wall_is_seen_over_a_low_sky_unless_that_is_shut_or_lit_otherwise(self):
        def seen_over(middle):
            wall = [side(i, middle=b"ROWS") for i in range(3)]
            lines = [line((0, 0), (0, 128), wall[0]), line((300, 128), (300, 0), side(2, middle=b"COLUMNS"))]
            for i in range(3):
                lines += [line((100 * i, 128), (100 * i + 100, 128), wall[i]), line((100 * i + 100, 0), (100 * i, 0), wall[i])]
            lines += [line((100 * i + 100, 128), (100 * i + 100, 0), side(i), side(i + 1)) for i in range(2)]
            tall = sector(0, 256, b"FLOOR", b"F_SKY1")
            return self.seen(art() | level([tall, sector(*middle), tall], lines, [PLAYER]), "32,120.5,100,0,1")

        sky = int(100 - 160 * 0.01746)
        self.assertEqual(seen_over((0, 64, b"FLOOR", b"F_SKY1")), 7)
        self.assertEqual(seen_over((0, 0, b"FLOOR", b"F_SKY1")), sky)
        self.assertEqual(seen_over((0, 64, b"FLOOR", b"F_SKY1", 250)), sky)

    def test_patches_overhang_as_doom_draws_them(self):
        for placements, z, index in [
            ([(-5, 0, 2), (0, 8, 1)], 30.5, 5),
            ([(0, -10, 0)], 20.5, 11),  # from its first row, all the same
            ([(0, 0, 1), (0, -40, 0)], 26.5, 5),
            ([(0, 0, 1), (0, -40, 0)], 20.5, 61),  # but for only 10 rows
        ]:
            contents = art(more_textures=[texture(b"OVER", 8, 50, *placements)]) | rooms(steps=(b"-", b"OVER"))
            self.assertEqual(self.seen(contents, f"32,63.5,{z},0,0"), index)

    def test_a_patch_may_be_a_png_or_tall(self):
        self.assertEqual(self.seen(art() | {"TOP": png(8, 50, lambda x, y: 100 + y)} | rooms(), "32,64,20.5,0,0"), 111)
        posts = bytes([200, 1, 0, 1, 0, 100, 1, 0, 77, 0, 255])  # the second starts at 200 + 100
        tall = {"WIDE": struct.pack("<4h8I", 8, 400, 0, 0, *[40] * 8) + posts}
        contents = art(more_textures=[texture(b"TALL", 8, 400, (0, 0, 2))]) | tall
        self.assertEqual(self.seen(contents | rooms(offset=(0, 289), steps=(b"-", b"TALL")), "32,64,20.5,0,0"), 77)


class Things(WadTest):
    def with_sprites(self, sprites, *things):
        return art() | {"S_START": b"", **sprites, "S_END": b""} | rooms(things=things)

    def test_a_sprite_stands_by_its_origin_and_is_drawn_over_the_floor(self):
        for lump in (patch(16, 12, lambda x, y: x + 16 * y, 4, 8), png(16, 12, lambda x, y: x + 16 * y, (4, 8))):
            contents = self.with_sprites({"MEDIA0": lump}, (100, 64, 0, 2012, 2))
            self.assertEqual(self.seen(contents, "32,61.5,5.5,0,0"), 6 + 16 * 2)
            self.assertEqual(self.seen(contents, "80,61.5,17.5,0,-45"), 6 + 16 * 10)

    def test_a_thing_shows_the_rotation_that_faces_the_eye(self):
        def numbered(number):
            return patch(8, 60, lambda x, y: 10 * number + x, 4, 60)

        sprites = {"TROOA1": numbered(1), "TROOA2A8": numbered(2), "TROOA3A7": numbered(3), "TROOA4A6": numbered(4), "TROOA5": numbered(5)}
        contents = self.with_sprites(sprites, (64, 64, 90, 3001, 7))  # facing north
        self.assertEqual(self.seen(contents, "62.5,120,30,-90,0"), 15)
        self.assertEqual(self.seen(contents, "8,62.5,30,0,0"), 35)  # its left side
        self.assertEqual(self.seen(contents, "120,65.5,30,180,0"), 32)  # its right side is the mirror of that
        self.assertEqual(self.seen(contents, "65.5,8,30,90,0"), 55)

    def test_some_hang_from_the_ceiling(self):
        contents = self.with_sprites({"GOR1A0": patch(8, 60, lambda x, y: y, 4, 60)}, (100, 64, 0, 63, 7))
        self.assertEqual(self.seen(contents, "32,64,110.5,0,0"), 128 - 68 + 60 - 111)

    def test_what_is_left_out_is_named(self):
        things = [(64, 64, 0, 9999, 7), (64, 64, 0, 2012, 1), (64, 64, 0, 2012, 23), (900, 0, 0, 2012, 7), (64, 64, 0, 2011, 7)]
        contents = self.with_sprites({"MEDIA0": patch(1, 1, lambda x, y: 1)}, *things)
        said = self.messages(contents)
        for words in ("thing 1: of a type", "things 2 and 3: not in a one-player game", "thing 4: outside", "sprite STIMA is missing"):
            self.assertIn(words, said)


class Walking(WadTest):
    def walk(self, contents, script, steps):
        words = ["--headless", "--steps", steps, "--input", self.write("in.txt", script), "--dump"]
        return self.as_json("play", self.write("map.wad", wad(art() | contents)), *words)

    def test_a_step_of_24_is_climbed_and_a_door_opens(self):
        for contents, name, z in [
            (rooms(far=(24, 96)), "1", 65),
            (rooms(far=(25, 96)), "0", 41),
            (rooms(far=(0, 96), flags=1), "0", 41),
            (rooms(far=(0, 0)), "0", 41),
            (rooms(far=(0, 0), special=1), "1", 41),
            (rooms(far=(64, 200), special=62), "1", 41),  # a lift, at the bottom
        ]:
            player = self.walk(contents, "0 +forward\n60 +use\n", 200)["player"]
            self.assertEqual((player["sector"], player["position"][1:]), (name, [64, z]))

    def test_a_switch_moves_the_sectors_of_its_tag(self):
        for special, far, z in [(103, (0, 0), 124), (23, (64, 200), 0), (18, (-40, 96), 0), (15, (0, 96), 24), (101, (0, 200), 128)]:
            pressed = self.walk(rooms(far=far, switch=special), "0 axis mouse-x 180\n5 +use\n", 300)
            self.assertEqual([entity["position"][2] for entity in pressed["entities"] if entity["name"] == "1"], [z])
        self.assertEqual(self.walk(rooms(far=(0, 0), switch=103), "0 +use\n", 60)["events"], [])

    def test_a_sector_with_two_specials_goes_the_farther_way_and_the_other_is_named(self):
        contents = rooms(far=(-40, 96), special=88, switch=18)  # it is already as low as its lift would go
        self.assertEqual(self.walk(contents, "0 axis mouse-x 180\n5 +use\n", 300)["entities"][-1]["position"][2], 0)
        self.assertIn("linedef 6: the special does nothing", self.messages(art() | contents))

    def test_a_switch_is_reached_at_64_units_and_over_a_sill(self):
        for x, events in ((194, ["opening"]), (190, [])):
            walls = [side(i, middle=b"ROWS") for i in range(3)]
            lines = ring(box(0, 0, 240, 128), walls[0])
            lines[2] = line((240, 128), (240, 0), side(0, lower=b"ROWS"), side(1))
            lines += [line((240, 128), (256, 128), walls[1]), line((256, 128), (256, 0), walls[1], special=103, tag=5), line((256, 0), (240, 0), walls[1])]
            lines += ring(box(8, 8, 40, 40), side(2), side(0, b"ROWS"))
            contents = level([sector(), sector(64), sector(0, 0, tag=5)], lines, [(x, 64, 0, 1, 7)])
            self.assertEqual([event["name"] for event in self.walk(contents, "0 +use\n", 9)["events"]], events)

    def test_walking_over_a_line_moves_them_too(self):
        self.assertEqual(self.walk(rooms(far=(0, 128), special=58), "0 +forward\n", 200)["player"]["position"][2], 24 + 41)

    def test_stairs_rise_one_above_another(self):
        lines = ring(box(0, 0, 400, 128), side(0, middle=b"ROWS"), special=7, tag=3)
        for i in range(3):
            x = 100 + 50 * i
            corners = box(x, 32, x + 50, 96)
            backs = [0 if i == 0 else None, 0, i + 2 if i < 2 else 0, 0]
            lines += [line(a, b, side(i + 1), side(back)) for a, b, back in zip(corners, corners[1:] + corners[:1], backs) if back is not None]
        contents = level([sector(0, 128, b"OTHER"), sector(tag=3), sector(), sector()], lines, [(32, 64, 180, 1, 7)])
        entities = self.walk(contents, "5 +use\n", 400)["entities"]
        self.assertEqual([entity["position"][2] for entity in entities if entity["category"] == "lift"], [8, 16, 24])


class Files(WadTest):
    def test_a_pwad_takes_what_it_lacks_from_its_base_and_wins_where_it_has_its_own(self):
        base = self.write("base.wad", wad(art() | rooms()))
        own = {"FF_START": b"", "ROOF": bytes([77]) * 4096, "F_END": b""} | rooms(far=(40, 96), name="MAP07")
        self.assertEqual(self.seen(own, "32,64,20.5,0,0", "--base", base), 19)
        self.assertEqual(self.seen(own, "32,64,40,0,80", "--base", base), 77)
        self.assertEqual(self.seen(own, "32,64,20.5,0,0", "--base", base, "--level", "e1m1"), 11)
        self.assertEqual(self.seen(rooms(far=(40, 96)), "32,64,20.5,0,0", "--base", base, "--level", "E1M1"), 19)
        self.assertIn("--base", self.messages(own))
        self.assertIn("only one --base", self.messages(own, "--base", base, "--base", base, status=2))
        self.assertIn("UMAPINFO is not read", self.messages(own | {"UMAPINFO": b"x"}, "--base", base))
        self.assertIn("its base's first is opened", self.messages({"TOP": b""}, "--base", base))
        self.assertIn("cannot open the base", self.messages(own, "--base", self.folder / "absent.wad", status=1))
        self.assertIn("cut.wad: error: the directory", self.messages(own, "--base", self.write("cut.wad", wad(art())[:-9]), status=1))

    def test_sectors_that_are_not_polygons_are_drawn_with_a_warning(self):
        said = self.messages(untidy_map())
        for words in ("sectors 0, 1 and 3: not closed", "sector 2: self-referencing", "sector 8: no outline"):
            self.assertIn(words, said)
        self.assertEqual(self.as_json("check", self.folder / "map.wad", "--json")["stats"]["sectors"], 9)
        bright = untidy_map()
        bright["SECTORS"] = sector(0, 256, b"OTHER") + bright["SECTORS"][26:]
        for camera, index in [
            ("1022,700,200.5,90,0", 55),  # the gap
            ("800,50,200.5,-90,0", 55),  # the wall of the wrong sector, which would hang from 200
            ("288,96,60,0,-80", OTHER_FLOOR),  # within the self-referencing sector
            ("560,70.5,40,0,0", 57),  # the pillar
            ("560,160,200.5,180,0", 55),  # the lone wall
        ]:
            self.assertEqual(self.seen(bright, camera), index, camera)

    def test_what_is_damaged_is_left_out_and_the_rest_is_drawn(self):
        whole = art() | rooms()
        lost_side = whole | {"SIDEDEFS": whole["SIDEDEFS"][:-30] + side(0xFFFF)}
        zero_length = whole | {"LINEDEFS": whole["LINEDEFS"] + struct.pack("<7H", 1, 1, 0, 0, 0, 0, NO_SIDE)}
        for contents, says, z, index in [
            (lost_side, "sidedef 7 names sector 65535", 100.5, 27),
            (zero_length, "linedef 7 has zero length", 100.5, 95),
            (art(patch_index=9) | rooms(), "texture ROWS names patch 9", 100.5, 95),
        ]:
            self.assertIn(says, self.messages(contents))
            self.assertEqual(self.seen(contents, f"32,64,{z},0,0"), index)

    def test_faults_name_their_lump_or_record(self):
        whole = art() | rooms()

        def with_line(*fields):
            return whole | {"LINEDEFS": whole["LINEDEFS"] + struct.pack("<7H", *fields)}

        for data, status, says in [
            (wad(whole)[:-20], 1, "cut short"),
            (wad(whole)[:7], 1, "cut short in its header"),
            (b"not a WAD at all", 1, "WAD header"),
            (art(), 1, "holds no map"),
            ({name: data for name, data in whole.items() if name != "SECTORS"}, 1, "no SECTORS lump"),
            (wad(whole)[:-12] + struct.pack("<i8s", 1 << 30, b"SECTORS"), 1, "lump SECTORS"),
            (whole | {"BEHAVIOR": b"x"}, 1, "Hexen"),
            ({"MAP01": b"", "TEXTMAP": b"x"}, 1, "UDMF"),
            (whole | {"LINEDEFS": b""}, 1, "no sector has an outline"),
            (whole | {"VERTEXES": whole["VERTEXES"] + b"x"}, 0, "VERTEXES ends in the middle of record 6"),
            (with_line(0, 99, 0, 0, 0, 0, NO_SIDE), 0, "linedef 7 names vertex 99"),
            (with_line(0, 2, 0, 0, 0, 99, NO_SIDE), 0, "linedef 7 names sidedef 99"),
            (whole | {"TOP": whole["TOP"][:-9]}, 0, "texture ROWS: patch TOP is not"),
            (whole | {"WIDE": b""}, 0, "texture COLUMNS is missing or damaged, so it gets a plain stand-in"),
            (whole | {"THINGS": struct.pack("<5h", 32, 64, 0, 11, 7)}, 0, "a deathmatch start is used"),
            (whole | {"ROOF": b"short"}, 0, "flat ROOF is missing or damaged"),
            (whole | {"THINGS": b""}, 0, "no player start"),
            (art(more_textures=[texture(b"HUGE", 16384, 16384)]) | rooms(steps=(b"HUGE",)), 1, "limit"),
        ]:
            self.assertIn(says, self.messages(data, status=status))
        self.assertIn('did you mean "E1M1"?', self.messages(whole, "--level", "E1M2", status=1))

    def test_a_damaged_wad_is_refused_or_drawn_and_converted(self):
        chance = random.Random(1)
        statuses = []
        whole = untidy_map()
        for i in range(120):
            contents = dict(whole)
            for name in chance.choices(["PNAMES", "TEXTURE1", "BARS", "THINGS", *["LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"] * 3], k=8):
                data = bytearray(contents[name] or b"\0")
                data[chance.randrange(len(data))] = chance.choice((0, 1, 2, 5, 127, 128, 255))
                contents[name] = bytes(data[: chance.choice((len(data),) * 20 + (len(data) // 2, 0))])
            path = self.write("map.wad", wad(contents))
            words = [DIORAMA, "bench", path, "--size", "32x20", "--frames", "4", "--time", "0.2"]
            done = subprocess.run(words, capture_output=True, text=True, errors="replace", timeout=60)
            self.assertEqual(done.returncode, int("error: " in done.stderr), done.stderr)
            self.assertNotIn("runtime error", done.stderr)
            statuses.append(done.returncode)
            if done.returncode == 0 and i % 3 == 0:
                self.diorama("check", self.diorama("convert", path, "-o", self.folder / "out.toml").stdout.strip())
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
