"""Where a terrain scene puts things, as `export` and `check` tell it."""

import hashlib
import itertools
import json
import math
import random
import re
import unittest
from pathlib import Path

from support import terrain
from support.cli import DATA, CommandTest

WHOLE = 'region-min="-50 0 -50" region-max="50 0 50"'
POST = "<GameObject></GameObject>"
FLAT = '<Terrain world-size="100" max-height="0"></Terrain>'


def attributes(values):
    return " ".join(f'{key}="{" ".join(map(str, value)) if isinstance(value, (list, tuple)) else value}"' for key, value in values.items())


def spots(instances):
    return [(instance["position"][0], instance["position"][2]) for instance in instances]


def nearest(first, second=None):
    return min(itertools.starmap(math.dist, itertools.product(first, second) if second else itertools.combinations(first, 2)))


class TerrainTest(CommandTest):
    def instances(self, path, *words):
        self.diorama("export", path, "-o", self.folder / "out.json", *words)
        return json.loads((self.folder / "out.json").read_text())["instances"]

    def spawn(self, elements, *words):
        return self.instances(self.write("scene.html", f"<Scene>{elements}</Scene>"), *words)

    def random_land(self, chance, height=12):
        """Gives its element, and the same land for the test's own arithmetic."""
        depth, columns, rows = chance.choice([8, 16]), chance.randint(2, 19), chance.randint(2, 19)
        samples = [[chance.randrange(2**depth) for _ in range(columns)] for _ in range(rows)]
        self.write("land.png", terrain.heightmap(samples, depth))
        land = terrain.Land(samples, 2**depth - 1, 120, height, [chance.uniform(-9, 9) for _ in range(3)], chance.random(), chance.uniform(0.25, 3))
        return land, "<Terrain %s></Terrain>" % attributes({"heightmap": "land.png", "world-size": 120, "max-height": height, "pos": land.origin,
                                                            "height-smoothing": land.smoothing, "height-smoothing-spread": land.spread})

    def assert_same(self, got, expected):
        self.assertEqual([(each["recipe"], each.get("url")) for each in got], [(each["recipe"], each.get("url")) for each in expected])
        for ours, theirs in zip(got, expected):
            sign = math.copysign(1, sum(a * b for a, b in zip(ours["rotation"], theirs["rotation"])))
            numbers = ours["position"] + ours["scale"] + [sign * part for part in ours["rotation"]]
            for a, b in zip(numbers, theirs["position"] + theirs["scale"] + theirs["rotation"]):
                self.assertAlmostEqual(a, b, delta=0.001, msg=f"{ours} is not {theirs}")


class Samples(TerrainTest):
    def setUp(self):
        super().setUp()
        self.need((DATA / "terrain").is_dir(), f"no sample scenes in {DATA}")

    def test_each_gives_its_expected_instances_in_order(self):
        lists = sorted(DATA.glob("terrain/*/*.expected.json"))
        self.assertGreaterEqual(len(lists), 14)
        for path in lists:
            with self.subTest(path.name):
                self.assert_same(self.instances(str(path).replace(".expected.json", ".html")), json.loads(path.read_text())["instances"])

    def test_the_real_scenes_open_but_for_the_one_with_other_tags(self):
        for path in DATA.glob("terrain/examples/*.html"):
            later = "later-version" in path.name
            result = self.as_json("check", path, "--json", status=int(later))
            codes = {each["code"] for each in result["diagnostics"]}
            self.assertTrue("unknown-tag" in codes if later else codes <= {"no-effect", "missing-file", "buried"}, (path, codes))
            self.assertTrue(all(each["line"] and each["column"] for each in result["diagnostics"]))


class Rules(TerrainTest):
    def test_the_generator_of_the_second_implementation_gives_the_published_numbers(self):
        self.assertEqual([draw * 2**32 for draw in itertools.islice(terrain.mulberry32(7), 3)], [50271532, 266108690, 4195786334])

    def test_random_groups_match_a_second_implementation(self):
        dropped = 0
        for seed in range(40):
            chance = random.Random(seed)
            land, element = self.random_land(chance)
            triple = lambda low, high: [round(chance.uniform(low, high), 3) for _ in range(3)]
            group = {"seed": chance.randint(-9, 2**33), "region-min": triple(-90, 90), "region-max": triple(-90, 90),
                     "max-slope-deg": chance.choice([15, 30, 45]), "max-slope-attempts": chance.choice([1, 2, 32]),
                     "surface-epsilon": chance.choice([0.01, 0.75, 4]), "base-y-offset": chance.uniform(-1, 1),
                     "pick-strategy": chance.choice(["random", "round-robin"]), "ground-align": chance.choice(["aabb", "none"]),
                     **{key: chance.randint(0, 1) for key in ("avoid-water", "random-yaw", "align-to-terrain")},
                     **chance.choice([{"count": chance.randint(1, 300)}, {"count-min": 20, "count-max": 200}]),
                     **chance.choice([{"scale-min": 0.5, "scale-max": 3}, {"scale-discrete": triple(0.1, 4)}]),
                     **chance.choice([{}, {"yaw-discrete-deg": triple(-400, 400)}])}
            templates = [{"url": f"{i}.gltf", "base": chance.choice([-1.5, 0, 0.25]), "pos": triple(-1, 1), "euler": triple(-180, 180), "scale": triple(0.2, 2)}
                         for i in range(chance.randint(1, 5))]
            inner = ""
            for template in templates:
                self.write(template["url"], terrain.model(template["base"]))
                inner += "<GLTFLoader %s></GLTFLoader>" % attributes({key: value for key, value in template.items() if key != "base"})
            level = land.origin[1] + 4
            expected = terrain.spawn(land, group, templates, level)
            dropped += len(expected) < group.get("count", 0)
            with self.subTest(seed):
                self.assert_same(self.spawn(f'<SpawnGroup {attributes(group)}>{inner}</SpawnGroup>{element}<Water size="900" pos="0 {level} 0"></Water>'), expected)
        self.assertGreater(dropped, 3)

    def test_every_instance_is_in_its_region_on_the_surface_within_its_limits_and_at_its_spacing(self):
        for seed in range(25):
            chance = random.Random(seed)
            land, element = self.random_land(chance)
            x0, z0, low = chance.uniform(-50, -10), chance.uniform(-50, -10), land.origin[1] + chance.uniform(0, 4)
            group = {"count": 250, "seed": seed, "region-min": [50, 0, z0], "region-max": [x0, 0, 50], "max-slope-deg": chance.uniform(25, 50),
                     "min-slope-deg": chance.choice([0, 3]), "height-min": low, "height-max": low + 6, "min-spacing": chance.choice([0.05, 1, 4]),
                     "min-spacing-others": chance.choice([0.5, 3]), "cluster-count": chance.choice([0, 9])}
            made = self.spawn(f'{element}<SpawnGroup count="60" max-slope-deg="90" seed="{seed + 99}" {WHOLE}>{POST}</SpawnGroup>'
                              f'<SpawnGroup {attributes(group)}>{POST}</SpawnGroup>'
                              '<SpawnExclusion at="5 -3" radius="7"></SpawnExclusion>'
                              '<GameObject pos="20 0 20"><SpawnExclusion at="5 0" size="10 30" radius="1"></SpawnExclusion></GameObject>')
            with self.subTest(seed):
                self.assertGreater(len(made), 80)
                for x, y, z in (instance["position"] for instance in made[60:]):
                    self.assertTrue(x0 <= x <= 50 and z0 <= z <= 50)
                    self.assertAlmostEqual(y, land.ground(x, z), delta=1e-3)
                    self.assertTrue(low - 1e-3 <= y <= low + 6.001)
                    self.assertTrue(group["min-slope-deg"] - 0.01 <= land.slope(x, z) <= group["max-slope-deg"] + 0.01)
                for x, z in spots(made):
                    self.assertGreater(math.hypot(x - 5, z + 3), 6.999)
                    self.assertGreater(math.hypot(max(abs(x - 25) - 5, 0), max(abs(z - 20) - 15, 0)), 0.999)
                self.assertGreater(nearest(spots(made[60:])), group["min-spacing"] - 1e-4)
                self.assertGreater(nearest(spots(made[60:]), spots(made[:60])), group["min-spacing-others"] - 1e-4)

    def test_a_rule_takes_away_just_what_breaks_it_and_moves_nothing_else(self):
        _, element = self.random_land(random.Random(1), 25)
        group = lambda more: self.spawn(f'{element}<SpawnGroup profile="tree" max-slope-attempts="999" {more} {WHOLE}>{POST}</SpawnGroup>')
        kept = []
        for instance in group("count=1500"):
            if instance["position"][1] >= 8 and all(math.dist(spot, *spots([instance])) >= 2.5 for spot in spots(kept)):
                kept.append(instance)
        self.assertTrue(200 < len(kept) < 900)
        self.assertEqual(group('count=200 min-spacing="2.5" height-min="8"'), kept[:200])

    def test_a_large_group_is_the_same_on_any_threads_and_instruction_set(self):
        _, element = self.random_land(random.Random(5), 30)
        path = self.write("a.html", f'<Scene>{element}<SpawnGroup profile="tree" count="70000" max-slope-attempts="999" min-spacing="0.1" {WHOLE}>{POST}{POST}</SpawnGroup></Scene>')
        results = set()
        for threads, simd in [(1, "scalar"), (2, ""), (1, "")]:
            self.diorama("export", path, "-o", self.folder / "out.json", "--threads", threads, env={"DIORAMA_SIMD": simd})
            results.add((self.folder / "out.json").read_bytes())
        self.assertEqual([result.count(b'"recipe"') for result in results], [70000])

    def test_footprints_keep_off_each_other_and_off_colliders(self):
        self.write("wide.gltf", terrain.model(0, width=3))
        made = self.spawn(f'{FLAT}<static-part shape="sphere" size="20" pos="10 0 0"></static-part>'
                          f'<SpawnGroup count="40" scale-min="1" scale-max="2" {WHOLE}><GLTFLoader url="wide.gltf"></GLTFLoader></SpawnGroup>'
                          f'<SpawnGroup count="600" seed="2" avoid-overlaps max-slope-attempts="999" {WHOLE}>{POST}</SpawnGroup>')
        trees, posts = spots(made[:40]), spots(made[40:])
        self.assertEqual(len(posts), 600)
        for gap, least in [(nearest(posts), 1.6), (nearest(posts, trees), 3.8), (nearest(posts, [(10, 0)]), 10.8)]:
            self.assertTrue(least - 1e-4 < gap < least + 0.5, (gap, least))

    def test_a_mask_sets_the_density_and_lies_as_the_heightmap_does(self):
        self.write("mask.png", terrain.heightmap([[255] * 50 + [85] * 50] * 50 + [[0] * 100] * 50))
        made = spots(self.spawn(f'{FLAT}<SpawnGroup density-per-km2="1200000" density-mask="mask.png" {WHOLE}>{POST}</SpawnGroup>'))
        self.assertAlmostEqual(len(made), 3000 + 1000, delta=10)
        self.assertGreater(min(z for _, z in made), -0.51)
        self.assertAlmostEqual(sum(x < 0 for x, _ in made), 3000, delta=110)

    def test_clusters_gather_a_group_in_that_many_discs(self):
        left = spots(self.spawn(f'{FLAT}<SpawnGroup count="600" cluster-count="4" cluster-radius="2" {WHOLE}>{POST}</SpawnGroup>'))
        for _ in range(4):
            clump = [spot for spot in left if math.dist(spot, left[0]) <= 4]
            self.assertAlmostEqual(len(clump), 150, delta=45)
            self.assertGreater(max(math.dist(a, b) for a in clump for b in clump), 3.5)
            left = [spot for spot in left if spot not in clump]
        self.assertEqual(left, [])

    def test_templates_are_picked_by_weight(self):
        made = self.spawn(f'{FLAT}<SpawnGroup count="5000" {WHOLE}><GameObject name="a" weight="3"></GameObject>'
                          '<GameObject name="b"></GameObject><GameObject name="c" weight="6"></GameObject></SpawnGroup>')
        for name, share in zip("abc", (0.3, 0.1, 0.6)):
            self.assertAlmostEqual(sum(each["name"] == name for each in made) / 5000, share, delta=0.025)

    def test_a_placed_object_stands_on_the_ground_before_its_children_follow(self):
        land, element = self.random_land(random.Random(3))
        self.write("m.gltf", terrain.model(-0.5))
        root, model, inner, _ = self.spawn(
            '<GameObject pos="10 99 0" euler="0 90 0"><GameObject pos="2 0 0" scale="2" place="at: 1 1; align-to-terrain: 0; y-offset: 3">'
            '<GLTFLoader url="m.gltf" scale="3" pos="1 0 0"></GLTFLoader><GameObject place="at: 5 0"><NPC></NPC></GameObject>'
            f"</GameObject></GameObject>{element}")
        y = land.ground(11, -1) + 3
        self.assert_same([root, model], [{"recipe": "GameObject", "position": [11, y, -1], "rotation": [0, 0, 0, 1], "scale": [2, 2, 2]},
                                         {"recipe": "GLTFLoader", "url": "m.gltf", "position": [13, y + 3, -1], "rotation": [0, 0, 0, 1], "scale": [6, 6, 6]}])
        self.assertAlmostEqual(math.dist(inner["position"], [16, land.ground(16, -1), -1]), 0, delta=1e-3)

    def test_sixteen_bits_give_a_smooth_slope_and_the_last_row_its_height(self):
        self.write("ramp.png", terrain.heightmap([[30000 + 3 * i for i in range(101)]] * 2 + [[65535] * 101], 16))
        places = "".join(f'<GameObject place="at: {x} {z}"></GameObject>' for x, z in [(-50, 9), (-20, 9), (1.5, 9), (50, 9), (50, -50)])
        made = self.spawn(f'<Terrain heightmap="ramp.png" world-size="100" max-height="655.35" height-smoothing="0"></Terrain>{places}')
        for instance, height in zip(made, [300, 300.9, 301.545, 303, 655.35], strict=True):
            self.assertAlmostEqual(instance["position"][1], height, delta=1e-3)

    def test_the_built_in_hills_keep_their_shape_and_the_seed_option_adds_to_every_seed(self):
        scene = lambda seed: f'<Terrain seed="{seed}" world-size="100"></Terrain><SpawnGroup seed="{seed}" count="500" max-slope-deg="90" {WHOLE}>{POST}</SpawnGroup>'
        heights = [instance["position"][1] for instance in self.spawn(scene(1))]
        self.assertTrue(0 <= min(heights) < max(heights) - 10 and max(heights) <= 50)
        # Their shape is part of the format, so this is a record and not a derivation.
        self.assertEqual(hashlib.md5(str([round(height, 2) for height in heights]).encode()).hexdigest(), "02dcfb8b071a84792a0eba86c34b0c21")
        self.assertEqual(self.spawn(scene(1), "--seed", 4), self.spawn(scene(5)))
        self.assertNotEqual(self.spawn(scene(1)), self.spawn(scene(5)))


class Files(TerrainTest):
    PLAIN = ('<Scene>\n<Terrain heightmap="/maps/é a.png" world-size="100"></Terrain>\n'
             f'<SpawnGroup profile="tree" count="9" max-slope-deg="90" pick-strategy="round-robin" {WHOLE}>\n'
             '<GLTFLoader name="a&b" url="m.gltf" transform="scale: 2; euler: 0 0 90"></GLTFLoader>\n<NPC></NPC>\n</SpawnGroup>\n</Scene>\n')

    def test_a_scene_reads_the_same_however_it_is_written(self):
        (self.folder / "public/maps").mkdir(parents=True)
        self.write("public/maps/é a.png", terrain.heightmap([[0, 90], [255, 30]]))
        self.write("m.gltf", terrain.model(-1))
        plain = self.PLAIN
        expected = self.instances(self.write("plain.html", plain))
        self.assertEqual((len(expected), expected[0]["name"]), (9, "a&b"))
        closed = re.sub(r"></(Terrain|GLTFLoader|NPC)>", "/>", plain)
        page = ('<!DOCTYPE html><html><head><title><Scene></title><style>a > b {}</style></head><body><div data-a="<Scene>">1 < 2<br>'
                f'<!-- <Scene><Oops> -->{plain}<script>let s = "<Scene>"; if (a<b) {{}}</script></body></html>')
        first, rest = plain.split("<SpawnGroup")
        for name, content in {
            "closed.html": closed,
            "closed.xml": '<?xml version="1.0"?>\n' + closed,
            "index.htm": page,
            "latin.html": b"<p>caf\xe9</p>" + plain.encode(),
            "upper.HTML": re.sub(r"(?<=[<\s/;\"])[\w-]+(?=[=:]|>|\s\w+=)|tree|round-robin", lambda word: word[0].upper(), plain).replace("</Scene>", "</sCENE >"),
            "windows.html": "\ufeff" + plain.replace("\n", "\r\n").replace("0 0 90", "0\r\n\t0 90").replace("/maps/", "\\MAPS\\"),
            "utf16.html": plain.encode("utf-16"),
            "quotes.html": re.sub(r'"([\w.-]+)"', r"\1", plain).replace('"', "'").replace("count=", "count = "),
            "references.html": plain.replace("a&b", "a&amp;b").replace("é a", "&eacute;&#32;a").replace("scale: 2", "scale&#x3a; 2"),
            "percent.html": plain.replace("/maps/é a.png", " /maps/%C3%A9%20a.png?v=2 "),
            "old.html": plain.replace("Scene", "world").replace("SpawnGroup", "spawn-group").replace("GLTFLoader", "gltf-load").replace("round-", "round_"),
            "two.html": f"<Scene><SpawnGroup{rest} text between {first}</Scene>",
            "attributes.html": plain.replace('transform="scale: 2; euler: 0 0 90"', 'transform="scale: 9;; scale: 2 2 2;" scale="5" transform.rot="0 0 1 1"'),
        }.items():
            with self.subTest(name):
                got = self.instances(self.write(name, content))
                self.assert_same(got, expected)
                self.assertEqual(got[0]["name"], "a&b")

    def test_check_says_what_each_group_asked_for_and_got(self):
        path = self.write("a.html", f'<Scene>{FLAT}\n<SpawnGroup name="all" count="7" {WHOLE}><GameObject>{POST}</GameObject></SpawnGroup>\n'
                                    f'<SpawnGroup count="4" min-spacing="500" {WHOLE}>{POST}</SpawnGroup></Scene>')
        self.assertEqual(self.diorama("check", path).stdout,
                         f"{path}: ok, 15 instances, 2 groups, 1 warning\n  line 2, all: 7 of 7\n  line 3: 1 of 4; dropped 3 for spacing\n")
        result = self.as_json("check", path, "--json")
        self.assertEqual((result["kind"], result["stats"]["instances"]), ("terrain", 15))
        self.assertEqual(result["rules"][1], {"name": "", "line": 3, "asked": 4, "made": 1, "dropped": {"spacing": 3}})
        self.assertIn("--max-instances", self.diorama("check", path, "--max-instances", 17, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
