"""A file of every format, saved in each way that people and their programs do, gives the same world and picture."""

import re
import shutil
import unittest
from pathlib import Path

from support.cli import CommandTest
from support.frozen import RELEASES, observe

PLAIN = RELEASES[-1] / "worlds"
TEXTS = {".toml", ".json", ".html", ".xml", ".grammar", ".tmx", ".tmj", ".ldtk", ".lua", ".txt", ".obj", ".mtl", ".gltf"}
# Between them, these lead to every file.
WORLDS = ["rooms.toml", "scene.html", "hills.xml", "city.grammar", "slopes.json", "physics.json", "hero.anim.json",
          "sheet.json", "cave.tmx", "cave.tmj", "cave.ldtk"]
BINARY_WORLDS = ["maps/doom.wad", "maps/build.map", "game.diorama"]
NUMBER = r"(?<![\w.#/+])\d+(\.\d+)?(?![\w./])"
STRING_OR_COMMENT = r'"(?:[^"\\]|\\.)*"|#.*'


def declaring(encoding, text):
    return text.replace('encoding="UTF-8"', f'encoding="{encoding}"')


def with_numbers(spell):
    """Lua tells 1 from 1.0, and an OBJ's faces, a map's cells, its switches and a version are not quantities."""
    def change(text, suffix):
        def number(match):
            return spell(match[0]) if match[0][0].isdigit() else match[0]

        if suffix in (".html", ".xml", ".tmx"):
            return re.sub(r'\b(?!version|infinite|repeat|visible)[\w-]+="[-\d. ]+"', lambda value: re.sub(NUMBER, number, value[0]), text)
        if suffix in (".obj", ".mtl", ".txt"):
            return re.sub(r"^(v|vt|Kd) .*|axis .*", lambda line: re.sub(NUMBER, number, line[0]), text, flags=re.M)
        return text if suffix == ".lua" else re.sub(f"{STRING_OR_COMMENT}|{NUMBER}", number, text)
    return change


class SavedWays(CommandTest):
    plain = {}

    def seen(self, folder, name, cwd=None, rename=str):
        world = folder / rename(name)
        seen = observe(world, folder / rename("walk.txt"), Path(cwd or ".") / folder / rename("saves"), cwd=cwd)
        if seen["kind"] == "sector" or "tiles" in seen["stats"]:
            self.diorama("render", world, "--size", "48x27", "-o", self.folder / "out.png", cwd=cwd)
            seen["picture"] = (self.folder / "out.png").read_bytes()
        for entity in seen["played"]["entities"] + [seen["played"].get("player", {"name": ""})]:
            entity["name"] = entity["name"].lower()  # an animator's is its file's
        for instance in seen.get("instances", []):
            instance["url"] = instance.get("url", "").replace("\\", "/")
        for event in seen["played"]["events"]:
            event |= {"entity": event["entity"].lower(), "name": event["name"].replace("\\", "/")}
        return seen

    def expect_the_same(self, folder, names=WORLDS, **options):
        for name in names:
            with self.subTest(name):
                if name not in self.plain:
                    self.plain[name] = self.seen(PLAIN, name)
                self.assertEqual(self.seen(folder, name, **options), self.plain[name])

    def expect_the_same_after(self, change, encoding="utf-8"):
        folder = shutil.copytree(PLAIN, self.folder / "worlds")
        changed = 0
        for path in folder.rglob("*.*"):
            if path.suffix in TEXTS:
                before = path.read_bytes()
                path.write_bytes(change(before.decode(), path.suffix).encode(encoding))
                changed += path.read_bytes() != before
        self.assertGreater(changed, 3)
        self.expect_the_same(folder)

    def test_a_byte_order_mark_and_windows_line_ends_with_none_at_the_end(self):
        self.expect_the_same_after(lambda text, _: "\ufeff" + text.rstrip().replace("\n", "\r\n"))

    def test_utf_16_from_windows(self):
        self.expect_the_same_after(lambda text, _: "\ufeff" + declaring("UTF-16", text).replace("\n", "\r\n"), "utf-16-le")

    def test_utf_16_the_other_way_round_that_still_says_utf_8(self):
        self.expect_the_same_after(lambda text, _: "\ufeff" + text, "utf-16-be")

    def test_tabs_and_spaces_at_the_ends_of_lines(self):
        self.expect_the_same_after(lambda text, _: re.sub(r"^ +", "\t", text, flags=re.M).replace("\n", " \t\n") + "\n\n")

    def test_whole_numbers_written_with_a_point(self):
        self.expect_the_same_after(with_numbers(lambda number: number if "." in number else number + ".0"))

    def test_whole_numbers_written_without_one(self):
        self.expect_the_same_after(with_numbers(lambda number: re.sub(r"\.0+$", "", number)))

    def test_backslashes_in_the_names_of_assets(self):
        def change(text, suffix):
            slash = "\\\\" if suffix in (".toml", ".json", ".tmj", ".ldtk", ".lua") else "\\"
            return re.sub(r"(\.\./)?\b(art|models|parts|textures|tiles)/", lambda path: path[0].replace("/", slash), text)

        self.expect_the_same_after(change)

    def test_every_file_and_folder_named_in_capitals(self):
        for path in PLAIN.rglob("*.*"):
            copy = self.folder / "worlds" / str(path.relative_to(PLAIN)).upper()
            copy.parent.mkdir(parents=True, exist_ok=True)
            # We name the saves ourselves.
            shutil.copy(path, copy.with_name(path.name) if path.parent.name == "saves" else copy)
        self.expect_the_same(self.folder / "worlds", WORLDS + BINARY_WORLDS, rename=str.upper)

    def test_accents_spaces_and_signs_in_the_path_and_running_from_another_folder(self):
        folder = "Mes jeux (copie) #2, 100% été 世界"
        shutil.copytree(PLAIN, self.folder / folder)
        (self.folder / "elsewhere").mkdir()
        self.expect_the_same(Path("..", folder), WORLDS + BINARY_WORLDS, cwd=self.folder / "elsewhere")


if __name__ == "__main__":
    unittest.main()
