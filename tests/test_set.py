"""`diorama set`. Python's own parsers say what the files hold afterwards."""

import copy
import json
import random
import shutil
import tomllib
import unittest

from support.cli import CommandTest


def leaves(value, path=()):
    if not isinstance(value, (dict, list)):
        yield path
        return
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(child, (*path, key))


class Set(CommandTest):
    def project(self, source, name):
        shutil.copytree(source, self.folder / "é p")
        return self.folder / "é p" / name

    def set(self, path, *words, status=0):
        return self.diorama("set", path, *words, status=status, env={"XDG_STATE_HOME": str(self.folder / "state")})

    def expect(self, path, pointer, value, old, new):
        before = path.read_bytes()
        self.assertIn(old.encode(), before)
        self.set(path, pointer, value)
        self.assertEqual(path.read_bytes(), before.replace(old.encode(), new.encode(), 1))

    def test_one_value_changes_and_no_other_byte(self):
        path = self.project("examples/keep", "keep.toml")
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        self.expect(path, "/player/x", "-2.25", "x = -1.5", "x = -2.25")
        self.expect(path, "/player/y", "+.5", "y = 8", "y = 0.5")
        self.expect(path, "/name", 'Tür "7"', '"The Keep"', '"Tür \\"7\\""')
        self.expect(path, "/name", "1984", '"Tür \\"7\\""', '"1984"')
        self.expect(path, "/mipmaps", "false", "mipmaps = true", "mipmaps = false")
        self.expect(path, "/player/speed", "6", "angle = 0.06\r\n", "angle = 0.06\r\nspeed = 6\r\n")

    def test_grammars_scenes_and_animators_are_set_too(self):
        grammar = self.folder / "g" / "city.grammar"
        self.diorama("new", "grammar", grammar.parent)
        self.set(grammar, "/seed", "12345678901234567891")
        self.assertIn("seed 12345678901234567891", grammar.read_text())
        scene = self.write("s.html", "<!-- a -->\n<Scene><Terrain world-size=64 /></Scene>\n")
        self.expect(scene, "/Scene/Terrain/world-size", "128", "64", "128")
        animator = self.project("examples/starters/animator", "hero.anim.json")
        state = next(iter(json.loads(animator.read_text())["states"]))
        self.set(animator, f"/states/{state}/speed", "1.5")
        self.assertEqual(json.loads(animator.read_text())["states"][state]["speed"], 1.5)

    def test_other_parsers_find_the_one_change(self):
        chance = random.Random(7)
        cases = [("examples/starters/sector", "level.toml", tomllib.loads), ("examples/platformer", "level.json", json.loads)]
        for source, name, parse in cases:
            path = self.project(source, name)
            expected = parse(path.read_text())
            places = [place for place in leaves(expected) if place[-1] in ("light", "width")]
            for place in chance.sample(places, 3):
                holder = expected = copy.deepcopy(expected)
                for key in place[:-1]:
                    holder = holder[key]
                holder[place[-1]] *= 1 - chance.random() / 100
                self.set(path, "".join(f"/{key}" for key in place), repr(holder[place[-1]]))
                self.assertEqual(parse(path.read_text()), expected)
            shutil.rmtree(path.parent)

    def test_a_refusal_says_why_and_leaves_the_file(self):
        path = self.project("examples/keep", "keep.toml")
        before = path.read_bytes()
        for pointer, value, words in [
            ("/sectors/0/floor/z", "high", "number"),
            ("/player/x", "900", "outside"),
            ("/sectors/0/flor/z", "1", 'did you mean "floor"'),
            ("/sectors/999", "{}", 'no element "999"'),
            ("name", "x", 'starts with "/"'),
            ("/fade", '{"start": }', "the new value:1:"),
        ]:
            self.assertIn(words, self.set(path, pointer, value, status=1).stderr)
        path.chmod(0o444)
        self.assertIn("read-only", self.set(path, "/name", "x", status=1).stderr)
        self.assertEqual(path.read_bytes(), before)

    def test_a_missing_or_foreign_file_is_not_written(self):
        self.assertIn("cannot open", self.set(self.folder / "new.toml", "/name", "x", status=1).stderr)
        self.assertFalse((self.folder / "new.toml").exists())
        foreign = shutil.copy("tests/levels/cave.tmj", self.folder)
        self.assertIn("convert", self.set(foreign, "/width", "3", status=1).stderr)

    def test_a_broken_file_can_be_mended(self):
        path = self.project("examples/keep", "keep.toml")
        path.write_text(path.read_text().replace("start = 12", 'start = [12]'))
        self.expect(path, "/fade/start", "12", "[12]", "12")


if __name__ == "__main__":
    unittest.main()
