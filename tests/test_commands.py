"""The command line as a contract: output, exit status and files."""

import json
import os
import re
import shutil
import tomllib
import unittest
from pathlib import Path

from support.cli import DATA, KEEP, CommandTest

COMMANDS = ("check", "render", "play", "bench", "new", "schema")


class Calls(CommandTest):
    def test_every_command_has_help_with_an_example(self):
        for command in COMMANDS:
            self.assertIn(command, self.diorama("--help").stdout)
            self.assertIn(f"Example: diorama {command}", self.diorama(command, "--help").stdout)
            self.assertRegex(self.diorama(command, "--version").stdout, r"^diorama \d+\.\d+\.\d+\n$")

    def test_a_wrong_call_exits_with_2_and_says_what_was_meant(self):
        mine = self.write("mine.toml", Path(KEEP).read_text())
        for words, says in [
            ((), "Usage"),
            (("rendr",), 'did you mean "render"?'),
            (("check",), "needs FILE"),
            (("check", KEEP, "--jsn"), 'did you mean "--json"?'),
            (("check", KEEP, "--threads"), "needs a value"),
            (("render", KEEP), "needs -o"),
            (("render", mine, "-o", mine), "must end in .png"),
            (("render", KEEP, "-o", "x.png", "--size", "20000x10"), "16384"),
            (("render", KEEP, "-o", "x.png", "--camera", "1,2"), "X,Y,Z,YAW,PITCH"),
            (("play", KEEP, "--headless"), "--steps"),
            (("play", mine, "--record", mine), "overwrite"),
            (("schema", "sectors"), 'did you mean "sector"?'),
        ]:
            done = self.diorama(*words, status=2)
            self.assertIn(says, done.stderr)
            self.assertEqual(done.stdout, "")
        self.assertIn("DIORAMA_SIMD", self.diorama("bench", KEEP, status=2, env={"DIORAMA_SIMD": "mmx"}).stderr)


class Check(CommandTest):
    def broken(self):
        text = Path("examples/starters/sector/level.toml").read_text()
        self.line = text.splitlines().index('sector = "yard"') + 1
        shutil.copytree("examples/starters/sector/textures", self.folder / "textures")
        return self.write("bad é.toml", text.replace('sector = "yard"', 'sector = "yrad"', 1))

    def test_an_error_has_its_place_its_line_and_a_caret(self):
        path = self.broken()
        done = self.diorama("check", path, KEEP, status=1)
        self.assertEqual(
            done.stderr,
            f'{path}:{self.line}:10: error: unknown sector "yrad"; did you mean "yard"?\n'
            '    sector = "yrad"\n             ^~~~~~\n',
        )
        self.assertRegex(done.stdout, r"bad é.toml: failed, 1 error\n.*keep.toml: ok, \d+ sectors")

    def test_json_has_a_line_for_each_file(self):
        done = self.diorama("check", "--json", KEEP, self.broken(), "absent.toml", status=1)
        good, bad, absent = map(json.loads, done.stdout.splitlines())
        self.assertEqual((good["file"], good["kind"], good["ok"], good["diagnostics"]), (KEEP, "sector", True, []))
        self.assertEqual(good["stats"]["sectors"], len(tomllib.loads(Path(KEEP).read_text())["sectors"]))
        (found,) = bad["diagnostics"]
        self.assertEqual((found["severity"], found["file"], found["line"], found["column"]), ("error", bad["file"], self.line, 10))
        self.assertIn("No such file", absent["diagnostics"][0]["message"])
        self.assertEqual((bad["ok"], absent["ok"], done.stderr), (False, False, ""))

    def test_text_from_the_file_cannot_drive_the_terminal(self):
        path = self.write("a.toml", '"\\u001b[31m\\n" = 1\n' + "".join(f"k{i} = 1\n" for i in range(120)))
        done = self.diorama("check", path, status=1)
        self.assertNotIn("\x1b", done.stderr)
        self.assertIn("... and 22 more", done.stderr)

    def test_a_file_past_the_limit_is_refused_unread(self):
        path = self.write("big.toml", "")
        os.truncate(path, 257 << 20)
        self.assertIn("256 MiB", self.diorama("check", path, status=1).stderr)


class Render(CommandTest):
    def test_each_option_changes_the_picture(self):
        base = ("--size", "96x54")
        lift = ("--camera", "45.5,8,1.5,-90,0")
        options = [(), ("--fov", "60"), ("--pixel-aspect", "1.2"), ("--map",), ("--map", *lift), lift, (*lift, "--time", "3")]
        pictures = [self.render(KEEP, *base, *more) for more in options]
        self.assertEqual((len(pictures[0][0]), len(pictures[0])), (96, 54))
        self.assertEqual(len(set(map(str, pictures))), len(options))
        self.assertEqual(self.render(KEEP, *base, "--threads", "1", env={"DIORAMA_SIMD": "scalar"}), pictures[0])

    def test_a_failure_leaves_the_old_picture_alone(self):
        old = self.write("old.png", "precious")
        self.diorama("render", KEEP, "-o", old, "--camera", "999,0,0", status=1)
        self.assertEqual((old.read_text(), os.listdir(self.folder)), ("precious", ["old.png"]))


class Play(CommandTest):
    def test_input_replays_to_the_same_dump_and_records_as_it_was_given(self):
        script = "0 +forward\n0 axis mouse-x 7.5\n30 +jump\n31 -jump\n150 -forward\n"
        given = self.write("in.txt", "\ufeff# a walk\r\n" + script.replace("\n", "\r\n"))
        words = ("play", KEEP, "--headless", "--steps", 180, "--dump", "--input", given)
        dump = self.as_json(*words, "--record", self.folder / "out.txt")
        self.assertEqual(dump, self.as_json(*words, "--threads", 1))
        self.assertEqual((self.folder / "out.txt").read_text(), script)
        self.assertEqual((dump["time"], dump["player"]["sector"]), (3, "under-bridge"))
        self.assertIn({"step": 30, "entity": "player", "name": "jump"}, dump["events"])
        self.assertEqual({entity["category"] for entity in dump["entities"]}, {"player", "thing", "door", "lift"})
        self.assertLessEqual({"name", "category", "position", "state", "frame"}, set(dump["entities"][1]))

    def test_every_bad_line_of_input_is_reported(self):
        given = self.write("in.txt", "5 +forwrd\nx +jump\n7 axis move-x fast\n9 +run\n8 -run\n9 dance\n")
        errors = self.diorama("play", KEEP, "--headless", "--input", given, status=1).stderr
        self.assertEqual(re.findall(r"in.txt:(\d+:\d+)", errors), ["1:3", "2:1", "3:15", "5:1", "6:3"])
        self.assertIn('did you mean "forward"?', errors)

    def test_with_no_display_it_says_so(self):
        nowhere = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "SDL_VIDEODRIVER": "offscreen"}
        self.assertRegex(self.diorama("play", KEEP, status=1, env=nowhere).stderr, "no display|no window")


class Others(CommandTest):
    def test_bench_reports_its_figures(self):
        words = ("bench", KEEP, "--json", "--frames", 5, "--size", "64x36", "--threads", 3)
        figures = self.as_json(*words, env={"DIORAMA_SIMD": "scalar"})
        self.assertEqual((figures["threads"], figures["simd"]), (3, "scalar"))
        self.assertTrue(0 < figures["frame_ms"]["median"] <= figures["frame_ms"]["p99"])
        self.assertTrue(figures["load_ms"] > 0 and figures["peak_mib"] > 1)

    def test_new_makes_a_clean_project_and_never_overwrites(self):
        path = Path(self.diorama("new", "sector", self.folder / "a b/é").stdout.strip())
        self.assertEqual(self.as_json("check", "--json", path.name, cwd=path.parent)["diagnostics"], [])
        path.write_text("mine")
        shutil.rmtree(path.parent / "textures")
        self.assertIn("already exists", self.diorama("new", "sector", path.parent, status=1).stderr)
        self.assertEqual((path.read_text(), os.listdir(path.parent)), ("mine", [path.name]))

    def test_the_schema_accepts_good_levels_and_refuses_bad_ones(self):
        try:
            from jsonschema import Draft7Validator
        except ImportError:
            self.need(False, "jsonschema is not installed")
        schema = self.as_json("schema", "sector")
        Draft7Validator.check_schema(schema)
        validator = Draft7Validator(schema)
        for path in [*Path().glob("examples/**/*.toml"), *Path().glob("tests/levels/*.toml"), *DATA.glob("sectors/levels/*")]:
            validator.validate(tomllib.loads(path.read_text()))
        for good, bad in [("parallax", "paralax"), ("z = 1.5", "z = 'high'"), ('"touch"', '"kick"'), ('name = "hall"', "")]:
            self.assertFalse(validator.is_valid(tomllib.loads(Path(KEEP).read_text().replace(good, bad))))


if __name__ == "__main__":
    unittest.main()
