"""How a foreign map's names, shapes and properties become a game."""

import re
import unittest
from pathlib import Path

from support.tiled import H, ImportTest, element, layer, noise, properties, thing, things, tileset, tmx

PLAYER = thing(type="player", x=8, y=8)
FLOOR = layer([[0] * 12] * 7 + [[1] * 12], properties(solid=True))


def rect(item, key="rect"):
    return tuple(item[key][name] for name in ("x", "y", "width", "height"))


def polygon(points, **values):
    return thing(element("polygon", points=points), **({"width": 0, "height": 0} | values))


class Games(ImportTest):
    def path(self, *objects, more=(), game=None):
        first = [properties(game=game)] if game else []
        return self.write("map.tmx", tmx(*first, tileset(), FLOOR, things(*objects, draworder="index"), *more, width=12, height=8))

    def level(self, *objects, **options):
        return self.converted(self.path(*objects, **options))

    def categories(self, level):
        return [item["category"] for item in level["objects"]]

    def test_the_rule_set_is_the_options_the_maps_or_the_one_that_knows_most_names(self):
        for names, game in (("", "slopes"), ("Lift Thrower", "platformer"), ("Gear", "physics"), ("NPC Bush Coin", "rpg"), ("Gear Bush", "rpg")):
            self.assertEqual(self.level(PLAYER, *(thing(type=name) for name in names.split()))["game"], game)
        self.assertEqual(self.level(PLAYER, game="RPG")["game"], "rpg")
        self.assertEqual(self.converted(self.path(PLAYER, game="rpg"), "--game", "platformer")["game"], "platformer")
        self.assertEqual(self.level(thing(type="Coin"), thing(type="Dragon"))["categories"], ["Coin", "Dragon"])
        self.assertEqual(self.level(thing(type="Coin"), game="slopes")["game"], "none")
        self.assertIn("no object has the class Player", self.warnings)
        self.assertIn('did you mean "slopes"', self.diorama("check", self.path(PLAYER), "--game", "slope", status=1).stderr)

    def test_a_category_comes_from_the_class_the_name_or_the_layer(self):
        more = [things(thing(), thing(name="walker"), name="Coins"), things(thing(), name="x", **{"class": "HAZARD"}),
                things(thing(), name="Collisions"), things(properties(collision=True), thing())]
        level = self.level(thing(name="Coin", **{"class": "Player_Start"}), more=more)
        self.assertEqual(self.categories(level), ["Player", "Coin", "Walker", "Hazard", "Static", "Static"])

    def test_an_object_takes_from_its_template_and_its_tile(self):
        lifts = tileset(element("tile", properties(range=5, vertical=False, note="tile"), id=0, type="Lift"), firstgid=20)
        self.write("a.tsx", lifts)
        self.write("a.tx", element("template", element("tileset", firstgid=1, source="a.tsx"), thing(properties(range=6.5, note="template"), gid=1, width=24)))
        lift = self.level(PLAYER, element("object", properties(note="own"), template="a.tx", x=16, y=32))["objects"][1]
        self.assertEqual((lift["category"], rect(lift), lift["range"], lift["vertical"], lift["properties"]), ("Lift", (2, 3, 3, 1), 6.5, False, {"note": "own"}))

    def test_a_painted_tile_whose_class_is_a_category_is_an_object_and_looks_the_same(self):
        def path(first, second, *objects):
            tiles = tileset(element("tile", id=1, type=first), element("tile", properties(content="life"), id=2, type=second))
            return self.write("map.tmx", tmx(tiles, layer([[0, 0, 2 | H], [3, 1, 0]]), things(*objects), width=3, height=2))

        hazard, block, _ = self.converted(path("Hazard", "block", PLAYER))["objects"]
        self.assertEqual((hazard["category"], rect(hazard), hazard["tile"]), ("Hazard", (2, 0, 1, 1), "2h"))
        self.assertEqual((block["category"], rect(block), block["content"]), ("Block", (0, 1, 1, 1), "life"))
        self.assertEqual(self.render(path("Hazard", "block"), "--map"), self.render(path("moss", "fern"), "--map"))

    def test_rotation_is_clockwise_about_the_corner_and_physics_mirrors_y(self):
        turned = thing(type="Static", x=80, y=40, width=32, height=16, rotation=90)
        expected = {"cx": 9, "cy": 7, "width": 4, "height": 2, "angle": -90, "yUp": False}
        self.assertEqual(self.level(PLAYER, turned, game="rpg")["objects"][1]["rotRect"], expected)
        self.assertEqual(rect(self.level(PLAYER, turned, game="slopes")["objects"][1]), (8, 5, 2, 4))
        level = self.level(PLAYER, turned, game="physics")
        self.assertEqual(level["objects"][1]["rotRect"], expected | {"cy": 1, "yUp": True})
        self.assertEqual((rect(level["objects"][0]), level["tileLayers"][0]["y"]), ((1, 6, 1, 1), 8))

    def test_shapes_become_what_the_rule_set_has_for_them(self):
        objects = self.level(PLAYER, polygon("0,0 16,0 16,-8", type="wall", x=24, y=56), polygon("0,0 0,8 16,8", type="Slope"),
                             thing(type="Platform", x=8, y=24, width=16), thing(element("point"), type="Coin", x=20, y=16))["objects"]
        self.assertEqual([(item["category"], item["risesRight"]) for item in objects[1:3]], [("Slope", True), ("Slope", False)])
        self.assertEqual((rect(objects[1]), rect(objects[4])), ((3, 6, 2, 1), (2, 1, 1, 1)))
        self.assertEqual(objects[3]["multiline"], [{"x": 1, "y": 3}, {"x": 3, "y": 3}])
        hill = self.level(PLAYER, polygon("0,0 16,0 8,-8", type="ground", y=56), game="physics")["objects"][1]
        self.assertEqual((hill["category"], [(at["x"], at["y"]) for at in hill["multiline"]]), ("Terrain", [(0, 1), (1, 2), (2, 1), (0, 1)]))

    def test_properties_are_respelled_and_references_followed(self):
        (self.folder / "sprites").mkdir()
        self.write("sprites/mine.png", noise(8, 8))
        objects = self.level(PLAYER, thing(properties(Content="Coin"), type="Block"), thing(properties(range="4", color="#80102030"), type="Lift"),
                             *(thing(properties(sprite=name), type="Static") for name in ("brick", "mine", "unheard-of")))["objects"]
        self.assertEqual((objects[1]["content"], objects[2]["range"], objects[2]["color"]), ("coin", 4, [16, 32, 48, 128]))
        self.assertEqual([(item.get("sprite"), item.get("tile")) for item in objects[3:]], [("brick", None), (None, 17), (None, None)])
        self.assertIn('"unheard-of" is neither built in', self.warnings)
        route = element("properties", element("property", name="patrolRect", type="object", value=9))
        soldier = self.level(PLAYER, thing(route, type="Soldier"), thing(id=9, x=16, y=8, width=32, height=24))["objects"][1]
        self.assertEqual(rect(soldier, "patrolRect"), (2, 1, 4, 3))

    def test_what_does_not_suit_is_reported_once_and_keeps_its_picture(self):
        for item, marker, words in (
            (thing(type="Dragon", gid=2 | H), 'object x="0"', 'slopes has no category "Dragon"'),
            (thing(type="Static", gid=2 | H, rotation=30), 'object x="0"', "Static cannot be turned"),
            (thing(properties(range=-1), type="Lift", gid=2 | H), 'property name="range"', '"range" must be above 0'),
            (thing(type="Player", gid=2 | H), 'object x="0"', "a level has one player"),
        ):
            with self.subTest(words):
                path = self.path(PLAYER, *[item] * 500)
                self.assert_fault(path, marker, words, severity="warning")
                objects = self.converted(path)["objects"]
                self.assertEqual({(item["category"], item["tile"]) for item in objects[1:]}, {("Decoration", "2h")})
                self.assertEqual((self.warnings.count("warning:"), "499 more" in self.warnings), (1, True))

    def test_the_player_lands_on_solid_tiles_and_on_collision_shapes(self):
        def height(path, *words):
            return self.as_json("play", path, "--headless", "--steps", 200, "--dump", *words)["player"]["position"][1]

        on_box = self.write("box.tmx", tmx(things(PLAYER, thing(type="Static", y=56, width=96)), width=12, height=8))
        for game in ("platformer", "slopes"):
            self.assertAlmostEqual(height(self.path(PLAYER), "--game", game), height(on_box, "--game", game), 3)
        self.assertGreater(height(on_box), 5)
        slab = tileset(element("tile", things(thing(y=4, height=4)), id=0))
        on_slab = self.write("slab.tmx", tmx(slab, layer([[0] * 12] * 7 + [[1] * 12]), things(PLAYER), width=12, height=8))
        self.assertAlmostEqual(height(on_slab), height(on_box) + 0.5, 3)


if __name__ == "__main__":
    unittest.main()
