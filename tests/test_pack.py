"""diorama pack, and playing what it makes. Python's zipfile, zip and unzip are the independent readers and writers."""

import json
import os
import shutil
import struct
import subprocess
import unittest
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import wad
from support.cli import DIORAMA, CommandTest

MANIFEST = "diorama-pack.json"
NOT_GAMES = ("library", "starters")
EXAMPLES = [path for path in sorted([*Path("examples").iterdir(), *Path("examples/starters").iterdir()]) if path.name not in NOT_GAMES]
PICTURE = Path("examples/starters/sector/textures/oak.png").read_bytes()
OTHER_PICTURE = Path("examples/starters/sector/textures/stone.png").read_bytes()
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def room(*textures, head=""):
    """A level of one room for each texture."""
    text = f'{head}\n[player]\nsector = "r0"\nx = 1\ny = 1\nz = 1\n'
    for i, texture in enumerate(textures):
        x, wall = i * 3, f'{{texture = "{texture}"}}'
        text += f'[[sectors]]\nname = "r{i}"\nfloor = {{z = 0, texture = "{texture}"}}\nceiling = {{z = 2, texture = "{texture}"}}\n'
        text += f'[[sectors.loops]]\nname = "border"\nv = [{x},0, {x + 2},0, {x + 2},2, {x},2]\nwalls = [{wall}, {wall}, {wall}, {wall}]\n'
    return text


def field(*doors):
    tags = "".join(f'<Door name="d{i}" pos="{i * 9} 0 -4" to="{to}"/>' for i, to in enumerate(doors))
    return f'<Scene><Terrain max-height="0" world-size="64"/><Player pos="0 0 0"/>{tags}</Scene>'


class PackTest(CommandTest):
    def files(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            self.write(name, content)

    def pack(self, game, *words, name="game.diorama", **options):
        self.done = self.diorama("pack", self.folder / game, "-o", self.folder / name, *words, **options)
        return self.folder / name

    def contents(self, pack):
        with zipfile.ZipFile(pack) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def zipped(self, files, name="made.diorama", method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(self.folder / name, "w", method) as archive:
            for entry, content in files.items():
                archive.writestr(entry, content)
        return self.folder / name

    def game_of(self, files, **manifest):
        return self.zipped({MANIFEST: json.dumps({"format": 1, "start": next(iter(files))} | manifest)} | files)

    def picture(self, world, *words):
        self.diorama("render", world, "--size", "96x54", "-o", self.folder / "out.png", *words)
        return (self.folder / "out.png").read_bytes()

    def refused(self, pack, reason):
        self.assertIn(reason, self.diorama("check", pack, status=1).stderr)


class Examples(PackTest):
    def test_each_looks_the_same_from_its_pack(self):
        for example in EXAMPLES:
            with self.subTest(example):
                pack = self.pack(example.resolve())
                start = example / Path(json.loads(self.contents(pack)[MANIFEST])["start"]).name
                self.assertEqual(self.picture(pack), self.picture(start))

    def test_every_packed_file_matters(self):
        """Without any one of them, checking says something else, or else the game plays or looks otherwise."""

        def outcome(files, number, *words):
            folder = self.folder / str(number)
            folder.mkdir(exist_ok=True)
            self.zipped(files, f"{number}/game.diorama", zipfile.ZIP_STORED)
            done = subprocess.run([DIORAMA, *words, "game.diorama", "--threads", "1"], cwd=folder, capture_output=True)
            self.assertIn(done.returncode, (0, 1), done.stderr)
            return done.stdout, done.stderr, words[0] == "render" and (folder / "out.png").read_bytes()

        def matters(files, name, number, checked):
            rest = {other: content for other, content in files.items() if other != name}
            slower = [("play", "--headless", "--steps", "5", "--dump"), ("render", "--size", "320x180", "-o", "out.png")]
            return outcome(rest, number, "check") != checked or any(outcome(rest, number, *words) != outcome(files, number, *words) for words in slower)

        # The others take long to load, and name their files in no other way.
        for example in ["keep", "hamlet", "physics", "platformer", "rpg", "starters/animator", "starters/sector"]:
            files = self.contents(self.pack(Path("examples", example).resolve()))
            checked = outcome(files, 0, "check")
            with self.subTest(example), ThreadPoolExecutor(2) as pool:
                results = pool.map(lambda item: matters(files, item[1], item[0], checked), enumerate(files))
                self.assertEqual([name for name, result in zip(files, results) if not result], [])

    def test_export_and_bench_read_a_pack_and_nothing_is_written(self):
        pack = self.pack(Path("examples/hamlet").resolve())
        empty = self.folder / "empty"
        empty.mkdir()
        places = {"HOME": str(empty), "TMPDIR": str(empty), "XDG_DATA_HOME": str(empty)}
        self.diorama("play", pack, "--headless", "--steps", 5, cwd=empty, env=places)
        self.assertEqual(sorted(self.folder.rglob("*")), [empty, pack])
        for source, name in (pack, "packed.glb"), ("examples/hamlet/hamlet.html", "loose.glb"):
            self.diorama("export", source, "-o", self.folder / name)
        self.assertEqual((self.folder / "packed.glb").read_bytes(), (self.folder / "loose.glb").read_bytes())
        self.assertIn("load_ms", self.as_json("bench", pack, "--json", "--frames", 1, "--size", "32x18"))


class Gathering(PackTest):
    def test_it_follows_doors_and_scripts_and_lists_the_rest(self):
        used = {
            "main.xml": field("inner/cave.xml"),
            "inner/cave.xml": field("../main.xml"),
            "inner/cave.lua": 'require "../lib/story"\ndiorama.on("start", function() diorama.state.where = "cave" end)',
            "lib/story.lua": 'diorama.sound("ding.wav")\ndiorama.door("../secret.toml")',
            "lib/ding.wav": next(Path("art/sounds").glob("*.wav")).read_bytes(),
            "secret.toml": room("OAK"),
            "textures/oak.png": PICTURE,
        }
        unused = {"textures/pine.png": PICTURE, "notes.txt": "", "drafts/a.xml": field(), "drafts/b.xml": field(), ".git/HEAD": ""}
        self.files({f"g/{name}": content for name, content in (used | unused).items()})
        pack = self.pack("g", name="g/game.diorama")
        contents = self.contents(pack)
        self.assertEqual(json.loads(contents.pop(MANIFEST)), {"format": 1, "start": "main.xml"})
        self.assertEqual(contents, {name: (self.folder / "g" / name).read_bytes() for name in used})
        left = [f"left out: {self.folder}/g/{name}" for name in ("drafts/", "notes.txt", "textures/pine.png")]
        self.assertEqual(self.done.stdout.splitlines(), [f"{pack}: 7 files, {pack.stat().st_size} bytes, starting in main.xml", *left])

        pack = pack.rename(self.folder / "moved é.bin")
        shutil.rmtree(self.folder / "g")
        dump = self.as_json("play", pack, "--headless", "--steps", 100, "--dump", "--input", self.write("walk.txt", "0 +forward\n"))
        self.assertEqual((dump["file"], dump["state"]), (f"{pack}/inner/cave.xml", {"where": "cave"}))

    def test_files_above_and_in_assets_keep_their_order_of_search(self):
        self.files({"g/levels/one.toml": room("near", "both", "../../g/up", "sub/../here"), "g/textures/near.png": PICTURE, "g/up.png": PICTURE})
        self.files({"g/levels/here.png": PICTURE, "g/levels/sub/unused.png": PICTURE, "g/levels/both.png": PICTURE, "far/far/away/both.png": OTHER_PICTURE})
        assets = ("--assets", self.folder / "far/far/away")
        pack = self.pack("g", *assets)
        names = ["_assets/both.png", MANIFEST, "g/levels/here.png", "g/levels/one.toml", "g/levels/sub/", "g/textures/near.png", "g/up.png"]
        self.assertEqual(list(self.contents(pack)), names)
        view = ("--camera", "4,1,1,0,0")
        self.assertEqual(self.picture(pack, *view), self.picture(self.folder / "g/levels/one.toml", *assets, *view))
        self.assertNotEqual(self.picture(pack, *view), self.picture(self.folder / "g/levels/one.toml", *view))

    def test_options_are_kept_and_the_players_win(self):
        city = Path("examples/starters/grammar/city.grammar").resolve()
        pack = self.pack(city, "--seed", 2**63 + 1)
        self.assertEqual(self.picture(pack), self.picture(city, "--seed", 2**63 + 1))
        self.assertEqual(self.picture(pack, "--seed", 0), self.picture(city, "--seed", 0))
        town = Path("examples/town/town.grammar").resolve()
        pack = self.pack(town, "-d", 12)
        stats = lambda *words: self.as_json("check", "--json", *words)["stats"]
        self.assertEqual([stats(pack), stats(pack, "-d", 15)], [stats(town, "-d", 12), stats(town, "-d", 15)])

    def test_a_pwad_takes_its_base(self):
        lines = wad.ring(wad.box(0, 0, 256, 256), wad.side(0, middle=b"WALL"))
        self.files({"mod/main.wad": wad.wad(wad.level([wad.sector()], lines, [(128, 128, 0, 1, 7)]), b"PWAD"), "games/art.wad": wad.wad(wad.art())})
        base = ("--base", self.folder / "games/art.wad")
        pack = self.pack("mod", *base)
        self.assertEqual(list(self.contents(pack)), ["_base/art.wad", MANIFEST, "main.wad"])
        self.assertEqual(self.picture(pack), self.picture(self.folder / "mod/main.wad", *base))

    def test_the_bytes_depend_on_nothing_but_the_game(self):
        for place in "a", "b/c":
            self.files({f"{place}/g/levels/one.toml": room("oak"), f"{place}/g/textures/oak.png": PICTURE})
        first = self.pack("a/g").read_bytes()
        os.utime(self.folder / "b/c/g/textures/oak.png", (1, 1))
        os.chmod(self.folder / "b/c/g/levels/one.toml", 0o700)
        (self.folder / "link").symlink_to("b/c/g/levels")
        for cwd, game in ("b/c/g", "."), ("b/c/g/levels", "one.toml"), ("a", "../b/c/g/"), (".", "link"):
            self.diorama("pack", game, "-o", self.folder / "again", cwd=self.folder / cwd)
            self.assertEqual((self.folder / "again").read_bytes(), first, game)

    def test_the_first_world(self):
        start = lambda: json.loads(self.contents(self.pack("g"))[MANIFEST])["start"]
        (self.folder / "g").mkdir()
        self.pack("g", status=1)
        self.assertIn("there is no world in this folder", self.done.stderr)
        self.files({"g/z.xml": field("b.xml"), "g/b.xml": field("a.xml"), "g/a.xml": field("b.xml")})
        self.assertEqual(start(), "z.xml")
        self.files({"g/a.xml": field("z.xml")})
        self.pack("g", status=1)
        self.assertRegex(self.done.stderr, r"could start in any of 3 worlds: .*a\.xml, .*b\.xml, .*z\.xml\n.*fix: give the first world")
        self.files({"g/G.xml": field()})
        self.assertEqual(start(), "G.xml")
        self.files({"g/main.xml": field(), "g/main.lua": ""})
        self.assertEqual(start(), "main.xml")

    def test_a_failure_leaves_the_old_pack_and_nothing_else(self):
        self.write("game.diorama", "old")
        self.files({"broken/main.xml": field("b.xml"), "broken/b.xml": "<Scene>", "shape.obj": TRIANGLE})
        self.files({"rooted/main.grammar": f'node A = mesh("{self.folder}/shape.obj")\nstart A\n'})
        self.files({"clash/" + MANIFEST: Path("examples/library/springs.json").read_text().replace("Spring", "Static")})
        self.files({"nested/main.xml": field("inner.zip")})
        self.game_of({"a.xml": field()}).rename(self.folder / "nested/inner.zip")
        before = sorted(self.folder.rglob("*"))
        reasons = {"broken": "the game has errors", "rooted": "not by an absolute one", "clash": "would both be", "nested": "cannot hold a pack"}
        for game, reason in (reasons | {"nested/inner.zip": "packed already", "absent": "cannot open"}).items():
            self.assertEqual(self.pack(game, status=1).read_text(), "old")
            self.assertIn(reason, self.done.stderr)
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def test_wrong_outputs(self):
        self.files({"g/main.xml": field()})
        self.assertEqual(self.pack("g", name="g/main.xml", status=1).read_text(), field())
        self.assertIn("is part of the game", self.done.stderr)
        self.pack("g", name="absent/game.diorama", status=1)
        self.assertIn("cannot write", self.done.stderr)
        self.assertIn("needs -o OUT", self.diorama("pack", self.folder / "g", status=2).stderr)

    def test_every_one_of_many_files_is_found(self):
        names = [f"{i % 7}/{i}" for i in range(1500)]
        dot = wad.png(1, 1, lambda x, y: 1)
        self.files({"g/main.toml": room(*names)} | {f"g/{name}.png": dot for name in names})
        pack = self.pack("g")
        self.assertEqual(len(self.contents(pack)), 1502)
        self.assertEqual(self.as_json("check", "--json", pack)["warnings"], len(names) - 1)  # each room but the first is out of reach


class Opening(PackTest):
    def setUp(self):
        super().setUp()
        self.files({"g/main.toml": room("oak"), "g/textures/oak.png": PICTURE})
        self.good = self.pack("g")

    def test_other_tools_read_and_write_packs(self):
        self.need(shutil.which("zip") and shutil.which("unzip"), "zip and unzip are not installed")
        expected, out = self.picture(self.good), self.folder / "unzipped"
        done = subprocess.run(["unzip", "-q", self.good, "-d", out], capture_output=True, check=True)
        self.assertEqual((done.stderr, (out / "textures/oak.png").read_bytes()), (b"", PICTURE))
        subprocess.run(["zip", "-qr9", "../zipped.diorama", "."], cwd=out, check=True)
        self.assertEqual(self.picture(self.folder / "zipped.diorama"), expected)
        self.assertEqual(self.picture(self.zipped(dict(reversed(self.contents(self.good).items())))), expected)
        # zip keeps our comment, but not our order.
        self.files({"unzipped/main.toml": room("a"), "unzipped/a.png": PICTURE})
        subprocess.run(["zip", "-q", self.good, "main.toml", "a.png"], cwd=out, check=True)
        self.assertEqual(self.picture(self.good), expected)

    def test_a_pack_is_not_changed(self):
        before = self.good.read_bytes()
        for path in self.good, self.good / "main.toml":
            self.assertIn("a pack is for playing", self.diorama("set", path, "/player/x", "1.5", status=1).stderr)
            self.assertIn("a pack is for playing", self.diorama("edit", path, status=1).stderr)
        self.assertEqual(self.good.read_bytes(), before)

    def test_nothing_in_a_pack_reaches_outside(self):
        """Each game loads without a word from a folder in the pack's place."""
        self.files({"out.png": PICTURE, "out.obj": TRIANGLE, "out.xml": field(), "out.lua": "", "out.grammar": "node B box\n"})
        games = [
            {"a.toml": room("../out")},
            {"a.toml": room("out", head='assets = ".."')},
            {"in/a.toml": room("..\\\\..\\\\out")},
            {"a.xml": field("../out.xml")},
            {"a.xml": field(), "a.lua": 'require "../out"'},
            {"a.xml": field().replace("</Scene>", '<GLTFLoader url="%2e%2e/out.obj"/></Scene>')},
            {"a.grammar": 'node A = mesh("../out.obj")\nstart A\n'},
            {"a.grammar": f'node A = mesh("{self.folder}/out.obj")\nstart A\n'},
        ]
        problems = lambda path: json.loads(subprocess.run([DIORAMA, "check", "--json", path], capture_output=True).stdout)["diagnostics"]
        for files in games:
            with self.subTest(files):
                self.files({f"loose/{name}": content for name, content in files.items()})
                self.assertEqual(problems(self.folder / "loose" / next(iter(files))), [])
                self.assertIn("out", "".join(problem["message"] for problem in problems(self.game_of(files))))
                shutil.rmtree(self.folder / "loose")
        done = self.diorama("check", self.game_of({"a.toml": room("out")}), "--assets", self.folder)
        self.assertRegex(done.stderr, r'(?s)(?=.*--assets is ignored)(?=.*"out")')
        self.refused(self.good / "../out.xml", "leads out of the pack")

    def test_bad_manifests(self):
        files = {"a.xml": field()}
        for key in "start", "assets", "base":
            for path in "../out.xml", "/out.xml":
                self.refused(self.game_of(files, **{key: path}), "not a plain path within the pack")
        self.refused(self.game_of(files, format=2, shiny=True), "use a newer release")
        self.refused(self.game_of(files, start="b.xml"), "no such file in the pack")
        self.refused(self.game_of(files, seed="-1"), "a string of digits")
        self.refused(self.zipped(files), "cannot read the pack's manifest")
        self.refused(self.zipped({MANIFEST: "[]"}), "must be a JSON object")
        self.refused(self.zipped({MANIFEST: "{"}), f"{MANIFEST}:1:")

    def patched(self, source, name, offset, form, *values):
        """With a field of one entry's record in the directory changed."""
        data = bytearray(source.read_bytes())
        struct.pack_into(form, data, data.rindex(name.encode()) - 46 + offset, *values)
        return self.write("patched.diorama", data)

    def test_bad_archives(self):
        data = self.good.read_bytes()
        for size in 4, 100, len(data) // 2, len(data) - 1:
            self.refused(self.write("cut", data[:size]), "it is cut short")
        self.refused(self.write("empty.diorama", ""), "not a ZIP archive")
        for name in "../x", "/x", "a//b", "a/./b", "a\\b":
            self.refused(self.game_of({"a.xml": field(), name: ""}), "its name")
        self.refused(self.zipped(self.contents(self.good), method=zipfile.ZIP_BZIP2), "other than deflate")
        self.refused(self.patched(self.good, "main.toml", 8, "<H", 1), "it is encrypted")
        self.refused(self.patched(self.good, "main.toml", 16, "<I", 0), "checksum is wrong")
        self.refused(self.patched(self.good, "main.toml", 42, "<I", 0), "overlaps another file")
        self.refused(self.patched(self.good, "main.toml", 20, "<I", 1000), "it overlaps another file")
        self.refused(self.patched(self.good, "main.toml", 20, "<I", 10**8), "it is cut short")
        self.refused(self.patched(self.good, "main.toml", 0, "<I", 0), "list of files is damaged")
        self.refused(self.write("unsorted.diorama", data.replace(b"main.toml", b"zain.toml")), "out of place in the index")
        twice = self.game_of({"a.xml": field(), "b.xml": field()}).read_bytes().replace(b"b.xml", b"a.xml")
        self.refused(self.write("twice.diorama", twice), "it is there twice")

    def test_bombs(self):
        self.refused(self.patched(self.good, "main.toml", 24, "<I", 2**28 + 1), "larger than the limit, 256 MiB")
        self.refused(self.patched(self.good, "main.toml", 24, "<I", 2**28), "cannot be the size")
        self.refused(self.patched(self.good, "main.toml", 24, "<I", 10), "not the size that the pack says")
        pack = self.game_of({"a.xml": field()} | {f"noise{i}": os.urandom(2**18) for i in range(2)})
        for name in "noise0", "noise1":
            pack = self.patched(pack, name, 24, "<I", 2**28)
        self.refused(pack, "would unpack to 512 MiB")


if __name__ == "__main__":
    unittest.main()
