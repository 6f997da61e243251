"""Sorts of input that have troubled other tools. More are among each format's own tests."""

import math
import unittest

from support import terrain
from support.exported import ExportTest, Model, Obj, png

# Seven columns by five rows, level but for the last of each. The image's last row is at -Z.
RIMMED = [[0] * 6 + [255]] * 4 + [[255] * 7]
LAND = '<Terrain heightmap="rim.png" world-size="60" max-height="3" height-smoothing="0" base-color="#00ff00"/>'
# Each place, and the height that lies between the samples round it.
RIM = [((29.5, 7), 2.85), ((-8, -29.5), 2.9), ((29.5, -29.5), 2.995), ((0, 7), 0)]


class Heightmaps(ExportTest):
    def scene(self, elements):
        self.write("rim.png", terrain.heightmap(RIMMED))
        return self.write("scene.xml", f'<Scene sky="#0000ff">{LAND}{elements}</Scene>')

    def test_the_last_row_and_column_bear_a_player(self):
        for (x, z), height in RIM:
            played = self.as_json("play", self.scene(f'<Player pos="{x} 6 {z}"/>'), "--headless", "--steps", 100, "--dump")
            self.assert_near(played["player"]["position"], [x, height, z], 0.06)

    def test_the_last_row_and_column_are_drawn(self):
        """An eye level with the rim sees it on the horizon. From a metre lower, it rises by the angle that it should."""
        for camera in "20,2,7,-90,0", "-8,2,-20,0,0":
            rows = self.render(self.scene(""), "--size", "200x200", "--fov", 40, "--camera", camera)
            sky = sum(row[100][2] > row[100][1] for row in rows)
            self.assertAlmostEqual(sky, 100 - 100 / math.tan(math.radians(20)) * 1 / 10, delta=2)


class Models(ExportTest):
    def placed(self, name, content):
        self.write(name, content)
        placed = f'<Scene><Terrain max-height="0"/><GameObject place="at: 0 0; ground-align: none"><GLTFLoader url="{name}"/></GameObject></Scene>'
        bounds = self.listed(self.write("placed.xml", placed))[-1]["bounds"]
        scene = self.write("scene.xml", f'<Scene><GLTFLoader url="{name}"/></Scene>')
        return bounds, sum(Obj(self.export(scene, "out.obj")).triangles.values(), [])

    def test_a_node_of_negative_scale_has_the_shape_of_the_mirrored_mesh_and_faces_outwards(self):
        model = Model()
        bounds, triangles = self.placed("m.glb", model.finish(model.add("nodes", mesh=model.wedge({}), scale=[-2, 1, 1])))
        self.assertEqual(bounds, [[-2, 0, 0], [0, 2, 3]])
        o, x, y, z = (0, 0, 0), (-2, 0, 0), (0, 2, 0), (0, 0, 3)
        self.assert_same_triangles(triangles, [(o, x, y), (o, z, x), (o, y, z), (x, z, y)])

    def test_an_external_texture_gives_what_an_embedded_one_does(self):
        rows = [[(255, 0, 0, 255), (0, 0, 255, 255)]]
        self.write("my paint.png", png(rows))
        seen = []
        for image in {}, {"uri": "my%20paint.png"}:
            model = Model()
            material = {"pbrMetallicRoughness": {"baseColorTexture": model.texture(rows)}, "extensions": {"KHR_materials_unlit": {}}}
            model.json["images"][0] = image or model.json["images"][0]
            mesh = model.wedge(material, TEXCOORD_0=[(0, 0), (1, 0), (0, 1), (1, 1)])
            shape = self.placed("m.glb", model.finish(model.add("nodes", mesh=mesh)))
            seen.append((shape, self.render(self.folder / "scene.xml", "--size", "40x40", "--camera", "3,1,1,90,0")))
        self.assertEqual(seen[0], seen[1])
        self.assertTrue(any(red > 2 * blue for row in seen[0][1] for red, _, blue in row))

    def test_an_obj_with_three_digit_exponents_negative_indices_and_a_concave_face(self):
        text = "v 1.08287e-015 0 0\r\nv 2e+000 1 0\r\nv 4.0E+000 -1.08287e-015 0\r\nv 2 3.0e-000 0\r\nf -4 -3 -2 -1\r\n"
        left, notch, right, tip = (0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 3, 0)
        self.assert_same_triangles(self.placed("dart.obj", text)[1], [(left, notch, tip), (notch, right, tip)])


class Grammars(ExportTest):
    def test_all_four_branches_of_a_rule_that_calls_itself_grow(self):
        text = "node Q(n) = box\nstart Q(3)\nQ(n) := " + " and ".join(f"Q(n - 1) at({x}, 1, {z}) scale(0.5)" for x in (-1, 1) for z in (-1, 1))
        places = [tuple(each["position"]) for each in self.listed(self.write("quads.grammar", text + " if n > 0\n"))]
        self.assertEqual(len(places), 1 + 4 + 16 + 64)
        row = [step / 2 - 1.75 for step in range(8)]
        self.assertEqual(sorted(place for place in places if place[1] == 1.75), [(x, 1.75, z) for x in row for z in row])


if __name__ == "__main__":
    unittest.main()
