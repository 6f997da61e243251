"""What grammars grow, beside a second interpreter."""

import json
import random
import re
import unittest
from pathlib import Path

from support import grammars
from support.cli import CommandTest


class Growing(CommandTest):
    def test_the_second_interpreters_hash_gives_the_published_numbers(self):
        self.assertEqual((grammars.hashed(0, 0), grammars.hashed(1, 0)), (0xE220A8397B1DCDAF, 0x910A2DEC89025CC1))

    def test_random_grammars_grow_what_a_second_interpreter_does(self):
        shapes = refusals = 0
        for seed in range(70):
            grammar = grammars.RandomGrammar(random.Random(seed))
            city = grammars.City(grammar, 500)
            if len(city.shapes or []) < 8:
                continue
            shapes, refusals = shapes + len(city.shapes), refusals + city.refusals
            with self.subTest(seed):
                self.diorama("export", self.write("a.grammar", grammar.text()), "-o", self.folder / "a.json", "--threads", 1 + seed % 3)
                got = json.loads((self.folder / "a.json").read_text())["instances"]
                self.assertEqual([(each["symbol"], each["color"]) for each in got], [(symbol, color) for symbol, _, color in city.shapes])
                for instance, (_, frame, _) in zip(got, city.shapes):
                    box = list(zip(*grammars.corners(frame, [1, 1, 1])))
                    for ours, theirs in zip(instance["position"] + sum(instance["bounds"], []), [*frame[3], *map(min, box), *map(max, box)]):
                        self.assertAlmostEqual(ours, theirs, delta=1e-4 * (1 + abs(theirs)))
        self.assertGreater(shapes, 600)
        self.assertGreater(refusals, 50)

    def test_the_readmes_grammar_is_clean_and_grows_a_town(self):
        (text,) = re.findall(r"```grammar\n(bounds.*?)```", Path("README.md").read_text(), re.S)
        result = self.as_json("check", self.write("city.grammar", text), "--json")
        self.assertEqual(result["diagnostics"], [])
        self.assertGreater(result["stats"]["shapes"], 300)


if __name__ == "__main__":
    unittest.main()
