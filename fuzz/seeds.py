"""Writes each fuzz target's first inputs, from the examples, the manual and the tests. Usage: seeds.py BUILD_FOLDER"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LARGEST = 64 * 1024


def files(*patterns: str, folder: Path = ROOT) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(folder.glob(pattern))]


def blocks(language: str, holding: str = "") -> list[bytes]:
    pages = [page.decode() for page in files("README.md", "docs/**/*.md")]
    found = [block for page in pages for block in re.findall(rf"^```{language}\b.*?\n(.*?)^```", page, re.M | re.S)]
    return [block.encode() for block in found if holding in block]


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
    models = files("examples/island/models/*.glb", "examples/*/shapes/*.obj", "tests/models/*")
    pictures = files("examples/slopes/tiles/*.png", "art/sprites/*.png")[:8]
    return {
        "sector": sectors,
        "doom": files("*.wad", folder=maps),
        "build": files("*.map", "*.grp", folder=maps),
        "level2d": levels,
        "tiles": files("tests/levels/cave.*"),
        "animator": files("examples/**/*.anim.json", "examples/**/sprites.json", "art/sprites/*.json") + blocks("json", '"states"'),
        "terrain": scenes,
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
