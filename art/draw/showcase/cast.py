"""The people and the lambs, each drawn from eight sides."""

from collections.abc import Sequence
from dataclasses import replace

from canvas import rgb
from island.animals import sheep
from island.buildings import DARK_WOOD, GOLD, PLASTER, RED
from island.gltf import Model, Pose
from island.mesh import Mesh, ball, box, drum, lathe, rod
from island.people import body, farmer, fisher, idle, skeleton, wave
from island.space import Vec

from .sheets import Clips, sheet_files, switched
from .turntable import views

# How far the model is turned, to the viewer's right, by the ending of a clip's name.
VIEWS = {"": 0, "_se": 45, "_e": 90, "_ne": 135, "_n": 180, "_nw": 225, "_w": 270, "_sw": 315}
STEEL = 0xB8C0D0


def warden() -> Mesh:
    helmet = lathe(8, (0, 0, STEEL), (0.29, -0.03, STEEL), (0.2, 0.05, STEEL), (0.15, 0.16, STEEL), (0, 0.22, STEEL))
    plume = ball(0.08, RED, 5, 2).scaled(0.7, 1, 2).moved(0, 0.25, -0.06)
    moustache = box(0.09, 0.04, 0.03, 0xB8602C).turned(z=-15).moved(0.05, 1.14, 0.17).paired()
    badge = drum(4, 0.07, 0.02, GOLD).turned(y=45).turned(90).moved(0, 0.88, 0.135)
    plates = ball(0.1, STEEL, 5, 2).moved(0.21, 1).paired()
    pike = rod(Vec(0.3, 0, 0.12), Vec(0.3, 1.45, 0.12), 0.025, DARK_WOOD) + drum(4, 0.07, 0.25, STEEL, 0.05).moved(
        0.3, 1.45, 0.12
    )
    head = (helmet + plume).turned(-10).moved(0, 1.35, -0.01) + moustache
    return body(0xF0BC94, 0xB8602C, 0xA82C38, 0x4A5068) + head.on("head") + (badge + plates).on("chest") + pike


def turned_clips(
    name: str, model: Model, size: tuple[int, int], parameter: str, clips: dict[str, tuple[float, Sequence[Pose]]]
) -> dict[str, bytes]:
    rows: Clips = {}
    for clip, (fps, poses) in clips.items():
        frames = [views(model, pose, size, 44, list(VIEWS.values())) for pose in poses]
        rows |= {clip + side: (fps, [frame[i] for frame in frames]) for i, side in enumerate(VIEWS)}
    return sheet_files(name, rows, *switched(parameter, *clips))


def cast_files() -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name, mesh in {"keeper": fisher(), "shepherd": farmer(), "warden": warden()}.items():
        standing, waving = [idle(90 * i + 45) for i in range(4)], [wave(30 * i) for i in range(4)]
        clips = {"idle": (1.5, standing), "talk": (7, waving)}
        files |= turned_clips(name, Model(mesh, skeleton()), (64, 80), "talking", dict(clips))
    lamb = sheep()
    fleece = lamb.mesh.changed(lambda c: replace(c, color=rgb(PLASTER | 0x090C20)) if c.color[0] > 150 else c)
    graze, walk = lamb.clips["idle"].pose, lamb.clips["walk"].pose
    gaits = {"idle": (2.0, [graze(phase) for phase in (0, 45, 90, 130)]), "walk": (12, [walk(90 * i) for i in range(4)])}
    return files | turned_clips("lamb", replace(lamb, mesh=fleece), (80, 56), "speed", dict(gaits))
