"""The two promises. Nothing under tests/frozen is ever changed: each release adds a folder."""

import json
import re
import unittest
from pathlib import Path

from support import frozen
from support.cli import DIORAMA, CommandTest


def lines(path):
    return set(path.read_text().splitlines())


class Promises(CommandTest):
    def expect_all_of(self, old, new, where):
        """An object may gain keys."""
        if isinstance(old, dict) and isinstance(new, dict):
            for key, value in old.items():
                self.assertIn(key, new, where)
                self.expect_all_of(value, new[key], f"{where}/{key}")
        elif isinstance(old, list) and isinstance(new, list):
            self.assertEqual(len(new), len(old), where)
            for index, pair in enumerate(zip(old, new)):
                self.expect_all_of(*pair, f"{where}/{index}")
        elif isinstance(old, float) or isinstance(new, float):
            self.assertAlmostEqual(new, old, delta=1e-4, msg=where)
        else:
            self.assertEqual(new, old, where)

    def test_each_kept_file_gives_the_world_that_it_gave(self):
        self.assertTrue(frozen.RELEASES)
        for release in frozen.RELEASES:
            worlds = release / "worlds"
            for name, old in json.loads((release / "expected.json").read_text()).items():
                with self.subTest(f"{release.name}/{name}"):
                    self.expect_all_of(old, frozen.observe(name, "walk.txt", worlds / "saves", cwd=worlds), name)

    def test_no_option_and_no_key_of_a_format_has_gone(self):
        for name, today in ("options", frozen.options()), ("keys", frozen.keys()):
            for release in frozen.RELEASES:
                self.assertEqual(lines(release / f"{name}.txt") - today, set())

    def test_the_libraries_export_every_symbol_that_they_did_and_only_what_the_headers_declare(self):
        libraries = sorted(Path(DIORAMA).parent.glob("libdiorama*.so"))
        self.need(len(libraries) == 2, "the exported symbols, in a build with no shared libraries")
        today = frozen.symbols(*libraries)
        headers = "".join(path.read_text() for path in Path("include/diorama").iterdir())
        self.assertEqual(today, set(re.findall(r"^DIO_API [^(]*?(\w+)\(", headers, re.M)))
        for release in frozen.RELEASES:
            self.assertEqual(lines(release / "symbols.txt") - today, set())

    def test_the_newest_script_calls_the_whole_lua_api(self):
        script = (frozen.RELEASES[-1] / "worlds/rooms.lua").read_text()
        names = re.findall(r"^function \w+[.:](\w+)", Path("share/lua/diorama.lua").read_text(), re.M)
        self.assertGreater(len(names), 25)
        self.assertEqual([name for name in names if not re.search(rf"[.:]{name}\b", script)], [])


if __name__ == "__main__":
    unittest.main()
