"""Reading Tiled's files: the samples' figures, untidy files, and faults at their places."""

import json
import unittest

from support.cli import DATA
from support.tiled import (H, V, ImportTest, cells_of, chunked_layer, element, layer, noise, packed, properties, thing,
                           things, tileset, tmx)

SAMPLES = DATA / "levels2d/tiled"


def tmj(*layers, **values):
    sheet = {"firstgid": 1, "image": "tiles.png", "tilewidth": 8, "tileheight": 8}
    usual = {"type": "map", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [sheet], "layers": layers}
    return json.dumps(usual | values, indent=1)


def data_layer(text, **values):
    return element("layer", element("data", text, **values), width=2, height=1)


class Samples(ImportTest):
    def setUp(self):
        super().setUp()
        self.need(SAMPLES.is_dir(), "the Tiled samples; DIORAMA_DATA names no folder that has them")

    def numbers(self, level):
        return [int(cell.rstrip("hvd")) for _, _, cell in cells_of(level["tileLayers"][0])]

    def test_every_encoding_gives_the_same_tiles(self):
        for name in ("csv", "base64", "base64_external", "base64_gzip", "base64_zlib", "base64_zstandard"):
            level = self.converted(SAMPLES / f"rs-tiled/tiled_{name}.tmx")
            rect, numbers = level["scene"]["rect"], self.numbers(level)
            self.assertEqual((rect["width"], rect["height"], len(numbers), sum(numbers), len(level["objects"])), (100, 100, 161, 5963, 4))
        numbers = self.numbers(self.converted(SAMPLES / "rs-tiled/tiled_xml.tmx"))
        self.assertEqual((len(numbers), sum(numbers)), (70, 3188))

    def test_an_infinite_map_has_all_its_chunks(self):
        level = self.converted(SAMPLES / "rs-tiled/tiled_base64_zlib_infinite.tmx")
        self.assertEqual([len(list(cells_of(item))) for item in level["tileLayers"]], [2304, 273, 3])
        self.assertEqual(min(chunk["column"] for chunk in level["tileLayers"][0]["chunks"]), -32)

    def test_flips_rotations_and_templates(self):
        cells = [cell for _, _, cell in cells_of(self.converted(SAMPLES / "rs-tiled/tiled_flipped.tmx")["tileLayers"][0])]
        self.assertEqual(([cell.rstrip("hvd") for cell in cells], len(set(cells))), (["3"] * 4, 4))
        objects = self.converted(SAMPLES / "sticker-knight/map/sandbox.tmx")["objects"]
        self.assertEqual(len(objects), 114)
        self.assertEqual(sum("rotRect" in item for item in objects), 8)
        self.assertEqual(sum(isinstance(item.get("tile"), str) for item in objects), 13)
        self.assertEqual(sum(item["category"] in ("Coin", "hero") or item.get("name") == "block" for item in objects), 9)

    def test_xml_and_json_import_alike(self):
        for path in SAMPLES.glob("**/*.tmj"):
            with self.subTest(path.name):
                self.assertEqual(self.converted(path), self.converted(path.with_suffix(".tmx")))

    def test_each_converts_to_a_level_that_checks_and_looks_the_same(self):
        seen = set()
        for path in [*SAMPLES.glob("**/*.tmx"), *SAMPLES.glob("**/*.json")]:
            with self.subTest(path.name):
                converted = self.converted_path(path)
                self.assertEqual(self.as_json("check", "--json", converted)["diagnostics"], [])
                if converted.read_text() not in seen:  # many differ only in their encoding
                    self.assertTrue(self.picture(path, 200, 200).bytes == self.picture(converted, 200, 200).bytes)
                seen.add(converted.read_text())


class UntidyFiles(ImportTest):
    def test_encodings_and_line_endings_change_nothing(self):
        for name, text in (("map.tmx", tmx(tileset(), layer([[1, 2], [3, 4]]))), ("map.tmj", tmj({"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}))):
            plain = self.converted(self.write(name, text))
            for content in (text.encode("utf-8-sig"), text.replace("\n", "\r\n").encode(), text.encode("utf-16"), text.replace("UTF-8", "UTF-16").encode("utf-16-be")):
                self.assertEqual(self.converted(self.write(name, content)), plain)

    def test_paths_lead_from_the_file_that_holds_them_in_any_case_and_with_backslashes(self):
        (self.folder / "sets/art").mkdir(parents=True)
        self.write("sets/art/Sheet.png", noise(16, 8))
        self.write("sets/a.tsj", json.dumps({"type": "tileset", "image": "ART\\sheet.PNG", "tilewidth": 8, "tileheight": 8}))
        self.write("sets/a.tj", json.dumps({"type": "template", "tileset": {"firstgid": 7, "source": "a.tsj"}, "object": {"gid": 8, "name": "crate"}}))
        path = self.write("MAP.TMX", tmx(tileset(), element("tileset", firstgid=30, source="Sets\\A.tsj"), things(element("object", template="sets/a.tj", x=8, y=8))))
        level = self.converted(path)
        self.assertEqual([(item["first"], item["image"]) for item in level["tilesets"]], [(1, "images/tiles.png"), (30, "images/Sheet.png")])
        self.assertEqual((level["objects"][0]["tile"], level["objects"][0]["name"]), (31, "crate"))
        for words in ((path,), (path.name,), (f"sets/../{path.name}",)):
            self.assertEqual(self.as_json("check", "--json", *words, cwd=self.folder)["diagnostics"], [])

    def test_a_flipped_tile_object_whose_gid_passes_two_to_the_31(self):
        group = {"type": "objectgroup", "objects": [{"gid": 5 | H | V, "x": 8, "y": 8, "width": 8, "height": 8}]}
        for path in (self.write("a.tmj", tmj(group)), self.write("a.tmx", tmx(tileset(), things(thing(gid=5 | H | V, x=8, y=8))))):
            (item,) = self.converted(path)["objects"]
            self.assertEqual((item["tile"], item["rect"]["x"], item["rect"]["y"]), ("5hv", 1, 0))

    def test_chunks_two_billion_cells_apart_cost_nothing(self):
        path = self.write("far.tmx", tmx(tileset(), chunked_layer({(-(10**9), -(10**9)): [[1, 2]], (10**9, 10**9): [[3]]}), infinite=1))
        self.assertEqual(self.as_json("check", "--json", path)["stats"]["tiles"], 3)

    def test_an_old_map_with_a_doctype_and_tables_of_properties(self):
        self.converted(self.write("old.tmx", tmx(tileset(), layer([[1]])).replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<map')))
        old = {"type": "tilelayer", "width": 2, "height": 1, "data": [1, 0], "properties": {"solid": "true"}}
        self.assertTrue(self.converted(self.write("old.json", tmj(old)))["tileLayers"][0]["solid"])

    def test_a_missing_image_or_tile_is_one_warning(self):
        path = self.write("map.tmx", tmx(tileset(image="gone.png", tilecount=4), layer([[1, 2]] * 9)))
        self.assert_fault(path, '"gone.png"', "is not drawn", severity="warning")
        self.assertEqual(len(list(cells_of(self.converted(path)["tileLayers"][0]))), 18)
        path = self.write("map.tmx", tmx(tileset(), layer([[1, 2]] + [[3, 999]] * 9)))
        self.assert_fault(path, "999", "in no tileset, such as 999, is left out (here and in 8 more)", severity="warning")

    def test_convert_replaces_only_what_it_made_and_nobody_has_edited(self):
        source = tmx(tileset(), layer([[1]]))
        path, output = self.write("map.tmx", source), self.folder / "out/map.json"
        self.diorama("convert", path, "-o", output.parent)
        self.diorama("convert", path, "-o", output)
        edited = output.read_text().replace("0.01", "0.02")
        output.write_text(edited)
        self.assertIn("already exists", self.diorama("convert", path, "-o", output, status=1).stderr)
        self.assertEqual((output.read_text(), path.read_text()), (edited, source))
        own = self.write("map.json", tmj())
        self.diorama("convert", own, "-o", self.folder, status=1)
        self.assertEqual(own.read_text(), tmj())


class Faults(ImportTest):
    def test_each_fault_of_a_tmx_is_named_at_its_place(self):
        laughs = '<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>\n<map name="&b;"/>'
        for text, marker, words in (
            (tmx(orientation="isometric"), '"isometric"', "isometric maps are not supported"),
            (tmx(orientation="hexagonal"), '"hexagonal"', "hexagonal maps are not supported"),
            (tmx(tilewidth=0), '"0"', '"tilewidth" takes a whole number from 1'),
            (tmx(height="tall"), '"tall"', 'takes a number, not "tall"'),
            (tmx(backgroundcolor="red"), '"red"', "takes a colour"),
            (tmx(renderorder="right-dwn"), '"right-dwn"', 'did you mean "right-down"'),
            (tmx().replace(' tileheight="8"', ""), "map ", '<map> has no "tileheight"'),
            (tmx(element("tileset", firstgid=1, source="gone.tsx")), '"gone.tsx"', 'there is no tileset "gone.tsx"'),
            (tmx(things(thing(template="gone.tx"))), '"gone.tx"', 'there is no template "gone.tx"'),
            (tmx(things(thing(element("polygon", points="0,0 8;8")))), '"0,0', "point 2 is not two numbers"),
            (tmx(things(thing(x="1e39"))), '"1e39"', '"x" takes a number from'),
            (tmx(tileset(), data_layer("1,\r\nx7", encoding="csv")), "x7", "a tile is a whole number"),
            (tmx(tileset(), data_layer("1,4294967296", encoding="csv")), "4294967296", "a tile is a whole number"),
            (tmx(tileset(), data_layer("1,2,3", encoding="csv")), "data ", "holds 3 tiles, but 2 by 1 needs 2"),
            (tmx(tileset(), data_layer("AQAA*AA=", encoding="base64")), "*", "not base64"),
            (tmx(tileset(), data_layer(packed([1]), encoding="base64")), "AQAA", "holds 4 bytes, but its width and height need 8"),
            (tmx(tileset(), data_layer(packed([1] * 10**6, "zlib"), encoding="base64", compression="zlib")), "eJ", "more than the 2 tiles"),
            (tmx(tileset(), data_layer(packed([1, 2], "gzip")[:20], encoding="base64", compression="gzip")), "H4", "damaged or cut short"),
            (tmx(tileset(), data_layer("AAAA", encoding="base64", compression="lzma")), '"lzma"', "unknown compression"),
            (tmx(element("layer", element("data", "1", encoding="csv"), width=10**9, height=10**9)), "layer ", "past the limit"),
            (tmx("<layer>\n"), "map>", "does not close <layer> on line 3"),
            (tmx(layer([[0]]))[:-3], "</m", "the file ends inside this tag"),
            ("<map>" + "<group>" * 255 + "<deep>", "deep", "nest deeper than the limit"),
            (laughs, "[", "entities"),
            (element("tileset", name="a"), "tileset", "where a Tiled map is needed"),
        ):
            with self.subTest(words):
                self.assert_fault(self.write("map.tmx", text), marker, words)

    def test_each_fault_of_a_tmj_is_named_at_its_place(self):
        tiles = {"type": "tilelayer", "width": 2, "height": 1}
        for text, marker, words in (
            (tmj(tiles | {"data": [1, -5]}), "-5", "layers[0].data[1]: "),
            (tmj(tiles | {"data": [1, 1.5]}), "1.5", "whole number"),
            (tmj(tiles | {"data": True}), "true", "takes an array or a string"),
            (tmj(tiles | {"data": "AQ/AA*"}).replace("/", "\\/"), "*", "not base64"),
            (tmj({"type": "tilelayr"}), '"tilelayr"', 'did you mean "tilelayer"'),
            (tmj(layers=77), "77", "takes an array"),
            (tmj(orientation="staggered"), '"staggered"', "staggered maps are not supported"),
        ):
            with self.subTest(words):
                self.assert_fault(self.write("map.tmj", text), marker, words)

    def test_a_fault_in_a_tileset_or_a_template_is_named_in_that_file(self):
        other = self.write("a.tsx", tileset(margin=-1))
        self.assert_fault(self.write("map.tmx", tmx(element("tileset", firstgid=1, source="a.tsx"))), '"-1"', '"margin"', other)
        other = self.write("a.tx", element("template", thing(properties(a=1), width="wide")))
        self.assert_fault(self.write("map.tmx", tmx(things(element("object", template="a.tx")))), '"wide"', '"width"', other)
        self.assert_fault(self.write("map.tmx", tmx(element("tileset", firstgid=1, source="map.tmx"))), "map ", "where a Tiled tileset is needed")


if __name__ == "__main__":
    unittest.main()
