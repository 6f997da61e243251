"""Grammars in terrain scenes, on ground whose heights are known: a plain, a ramp, a valley and a lake."""

import json
import math
import unittest

from support.cli import CommandTest
from support.terrain import heightmap

PAVING = 0.05  # above the ground


def flat(x, z):
    return 4


def ramp(x, z):
    return 8 + x / 4


def valley(x, z):
    return abs(x) / 4 + abs(z) / 8


def cliff(x, z):
    return max(x - 8, 0)


HUT = "Hut := box scale(4, 3, 4) and wedge at(0, 3, 0) scale(4.6, 2, 4.6)\n"
ROAD = "start Road\nnode Road = box scale(2, 0.1, 2) limit 30\nRoad := Road at(2, 0, 0)\n"


class VillageTest(CommandTest):
    def scene(self, ground, grammar, attributes="", more=""):
        """The land is 64 metres square, with a sample at each metre."""
        rows = [[round(ground(x, z) * 1000) for x in range(-32, 33)] for z in range(32, -33, -1)]
        self.write("land.png", heightmap(rows, 16))
        self.write("v.grammar", grammar)
        return self.write("scene.html", '<Scene><Terrain heightmap="land.png" world-size="64" max-height="65.535" '
                          f'height-smoothing="0"></Terrain>\n{more}\n<Grammar url="v.grammar" {attributes}></Grammar></Scene>')

    def instances(self, scene):
        self.diorama("export", scene, "-o", self.folder / "out.json")
        return json.loads((self.folder / "out.json").read_text())["instances"]

    def grown(self, *words, **more):
        return [each for each in self.instances(self.scene(*words, **more)) if each.get("symbol")]

    def vertices(self, scene):
        self.diorama("export", scene, "-o", self.folder / "out.obj")
        name, found = "", []
        for words in map(str.split, (self.folder / "out.obj").read_text().splitlines()):
            name = words[1] if words and words[0] == "o" else name
            if words and words[0] == "v" and not name.lower().startswith(("terrain", "land")):
                found.append([float(word) for word in words[1:4]])
        return found

    def assert_heights(self, instances, expected):
        found = sorted((round(each["bounds"][0][1], 3), round(each["bounds"][1][1], 3)) for each in instances)
        self.assertEqual(found, sorted(expected))

    def play(self, scene, steps, presses="0 +forward\n"):
        return self.as_json("play", scene, "--headless", "--steps", steps, "--dump", "--input", self.write("in.txt", presses))


class Settling(VillageTest):
    def test_on_a_plain_it_is_the_grammar_moved_turned_and_scaled(self):
        grammar = "const n = 1\nstart A\nnode A = box scale(1, rand(2, 3), 1) limit n\nA := A at(2, 0, 0)\n"
        grown = self.grown(flat, grammar, 'place="at: 5 20" euler="0 90 0" scale="2" seed="7" define="n: 4"')
        self.diorama("export", self.folder / "v.grammar", "--seed", 7, "--define", "n=4", "-o", self.folder / "own.json")
        own = json.loads((self.folder / "own.json").read_text())["instances"]
        self.assertEqual((len(grown), len(own)), (4, 4))
        for there, here in zip(grown, own):
            x, _, z = here["position"]
            for found, expected in zip([*there["position"], there["scale"][1]], [5 + 2 * z, 4, 20 - 2 * x, 2 * here["scale"][1]]):
                self.assertAlmostEqual(found, expected, 3)

    def test_a_house_is_level_with_its_highest_ground_on_a_foundation_that_reaches_below_the_lowest(self):
        self.assert_heights(self.grown(ramp, HUT), [(8.5, 11.5), (11.5, 13.5), (7.25, 8.5)])

    def test_walls_under_one_roof_share_a_height_and_a_sign_hangs_with_them(self):
        grammar = ("Barn := Wall at(-3, 0, 0) and Wall at(3, 0, 0) and box at(0, 3, 0) scale(7, 0.5, 4)"
                   " and box at(-3.7, 2, 0) scale(0.2)\nnode Wall = box scale(1, 3, 4)\n")
        self.assert_heights(self.grown(ramp, grammar), [(8.875, 11.875), (8.875, 11.875), (11.875, 12.375), (10.875, 11.075),
                                                        (6.875, 8.875), (8.375, 8.875)])

    def test_houses_in_a_terrace_step_down_the_hill(self):
        grown = self.grown(ramp, "Row := Hut and Hut at(4, 0, 0)\n" + HUT)
        self.assert_heights([each for each in grown if each["shape"] == "wedge"], [(11.5, 13.5), (12.5, 14.5)])

    def test_a_plinth_stays_under_its_house(self):
        grown = self.grown(ramp, "A := box scale(4, 0.5, 4) and box at(0, 0.5, 0) scale(4, 3, 4)\n")
        self.assert_heights(grown, [(8.5, 9), (9, 12), (7.25, 8.5)])

    def test_a_post_is_sunk_and_a_fence_leans(self):
        self.assert_heights(self.grown(ramp, "A := box scale(0.4, 5, 0.4)\n"), [(7.95, 12.95)])
        self.assert_heights(self.grown(ramp, "A := box scale(4, 1, 0.1)\n"), [(7.5, 9.5)])

    def test_a_node_can_say_how_it_settles(self):
        two = "start A\nnode A settle {}\nA := box scale(2, 1, 2) and box at(8, 0, 0) scale(2, 1, 2)\n"
        self.assert_heights(self.grown(ramp, two.format("upright")), [(10.25, 11.25), (10.25, 11.25), (7.5, 10.25), (9.5, 10.25)])
        self.assert_heights(self.grown(ramp, "start A\nnode A = box scale(4, 5, 4) settle leaning\n"), [(7.5, 13.5)])
        tops = [y - valley(x, z) for x, y, z in self.vertices(self.scene(valley, two.format("draped")))]
        self.assertAlmostEqual(max(tops), 1 + PAVING, 3)
        self.assertIn('"upright", "leaning" or "draped"', self.diorama("check", self.scene(flat, two.format("flat")), status=1).stderr)

    def test_paving_keeps_its_height_over_a_valley_and_its_edges_reach_the_ground(self):
        scene = self.scene(valley, "A := box turn(25) scale(30, 0.1, 3)\n")
        heights = [y - valley(x, z) for x, y, z in self.vertices(scene)]
        self.assertAlmostEqual(max(heights), 0.1 + PAVING, 3)
        self.assertLess(min(heights), 0)
        self.assertGreater(sum(abs(height - 0.1 - PAVING) < 1e-3 for height in heights), 30 * 3)

    def test_the_halves_of_a_bridge_meet(self):
        scene = self.scene(ramp, "A := Half at(-4, 0, 0) and Half at(4, 0, 0)\nnode Half = box at(0, -2, 0) scale(8, 3, 4)\n")
        self.assertAlmostEqual(max(y - ramp(x, z) for x, y, z in self.vertices(scene)), 1 + PAVING, 3)

    def test_a_sunken_road_is_raised_into_sight_and_a_sea_of_its_own_is_left_out(self):
        scene = self.scene(flat, "A := box at(0, -0.2, 0) scale(4, 0.1, 4) and box at(0, -2, 0) scale(500, 0.1, 500)\n")
        self.assertAlmostEqual(max(y for _, y, _ in self.vertices(scene)), 4 + PAVING, 3)
        self.assertEqual(len(self.instances(scene)), 1)

    def test_without_avoid_water_it_stands_on_the_water(self):
        grown = self.grown(flat, HUT, 'avoid-water="0"', '<Water pos="0 9 0"></Water>')
        self.assert_heights(grown, [(9.45, 12.45), (12.45, 14.45)])


class Refusals(VillageTest):
    def check_road(self, ground, tiles, reason, attributes="", more=""):
        scene = self.scene(ground, ROAD, attributes, more)
        self.assertIn(f"v.grammar: {tiles} of {tiles + 1}; dropped 1 for {reason}", self.diorama("check", scene).stdout)

    def test_a_road_stops_at_the_edge_a_cliff_a_lake_an_exclusion_or_a_village(self):
        self.check_road(flat, 16, "edge")
        self.check_road(cliff, 4, "slope")
        self.check_road(cliff, 16, "edge", 'max-slope-deg="46"')
        self.check_road(ramp, 5, "water", 'euler="0 180 0"', '<Water pos="0 5 0"></Water>')
        self.check_road(flat, 8, "exclusion", more='<SpawnExclusion at="20 0" radius="4"></SpawnExclusion>')
        self.write("hut.grammar", HUT)
        self.check_road(flat, 7, "village", more='<Grammar url="hut.grammar" pos="20 0 0" clearance="3"></Grammar>')

    def test_else_is_tried_and_a_roof_goes_with_its_walls(self):
        grown = self.grown(cliff, "A := Big at(20, 0, 0) else Small\nnode Big = box scale(3)\nnode Small = box\n")
        self.assertEqual([each["symbol"] for each in grown], ["Small"])
        grown = self.grown(cliff, "Row := Hut and Hut at(20, 0, 0)\n" + HUT)
        self.assert_heights(grown, [(0, 3), (3, 5)])

    def test_groups_keep_clear_of_the_footprint_and_lose_nothing_else(self):
        grammar = "A := box turn(45) scale(40, 0.1, 2)\n"
        group = ('<SpawnGroup count="600" region-min="-20 0 -20" region-max="20 0 20" max-slope-attempts="1">'
                 "<GameObject></GameObject></SpawnGroup>")

        def places(scene):
            return [each["position"] for each in self.instances(scene) if each.get("recipe") == "GameObject"]

        def distance(x, _, z):
            return math.hypot(max(abs(x - z) / 2**0.5 - 20, 0), max(abs(x + z) / 2**0.5 - 1, 0))

        free = places(self.scene(flat, "A := box at(30, 0, 30)\n", more=group))
        scene = self.scene(flat, grammar, 'clearance="3"', group)
        kept = [place for place in free if distance(*place) > 3]
        self.assertEqual((len(free), places(scene)), (600, kept))
        self.assertIn(f"dropped {600 - len(kept)} for village", self.diorama("check", scene).stdout)


class Problems(VillageTest):
    def test_an_error_has_the_grammars_own_line_and_then_the_scenes(self):
        said = self.diorama("check", self.scene(flat, "A := box\nB := Missing\n"), status=1).stderr
        self.assertIn("v.grammar:2:6: error", said)
        self.assertIn('scene.html:3:14: error: <Grammar>: "v.grammar" did not grow', said)

    def test_what_is_wrong_in_the_element(self):
        for attributes, status, words in [('define="sise: 2"', 1, 'no constant "sise"'), ('scale="0"', 1, "scaled by zero"),
                                          ('euler="30 0 0"', 0, "tilt is ignored"), ('pos="90 0 0"', 0, "refused 1 for edge")]:
            scene = self.scene(flat, "const size = 1\nA := box scale(size)\n", attributes)
            self.assertIn(words, self.diorama("check", scene, status=status).stderr)
        self.write("other.html", "<Scene></Scene>")
        for text, words in [('<Grammar url="v.grammar"></Grammar>', "needs a <Terrain>"),
                            ('<Terrain></Terrain><Grammar url="other.html"></Grammar>', "is not a grammar"),
                            ('<Terrain></Terrain><Grammar url="bad.html"></Grammar>', "inside itself")]:
            self.assertIn(words, self.diorama("check", self.write("bad.html", f"<Scene>{text}</Scene>"), status=1).stderr)

    def test_it_counts_against_the_limit_with_the_groups(self):
        scene = self.scene(flat, ROAD, more='<SpawnGroup count="10" region-max="9 0 9"><GameObject></GameObject></SpawnGroup>')
        self.assertEqual(self.as_json("check", scene, "--json", "--max-instances", 26)["stats"]["instances"], 26)
        self.assertIn("asks for 26 instances", self.diorama("check", scene, "--max-instances", 25, status=1).stderr)
        self.assertIn("limit of 15 shapes", self.diorama("check", scene, "--max-instances", 15, status=1).stderr)


class Playing(VillageTest):
    def test_the_player_walks_up_a_road_as_far_as_a_wall(self):
        grammar = "A := Road and box at(25, 0, 0) scale(2, 4, 8)\n" + ROAD.replace("start Road\n", "").replace("30", "13")
        scene = self.scene(valley, grammar, 'pos="0 0 12" euler="0 90 0"', '<Player pos="0 2 16"></Player>')
        x, y, z = self.play(scene, 400)["player"]["position"]
        self.assertAlmostEqual(z, -12 + 0.3, delta=0.03)
        self.assertAlmostEqual(y, valley(x, z) + 0.1 + PAVING, delta=0.03)

    def test_a_body_lands_on_a_roof(self):
        scene = self.scene(flat, "A := box scale(4, 3, 4)\n", 'pos="15 0 15"', '<dynamic-part name="crate" pos="15 10 15"></dynamic-part>')
        crate = next(each for each in self.play(scene, 150, "")["entities"] if each["name"] == "crate")
        self.assertAlmostEqual(crate["position"][1], 7.5, delta=0.05)

    def test_the_example_has_no_problems(self):
        for name in "hamlet.html", "hamlet.grammar":
            self.assertEqual(self.as_json("check", "--json", f"examples/hamlet/{name}")["diagnostics"], [])

    def test_it_is_drawn_on_the_map(self):
        picture = self.render(self.scene(flat, "A := box at(-16, 0, 0) scale(9, 3, 9) color(0xFF0000)"
                                         " and box at(16, 0, 0) scale(9, 0.1, 9) color(0x0000FF)\n"), "--map", "--size", "64x64")
        self.assertGreater(picture[32][16][0], 2 * picture[32][16][1])
        self.assertGreater(picture[32][48][2], 2 * picture[32][48][1])


if __name__ == "__main__":
    unittest.main()
