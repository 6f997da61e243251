"""Our frames of Freedoom against those of dsda-doom."""

import os
import sys
import unittest
from pathlib import Path

from support.cli import FREEDOOM, CommandTest

sys.path.append("bench")
from peer import dsda

SHIM = Path(os.environ.get("PEER_SHIM", "build/libpeer_shim.so"))
WIDTH, HEIGHT, PATCH = 640, 360, 8


def means(pixel):
    """Of patches of the frame, but for those that the pistol may cover. They hide that Doom has only 256 colours
    and samples pixels at their corners."""
    for top in range(0, HEIGHT, PATCH):
        for left in range(0, WIDTH, PATCH):
            if top < HEIGHT * 0.65 or abs(left - WIDTH / 2) > WIDTH / 8:
                points = [pixel(x, y) for y in range(top, top + PATCH) for x in range(left, left + PATCH)]
                yield [sum(channel) / len(points) for channel in zip(*points)]


class Frames(CommandTest):
    def test_the_same_views_look_the_same(self):
        self.need(FREEDOOM.exists() and dsda.PROGRAM, "Freedoom or dsda-doom is not installed")
        # Among them are bars, sprites, patches that overhang, open sky, and a shut sky that hides a closet.
        for level, start in [
            ("E1M7", None),
            ("E1M1", (144, 1952, 315, 1, 7)),
            ("E4M7", (-1208, 104, 45, 1, 7)),
            ("MAP29", (5392, -368, 180, 1, 7)),
            ("MAP17", (64, 360, 225, 1, 7)),
            ("MAP12", None),
        ]:
            base = FREEDOOM.with_name("freedoom2.wad") if level.startswith("MAP") else FREEDOOM
            lumps = dsda.map_lumps(base, level)
            sectors = lumps["SECTORS"]  # with no flickering lights
            lumps["SECTORS"] = b"".join(sectors[i : i + 22] + bytes(2) + sectors[i + 24 : i + 26] for i in range(0, len(sectors), 26))
            start = start or [thing for thing in dsda.things_of(lumps) if thing[3] == 1][-1]
            pwad = dsda.write_without_monsters(self.folder / "map.wad", lumps, start)
            dsda.turn(SHIM, base, pwad, level, f"{WIDTH}x{HEIGHT}", 4, every=2)
            theirs = (self.folder / "2.ppm").read_bytes()[-3 * WIDTH * HEIGHT :]
            eye = self.as_json("play", pwad, "--base", base, "--headless", "--steps", 0, "--dump")["player"]["position"]
            camera = ",".join(map(str, [*eye, dsda.yaw_of_frame(start, 2)]))
            ours = self.render(pwad, "--base", base, "--size", f"{WIDTH}x{HEIGHT}", "--fov", dsda.FOV, "--camera", camera)
            pairs = list(zip(means(lambda x, y: ours[y][x]), means(lambda x, y: theirs[3 * (y * WIDTH + x) : 3 * (y * WIDTH + x + 1)])))
            alike = sum(max(abs(a - b) for a, b in zip(*pair)) <= 16 for pair in pairs) / len(pairs)
            print(f"{level}: {alike:.1%} alike")
            self.assertGreater(alike, 0.97, level)


if __name__ == "__main__":
    unittest.main()
