"""The commands on block grammars: checking, drawing, walking and exporting."""

import math
import shutil
import subprocess
import unittest

from support.cli import DATA, KEEP
from support.exported import ExportTest, Glb, Model, Obj, about, carry, cross, dot, matrix, product
from support.gif import read_gif

ROW = """const size = 4
const gap = 1
seed 7
bounds(-0.5, 0, -1, size - 0.5, 9, 1)
start Row
node Hut = box scale(1, rand(1, 2), 1)
node Row solid(1, 1, 1)
Row := Hut and Row at(gap, 0, 0) and Twin
node Twin solid(1, 1, 1)
"""

# A red box, its mirror image in green, one sheared by a turn under a stretch, and a marker.
SHAPES = """start All
node Plain = box color(0xFF0000)
node Mirrored = pyramid color(0x00FF00)
node Sheared = box
node Flag
All := Plain at(1, 2, 3) and Mirrored at(5, 0, 0) scale(-1, 2, 1) and Flag at(0, 9, 0) and Sheared at(9, 0, 0) scale(3, 1, 1) turn(30)
       and box at(-4, 0, 0) color(0x808080)
"""
SHEAR = product(matrix((9, 0, 0), scale=(3, 1, 1)), matrix(rotation=about("y", 30)))

# One unit to a block, so the walker is 0.3 tall and 0.12 wide, and steps up 0.064.
STREET = """start Street
node Player
node Road = box scale(1, 0.02, 1)
Street := Player and Road and Road at(1, 0, 0) and Road at(2, 0, 0) and Road at(3, 0, 0) and Road at(4, 0, 0) and %s
"""


def volume(triangles):
    """Positive if they face outwards."""
    return sum(dot(a, cross(b, c)) for a, b, c in triangles) / 6


def is_red(pixel):
    return pixel[0] > 2 * max(pixel[1:]) + 20


def is_blue(pixel):
    return pixel[2] > 2 * max(pixel[:2]) + 20


def where(rows, test):
    return [(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if test(pixel)]


class CityTest(ExportTest):
    def grammar(self, text):
        return self.write("city.grammar", text)


class Checking(CityTest):
    def rules(self, *words):
        return {rule["name"]: rule for rule in self.as_json("check", self.grammar(ROW), "--json", *words)["rules"]}

    def test_each_symbol_is_counted_with_its_reasons(self):
        report = self.as_json("check", self.grammar(ROW), "--json")
        self.assertEqual((report["kind"], report["stats"]["instances"], report["stats"]["symbols"]), ("grammar", 4, 3))
        rules = self.rules()
        self.assertEqual(rules["Row"], {"name": "Row", "line": 7, "asked": 5, "made": 4, "dropped": {"bounds": 1}})
        self.assertEqual((rules["Twin"]["made"], rules["Twin"]["dropped"]), (0, {"collision": 4}))
        text = self.diorama("check", self.grammar(ROW + "node Spare\n")).stdout
        self.assertRegex(text, r"\n  Row +5 +4 +1  1 for bounds\n")
        self.assertIn("placed every time: Hut 4\n  never tried: Spare\n", text)

    def test_defines_may_be_repeated_and_d_sets_the_size(self):
        self.assertEqual(self.rules("-d", 10)["Hut"]["made"], 10)
        self.assertEqual(self.rules("--define", "size=10", "--define=gap=2")["Hut"]["made"], 5)
        self.assertIn("size", self.diorama("check", self.grammar(ROW), "--define", "sise=3", status=1).stderr)
        self.assertIn("NAME=VALUE", self.diorama("check", self.grammar(ROW), "--define", "size", status=2).stderr)

    def test_the_seed_is_the_files_unless_one_is_given_even_0(self):
        def grown(text, *words):
            return self.export(self.grammar(text), "list.json", *words).read_text()

        self.assertEqual(grown(ROW), grown(ROW, "--seed", 7))
        self.assertEqual(grown(ROW, "--seed", 0), grown(ROW.replace("seed 7", "")))
        self.assertNotEqual(grown(ROW, "--seed", 0), grown(ROW))

    def test_a_partial_city_is_a_failure_and_writes_nothing(self):
        self.diorama("export", self.grammar(ROW), "--max-instances", 3, "-o", self.folder / "out.obj", status=1)
        self.assertFalse((self.folder / "out.obj").exists())

    def test_why_gives_the_rules_back_to_the_start(self):
        why = self.as_json("check", self.grammar(ROW), "--why", 3, "--json")["why"]
        self.assertEqual([(step["symbol"], step["line"], step["times"]) for step in why], [("Hut", 8, 1), ("Row", 8, 3), ("Row", 5, 1)])
        self.assertIn(":8: Row, 3 times\n", self.diorama("check", self.grammar(ROW), "--why", 3).stdout)
        self.assertIn("no such shape", self.diorama("check", self.grammar(ROW), "--why", 4, status=1).stderr)

    def test_what_is_only_for_a_grammar_says_so_elsewhere_and_the_other_way_round(self):
        said = self.diorama("render", KEEP, "-d", 3, "--sun", "1,2", "--size", "8x8", "-o", self.folder / "a.png").stderr
        self.assertRegex(said, "(?s)--define is ignored.*--sun is ignored")
        self.assertIn("is for a grammar", self.diorama("check", KEEP, "--why", 0, status=1).stderr)
        self.assertIn("is for a grammar", self.diorama("render", KEEP, "--grow", "-o", self.folder / "a.gif", status=2).stderr)
        self.assertIn("cannot describe", self.diorama("schema", "grammar", status=1).stderr)
        self.assertIn("nothing to convert", self.diorama("convert", self.grammar(ROW), "-o", self.folder / "out", status=1).stderr)
        self.assertIn("elevation", self.diorama("play", self.grammar(ROW), "--sun", "0,91", status=1).stderr)

    def test_sizes_that_floats_cannot_draw_are_refused(self):
        for scale in ("1e20", "1e-20"):
            self.assertIn("a world holds", self.diorama("check", self.grammar(f"A := box scale({scale})"), status=1).stderr)

    def test_the_kenney_city_has_its_known_counts(self):
        path = DATA / "grammar/kenney-city.grammar"
        self.need(path.exists(), "the Kenney city is not in DIORAMA_DATA")
        report = self.as_json("check", path, "-d", 150, "--json")
        self.assertEqual((report["stats"]["shapes"], report["stats"]["attempts"]), (57098, 246342))


class Exporting(CityTest):
    def test_the_list_has_each_shape_in_order_and_then_the_markers(self):
        listed = self.listed(self.grammar(SHAPES))
        self.assertEqual(
            [(item["symbol"], item.get("shape"), item["color"]) for item in listed],
            [("Plain", "box", 0xFF0000), ("Mirrored", "pyramid", 0xFF00), ("Sheared", "box", 0xFFFFFF), ("All", "box", 0x808080), ("Flag", None, 0xFFFFFF)],
        )
        self.assertEqual(listed[0]["bounds"], [[0.5, 2, 2.5], [1.5, 3, 3.5]])
        self.assertEqual((listed[1]["scale"], listed[4]["position"]), ([-1, 2, 1], [0, 9, 0]))
        self.assertFalse({"recipe", "url"} & set(listed[0]))

    def assert_solids(self, read):
        by_color = {tuple(round(float(level) * 255) for level in read.materials[name]["Kd"]): found for name, found in read.triangles.items()}
        expected = {(255, 0, 0): 1, (0, 255, 0): 2 / 3, (255, 255, 255): 3, (128, 128, 128): 1}
        self.assertEqual(set(by_color), set(expected))
        for color, size in expected.items():
            self.assertAlmostEqual(volume(by_color[color]), size, 3)
        self.assert_sheared(by_color[255, 255, 255])

    def assert_sheared(self, triangles):
        corners = [carry(SHEAR, (x, y, z)) for x in (-0.5, 0.5) for y in (0, 1) for z in (-0.5, 0.5)]
        for point in {point for triangle in triangles for point in triangle}:
            self.assertLess(min(math.dist(point, corner) for corner in corners), 1e-4)

    def test_an_obj_has_a_material_for_each_colour_and_faces_outwards_and_assimp_agrees(self):
        path = self.export(self.grammar(SHAPES), "out.obj")
        self.assert_solids(Obj(path))
        self.need(shutil.which("assimp"), "assimp is not installed")
        subprocess.run(["assimp", "export", path, self.folder / "again.obj"], check=True, capture_output=True)
        self.assert_solids(Obj(self.folder / "again.obj"))

    def test_a_glb_stores_geometry_once_for_all_its_colours(self):
        path = self.export(self.grammar(SHAPES), "out.glb")
        glb = Glb(path)
        plain, grey = (glb.primitive(glb.named(name)) for name in ("Plain_0", "All_5"))
        self.assertEqual((plain["attributes"], plain["indices"]), (grey["attributes"], grey["indices"]))
        colors = [glb.json["materials"][item["material"]]["pbrMetallicRoughness"]["baseColorFactor"] for item in (plain, grey)]
        self.assert_near(sum(colors, []), [1, 0, 0, 1] + [((128 / 255 + 0.055) / 1.055) ** 2.4] * 3 + [1])
        self.assertAlmostEqual(volume(sum(glb.triangles().values(), [])), 1 + 2 / 3 + 3 + 1, 3)
        self.assert_sheared(sum(glb.triangles(roots=[glb.nodes.index(glb.named("shear"))]).values(), []))
        self.assertEqual(glb.named("Flag_6")["extras"], {"symbol": "Flag", "instance": 4})
        self.assert_valid(path)

    def test_a_tint_multiplies_every_material_of_a_model_with_several_meshes(self):
        model = Model()
        for name, color in (("wall", [0.5, 1, 1, 1]), ("roof", [1, 0.25, 1, 1])):
            model.add("nodes", mesh=model.wedge({"name": name, "pbrMetallicRoughness": {"baseColorFactor": color}}))
        self.write("hut.glb", model.finish(0, 1))
        city = self.grammar('node H = mesh("hut.glb")\nA := H and H color(0xFFFF00) and H color(0xFFFF00) scale(-1) and H color(0x00FFFF)')
        self.assertEqual({(item["url"], item["shape"]) for item in self.listed(city)}, {("hut.glb", "mesh")})
        obj = Obj(self.export(city, "out.obj"))
        counts = {"wall": 4, "roof": 4, "wall+ffff00": 8, "roof+ffff00": 8, "wall+00ffff": 4, "roof+00ffff": 4}
        self.assertEqual({name: len(found) for name, found in obj.triangles.items()}, counts)
        self.assertAlmostEqual(volume(obj.triangles["roof+ffff00"]), 2)
        self.assertEqual(obj.materials["wall+ffff00"]["Kd"], [obj.materials["wall"]["Kd"][0], "1", "0"])
        glb = Glb(self.export(city, "out.glb"))
        self.assertEqual((len(glb.json["meshes"]), len(glb.json["accessors"])), (6, 6))
        self.assertIn([0.5, 1, 0, 1], [material["pbrMetallicRoughness"]["baseColorFactor"] for material in glb.json["materials"]])
        self.assert_valid(self.folder / "out.glb")

    def test_a_very_large_city_has_a_batch_for_each_colour(self):
        city = self.grammar("node A limit 200002\nA := box color(255 * (depth % 2)) and A at(1, 0, 0)")
        glb = Glb(self.export(city, "out.glb"))
        batches = [node for node in glb.nodes if "mesh" in node]
        self.assertEqual([glb.json["accessors"][node["extras"]["instances"]]["count"] for node in batches], [100001] * 2)
        self.assertEqual([glb.primitive(node)["material"] for node in batches], [0, 1])


class Drawing(CityTest):
    def test_the_default_view_holds_all_of_any_outline_and_fills_the_picture(self):
        for shape, scale, size in (("cylinder", "40, 0.1, 40", "96x54"), ("box", "0.001, 0.01, 0.001", "96x96"), ("box", "900, 100, 100", "60x90")):
            with self.subTest(scale):
                rows = self.render(self.grammar(f"A := {shape} at(70, 0, -9) scale({scale}) color(0xFF0000)"), "--size", size)
                xs, ys = zip(*where(rows, is_red))
                self.assertTrue(min(xs + ys) > 0 and max(xs) < len(rows[0]) - 1 and max(ys) < len(rows) - 1)
                self.assertGreater(max((max(xs) - min(xs)) / len(rows[0]), (max(ys) - min(ys)) / len(rows)), 0.85)

    def test_a_map_shows_a_sheared_and_mirrored_shape_where_it_is(self):
        rows = self.render(self.grammar("A := box scale(-3, 1, 1) turn(30) color(0xFF0000)"), "--map", "--size", "100x100")
        place = product(matrix(scale=(-3, 1, 1)), matrix(rotation=about("y", 30)))
        pixel = 1.04 * 2 * max(carry(place, (x, 0, z))[0] for x in (-0.5, 0.5) for z in (-0.5, 0.5)) / 100
        red = where(rows, is_red)
        self.assertAlmostEqual(len(red) * pixel**2, 3, delta=0.15)
        back = product(matrix(rotation=about("y", -30)), matrix(scale=(-1 / 3, 1, 1)))
        for x, y in red:
            self.assertLess(max(map(abs, carry(back, ((x - 49.5) * pixel, 0, (y - 49.5) * pixel)))), 0.53)

    def test_tints_show_on_meshes_on_flat_pictures_and_on_a_maps_marks(self):
        field = "node Row limit 120\nnode Cell limit 120\nstart Row\nRow := Cell and Row at(0, 0, 1)\n"
        city = self.grammar(field + "Cell := sphere color(0xFF + (x < 60) * (0xFF0000 - 0xFF)) and Cell at(1, 0, 0)")
        for view in (["--map"], ["--camera", "59.5,60,59.5,0,-89"], ["--camera", "59.5,4,59.5,0,-89"]):
            with self.subTest(view):
                rows = self.render(city, "--size", "100x100", *view)
                red, blue = where(rows, is_red), where(rows, is_blue)
                self.assertGreater(min(len(red), len(blue)), 500)
                self.assertTrue(max(red)[0] <= 50 <= min(blue)[0] + 1)

    def test_the_sun_throws_shadows_away_from_it_and_dusk_is_dim_and_golden(self):
        city = self.grammar("A := box scale(20, 0.1, 20) and box scale(2, 3, 2)")
        noon, dusk = (self.render(city, "--size", "80x80", "--camera", "0,10,0,0,-89", "--sun", sun) for sun in ("90,40", "90,6"))
        self.assertLess(sum(noon[41][30]), 0.85 * sum(noon[41][50]))
        self.assertLess(sum(dusk[41][50]), 0.9 * sum(noon[41][50]))
        self.assertGreater(dusk[41][50][0] - dusk[41][50][2], dusk[41][30][0] - dusk[41][30][2] + 10)

    def test_growing_shows_the_shapes_in_the_order_made(self):
        city = self.grammar("node A limit 10\nA := box color(0xFF0000) and A at(1, 0, 0)")
        words = ["--grow", "--map", "--size", "104x20"]
        self.assertAlmostEqual(max(where(self.render(city, *words, "--time", 2.5), is_red))[0], 2 + 50, delta=1.5)
        self.diorama("render", city, *words, "-o", self.folder / "out.gif", "--seconds", 1.2, "--fps", 5)
        areas = [len(where(rows, is_red)) for _, rows in read_gif(self.folder / "out.gif")[0]]
        self.assertEqual((areas[0], len(areas)), (0, 6))
        self.assertEqual(areas, sorted(set(areas)))
        self.assertAlmostEqual(areas[-1], 1000, delta=120)

    def test_an_empty_city_is_drawn_and_timed(self):
        self.assertIn("load_ms", self.as_json("bench", self.grammar("A := nil"), "--frames", 2, "--size", "16x16", "--json"))


class Walking(CityTest):
    def after(self, text, steps, keys="0 +forward"):
        return self.as_json("play", self.grammar(text), "--headless", "--input", self.write("keys.txt", keys), "--steps", steps, "--dump")["player"]

    def test_the_walker_starts_at_its_marker_and_steps_up_a_kerb_and_down_again(self):
        street = STREET % "box at(1, 0, 0) scale(1, 0.07, 1)"
        self.assert_near(self.after(street, 5, "")["position"], [0, 0.02, 0], 2e-3)
        self.assert_near(self.after(street, 78)["position"], [1, 0.07, 0], 0.02)
        self.assert_near(self.after(street, 228)["position"], [3, 0.02, 0], 0.03)

    def test_a_wall_stops_it_even_mirrored_or_vast_and_flight_goes_through(self):
        for wall in ("box at(2, 0, 0)", "box at(2, 0, 0) scale(-1, 1, 1)", "box at(2, 0, 0) scale(1, 1, 5000)"):
            self.assert_near(self.after(STREET % wall, 300)["position"], [1.5 - 0.06, 0.02, 0], 5e-3)
        flier = self.after(STREET % "box at(2, 0, 0)", 90, "0 +fly\n0 +forward")
        self.assertEqual(flier["state"], "flying")
        self.assertGreater(flier["position"][0], 3)

    def test_a_ledge_too_high_to_step_on_is_jumped_on(self):
        street = STREET % "box at(2, 0, 0) scale(3, 0.2, 1)"
        self.assertLess(self.after(street, 150)["position"][0], 0.5)
        self.assertAlmostEqual(self.after(street, 150, "0 +forward\n60 +jump\n61 -jump")["position"][1], 0.2, delta=2e-3)

    def test_it_follows_a_shapes_own_surface_and_not_its_box(self):
        x, y, _ = self.after(STREET % "wedge at(2, 0, 0) turn(90) scale(1, 0.5, 3)", 120)["position"]
        self.assertTrue(1 < x < 2)
        self.assertAlmostEqual(y, (x - 0.5) / 3, delta=0.01)

    def test_with_no_marker_it_starts_on_an_open_street_or_else_outside(self):
        text = "node R = box scale(1, 0.02, 1)\nA := R and box and R at(0, 0, 2) and R at(1, 0, 2)\nstart A"
        self.assertAlmostEqual(self.after(text, 5, "")["position"][2], 2)
        self.assertGreater(self.after("A := box", 5, "")["position"][2], 0.6)

    def test_a_city_in_other_units_is_walked_the_same(self):
        street = STREET % "box at(2, 0, 0)"
        large = self.after(street.replace("start Street", "start Street at(5000, 0, 0) scale(100)"), 300)["position"]
        self.assert_near(large, [5000 + 144, 2, 0], 0.5)


if __name__ == "__main__":
    unittest.main()
