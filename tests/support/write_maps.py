"""Writes the maps that the C tests read, into the folder given."""

import sys
from pathlib import Path

import build_map
import wad

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
for version in (7, 8, 9):
    (folder / f"build{version}.map").write_bytes(build_map.random_map(version))
(folder / "TILES000.ART").write_bytes(build_map.tiles())
(folder / "PALETTE.DAT").write_bytes(build_map.palette())
(folder / "untidy.wad").write_bytes(wad.wad(wad.untidy_map()))
