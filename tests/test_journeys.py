"""Doors between worlds, through the commands."""

import json
import unittest

from support.cli import FREEDOOM, CommandTest
from support.journeys import add_textures, cave, hall, meadow

COUNT_VISITS = 'diorama.on("start", function() diorama.state.visits = (diorama.state.visits or 0) + 1 end)\n'


class JourneyTest(CommandTest):
    def setUp(self):
        super().setUp()
        add_textures(self.folder)

    def play(self, world, keys, steps, *words, status=0):
        self.write("keys.txt", keys)
        done = self.diorama("play", world, "--headless", "--input", "keys.txt", "--steps", steps, "--dump", *words, cwd=self.folder, status=status)
        self.messages = done.stderr
        return json.loads(done.stdout)

    def files(self, dump):
        return [visit["file"] for visit in dump["visits"]]

    def events(self, dump, entity):
        return [event["name"] for event in dump["events"] if event["entity"] == entity]

    def problems(self, *words, status=1):
        report = self.as_json("check", *words, "--json", cwd=self.folder, status=status)
        self.assertEqual(report["ok"], status == 0)
        return report["diagnostics"]


class Travel(JourneyTest):
    def three_kinds(self):
        self.write("hall.toml", hall({"name": "out", "x": 3, "to": "meadow.xml#gate"}, {"name": "end", "x": 15}))
        self.write("meadow.xml", meadow('<Spot name="gate" pos="10 0 0"/>', '<Door name="hole" pos="10 0 -4" to="cave.json#mouth"/>'))
        self.write("cave.json", cave(("Spot", 10, {"name": "mouth"}), ("Door", 13, {"name": "up", "to": "hall.toml#end"})))

    def test_one_input_goes_through_three_kinds_with_the_state_and_the_time(self):
        self.three_kinds()
        self.write("hall.lua", COUNT_VISITS)
        self.write("cave.lua", COUNT_VISITS)  # and the meadow, which has none, passes it on
        arrived = self.play("hall.toml", "0 +forward\n", 200)["visits"][2]["step"]
        dump = self.play("hall.toml", f"0 +forward\n{arrived} -forward\n{arrived} +right\n", 400)
        self.assertEqual([(visit["file"], visit["kind"], visit["spot"]) for visit in dump["visits"]], [
            ("hall.toml", "sector", ""), ("meadow.xml", "terrain", "gate"), ("cave.json", "level2d", "mouth"), ("hall.toml", "sector", "end"),
        ])
        steps = [visit["step"] for visit in dump["visits"]] + [400]
        self.assertAlmostEqual(dump["time"], sum((b - a) / rate for a, b, rate in zip(steps, steps[1:], (60, 50, 100, 60))))
        self.assertEqual((dump["file"], dump["state"], dump["ended"]), ("hall.toml", {"visits": 3}, False))
        self.assertAlmostEqual(dump["player"]["position"][0], 15, delta=0.01)
        entered = {event["entity"]: event["step"] for event in dump["events"] if event["name"] == "enter"}
        self.assertEqual([entered[door] + 1 for door in ("out", "hole", "up")], steps[1:4])
        self.assertEqual(self.events(dump, "gate"), ["enter", "exit"])

    def test_a_pack_plays_as_its_folder_does(self):
        self.three_kinds()
        self.write("cave.lua", COUNT_VISITS)
        self.diorama("pack", "hall.toml", "-o", "game.diorama", cwd=self.folder)
        loose, packed = (self.play(world, "0 +forward\n150 +right\n", 500) for world in ("hall.toml", "game.diorama"))
        self.assertEqual([visit["kind"] for visit in packed["visits"]], ["sector", "terrain", "level2d", "sector"])
        self.assertEqual(self.files(packed)[1:], [f"game.diorama/{name}" for name in self.files(loose)[1:]])
        self.assertEqual(packed | {"file": "", "visits": []}, loose | {"file": "", "visits": []})

    def test_render_follows_the_input_through_a_door(self):
        self.write("cave.json", cave(("Door", 3, {"to": "hall.toml#end"})))
        self.write("hall.toml", hall({"name": "end", "x": 15, "angle": 90}))
        arrived = self.play("cave.json", "0 +right\n", 200)["visits"][1]["step"]
        keys = self.write("keys.txt", f"0 +right\n{arrived} -right\n")
        beyond = self.render(self.folder / "hall.toml", "--spot", "end", "--size", "64x48")
        self.assertEqual(self.render(self.folder / "cave.json", "--input", keys, "--time", arrived / 100, "--size", "64x48"), beyond)
        self.assertNotEqual(self.render(self.folder / "hall.toml", "--size", "64x48"), beyond)

    def test_the_door_that_one_arrives_in_waits_until_one_has_left_it(self):
        self.write("a.toml", hall({"name": "door", "x": 3, "to": "b.toml#door"}))
        self.write("b.toml", hall({"name": "door", "x": 9, "to": "a.toml"}))
        self.assertEqual(self.files(self.play("a.toml", "0 +forward\n", 90)), ["a.toml", "b.toml"])
        dump = self.play("a.toml", "0 +forward\n90 -forward\n90 +back\n", 240)
        self.assertEqual(self.files(dump), ["a.toml", "b.toml", "a.toml"])

    def test_use_takes_the_nearest_door_within_reach(self):
        self.write("a.toml", hall({"name": "far", "x": 2.4, "to": "c.toml", "trigger": "use"}, {"name": "near", "x": 2.1, "to": "b.toml", "trigger": "use"},
                                  {"name": "away", "x": 12}))
        self.write("b.toml", hall())
        self.assertEqual(self.files(self.play("a.toml", "0 +forward\n", 60)), ["a.toml"])
        self.assertEqual(self.files(self.play("a.toml", "5 +use\n", 9, "--spot", "away")), ["a.toml"])
        dump = self.play("a.toml", "5 +use\n", 9)
        self.assertEqual((self.files(dump), self.events(dump, "near"), self.events(dump, "far")), (["a.toml", "b.toml"], ["use"], []))

    def test_a_locked_door_says_so_once_and_takes_the_player_when_it_is_unlocked(self):
        self.write("a.toml", hall({"name": "gate", "x": 19.5, "radius": 17, "to": "b.toml"}))
        self.write("a.lua", 'local d = diorama\nd.on("start", function() d.find("gate"):lock(); d.after(2, function() d.find("gate"):unlock() end) end)')
        self.write("b.toml", hall())
        dump = self.play("a.toml", "0 +forward\n", 150)
        self.assertEqual(self.events(dump, "gate"), ["enter", "locked"])
        self.assertAlmostEqual(dump["visits"][1]["step"], 121, delta=2)

    def test_a_spot_alone_moves_the_player_within_the_world(self):
        self.write("a.toml", hall({"name": "here", "x": 3, "to": "#THERE"}, {"name": "there", "x": 15, "to": "#here"}))
        self.write("a.lua", COUNT_VISITS)
        dump = self.play("a.toml", "0 +forward\n", 200)
        self.assertEqual((self.files(dump), dump["state"], self.events(dump, "there")), (["a.toml"], {"visits": 1}, ["enter", "exit"]))
        self.assertGreater(dump["player"]["position"][0], 15)

    def test_a_door_that_fails_says_why_once_and_the_player_walks_on(self):
        self.write("broken.toml", "[player\n")
        self.write("b.toml", hall({"name": "landing", "x": 3}))
        for to, message in (
            ("broken.toml", "broken.toml:1:"),
            ("b.toml#lnding", 'did you mean "landing"?'),
            ("#gat", 'did you mean "gate"?'),
            ("c.toml", "there is no such file"),
            (str(self.folder / "b.toml"), "absolute path"),
        ):
            with self.subTest(to):
                self.write("a.toml", hall({"name": "gate", "x": 3, "to": to}))
                dump = self.play("a.toml", "0 +forward\n", 120, status=1)
                self.assertEqual((self.files(dump), self.events(dump, "gate"), self.messages.count(message)), (["a.toml"], ["enter", "exit"], 1))

    def test_paths_forgive_case_and_backslashes_and_do_not_grow(self):
        (self.folder / "Höhle 1").mkdir()
        self.write("a.json", cave(("Door", 3, {"to": "höhle 1\\B.JSON"})))
        self.write("Höhle 1/b.json", cave(("Door", 3, {"to": "./../a.json"})))
        self.assertEqual(self.files(self.play("a.json", "0 +right\n", 300))[:4], ["a.json", "Höhle 1/b.json"] * 2)

    def test_a_files_own_options_apply_to_it_alone_and_again_on_return(self):
        self.write("a.json", cave(("Door", 3, {"to": "b.xml"}), game="none"))
        self.write("b.xml", meadow('<Door name="back" pos="2.5 0 0" to="a.json"/>'))
        dump = self.play("a.json", "0 +right\n", 400, "--game", "slopes")
        self.assertEqual((self.files(dump)[:4], self.messages), (["a.json", "b.xml"] * 2, ""))

    def test_a_city_has_doors_and_spots_and_a_bad_one_is_reported_once(self):
        city = 'start A\nnode A\nnode Well\nnode Gate door("a.xml#%s")\nA := box and Well at(9, 0, 9) and Gate at(12, 0, 9) and Gate at(20, 0, 0)\n'
        self.write("a.xml", meadow('<Spot name="porch" pos="30 0 0"/>', '<Door name="in" pos="0 0 -3" to="city.grammar#Well"/>'))
        self.write("city.grammar", city % "porch")
        self.assertEqual(self.files(self.play("a.xml", "0 +forward\n", 300)), ["a.xml", "city.grammar", "a.xml"])
        self.write("city.grammar", city % "prch")
        self.assertEqual([(p["file"], p["line"], p["column"]) for p in self.problems("a.xml") if p["severity"] == "error"], [("city.grammar", 4, 17)])

    def test_a_door_names_a_map_of_a_wad(self):
        self.need(FREEDOOM.exists(), "Freedoom is not installed")
        (self.folder / "doom.wad").symlink_to(FREEDOOM)
        self.write("a.toml", hall({"name": "gate", "x": 1, "to": "doom.wad?e1m2", "trigger": "use"}))
        self.assertEqual(self.play("a.toml", "0 +use\n", 1)["player"], self.play("doom.wad", "", 0, "--level", "E1M2")["player"])

    def test_a_2d_level_starts_again_where_the_player_came_in(self):
        self.write("cave.json", cave(("Spot", 28, {"name": "brink"})))
        dump = self.play("cave.json", "0 +right\n100 -right\n", 900, "--spot", "brink")
        self.assertIn("restart", [event["name"] for event in dump["events"]])
        self.assertAlmostEqual(dump["player"]["position"][0], 28.5, delta=0.6)

    def test_every_one_of_thousands_of_spots_on_the_way_is_entered_in_turn(self):
        spots = [f'<Spot name="s{x}_{z}" pos="{3 * x} 0 {-2 - z}" radius="0.1"/>' for x in range(-25, 25) for z in range(60)]
        self.write("a.xml", meadow(*spots))
        dump = self.play("a.xml", "0 +forward\n0 +run\n", 600)
        self.assertLess(dump["player"]["position"][2], -63)
        for name in ("enter", "exit"):
            self.assertEqual([event["entity"] for event in dump["events"] if event["name"] == name], [f"s0_{z}" for z in range(60)])


class Story(JourneyTest):
    def test_texts_go_through_a_door_and_a_caption_lasts_its_time(self):
        self.write("a.toml", hall())
        self.write("a.lua", 'local d = diorama\nlocal b = d.door("b.json")\nd.on("start", function() d.say("Héllo", 1); d.status("3 gems"); b:enter() end)')
        self.write("b.json", cave())
        self.write("b.lua", 'local d = diorama\nd.on("start", function() d.after(2, function() d.finish("Won") end) end)')
        texts = [[self.play("a.toml", "", steps)[key] for key in ("file", "caption", "status", "ended", "ending")] for steps in (100, 101, 210)]
        self.assertEqual(texts, [["b.json", "Héllo", "3 gems", False, ""], ["b.json", "", "3 gems", False, ""], ["b.json", "", "3 gems", True, "Won"]])

    def test_an_error_in_a_handler_is_printed_and_play_goes_on(self):
        self.write("a.toml", hall())
        self.write("a.lua", 'diorama.on("start", function()\n  error("oh dear")\nend)')
        self.assertGreater(self.play("a.toml", "0 +forward\n", 60, status=1)["player"]["position"][0], 2)
        self.assertRegex(self.messages, r"a\.lua:2:.*oh dear")
        self.play("a.toml", "", 5, "--no-script")

    def test_headless_progress_lasts_through_doors_and_reaches_the_disk_only_with_saves(self):
        self.write("a.toml", hall())
        self.write("a.lua", """local d = diorama
local b = d.door("b.toml")
d.on("start", function() d.state.runs = (d.load() or {runs = 0}).runs + 1; d.save(); d.state.runs = nil; b:enter() end)""")
        self.write("b.toml", hall())
        self.write("b.lua", 'diorama.on("start", function() diorama.state.runs = diorama.load().runs end)')
        self.assertEqual([self.play("a.toml", "", 3)["state"]["runs"] for _ in range(2)], [1, 1])
        self.assertEqual([self.play("a.toml", "", 3, "--saves", "deep/saves")["state"]["runs"] for _ in range(2)], [1, 2])

    def test_set_knows_the_scripts_categories_and_runs_no_handler(self):
        self.write("a.xml", meadow('<Gem name="ruby" value="3"/>'))
        self.write("a.lua", 'diorama.define("Gem", {properties = {value = 1}, start = function() error("ran") end})')
        self.write("b.json", cave(("Gem", 5, {"value": 3})))
        self.write("b.lua", (self.folder / "a.lua").read_text())
        for name, pointer, written in (("a.xml", "/Scene/Gem/value", 'value="4"'), ("b.json", "/objects/2/value", '"value": 4')):
            self.assertEqual(self.diorama("set", self.folder / name, pointer, 4).stderr, "")
            self.assertIn(written, (self.folder / name).read_text())
        self.assertIn('no category "Gem"', self.diorama("set", self.folder / "b.json", "/objects/2/value", 5, "--no-script").stderr)


class Checking(JourneyTest):
    def test_each_bad_door_is_reported_at_its_own_place(self):
        self.write("hall.toml", hall({"name": "landing", "x": 3}))
        self.write("broken.toml", "[player\n")
        doors = {
            "hal.toml": 'did you mean "hall.toml"?',
            "hall.toml#lnding": 'did you mean "landing"?',
            "#d00": 'did you mean "d0"?',
            "broken.toml": "which has errors",
            "https://example.com/hall.toml": "absolute path or a URL",
            "C:\\hall.toml": "absolute path or a URL",
            "textures": "no such file",
        }
        self.write("a.xml", meadow(*(f'<Door name="d{i}" to="{to}"/>' for i, to in enumerate([*doors, "HALL.toml#Landing", "a.xml#d1"]))))
        found = self.problems("a.xml")
        own = [problem for problem in found if problem["file"] == "a.xml"]
        self.assertEqual([(problem["line"], problem["column"]) for problem in own], [(4 + i, 21) for i in range(len(doors))])
        for problem, message in zip(own, doors.values()):
            self.assertIn(message, problem["message"])
        self.assertEqual({problem["file"] for problem in found}, {"a.xml", "broken.toml"})

    def test_a_scripts_doors_and_the_doors_of_worlds_beyond_are_checked(self):
        self.write("a.toml", hall())
        self.write("a.lua", '\nlocal cave = diorama.door("b.json")')
        self.write("b.json", cave(("Door", 3, {"to": "a.toml"})))
        self.assertEqual(self.problems("a.toml", status=0), [])
        self.write("b.lua", '\n\nlocal home = diorama.door("a.toml#porch")')
        self.assertEqual([(p["file"], p["line"], p["column"], p["code"]) for p in self.problems("a.toml")], [("b.lua", 3, 28, "unknown-spot")])

    def test_a_ring_of_worlds_ends_and_each_file_has_a_report_of_its_own(self):
        names = [f"w{i}.json" for i in range(40)]
        for i, name in enumerate(names):
            self.write(name, cave(*(("Door", 3 + k, {"to": f"./w{(i + k) % 40}.json"}) for k in range(3)), *[("Door", 9, {"to": "lost.json"})] * (i == 7)))
        reports = map(json.loads, self.diorama("check", *names, "--json", cwd=self.folder, status=1).stdout.splitlines())
        self.assertEqual([[problem["file"] for problem in report["diagnostics"]] for report in reports], [["w7.json"]] * 40)


if __name__ == "__main__":
    unittest.main()
