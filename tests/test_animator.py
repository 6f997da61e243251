"""Animators through the command: checking, playing, converting, and the pixels of a crossfade."""

import json
import unittest
from pathlib import Path

import jsonschema
from support.cli import DATA, CommandTest
from support.tiled import png

HERO = "examples/starters/animator/hero.anim.json"
CLEAR, RED, GREEN, BLUE = (0, 0, 0, 0), (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
MIST = (255, 255, 255, 102)
HIDDEN = (255, 0, 255, 0)  # a colour that would show if alpha were not multiplied in first
# Three frames of 2 by 2, side by side.
SHEET = [[RED, RED, GREEN, HIDDEN, BLUE, BLUE], [MIST, CLEAR, GREEN, MIST, HIDDEN, CLEAR]]
# Stored turned clockwise, so upright it is RED GREEN BLUE over MIST CLEAR CLEAR.
TURNED = [[MIST, RED], [CLEAR, GREEN], [CLEAR, BLUE]]
ROOM = """player = {sector = "a", x = 1, y = 2, z = 1.5}
[[sectors]]
name = "a"
floor = {z = 0, texture = "grey"}
ceiling = {z = 3, texture = "grey"}
things = [{thing = "it", x = 3, y = 2, z = 1.5, w = 2, h = 2}, {thing = "it", x = 0.5, y = 0.5, z = 1}]
loops = [{name = "border", v = [0,0, 4,0, 4,4, 0,4], walls = [%s]}]
[things]
""" % ", ".join(['{texture = "grey"}'] * 4)
GREY = (90, 90, 90)


def mixed(ground, *shares):
    """The weighted sum of texels in premultiplied alpha, over the ground."""
    cover = sum(weight * texel[3] / 255 for weight, texel in shares)
    return [sum(weight * texel[i] * texel[3] / 255 for weight, texel in shares) + ground[i] * (1 - cover) for i in range(3)]


class AnimatorTest(CommandTest):
    def image(self, name, rows):
        self.write(name, png(len(rows[0]), len(rows), lambda x, y: rows[y][x]))

    def machine(self, name="m.anim.json", **keys):
        self.image("sheet.png", SHEET)
        clips = {name: {"frames": [i]} for i, name in enumerate("abc")}
        return self.write(name, json.dumps({"image": "sheet.png", "grid": {"w": 2, "h": 2}, "clips": clips} | keys))

    def turned_sheet(self):
        """A whole frame of 4 by 4, and the turned one, trimmed from (1, 2) of the same canvas."""
        self.image("packed.png", [[GREEN] * 4 + (TURNED + [[HIDDEN] * 2])[y] for y in range(4)])
        turned = {"frame": {"x": 4, "y": 0, "w": 3, "h": 2}, "rotated": True, "trimmed": True}
        turned |= {"spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 4}}
        frames = {"whole": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}, "turned": turned}
        self.write("packed.json", json.dumps({"frames": frames}))
        return [[CLEAR] * 4, [CLEAR] * 4, [CLEAR, RED, GREEN, BLUE], [CLEAR, MIST, CLEAR, CLEAR]]


class Pictures(AnimatorTest):
    def expect(self, path, time, width, height, shares_at):
        """The sprite fills the picture at a scale of 4, but for a last row and column of ground."""
        rows = self.render(path, "--time", time, "--size", f"{4 * width + 1}x{4 * height + 1}")
        for y in range(4 * height):
            for x in range(4 * width):
                for found, wanted in zip(rows[y][x], mixed(rows[-1][-1], *shares_at(x // 4, y // 4))):
                    self.assertAlmostEqual(found, wanted, delta=1.5, msg=(x, y))

    def test_a_crossfade_is_a_weighted_sum_so_a_solid_body_stays_solid(self):
        path = self.machine(blendTime=1, states={"a": {"transitions": [{"to": "b"}]}, "b": {}})
        for share in (0.25, 0.5, 1):
            self.expect(path, share, 2, 2, lambda x, y: [(1 - share, SHEET[y][x]), (share, SHEET[y][x + 2])])

    def test_an_interrupted_fade_goes_on_from_where_it_was(self):
        states = {"a": {"transitions": [{"to": "b"}]}, "b": {"transitions": [{"to": "c", "when": "time >= 0.25"}]}, "c": {}}
        path = self.machine(blendTime=1, states=states)
        for share in (1 / 60, 0.5):
            weights = 0.75 * (1 - share), 0.25 * (1 - share), share
            self.expect(path, 0.25 + share, 2, 2, lambda x, y: [(weights[i], SHEET[y][x + 2 * i]) for i in range(3)])

    def test_a_trimmed_and_rotated_frame_fades_upright_and_in_its_place(self):
        upright = self.turned_sheet()
        states = {"whole": {"transitions": [{"to": "turned", "blendTime": 1}]}, "turned": {}}
        path = self.write("t.anim.json", json.dumps({"sheet": "packed.json", "states": states}))
        for share in (0.75, 1):
            self.expect(path, share, 4, 4, lambda x, y: [(1 - share, GREEN), (share, upright[y][x])])

    def test_frames_of_different_sizes_meet_at_their_pivots(self):
        clips = {"a": {"frames": [{"x": 0, "y": 0, "w": 4, "h": 2}]}, "b": {"frames": [{"x": 4, "y": 0, "w": 2, "h": 1}]}}
        path = self.machine(clips=clips, blendTime=1, states={"a": {"transitions": [{"to": "b"}]}, "b": {}})
        self.expect(path, 0.5, 4, 2, lambda x, y: [(0.5, SHEET[y][x]), (0.5, BLUE if y == 1 and x in (1, 2) else CLEAR)])

    def test_the_preview_is_drawn_at_its_own_size(self):
        rows = self.render(HERO, "--map", "--size", "320x180")
        self.assertGreater(len({pixel for row in rows for pixel in row}), 50)


class Commands(AnimatorTest):
    def test_check_counts_states_and_clips(self):
        report = self.as_json("check", HERO, "--json")
        self.assertEqual((report["kind"], report["diagnostics"], report["stats"]), ("animator", [], {"states": 7, "clips": 7}))

    def test_the_schema_accepts_our_files(self):
        schema = self.as_json("schema", "animator")
        for path in [Path(HERO), *Path("art/sprites").rglob("*.anim.json")]:
            jsonschema.validate(json.loads(path.read_text()), schema)
        self.assertRaises(jsonschema.ValidationError, jsonschema.validate, {"clips": {"a": {"fps": 0}}}, schema)

    def test_input_sets_parameters_and_the_dump_has_the_events(self):
        self.write("in.txt", "0 set speed 1\n20 set speed 0\n21 set attack 1\n")
        dump = self.as_json("play", HERO, "--headless", "--steps", 35, "--dump", "--input", self.folder / "in.txt")
        self.assertEqual([(it["name"], it["state"], it["frame"]) for it in dump["entities"]], [("hero", "attack", 2)])
        events = [(event["step"], event["name"]) for event in dump["events"] if not event["name"].startswith("exit:")]
        self.assertEqual(
            events,
            [(0, "enter:idle"), (0, "enter:walk"), (0, "step"), (14, "step"), (20, "enter:idle"), (21, "enter:attack"), (28, "hit")],
        )

    def test_level_names_the_state_to_start_in(self):
        dump = self.as_json("play", HERO, "--headless", "--steps", 15, "--dump", "--level", "cheer")
        self.assertEqual((dump["entities"][0]["state"], dump["entities"][0]["frame"]), ("cheer", 1))
        self.assertIn('did you mean "cheer"', self.diorama("check", HERO, "--level", "chear", status=1).stderr)

    def expect_same_after_conversion(self, path, state, times):
        converted = self.diorama("convert", path, "-o", self.folder / "out").stdout.strip()
        self.assertEqual(converted, str(self.folder / "out" / f"{path.stem}.anim.json"))
        self.assertEqual(self.as_json("check", converted, "--json")["diagnostics"], [])
        for time in times:
            pictures = []
            for source in (path, converted):
                self.diorama("render", source, "--level", state, "--time", time, "--size", "64x64", "-o", self.folder / "p.png")
                pictures.append((self.folder / "p.png").read_bytes())
            self.assertEqual(*pictures)

    def test_a_converted_sheet_plays_the_same(self):
        self.turned_sheet()
        self.image("sheet.png", SHEET)
        more = {"turned 2": {"frame": {"x": 2, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 0, "y": 0.25}}}
        meta = {"image": "sheet.png", "related_multi_packs": ["packed.json"]}
        path = self.write("more.json", json.dumps({"frames": more, "animations": {"x": ["turned", "turned 2", "whole"]}, "meta": meta}))
        self.expect_same_after_conversion(path, "x", (0, 0.1, 0.2))
        self.assertIn("own format", self.diorama("convert", HERO, "-o", self.folder / "out", status=1).stderr)

    def test_a_converted_sample_plays_the_same(self):
        path = DATA / "animation/aseprite/peachy/countAndColours.json"
        self.need(path.exists(), "the sample sprite sheets are not here")
        self.expect_same_after_conversion(path, "PingPong", (0.6, 2.1))


class Things(AnimatorTest):
    def level(self, definition):
        for name, color in {"grey": GREY + (255,), "red": RED, "blue": BLUE}.items():
            self.image(f"{name}.png", [[color]])
        return self.write("level.toml", ROOM + "it = " + definition)

    def middle(self, path, time):
        return self.render(path, "--time", time, "--size", "64x64")[24][24]

    def test_a_clip_loops_with_its_relative_times(self):
        path = self.level('{clips.burn = {frames = ["red", "blue"], times = [1, 3], fps = 2}}')
        self.assertEqual([self.middle(path, time) for time in (0, 0.2, 0.25, 0.95, 1)], [c[:3] for c in (RED, RED, BLUE, BLUE, RED)])

    def test_a_crossfade_shows_its_heaviest_frame(self):
        self.machine(blendTime=1, states={"a": {"transitions": [{"to": "b"}]}, "b": {}})
        path = self.level('{animation = "m.anim.json"}')
        self.assertEqual([self.middle(path, time) for time in (0, 0.45, 0.55)], [RED[:3], RED[:3], GREEN[:3]])

    def test_a_sheet_s_frame_is_upright_and_in_its_place(self):
        upright = self.turned_sheet()
        rows = self.render(self.level('{animation = "packed.json", clip = "turned"}'), "--size", "64x64")
        for y in range(4):
            for x in range(4):
                for found, wanted in zip(rows[20 + 8 * y][20 + 8 * x], mixed(GREY, (1, upright[y][x]))):
                    self.assertAlmostEqual(found, wanted, delta=2, msg=(x, y))

    def test_each_thing_shows_its_state_and_reports_its_events(self):
        self.machine(clips={"a": {"frames": [0, 1, 2], "fps": 10, "events": [{"frame": 1, "name": "spark"}]}})
        dump = self.as_json("play", self.level('{animation = "m.anim.json"}'), "--headless", "--steps", 13, "--dump")
        self.assertEqual([(it["state"], it["frame"]) for it in dump["entities"] if it["name"] == "it"], [("a", 2)] * 2)
        self.assertEqual([(event["step"], event["name"]) for event in dump["events"]], [(5, "spark")] * 2)

    def test_faults_are_reported_where_they_are(self):
        self.machine()
        self.machine("bad.anim.json", initial="z")
        for definition, file, words in (
            ('{animation = "n.anim.json"}', "level.toml", 'did you mean "m.anim.json"'),
            ('{animation = "m.anim.json", clip = "z"}', "level.toml", 'unknown state "z"'),
            ('{animation = "bad.anim.json"}', "bad.anim.json", 'unknown state "z"'),
            ('{animation = "m.anim.json", type = "voxel", w = 1, h = 1, d = 1}', "level.toml", "voxel"),
        ):
            (fault,) = self.as_json("check", self.level(definition), "--json", status=1)["diagnostics"]
            self.assertEqual(Path(fault["file"]).name, file)
            self.assertIn(words, fault["message"])


class ModelTest(CommandTest):
    HERO = "examples/island/hero.anim.json"

    def test_the_file_fits_the_schema_and_checks_alone(self):
        jsonschema.validate(json.loads(Path(self.HERO).read_text()), self.as_json("schema", "animator"))
        self.assertEqual(self.as_json("check", self.HERO, "--json")["diagnostics"], [])

    def test_the_picture_is_of_the_whole_model_in_its_pose(self):
        def outline(*words):
            rows = self.render(self.HERO, "--size", "96x96", *words)
            return {(x, y) for y, row in enumerate(rows) for x, it in enumerate(row) if max(abs(a - b) for a, b in zip(it, row[0])) > 24}

        standing, waving = outline(), outline("--level", "wave", "--time", 0.6)
        heights = [y for _, y in standing]
        self.assertTrue(0 < min(heights) < 24 and 72 < max(heights) < 95, heights)
        self.assertGreater(len(waving - standing), 20)


if __name__ == "__main__":
    unittest.main()
