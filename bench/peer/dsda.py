"""Runs dsda-doom's software renderer with no display, turning on the spot."""

import math
import os
import shutil
import struct
import subprocess
from pathlib import Path

PROGRAM = shutil.which("dsda-doom", path=os.environ.get("PATH", "") + ":/usr/games")
TURN = 256  # frames
EYE_HEIGHT = 41
# On a 16:9 screen its focal length is 3/8 of the width, and 1.2 times that downwards.
FOV = math.degrees(2 * math.atan(4 / 3))
MONSTERS = {7, 9, 16, 58, 64, 65, 66, 67, 68, 69, 71, 72, 84, 3001, 3002, 3003, 3004, 3005, 3006}
SETTINGS = [
    "screenblocks 11",
    "uncapped_framerate 0",
    "render_vsync 0",
    "render_wipescreen 0",
    "show_messages 0",
    "hudadd_demoprogressbar 0",
    "usegamma 0",
]

Thing = tuple[int, ...]  # x, y, degrees, type, flags


def map_lumps(wad: Path, level: str) -> dict[str, bytes]:
    data = wad.read_bytes()
    count, at = struct.unpack_from("<ii", data, 4)
    directory = [struct.unpack_from("<ii8s", data, at + 16 * i) for i in range(count)]
    names = [name.split(b"\0")[0].decode() for _, _, name in directory]
    first = names.index(level)
    return {names[i]: data[directory[i][0] : directory[i][0] + directory[i][1]] for i in range(first, first + 11)}


def things_of(lumps: dict[str, bytes]) -> list[Thing]:
    return list(struct.iter_unpack("<5h", lumps["THINGS"]))


def write_without_monsters(path: Path, lumps: dict[str, bytes], start: Thing | None = None) -> Path:
    """The map as a PWAD. Doom's monsters would walk about while ours stand still, so neither side gets any."""
    things = [thing for thing in things_of(lumps) if thing[3] not in MONSTERS and not (start and thing[3] == 1)]
    lumps = lumps | {"THINGS": b"".join(struct.pack("<5h", *thing) for thing in things + [start] * bool(start) if thing)}
    directory, at = b"", 12
    for name, data in lumps.items():
        directory += struct.pack("<ii8s", at, len(data), name.encode())
        at += len(data)
    path.write_bytes(struct.pack("<4sii", b"PWAD", len(lumps), at) + b"".join(lumps.values()) + directory)
    return path


def yaw_of_frame(start: Thing, frame: int) -> float:
    return start[2] // 45 * 45 + (frame + 2) * 360 / TURN


def turn(shim: Path, base: Path, pwad: Path, level: str, size: str, frames: int, every: int = 0) -> list[list[float]]:
    """Gives the wall and CPU time of each frame. With `every`, it leaves frames beside the PWAD, as NUMBER.ppm."""
    assert PROGRAM
    folder = pwad.parent
    episode, number = (1, int(level[3:])) if level.startswith("MAP") else (int(level[1]), int(level[3]))
    header = bytes([109, 2, episode, number, 0, 0, 0, 1, 0, 1, 0, 0, 0])
    (folder / "turn.lmp").write_bytes(header + bytes([0, 0, 1, 0]) * (frames + 2) + b"\x80")
    (folder / "dsda.cfg").write_text("\n".join(SETTINGS) + "\n")
    (folder / "times").unlink(missing_ok=True)
    env = {"HOME": str(folder), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    env |= {"LD_PRELOAD": str(shim.resolve()), "PEER_TIMES": "times"}
    env |= {"PEER_FRAMES": ".", "PEER_EVERY": str(every)} if every else {}
    words = [PROGRAM, "-iwad", str(base.resolve()), "-file", pwad.name, "-config", "dsda.cfg", "-nosound"]
    words += ["-no_message_box", "-vidmode", "sw", "-geom", size + "w", "-timedemo", "turn.lmp"]
    done = subprocess.run(words, cwd=folder, env=env, capture_output=True, text=True, timeout=300)
    if not (folder / "times").exists():
        raise RuntimeError(f"dsda-doom drew nothing:\n{done.stdout}{done.stderr}")
    return [[float(time) for time in line.split()] for line in (folder / "times").read_text().splitlines()]
