"""What `convert` writes, and what it never writes over."""

import re
import tomllib
import unittest
from pathlib import Path

from support.cli import FREEDOOM, CommandTest, read_png
from support.wad import *


def one_room(wall=b"ROWS", name="E1M1", **options):
    return art(**options) | level([sector()], ring(box(0, 0, 256, 256), side(0, middle=wall)), [(32, 128, 0, 1, 7)], name)


class Convert(CommandTest):
    def convert(self, contents, output, status=0):
        return self.diorama("convert", self.write("map.wad", wad(contents)), "-o", output, status=status)

    def files(self):
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_it_writes_plain_toml_and_the_images_it_uses(self):
        path = self.folder / "my maps" / "café.toml"
        self.assertEqual(self.convert(one_room(), path).stdout, f"{path}\n")
        level = tomllib.loads(path.read_text())
        self.assertEqual(level["sectors"][0]["ceiling"], {"z": 4, "texture": "flats/ROOF 2,2"})
        self.assertEqual(level["sectors"][0]["loops"], [{"name": "border", "v": [0, 0, 0, -8, 8, -8, 8, 0], "walls": [{"texture": "ROWS 0.25,3.125"}] * 4}])
        self.assertEqual(read_png(path.parent / level["assets"] / "ROWS.png"), [[color(y)] * 8 for y in range(100)])
        self.assertEqual(self.as_json("check", path, "--json")["diagnostics"], [])

    def test_a_folder_takes_the_levels_own_name(self):
        self.assertEqual(self.convert(one_room(), self.folder / "out").stdout, f"{self.folder}/out/E1M1.toml\n")
        self.assertIn("converts to a .toml file", self.convert(one_room(), self.folder / "out.png", status=1).stderr)
        self.assertIn("own format", self.diorama("convert", self.folder / "out/E1M1.toml", "-o", self.folder / "again", status=1).stderr)
        self.diorama("convert", self.folder / "map.wad", status=2)

    def test_only_sectors_that_the_checker_would_refuse_are_irregular(self):
        crossed = art() | level([sector(), sector()], ring(box(0, 0, 256, 256), side(0, middle=b"ROWS")) + ring([(300, 0), (300, 200), (400, 50), (400, 100)], side(1, middle=b"ROWS")), [(32, 128, 0, 1, 7)])
        self.convert(crossed, self.folder / "out.toml")
        sectors = tomllib.loads((self.folder / "out.toml").read_text())["sectors"]
        self.assertEqual([sector.get("irregular") for sector in sectors], [None, True])
        self.diorama("check", self.folder / "out.toml")

    def test_a_bridge_can_be_added(self):
        path = self.folder / "out.toml"
        self.convert(one_room(), path)
        look, edge = '"ROWS 0.25,3.125"', f'{{walls = [{{next = "under", upper = "ROWS", z = 2}}, {{next = "over"}}]}}'
        text = path.read_text() + f'[[sectors.loops]]\nname = "bridge"\nv = [4,0, 5,0, 5,-8, 4,-8]\nwalls = [{{}}, {edge}, {{}}, {edge}]\n'
        for name, floor, ceiling in (("under", 0, 1.8), ("over", 2, 4)):
            text += f'[[sectors]]\nname = "{name}"\nlight = 1\nfloor = {{z = {floor}, texture = "flats/FLOOR"}}\nceiling = {{z = {ceiling}, texture = "flats/ROOF"}}\n'
            text += f'loops = [{{name = "border", v = [4,0, 4,-8, 5,-8, 5,0], walls = [{{next = "0"}}, {{texture = {look}}}, {{next = "0"}}, {{texture = {look}}}]}}]\n'
        path.write_text(text)
        self.assertEqual(self.as_json("check", path, "--json")["diagnostics"], [])
        self.assertEqual(self.render(path, "--size", "3x3", "--camera", "3.5,-4,3,0,-45")[1][1], color(FLOOR))
        self.assertEqual(self.render(path, "--size", "3x3", "--camera", "3.5,-4,0.8,0,45")[1][1], color(CEILING))

    def test_the_manuals_bridge_is_walked_over_and_under(self):
        self.need(FREEDOOM.exists(), "Freedoom is not installed")
        path = self.folder / "e1m1.toml"
        self.diorama("convert", FREEDOOM, "--level", "E1M1", "-o", path)
        bridge = re.search(r"```toml\n(.*?)```", Path("docs/doom.md").read_text(), re.S)[1]
        text = path.read_text().replace('[[sectors]]\nname = "12"', bridge + '[[sectors]]\nname = "12"')
        for start, end, z in [('"90", x = 11, y = -12, z = 1.28125, angle = 1.57', "96", 0), ('"11", x = 7, y = -8, z = -2.71875, angle = 0', "11", -4)]:
            path.write_text(re.sub(r'(?<=player = \{sector = ).*?angle = 0', start, text))
            self.assertEqual(self.as_json("check", path, "--json")["diagnostics"], [])
            dump = self.as_json("play", path, "--headless", "--steps", 60, "--input", self.write("in.txt", "0 +forward\n"), "--dump")
            self.assertEqual((dump["player"]["sector"], dump["player"]["position"][2]), (end, z + 1.28125))
            self.assertGreater(dump["player"]["position"][0], 10.9)

    def test_a_sector_added_without_light_gets_a_warning(self):
        path = self.folder / "out.toml"
        self.convert(untidy_map(), path)
        path.write_text(path.read_text().replace("light = 0.5\n", "", 1))
        self.assertIn('sector "1": it is black', self.diorama("check", path).stderr)

    def test_an_untouched_conversion_is_replaced_but_nothing_else_is(self):
        path = self.folder / "out.toml"
        self.convert(one_room(), path)
        self.convert(one_room(b"COLUMNS"), path)
        self.assertIn("COLUMNS", path.read_text())
        for text in (path.read_text() + "# mine\n", "name = 'mine'\n"):
            path.write_text(text)
            self.write("map.wad", wad(one_room(b"BARS")))
            before = self.files()
            self.assertIn("already exists", self.convert(one_room(b"BARS"), path, status=1).stderr)
            self.assertEqual(self.files(), before)

    def test_an_image_that_was_painted_over_is_kept(self):
        path = self.folder / "out.toml"
        self.convert(one_room(), path)
        mine = self.write("textures/out/ROWS.png", png(8, 100, lambda x, y: 5))
        self.convert(one_room(), path)
        self.assertEqual(read_png(mine)[0][0], color(5))
        self.assertEqual(self.render(path, "--size", "3x3", "--camera", f"1,-4,{40.5 / 32}")[1][1], color(87))

    def test_names_in_a_wad_choose_no_path_and_stay_text(self):
        (self.folder / "deep/er").mkdir(parents=True)
        for name in (b"../../X", b"/TMP/X", b'A"\\ \n\xe9'):
            contents = one_room(name, name=name.decode("latin-1"), more_textures=[texture(name, 8, 50, (0, 0, 0))])
            path = self.convert(contents, self.folder / "deep/er").stdout.strip()
            self.assertEqual(Path(path).parent, self.folder / "deep/er")
            self.assertEqual(self.as_json("check", path, "--json")["diagnostics"], [])
            self.assertEqual(self.render(path, "--size", "9x9"), self.render(self.folder / "map.wad", "--size", "9x9"))
        written = [name for name in self.files() if name not in ("map.wad", "out.png")]
        self.assertEqual([name for name in written if not re.fullmatch(r"deep/er/[\w~/-]+\.(toml|png)", name)], [])


if __name__ == "__main__":
    unittest.main()
