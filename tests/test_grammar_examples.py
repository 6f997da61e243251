"""The example grammars, judged by what they export."""

import json
import math
import unittest
from collections import Counter
from pathlib import Path

from support.cli import CommandTest

STARTER = Path("examples/starters/grammar/city.grammar")
TOWN = Path("examples/town/town.grammar")
CASTLE = Path("examples/castle/castle.grammar")
TREE = Path("examples/tree/tree.grammar")
CELL = 8
AHEAD, LEFT, BEHIND, RIGHT = (1, 0), (0, -1), (-1, 0), (0, 1)
OPEN_SIDES = {
    "Straight": (AHEAD, BEHIND),
    "HalfBridge": (AHEAD, BEHIND),
    "Bend": (AHEAD, LEFT),
    "Tee": (AHEAD, LEFT, RIGHT),
    "Crossing": (AHEAD, LEFT, BEHIND, RIGHT),
    "DeadEnd": (AHEAD,),
}


def turned(instance, way):
    """A level direction of the instance's own, as x and z in the world."""
    angle = 2 * math.atan2(instance["rotation"][1], instance["rotation"][3])
    return (way[0] * math.cos(angle) + way[1] * math.sin(angle), way[1] * math.cos(angle) - way[0] * math.sin(angle))


def cell_of(instance, way=AHEAD, distance=0):
    """The canal runs between rows -1 and 0."""
    (x, _, z), (dx, dz) = instance["position"], turned(instance, way)
    return (round((x + dx * distance) / CELL), math.floor((z + dz * distance) / CELL))


def named(instances, *symbols):
    return [instance for instance in instances if instance["symbol"] in symbols]


def streets_of(instances):
    """For each cell with a tile, the cells that it is open towards."""
    tiles = named(instances, *OPEN_SIDES)
    return {cell_of(tile): {cell_of(tile, way, CELL) for way in OPEN_SIDES[tile["symbol"]]} for tile in tiles}


class Examples(CommandTest):
    def grow(self, grammar, *words):
        self.diorama("export", grammar, *words, "-o", self.folder / "out.json")
        return json.loads((self.folder / "out.json").read_text())["instances"]

    def test_each_is_clean_for_several_seeds_and_sizes(self):
        for grammar, sizes in ((STARTER, (12, 30, 80)), (TOWN, (10, 40, 70)), (CASTLE, (60, 90, 200)), (TREE, (3, 7, 9))):
            for seed, size in enumerate(sizes + sizes[:2]):
                with self.subTest(grammar=grammar.name, seed=seed, size=size):
                    self.assertEqual(self.as_json("check", grammar, "--json", "--seed", seed, "-d", size)["diagnostics"], [])

    def test_new_projects_are_the_starter_and_the_town(self):
        for kind, original in (("grammar", STARTER), ("town", TOWN)):
            copy = Path(self.diorama("new", kind, self.folder / kind).stdout.strip())
            self.assertEqual(copy.read_bytes(), original.read_bytes())
            self.assertEqual(self.as_json("check", copy, "--json")["diagnostics"], [])

    def test_the_starter_does_not_die_out(self):
        for seed in range(5):
            counts = Counter(instance["symbol"] for instance in self.grow(STARTER, "--seed", seed))
            self.assertGreater(counts["Road"], 31 * 31 / 5)
            self.assertGreater(counts["Roof"], 31 * 31 / 5)

    def test_the_town_holds_together(self):
        for seed, size in ((1, 40), (2, 28), (3, 33)):
            town = self.grow(TOWN, "--seed", seed, "-d", size)
            for check in (self.check_streets_join, self.check_doors_face_streets, self.check_variety):
                with self.subTest(check.__name__, seed=seed):
                    check(town)

    def check_streets_join(self, town):
        streets = streets_of(town)
        self.assertEqual(len(streets), len(named(town, *OPEN_SIDES)))
        for (x, z), exits in streets.items():
            self.assertEqual(exits, {(x + dx, z + dz) for dx, dz in OPEN_SIDES["Crossing"]} & streets.keys())
        reached, edge = set(), {min(streets)}
        while edge:
            reached |= edge
            edge = {cell for last in edge for cell in streets[last]} - reached
        self.assertEqual(reached, streets.keys())

    def check_doors_face_streets(self, town):
        streets, doors = streets_of(town), named(town, "Door")
        self.assertEqual(len(doors), len(named(town, "Walls")))
        self.assertEqual([door for door in doors if cell_of(door, AHEAD, CELL / 2) not in streets], [])

    def check_variety(self, town):
        sizes = [walls["scale"] for walls in named(town, "Walls")]
        self.assertGreater(len(sizes), 100)
        self.assertTrue(any(width > 15 for _, _, width in sizes))
        self.assertTrue(any(height > 3 * width for _, height, width in sizes))
        for symbol in ("Pond", "Church", "HalfBridge", "Awning", "Lamp", "LitWindow", "Oak"):
            self.assertTrue(named(town, symbol), symbol)

    def test_walking_straight_on_crosses_the_bridge_into_the_square(self):
        walk = self.write("walk.txt", "0 +forward\n")
        x, y, z = self.as_json("play", TOWN, "--headless", "--dump", "--steps", 420, "--input", walk)["player"]["position"]
        self.assertLess(z, -2 * CELL)
        self.assertLess(math.hypot(x, y), 1)

    def test_the_castles_walls_end_in_towers_or_gates(self):
        for seed in range(3):
            castle = self.grow(CASTLE, "--seed", seed)
            joints = [joint["position"][::2] for joint in named(castle, "Tower")]
            for gate in named(castle, "Gateway"):
                joints += [[p + 3 * d for p, d in zip(gate["position"][::2], turned(gate, way))] for way in (LEFT, RIGHT)]
            walls = named(castle, "Curtain")
            self.assertGreaterEqual(len(walls), 15)
            for wall in walls:
                for way in (AHEAD, BEHIND):
                    end = [p + d * wall["scale"][0] / 2 for p, d in zip(wall["position"][::2], turned(wall, way))]
                    self.assertLess(min(math.dist(end, joint) for joint in joints), 0.01)


if __name__ == "__main__":
    unittest.main()
