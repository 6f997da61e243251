"""LDtk projects: the samples' figures, their pictures against a compositor written here, and faults."""

import json
import random
import unittest

from support.cli import DATA
from support.tiled import ImportTest, Picture, cells_of, first_difference, noise

SAMPLES = DATA / "levels2d/ldtk"


def levels_of(project):
    return project["levels"] + [level for world in project.get("worlds", []) for level in world["levels"]]


def rgb(color):
    return bytes.fromhex(color[1:])


def composite(folder, project, level):
    """Rows of RGB, by the rules of LDtk's JSON documentation. Entities are not drawn."""
    width, height = level["pxWid"], level["pxHei"]
    rows = [bytearray(rgb(level["__bgColor"]) * width) for _ in range(height)]

    def blend(x, y, color, alpha):
        if 0 <= x < width and 0 <= y < height and alpha:
            under = rows[y][3 * x : 3 * x + 3]
            rows[y][3 * x : 3 * x + 3] = color[:3] if alpha == 1 else [round(a * alpha + b * (1 - alpha)) for a, b in zip(color, under)]

    definitions = {item["uid"]: item for kind in ("layers", "tilesets") for item in project["defs"][kind]}
    for layer in (item for item in reversed(level["layerInstances"]) if item["visible"]):
        left, top, grid = layer["__pxTotalOffsetX"], layer["__pxTotalOffsetY"], layer["__gridSize"]
        tiles = layer["autoLayerTiles"] + layer["gridTiles"]
        colors = {item["value"]: rgb(item["color"]) for item in definitions[layer["layerDefUid"]]["intGridValues"]}
        for i, value in enumerate([] if tiles else layer["intGridCsv"]):
            for at in range(grid * grid if value else 0):
                blend(left + i % layer["__cWid"] * grid + at % grid, top + i // layer["__cWid"] * grid + at // grid, colors[value], layer["__opacity"])
        if not tiles:
            continue
        tileset = definitions[layer["__tilesetDefUid"]]
        sheet, size = Picture(folder / tileset["relPath"]), tileset["tileGridSize"]
        for tile in tiles:
            for y, x in (divmod(at, size) for at in range(size * size)):
                u, v = tile["src"][0] + (size - 1 - x if tile["f"] & 1 else x), tile["src"][1] + (size - 1 - y if tile["f"] & 2 else y)
                color = sheet.at(u, v) if u < sheet.width and v < sheet.height else (0, 0, 0, 0)
                blend(left + tile["px"][0] + x, top + tile["px"][1] + y, color, color[3] / 255 * tile["a"] * layer["__opacity"])
    return rows


def instance(name="Tiles", grid=8, **values):
    return {"__identifier": name, "__gridSize": grid, "__cWid": 4, "__cHei": 2, "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0,
            "__tilesetDefUid": 2, "layerDefUid": 1, "visible": True, "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [], "entityInstances": []} | values


def entity(name, x, y, fields=None, **values):
    instances = [{"__identifier": key, "__value": value} for key, value in (fields or {}).items()]
    return {"__identifier": name, "px": [x, y], "__pivot": [0.5, 1], "width": 8, "height": 16, "fieldInstances": instances} | values


def project_of(*layers, values=(), tileset=None, **level):
    colors = [{"value": i + 1, "identifier": name, "color": "#2040f0"} for i, name in enumerate(values)]
    sheet = {"uid": 2, "relPath": "tiles.png", "tileGridSize": 8, "padding": 0, "spacing": 0} | (tileset or {})
    return {"jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {"layers": [{"uid": 1, "intGridValues": colors}], "tilesets": [sheet]},
            "levels": [{"identifier": "One", "pxWid": 64, "pxHei": 48, "__bgColor": "#203040", "layerInstances": layers} | level]}


class Ldtk(ImportTest):
    def samples(self):
        self.need(SAMPLES.is_dir(), "the LDtk samples; DIORAMA_DATA names no folder that has them")
        return SAMPLES

    def path(self, project):
        return self.write("game.ldtk", json.dumps(project, indent=1))

    def assert_looks(self, picture, rows):
        self.assertIsNone(first_difference(map(picture.row_over_black, range(picture.height)), rows, tolerance=2))

    def test_the_figures_of_the_samples(self):
        for name, expected in {
            "AutoLayers_1_basic": (1, 984, 484, 0),
            "AutoLayers_2_stamps": (1, 118, 82, 0),
            "Entities": (1, 1807, 1069, 27),
            "Typical_2D_platformer_example": (4, 3646, 2098, 15),
            "multiWorldsTest": (13, 0, 664, 10),
        }.items():
            path = self.samples() / f"{name}.ldtk"
            levels = [self.converted(path, "--level", level["identifier"]) for level in levels_of(json.loads(path.read_text()))]
            layers = [layer for level in levels for layer in level["tileLayers"]]
            tiles, cells = (sum(len(list(cells_of(layer))) for layer in layers if ("legend" in layer) == grid) for grid in (False, True))
            self.assertEqual((len(levels), tiles, cells, sum(len(level["objects"]) for level in levels)), expected, name)

    def test_the_samples_look_as_composited_both_opened_and_converted(self):
        for path in sorted(self.samples().glob("*.ldtk")):
            with self.subTest(path.name):
                project = json.loads(path.read_text())
                level = levels_of(project)[0]
                level = json.loads((SAMPLES / level["externalRelPath"]).read_text()) if level["externalRelPath"] else level
                converted, size = self.converted_path(path), (level["pxWid"], level["pxHei"])
                self.assertTrue(self.picture(path, *size).bytes == self.picture(converted, *size).bytes)
                converted.write_text(json.dumps(json.loads(converted.read_text()) | {"objects": [], "game": "none"}))
                self.assert_looks(self.picture(converted, *size), composite(SAMPLES, project, level))

    def test_a_level_is_chosen_by_name_by_world_or_by_its_own_file(self):
        project = self.samples() / "SeparateLevelFiles.ldtk"
        for name in ("World_Level_0", "World_Level_1", "World_Level_2"):
            self.assertEqual(self.converted(project, "--level", name.lower()), self.converted(SAMPLES / f"SeparateLevelFiles/{name}.ldtkl"))
        self.assertIn("only the first of 3 levels", self.diorama("check", project).stderr)
        self.assertIn('did you mean "World_Level_1"', self.diorama("check", project, "--level", "WorldLevel_1", status=1).stderr)
        self.diorama("check", SAMPLES / "multiWorldsTest.ldtk", "--level", "Vertical/Vertical_Level_1")

    def test_a_levels_own_file_finds_its_project_and_the_projects_images(self):
        tiles = instance(autoLayerTiles=[{"px": [0, 0], "src": [8, 0]}], layerDefUid=3)
        project = project_of(instance(intGridCsv=[1] * 8), tiles, values=["wall"], iid="a", bgRelPath="tiles.png")
        project["defs"]["layers"].append({"uid": 3, "autoSourceLayerDefUid": 1})
        (self.folder / "game").mkdir()
        own = self.write("game/One.ldtkl", json.dumps(project["levels"][0]))
        self.assertIn("no .ldtk file", self.diorama("check", own, status=1).stderr)
        self.write("another.ldtk", json.dumps(project_of(iid="b")))
        project["levels"][0] |= {"layerInstances": None, "externalRelPath": "game/One.ldtkl"}
        level = self.converted(self.path(project))
        self.assertEqual([layer.get("visible", True) for layer in level["tileLayers"]], [True, True, False])
        self.assertEqual(self.converted(own), level)
        self.assertEqual(self.as_json("check", "--json", own.name, cwd=own.parent)["diagnostics"], [])

    def test_stacked_shifted_translucent_and_cut_off_tiles_keep_their_order(self):
        chance = random.Random(1)

        def tiles(step):
            return [{"px": [chance.randrange(0, 56, step), chance.randrange(0, 40, step)], "src": [chance.choice([1, 11, 21, 31]), chance.choice([1, 11])],
                     "f": chance.randrange(4), "a": chance.choice([1, 1, 0.5])} for _ in range(60)]

        self.write("tiles.png", noise(35, 20))
        project = project_of(instance(gridTiles=tiles(1), __pxTotalOffsetX=3), instance(gridTiles=tiles(16), grid=16, __opacity=0.6),
                             instance(gridTiles=tiles(8), visible=False), instance(autoLayerTiles=tiles(8)), tileset={"padding": 1, "spacing": 2})
        self.assert_looks(self.picture(self.path(project), 64, 48), composite(self.folder, project, project["levels"][0]))

    def test_a_background_is_cropped_scaled_and_placed(self):
        position = {"topLeftPx": [4, 6], "scale": [2, 3], "cropRect": [5, 7, 20, 10]}
        picture = self.picture(self.path(project_of(bgRelPath="tiles.png", **{"__bgPos": position})), 64, 48)
        sheet = Picture(self.folder / "tiles.png")
        for x, y in ((x, y) for x in range(64) for y in range(48)):
            color = sheet.at(5 + (x - 4) // 2, 7 + (y - 6) // 3) if 4 <= x < 44 and 6 <= y < 36 else (0, 0, 0, 0)
            self.assertEqual(picture.at(x, y), color if color[3] else (0x20, 0x30, 0x40, 255))

    def test_grid_values_and_entities_make_a_game(self):
        picture = {"__tile": {"tilesetUid": 2, "x": 8, "y": 0, "w": 8, "h": 16}}
        entities = [entity("Player", 12, 16), entity("Lift", 20, 16, {"Range": 4, "Loot": ["Key"], "Empty": None}), entity("Statue", 4, 16, **picture)]
        grid = instance("Level", intGridCsv=[2, 2, 3, 3, 1, 1, 1, 4])
        level = self.converted(self.path(project_of(instance(entityInstances=entities), grid, values=["Walls", "coin", "hazard", "ladder"])))
        found = [(item["category"], *(item["rect"][key] for key in ("x", "y", "width", "height"))) for item in level["objects"]]
        self.assertEqual(found, [("Coin", 0, 0, 1, 1), ("Coin", 1, 0, 1, 1), ("Hazard", 2, 0, 2, 1), ("Player", 1, 0, 1, 2), ("Lift", 2, 0, 1, 2), ("Decoration", 0, 0, 1, 2)])
        self.assertEqual((level["objects"][4]["range"], level["objects"][4]["properties"]), (4, {"Loot": ["Key"]}))
        solid = {tile["tile"] for tile in level["tilesets"][0]["tiles"] if "boxes" in tile}
        self.assertEqual([(x, y) for x, y, cell in cells_of(level["tileLayers"][0]) if int(cell) in solid], [(0, 1), (1, 1), (2, 1)])
        self.assertEqual(level["tilesets"][1]["tiles"][0]["crop"], {"x": 8, "width": 8, "height": 16})
        self.assertIn('"ladder", is named as neither', self.warnings)

    def test_each_fault_is_named_at_its_place(self):
        tile = {"px": [0, 0], "src": [0, 0]}
        for project, marker, words in (
            (project_of(pxWid=-7), "-7", 'levels[0].pxWid: "pxWid" takes a whole number'),
            (project_of(instance(gridTiles=[tile | {"f": 77}])), "77", '"f" takes'),
            (project_of(instance(gridTiles=[tile | {"px": "here"}])), '"here"', "an array of 2 numbers"),
            (project_of(instance(gridTiles=[tile], **{"__tilesetDefUid": 99})), "99", "tilesets has the uid 99"),
            (project_of(instance(intGridCsv=[1])), "[\n      1\n", "holds 1 cells, but 4 by 2 needs 8"),
            (project_of(layerInstances=None, externalRelPath="gone.ldtkl"), '"gone.ldtkl"', "there is no level file"),
            (project_of(layerInstances=[987]), "987", "takes tables"),
        ):
            with self.subTest(words):
                self.assert_fault(self.path(project), marker, words)
        project = project_of(instance(gridTiles=[tile]), tileset={"relPath": "art.aseprite", "pxWid": 8, "pxHei": 8})
        self.write("art.aseprite", b"not a PNG")
        self.assert_fault(self.path(project), '"art.aseprite"', "export it from Aseprite", severity="warning")


if __name__ == "__main__":
    unittest.main()
