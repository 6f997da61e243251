"""Writes the maps from other programs that the manual's commands name."""

import json
import os
from pathlib import Path

from support import build_map, tiled, wad

for name in ("freedoom1.wad", "freedoom2.wad"):
    Path(name).symlink_to(Path(os.environ["FREEDOOM"]).with_name(name))

art = {"TILES000.ART": build_map.tiles(), "PALETTE.DAT": build_map.palette()}
Path("house.map").write_bytes(build_map.random_map(7))
Path("game.grp").write_bytes(build_map.group(art | {"E1L2.MAP": build_map.random_map(7)}))
Path("games/duke3d").mkdir(parents=True)
for name, data in art.items():
    Path("games/duke3d", name).write_bytes(data)

brick, floor = wad.side(0, middle=b"STARTAN3"), wad.sector(floor_flat=b"FLOOR4_8", ceiling_flat=b"CEIL3_5")
Path("my-map.wad").write_bytes(wad.wad(wad.level([floor], wad.ring(wad.box(0, 0, 256, 256), brick), [(64, 64, 0, 1, 7)], "MAP01"), b"PWAD"))

Path("tiles.png").write_bytes(tiled.noise(48, 32))
for name in ("cave.tmx", "my-map.tmx"):
    Path(name).write_text(tiled.tmx(tiled.tileset(), tiled.layer([[1, 2], [3, 4]])))
level = {"identifier": "Top", "pxWid": 32, "pxHei": 32, "layerInstances": []}
Path("world.ldtk").write_text(json.dumps({"jsonVersion": "1.5.3", "defs": {"layers": [], "tilesets": [], "entities": []}, "levels": [level]}))
frame = {"filename": "idle", "frame": {"x": 0, "y": 0, "w": 16, "h": 16}, "duration": 100}
Path("export.json").write_text(json.dumps({"frames": [frame], "meta": {"image": "tiles.png"}}))
