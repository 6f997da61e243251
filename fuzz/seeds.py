"""Writes each fuzz target's first inputs, from the examples, the manual and the tests. Usage: seeds.py BUILD_FOLDER"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SMALL_WORLDS = ROOT / "tests/frozen/0.1/worlds"
LARGEST = 64 * 1024


def files(*patterns: str, folder: Path = ROOT) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(folder.glob(pattern))]


def blocks(language: str, holding: str = "") -> list[bytes]:
    pages = [page.decode() for page in files("README.md", "docs/**/*.md")]
    found = [block for page in pages for block in re.findall(rf"^```{language}\b.*?\n(.*?)^```", page, re.M | re.S)]
    return [block.encode() for block in found if holding in block]


def lightened(scene: bytes) -> bytes:
    """With small assets in place of its own, and a small heightmap in place of hills, a scene loads many times as fast."""
    stand_ins = {b"glb": b"models/rock.glb", b"png": b"art/heights.png", b"wav": b"art/blip.wav", b"json": b"hero.anim.json", b"grammar": b"city.grammar"}
    scene = re.sub(rb'(?<=")[^"]+\.(glb|png|wav|json|grammar)(?=")', lambda url: stand_ins[url[1]], scene)
    scene = re.sub(rb'count="\d+"', b'count="9"', scene)
    return scene if b"heightmap=" in scene else re.sub(rb"<Terrain\b", b'<Terrain heightmap="art/heights.png"', scene)


def packs(build: Path) -> list[bytes]:
    for kind in ("grammar", "animator"):
        pack: list[str | Path] = [build / "diorama", "pack", ROOT / "examples/starters" / kind, "-o", build / f"{kind}.diorama"]
        subprocess.run(pack, check=True, capture_output=True)
    return files("*.diorama", folder=build)


def seeds(build: Path) -> dict[str, list[bytes]]:
    maps = build / "tests/maps"
    maps.parent.mkdir(exist_ok=True)
    subprocess.run([sys.executable, "-B", ROOT / "tests/support/write_maps.py", maps], check=True)
    sectors = files("examples/**/*.toml", "tests/levels/*.toml") + blocks("toml")
    levels = files("examples/*/level.json", "examples/library/*.json") + blocks("json", '"objects"')
    scenes = files("examples/**/*.html", "examples/**/*.xml") + blocks("html")
    grammars = files("examples/**/*.grammar") + blocks("(?:text|grammar)", ":=")
    models = files("examples/island/models/*.glb", "examples/*/shapes/*.obj", "tests/models/*") + files("models/*", folder=SMALL_WORLDS)
    pictures = files("examples/slopes/tiles/*.png", "art/sprites/*.png")[:8]
    return {
        "sector": sectors,
        "doom": files("*.wad", folder=maps),
        "build": files("*.map", "*.grp", folder=maps),
        "level2d": levels,
        "tiles": files("tests/levels/cave.*"),
        "animator": files("examples/**/*.anim.json", "examples/**/sprites.json", "art/sprites/*.json") + blocks("json", '"states"'),
        "terrain": [lightened(scene) for scene in scenes] + files("*.html", "*.xml", folder=SMALL_WORLDS),
        "grammar": grammars,
        "assets": [seed for seed in models + pictures if len(seed) < LARGEST / 4],
        "script": files("examples/**/*.lua") + blocks("lua"),
        "pack": packs(build),
        "recording": [text[:400] for text in files("examples/*/walkthrough.txt")],
        "patches": [seed for seed in sectors + levels + scenes + grammars if len(seed) < LARGEST / 8],
    }


def main(build: Path) -> None:
    for target, inputs in seeds(build).items():
        folder = build / "corpus" / target
        folder.mkdir(parents=True, exist_ok=True)
        for index, seed in enumerate(seed for seed in inputs if len(seed) <= LARGEST):
            (folder / f"seed-{index}").write_bytes(seed)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
