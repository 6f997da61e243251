"""`diorama export` on sector levels, read back by readers that are not the engine's."""

import math
import shutil
import subprocess
import sys
import unittest

from support.cli import FREEDOOM, read_png
from support.exported import ExportTest, Glb, Obj, face_normal, png

KEEP = "examples/keep/keep.toml"
ROOM = """
name = "cell"
pixelAspect = 2
player = {x = 1, y = 1, z = 1.5}
things.bush = {texture = "tree"}
[[sectors]]
name = "main"
light = 0.5
floor = {z = 0, texture = "tiles"}
ceiling = {z = 3, texture = "sky", parallax = true}
things = [{thing = "bush", x = 1, y = 5, z = 0.5, w = 3}]
loops = [
    {name = "border", v = [0,0, 8,0, 8,6, 0,6], walls = [BRICK, BRICK, BRICK, BRICK]},
    {name = "pillar", v = [4,1, 4,3, 6,1], walls = [BRICK, BRICK, BRICK]},
]
""".replace("BRICK", '{texture = "brick"}')
TEXTURES = {
    name: [[(shade, 40 * x, 70 * y, 255 * (x != y)) for x in range(3)] for y in range(2)]
    for shade, name in enumerate(("tiles", "brick", "tree", "sky"))
}


def areas(triangles):
    return {name: sum(math.hypot(*face_normal(triangle)) / 2 for triangle in some) for name, some in triangles.items()}


class Levels(ExportTest):
    def setUp(self):
        super().setUp()
        for name, rows in TEXTURES.items():
            self.write(f"{name}.png", png(rows))

    def test_each_texture_is_one_material_with_the_area_that_it_covers(self):
        level = self.write("cell.toml", ROOM)
        glb = Glb(self.export(level, "out.glb"))
        for triangles in glb.triangles(), Obj(self.export(level, "out.obj")).triangles:
            found = areas(triangles)
            self.assertEqual(sorted(found), ["brick", "tiles", "tree"])
            self.assert_near([found["tiles"], found["brick"], found["tree"]], [48 - 2, 6 * (28 + 4 + math.sqrt(8)), 3 * 2])
            self.assertTrue(all(face_normal(triangle)[1] > 0 for triangle in triangles["tiles"]))
            self.assertIn((6, 0, 1), {corner for triangle in triangles["tiles"] for corner in triangle})
        self.assertEqual(len(glb.json["meshes"][glb.named("cell")["mesh"]]["primitives"]), 2)

    def test_textures_keep_their_texels_and_do_not_glow(self):
        glb = Glb(self.export(self.write("cell.toml", ROOM), "out.glb"))
        self.assertEqual(len(glb.json["materials"]), 3)
        for material in glb.json["materials"]:
            texture = glb.json["textures"][material["pbrMetallicRoughness"]["baseColorTexture"]["index"]]
            image = self.write("image.png", glb.view(glb.json["images"][texture["source"]]["bufferView"]))
            self.assertEqual(read_png(image), [[texel[:3] for texel in row] for row in TEXTURES[material["name"]]])
            self.assertEqual(glb.json["samplers"][texture["sampler"]]["magFilter"], 9728)
            self.assertEqual(material.get("alphaMode", "OPAQUE"), "MASK" if material["name"] == "tree" else "OPAQUE")
            self.assertFalse(any(material.get("emissiveFactor", ())))

    def test_the_list_holds_the_things(self):
        (bush,) = self.listed(self.write("cell.toml", ROOM))
        self.assertEqual((bush["recipe"], bush["name"]), ("thing", "bush"))
        self.assert_near(bush["position"] + bush["bounds"][0] + bush["bounds"][1], [1, 1, 5, 1, 0, 3.5, 1, 2, 6.5])

    def test_assimp_finds_the_same_surfaces(self):
        self.need(shutil.which("assimp"), "assimp is not installed")
        # With no sun: assimp 5.2 aborts when it copies a node that has an extension.
        indoors = self.write("cell.toml", ROOM.replace(", parallax = true", ""))
        for level, name in (KEEP, "keep.obj"), (indoors, "cell.glb"):
            path, again = self.export(level, name), self.folder / "again.obj"
            subprocess.run(["assimp", "export", path, again], check=True, capture_output=True)
            expected = areas(Obj(path).triangles if name.endswith("obj") else Glb(path).triangles())
            found = areas(Obj(again).triangles)
            self.assertEqual(sorted(found), sorted(expected))
            self.assert_near([found[key] / expected[key] for key in expected], [1] * len(expected), 1e-3)

    def test_levels_and_maps_pass_the_validator(self):
        subprocess.run([sys.executable, "-B", "tests/support/write_maps.py", self.folder / "maps"], check=True)
        levels = [KEEP, self.folder / "maps/build9.map", self.folder / "maps/untidy.wad", *[FREEDOOM] * FREEDOOM.exists()]
        self.assert_valid(*[self.export(level, f"{i}.glb") for i, level in enumerate(levels)])


if __name__ == "__main__":
    unittest.main()
