"""`diorama export` on scenes and models written here, read back by readers that are not the engine's."""

import math
import os
import random
import resource
import shutil
import signal
import subprocess
import unittest
from collections import defaultdict

from support.cli import DIORAMA, read_png
from support.exported import ExportTest, Glb, Model, Obj, about, carry, face_normal, matrix, png, product

LEAF = [[(10, 200, 30, 255), (0, 0, 0, 0)], [(250, 20, 5, 128), (1, 2, 3, 255)]]
UVS = [(0, 0), (1, 0), (0, 0.25), (2, 1)]
HEIGHTS = [[0, 51, 102], [255, 0, 153], [204, 51, 0]]
LAND = '<Terrain heightmap="hills.png" world-size="20" max-height="5" pos="1 2 3" height-smoothing="0" %s></Terrain>'


def simple():
    """One mesh, under a stretched and mirrored node that shears it."""
    model = Model()
    look = {"baseColorFactor": [0.214041, 1, 0, 0.5], "baseColorTexture": model.texture(LEAF, magFilter=9728, wrapS=33648, wrapT=33071)}
    material = {"name": "leaf", "pbrMetallicRoughness": look, "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": True}
    model.add("nodes", children=[1], scale=[1, -2, 3])
    model.add("nodes", mesh=model.wedge(material, TEXCOORD_0=UVS), rotation=about("z", 30), translation=[0, -1, 0])
    return model.finish(0)


def nested(name="paint"):
    model = Model()
    material = {"name": name, "extensions": {"KHR_materials_unlit": {}}, "alphaMode": "BLEND"}
    mesh = model.wedge(material, COLOR_0=[(1, 0, 0), (0, 1, 0), (0, 0, 1), (0.214041, 0, 0)])
    glow = {"name": "glow", "emissiveFactor": [1, 0.5, 0], "emissiveTexture": model.texture(LEAF)}
    model.add("nodes", name=name, mesh=mesh, children=[1, 2], scale=[2, 1, 1])
    model.add("nodes", name="door", mesh=mesh, translation=[3, 0, 0], rotation=about("y", 50), scale=[1, 1, -1])
    model.add("nodes", mesh=model.wedge(glow, TEXCOORD_0=UVS), translation=[0, 5, 0])
    return model.finish(0)


def skinned():
    """Its rest pose is not its bind pose, and its mesh's own node, which glTF ignores, is far away."""
    model = Model()
    weights = [(1, 0, 0, 0), (0.3, 0.7, 0, 0), (0.1, 0.2, 0.7, 0), (0, 1, 0, 0)]
    mesh = model.wedge({"name": "fur"}, JOINTS_0=[(0, 1, 0, 1)] * 4, WEIGHTS_0=weights)
    binds = model.accessor([(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1) for y in (0, 1)])
    model.add("nodes", mesh=mesh, skin=model.add("skins", joints=[1, 2], inverseBindMatrices=binds), translation=[50, 0, 0])
    model.add("nodes", name="hip", children=[2], translation=[0, 0.5, 0])
    model.add("nodes", name="neck", translation=[0, 1, 0], rotation=about("x", 40))
    sampler = {"input": model.accessor([(0,), (1.5,)]), "output": model.accessor([about("x", 0), about("x", 90)])}
    model.add("animations", name="nod", samplers=[sampler], channels=[{"sampler": 0, "target": {"node": 2, "path": "rotation"}}])
    return model.finish(0, 1)


# How a scene writes each, and where that puts a model.
PLACES = {
    '<GLTFLoader url="%s" pos="1 2 3" euler="0 70 0" scale="1 2 3"></GLTFLoader>': matrix((1, 2, 3), about("y", 70), (1, 2, 3)),
    '<GLTFLoader url="%s" pos="-900 0 0" scale="1 -1 2"></GLTFLoader>': matrix((-900, 0, 0), scale=(1, -1, 2)),
    '<GLTFLoader url="%s" pos="0 40 0" scale="1 0 1"></GLTFLoader>': matrix((0, 40, 0), scale=(1, 0, 1)),
} | {
    f'<GameObject pos="0 0 {z}" scale="{x} 3 1"><GLTFLoader url="%s" euler="0 0 35" scale="2"></GLTFLoader></GameObject>': product(
        matrix((0, 0, z), scale=(x, 3, 1)), matrix(rotation=about("z", 35), scale=(2, 2, 2))
    )
    for x, z in ((1, 30), (-0.5, 60), (0, 90))
}
MODELS = {"simple.glb": simple(), "nested.glb": nested(), "skinned.glb": skinned()}


def group(count, *templates):
    return f'<SpawnGroup profile="tree" count="{count}" max-slope-deg="90" region-min="-5 0 -5" region-max="5 0 5">{"".join(templates)}</SpawnGroup>'


class Scenes(ExportTest):
    def setUp(self):
        super().setUp()
        for name, data in MODELS.items():
            self.write(name, data)
        self.write("hills.png", png([[(value, value, value, 255) for value in row] for row in HEIGHTS]))

    def scene(self, *elements):
        return self.write("scene.html", f"<Scene>{''.join(elements)}</Scene>")

    def every_model_everywhere(self, *others):
        expected = defaultdict(list)
        for name in MODELS:
            for place in PLACES.values():
                for material, triangles in Glb(self.folder / name).triangles(place).items():
                    expected[material] += triangles
        return self.scene(*(text % name for name in MODELS for text in PLACES), *others), expected

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}


class Shapes(Scenes):
    def assert_same_shapes(self, found, expected, either_way=False):
        for material, triangles in expected.items():
            self.assertEqual(len(found[material]), len(triangles))
            # A flattened shape has no front.
            for flat in (False, True):
                parts = [[t for t in each if flat == (t[0][1] > 39 or t[0][2] > 80)] for each in (found[material], triangles)]
                self.assert_same_triangles(*parts, either_way or flat)

    def test_a_glb_has_every_triangle_in_its_place_under_shear_and_mirrors_and_each_mesh_once(self):
        scene, expected = self.every_model_everywhere()
        glb = Glb(self.export(scene, "out.glb"))
        self.assert_same_shapes(glb.triangles(), expected)
        materials = [glb.json["materials"][mesh["primitives"][0]["material"]].get("name") for mesh in glb.json["meshes"]]
        self.assertEqual([materials.count(name) for name in expected], [1, 1, 1, 1])
        self.assertEqual(len(glb.json["images"]), 1)
        self.assertIn("mesh", glb.named("door"))
        self.assert_valid(self.folder / "out.glb")

    def test_any_chain_of_stretches_and_turns_comes_out_exactly(self):
        chance, elements, expected = random.Random(1), [], []
        for _ in range(60):
            text, place = '<GLTFLoader url="simple.glb"></GLTFLoader>', matrix()
            for _ in range(chance.randint(2, 3)):
                angles = [chance.choice((0, 90, 40, chance.randrange(360))) for _ in "xyz"]
                scale = [chance.choice((1, -1, 2, 0.1)) for _ in "xyz"]
                text = '<GameObject euler="%d %d %d" scale="%g %g %g">%s</GameObject>' % (*angles, *scale, text)
                for step in (matrix(scale=scale), *(matrix(rotation=about(*turn)) for turn in zip("zyx", angles[::-1]))):
                    place = product(step, place)
            elements.append(text)
            expected += Glb(self.folder / "simple.glb").triangles(place)["leaf"]
        self.assert_same_triangles(Glb(self.export(self.scene(*elements), "out.glb")).triangles()["leaf"], expected)

    def test_an_obj_has_the_same_triangles_and_its_normals_face_as_they_do(self):
        scene, expected = self.every_model_everywhere()
        obj = Obj(self.export(scene, "out.obj"))
        self.assert_same_shapes(obj.triangles, expected)
        for material in ("leaf", "paint"):
            for triangle, corners in zip(obj.triangles[material], obj.corners[material]):
                normal = face_normal(triangle)
                if triangle[0][1] < 39 and triangle[0][2] < 80:
                    self.assert_near(corners[0][2], [value / math.hypot(*normal) for value in normal], 1e-3)

    def test_assimp_finds_the_same_triangles_and_materials_in_both(self):
        self.need(shutil.which("assimp"), "assimp is not installed")
        # With no sun: assimp 5.2 reads a node that has an extension, but aborts when it copies one to write it.
        scene, expected = self.every_model_everywhere('<GameObject ambient-light="intensity: 1"></GameObject>')
        for ending in ("glb", "obj"):
            again = self.folder / f"from-{ending}.obj"
            subprocess.run(["assimp", "export", self.export(scene, f"out.{ending}"), again], check=True, capture_output=True)
            read = Obj(again)
            # It neither poses skins nor turns the faces of a mirrored node.
            self.assert_same_shapes(read.triangles, {k: v for k, v in expected.items() if k != "fur" or ending == "obj"}, ending == "glb")
            self.assertEqual(len(read.triangles["fur"]), len(expected["fur"]))
            self.assert_near(list(map(float, read.materials["leaf"]["Kd"])), [0.5 if ending == "obj" else 0.214, 1, 0], 1e-3)
            self.assertIn("map_Kd", read.materials["leaf"])

    def test_a_glb_keeps_materials_samplers_vertex_colours_and_pixels(self):
        glb = Glb(self.export(self.every_model_everywhere()[0], "out.glb"))
        materials = {material.get("name"): material for material in glb.json["materials"]}
        leaf, paint = materials["leaf"], materials["paint"]
        self.assertEqual((leaf["alphaMode"], leaf["alphaCutoff"], leaf["doubleSided"]), ("MASK", 0.25, True))
        self.assertEqual(leaf["pbrMetallicRoughness"]["baseColorFactor"], [0.214041, 1, 0, 0.5])
        self.assertEqual((paint["alphaMode"], list(paint["extensions"])), ("BLEND", ["KHR_materials_unlit"]))
        self.assertEqual(materials["glow"]["emissiveFactor"], [1, 0.5, 0])
        texture = glb.json["textures"][leaf["pbrMetallicRoughness"]["baseColorTexture"]["index"]]
        sampler = glb.json["samplers"][texture["sampler"]]
        self.assertEqual((sampler["magFilter"], sampler["wrapS"], sampler["wrapT"]), (9728, 33648, 33071))
        image = self.write("image.png", glb.view(glb.json["images"][texture["source"]]["bufferView"]))
        self.assertEqual(read_png(image), [[pixel[:3] for pixel in row] for row in LEAF])
        attributes = glb.primitive(glb.named("door"))["attributes"]
        self.assertIn(((0, 2, 0), (0, 0, 65535, 65535)), zip(glb.accessor(attributes["POSITION"]), glb.accessor(attributes["COLOR_0"])))

    def test_an_obj_keeps_colours_textures_and_their_coordinates(self):
        obj = Obj(self.export(self.every_model_everywhere()[0], "out.obj"))
        leaf = obj.materials["leaf"]
        self.assertEqual((leaf["Kd"], leaf["d"], leaf["map_Kd"]), (["0.5", "1", "0"], ["0.5"], obj.materials["glow"]["map_Ke"]))
        self.assertEqual(read_png(self.folder / leaf["map_Kd"][0]), [[pixel[:3] for pixel in row] for row in LEAF])
        self.assertEqual(read_png(self.folder / leaf["map_d"][0]), [[pixel[3:] * 3 for pixel in row] for row in LEAF])
        for material in ("leaf", "glow"):
            self.assertEqual({corner[1] for face in obj.corners[material] for corner in face}, {(u, 1 - v) for u, v in UVS})
        colours = {material: {corner[0][3:] for face in obj.corners[material] for corner in face} for material in ("paint", "fur")}
        self.assertEqual(colours["fur"], {(1, 1, 1)})
        self.assertEqual({tuple(round(value, 2) for value in colour) for colour in colours["paint"]}, {(1, 0, 0), (0, 1, 0), (0, 0, 1), (0.5, 0, 0)})

    def test_a_clip_moves_the_joints_of_each_copy(self):
        glb = Glb(self.export(self.every_model_everywhere()[0], "out.glb"))
        (clip,) = glb.json["animations"]
        self.assertEqual(clip["name"], "nod")
        self.assertEqual([channel["target"]["node"] for channel in clip["channels"]], [skin["joints"][1] for skin in glb.json["skins"]])
        self.assertEqual(len({skin["joints"][1] for skin in glb.json["skins"]}), len(PLACES))
        self.assertEqual(glb.accessor(clip["samplers"][0]["input"]), [(0,), (1.5,)])
        self.assert_near(glb.accessor(clip["samplers"][0]["output"])[1], about("x", 90))
        self.export(self.scene(LAND % "", group(101, '<GLTFLoader url="skinned.glb"></GLTFLoader>')), "out.glb")
        self.assertIn("move 100 of its 101 copies", self.said)


class Landscape(Scenes):
    def test_land_has_a_vertex_at_each_sample_and_water_is_a_clear_sheet(self):
        self.write("ground.png", png(LEAF))
        scene = self.scene(LAND % 'texture="ground.png"', '<Water pos="5 3 0" size="8" opacity="0.5"></Water>')
        samples = {(1 + 10 * (x - 1), 2 + HEIGHTS[y][x] / 51, 3 - 10 * (y - 1)): (x / 2, y / 2) for x in range(3) for y in range(3)}
        glb, obj = Glb(self.export(scene, "out.glb")), Obj(self.export(scene, "out.obj"))
        for found in (glb.triangles(), obj.triangles):
            self.assertEqual({point for triangle in found["land"] for point in triangle}, set(samples))
            self.assertEqual([face_normal(triangle)[1] for triangle in found["land"]], [100] * 8)
            self.assertEqual({point for triangle in found["water"] for point in triangle}, {(x, 3, z) for x in (1, 9) for z in (-4, 4)})
        for point, uv, normal in (corner for face in obj.corners["land"] for corner in face):
            self.assertEqual((uv[0], 1 - uv[1]), samples[point])
            if point == (1, 2, 3):  # it falls 2 m in 20 towards +X, and is level along Z
                self.assert_near(normal, [value / math.hypot(0.1, 1) for value in (0.1, 1, 0)], 1e-3)
        water = glb.json["materials"][glb.primitive(glb.named("water"))["material"]]
        self.assertEqual((water["alphaMode"], water["pbrMetallicRoughness"]["baseColorFactor"]), ("BLEND", [0.1, 0.35, 0.5, 0.5]))

    def test_bands_of_colour_become_a_texture(self):
        self.write("hills.png", png([[(value,) * 3 + (255,) for value in (0, 0, 100, 100, 255, 255)]] * 2))
        bands = 'color-low="#ff0000" color-mid="#00ff00" color-high="#0000ff" color-rock="#808080" slope-threshold="0.08" slope-softness="0.01"'
        obj = Obj(self.export(self.scene(LAND.replace('"5"', '"6"') % bands), "out.obj"))
        row = read_png(self.folder / obj.materials["land"]["map_Kd"][0])[0]
        self.assertEqual([row[int(share * len(row))] for share in (0, 0.5, 0.7, 0.99)], [(255, 0, 0), (0, 255, 0), (128, 128, 128), (0, 0, 255)])

    def test_a_large_heightmap_is_whole_where_things_stand_and_coarser_elsewhere(self):
        self.write("hills.png", png([[(x * 37 % 256,) * 3 + (255,) for x in range(4001)]] * 2))
        scene = self.scene(LAND.replace('"20"', '"4000"') % "", group(30, '<GLTFLoader url="simple.glb"></GLTFLoader>'))
        glb = Glb(self.export(scene, "out.glb"))
        heights = {round(x): y for x, y, _ in glb.accessor(glb.primitive(glb.named("land"))["attributes"]["POSITION"])}
        self.assertEqual((min(heights), max(heights)), (-2000, 2000))
        self.assertLess(len(heights), 400)
        self.assert_near([heights[x] for x in range(-6, 5)], [(x + 2000) * 37 % 256 / 51 for x in range(-6, 5)])

    def test_a_sun_shines_from_its_direction(self):
        for direction in ((3, 4, 0), (0, 0, -5), (0, 3, 4)):
            light = "color: #ff0000; intensity: 2.5; direction-x: %d; direction-y: %d; direction-z: %d" % direction
            glb = Glb(self.export(self.scene(f'<GameObject directional-light="{light}"></GameObject>'), "out.glb"))
            self.assertEqual(glb.json["extensions"]["KHR_lights_punctual"]["lights"], [{"type": "directional", "color": [1, 0, 0], "intensity": 2.5}])
            self.assert_near(carry(matrix(rotation=glb.named("sun")["rotation"]), (0, 0, 5)), direction)


class Lists(Scenes):
    def test_json_has_an_instance_a_line_with_its_labels_and_bounds(self):
        scene = self.scene(
            LAND % "",
            '<GLTFLoader url="simple.glb"></GLTFLoader>',
            '<GameObject name="camp" place="at: 1 3; align-to-terrain: 0"><static-part role="static" size="2 4 6" pos="0.1 0 0"></static-part></GameObject>',
        )
        camp, box = self.listed(scene)
        same = {"rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}
        self.assertEqual(camp, same | {"recipe": "GameObject", "name": "camp", "position": [1, 2, 3], "bounds": [[1, 2, 3]] * 2})
        self.assertEqual(box, same | {"recipe": "static-part", "role": "static", "position": [1.1, 2, 3], "bounds": [[0.1, 0, 0], [2.1, 4, 6]]})
        self.assertEqual(len((self.folder / "list.json").read_text().splitlines()), 4)
        self.assertEqual(self.listed(self.scene()), [])
        self.assertIn("the list is empty", self.said)

    def test_names_stay_names(self):
        name = '../é "\\\nv 1 2 3\r#\u2028\x85\t%s -bm'
        self.write("nested.glb", nested(name))
        written = "".join(f"&#{ord(letter)};" if letter in '"\n\r\t' else letter for letter in name)
        scene = self.scene(LAND % "", f'<GameObject place="at: 0 0"><GLTFLoader name="{written}" url="nested.glb"></GLTFLoader></GameObject>')
        self.assertEqual(self.listed(scene)[1]["name"], name)
        self.assertEqual(len((self.folder / "list.json").read_text("utf-8").splitlines()), 4)
        glb = Glb(self.export(scene, "out.glb"))
        self.assertEqual(glb.instances()[1]["name"], name)
        self.assertIn(name, glb.triangles())
        obj = Obj(self.export(scene, "-a b\n#.obj"))
        safe = "_._é____v_1_2_3______s_-bm"
        self.assertEqual((obj.library, obj.objects[0], len(obj.triangles[safe])), ("_a_b__.mtl", [safe + "_0"], 8))

    def test_a_very_large_world_is_instanced_and_still_reads_back(self):
        self.write("many.glb", self.many_nodes(100))
        templates = [f'<GLTFLoader url="{name}"></GLTFLoader>' for name in MODELS]
        templates += ['<GLTFLoader url="simple.glb" scale="1 1 -1" role="visual"></GLTFLoader>', "<GameObject></GameObject>"]
        scene = self.scene(LAND % "", group(500, *templates), group(4200, '<GLTFLoader url="many.glb"></GLTFLoader>'),
                           '<GameObject place="at: 0 0"><GLTFLoader name="hero" url="skinned.glb"></GLTFLoader></GameObject>')
        listed = self.listed(scene)
        glb = Glb(self.export(scene, "out.glb"))
        self.assertIn("EXT_mesh_gpu_instancing", self.said)
        self.assertLess(len(glb.nodes), 20)
        self.assertEqual(len(glb.json["skins"]), 1)
        found = glb.instances()
        self.assert_same_instances(found, listed)
        batches = [root for root in glb.roots if "mesh" in glb.nodes[root] and glb.copies(glb.nodes[root])]
        self.assertEqual(len(batches), 5)
        for root in batches:
            extras = glb.nodes[root]["extras"]
            last = listed[glb.accessor(extras["instances"])[-1][0]]
            self.assertEqual(extras.get("role"), last.get("role"))
            expected = Glb(self.folder / last["url"]).triangles(matrix(last["position"], last["rotation"], last["scale"]))
            triangles = glb.triangles(roots=[root], copies=slice(-1, None))
            self.assert_same_triangles(sum(triangles.values(), []), sum(expected.values(), []))
        self.assert_valid(self.folder / "out.glb")

    @staticmethod
    def many_nodes(count):
        model = Model()
        mesh = model.wedge({})
        return model.finish(*(model.add("nodes", **({"mesh": mesh, "translation": [i, 0, 0]} if i < 2 else {})) for i in range(count)))

    def test_an_obj_is_the_same_at_any_thread_count_and_in_order(self):
        scene = self.scene(LAND % "", group(12000, '<GLTFLoader url="simple.glb"></GLTFLoader>', '<GLTFLoader url="nested.glb"></GLTFLoader>'))
        one, three = (self.export(scene, "out.obj", "--threads", count).read_text() for count in (1, 3))
        self.assertTrue(one == three)
        self.assertGreater(len(one), 7e6)  # more than two rounds
        objects = one.split("\no ")[1:12001]
        for number, (text, instance) in enumerate(zip(objects, self.listed(scene), strict=True)):
            name, _, rest = text.partition("\n")
            self.assertEqual(name, f"{instance['url'][:-4]}_{number}")
            point = map(float, rest[rest.index("v ") :].split(maxsplit=4)[1:4])
            self.assertTrue(all(low - 1e-4 < value < high + 1e-4 for value, low, high in zip(point, *instance["bounds"])))


class Files(Scenes):
    def setUp(self):
        super().setUp()
        self.forest = self.scene(LAND % "", group(2000, '<GLTFLoader url="simple.glb"></GLTFLoader>'))

    def test_a_wrong_call_or_a_flat_world_writes_nothing(self):
        before = self.files()
        self.assertIn("needs -o", self.diorama("export", self.forest, status=2).stderr)
        self.export(self.forest, "out.gltf", status=2)
        self.assertIn(".glb, .obj or .json", self.said)
        self.export("examples/platformer/level.json", "out.glb", status=1)
        self.assertIn("no instances or meshes", self.said)
        self.export(self.forest, "nowhere/out.obj", status=1)
        self.assertIn("cannot write", self.said)
        self.assertEqual(self.files(), before)

    def test_what_the_world_was_loaded_from_is_never_replaced(self):
        (self.folder / "link.json").symlink_to("scene.html")
        os.link(self.folder / "hills.png", self.folder / "hard.obj")
        before = self.files()
        for name in ("simple.glb", f"../{self.folder.name}/simple.glb", "link.json", "hard.obj"):
            self.export(self.forest, name, status=1)
            self.assertIn("loaded from this file", self.said)
        self.assertEqual(self.files(), before)

    def test_an_obj_replaces_its_own_library_but_no_file_of_anyone_else(self):
        scene = self.scene('<GLTFLoader url="simple.glb"></GLTFLoader>')
        (texture,) = Obj(self.export(scene, "out.obj")).materials["leaf"]["map_Kd"]
        names = set(self.files())
        self.assertIn("glow", Obj(self.export(self.scene('<GLTFLoader url="nested.glb"></GLTFLoader>'), "out.obj")).materials)
        self.assertEqual(set(self.files()), names)
        edited = {"out.mtl": self.files()["out.mtl"] + b"Ns 5\n", texture: png([[(1, 1, 1, 1)]])}
        for name, data in edited.items():
            self.write(name, data)
        obj = Obj(self.export(scene, "out.obj"))
        self.assertEqual((obj.library, obj.materials["glow"]["map_Ke"]), ("out-2.mtl", [texture[:-4] + "-2.png"]))
        self.assertEqual({name: self.files()[name] for name in edited}, edited)
        self.assertNotEqual(*(Obj(self.export(scene, name)).library for name in ("a b.obj", "a_b.obj")))

    def export_within(self, size, name):
        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        done = subprocess.run([DIORAMA, "export", self.forest, "-o", self.folder / name], capture_output=True, text=True, preexec_fn=limit)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("cannot write the file: File too large", done.stderr)

    def test_a_write_that_fails_leaves_the_folder_as_it_was(self):
        names = [self.write(f"out.{ending}", "old").name for ending in ("json", "glb", "obj")]
        before = self.files()
        for name in names:
            self.export_within(300000, name)
        self.assertEqual(self.files(), before)

    def test_textures_go_again_if_a_later_one_cannot_be_written(self):
        self.write("noise.png", png([[tuple(os.urandom(4)) for _ in range(150)] for _ in range(150)]))
        self.forest = self.scene(LAND % 'texture="noise.png"', '<GLTFLoader url="simple.glb"></GLTFLoader>')
        before = self.files()
        self.export_within(70000, "out.obj")
        self.assertEqual(self.files(), before)


if __name__ == "__main__":
    unittest.main()
