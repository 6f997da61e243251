"""The lighthouse with no flame, its beam, and the shaft of light that marks a goal."""

from dataclasses import replace

from canvas import rgb
from island.buildings import lighthouse
from island.gltf import Clip, Model, Pose, glb
from island.mesh import LAMP, Face, Material, Mesh, box, join, lathe
from island.space import Vec

GLOW = 0xFFD678


def dark_lighthouse() -> Mesh:
    def unlit(face: Face) -> Face:
        return Face(tuple(replace(corner, color=rgb(0x34405C)) for corner in face.corners))

    return Mesh(tuple(unlit(face) if face.material == LAMP else face for face in lighthouse().faces))


def ray(near: float, far: float, length: float, opacity: float) -> Mesh:
    """Along Y, in lengths that are each fainter than the last."""
    rings = [(near + (far - near) * i / 12, length * i / 12, 0) for i in range(13)]
    return join(
        lathe(10, *rings[i : i + 2]).made_of(Material(f"ray-{i}", GLOW, opacity=round(opacity * (1 - i / 12) ** 1.5, 3)))
        for i in range(12)
    )


def beam() -> Model:
    """It stands where the lighthouse does."""
    hub = Vec(0, 16.6, 0)
    lamp = lathe(10, (1.38, 15.6, 0xFFFFFF), (1.38, 17.6, 0xFFFFFF)).made_of(LAMP)
    rays = ray(0.9, 7, 80, 0.55).turned(90).ringed(2).at(hub).on("rays")
    return Model(lamp + rays, {"rays": ("", hub)}, {"turn": Clip(10, 4, lambda phase: Pose({"rays": Vec(0, phase)}))})


def marker() -> Model:
    head = lathe(4, (0, 2.3, 0x806020), (0.45, 2.9, 0x806020), (0, 2.9, 0x806020)) + box(0.28, 0.4, 0.28, 0x806020).moved(y=2.9)
    spin = Clip(2, 8, lambda phase: Pose({"arrow": Vec(0, phase)}, {"arrow": Vec(0, abs(phase - 180) / 600)}))
    shaft = ray(0.12, 0.7, 45, 0.6).moved(y=3.8)
    return Model(head.made_of(LAMP).on("arrow") + shaft, {"arrow": ("", Vec())}, {"spin": spin})


def light_files() -> dict[str, bytes]:
    models: dict[str, Mesh | Model] = {"dark-lighthouse": dark_lighthouse(), "beam": beam(), "marker": marker()}
    return {f"models/{name}.glb": glb(name, model) for name, model in models.items()}
