"""Everything that is made for the island, by its path under `examples/island/`."""

from .animals import animal_models
from .buildings import building_models
from .gltf import Model, glb
from .ground import ground_files
from .mesh import Mesh
from .people import people_models
from .plants import plant_models
from .sky import sky_png
from .sounds import sound_files
from .things import thing_models


def model_files() -> dict[str, bytes]:
    models: dict[str, Mesh | Model] = {
        **plant_models(),
        **building_models(),
        **thing_models(),
        **people_models(),
        **animal_models(),
    }
    return {f"models/{name}.glb": glb(name, model) for name, model in models.items()}


def island_files() -> dict[str, bytes]:
    maps = {f"maps/{name}": data for name, data in (ground_files() | {"sky.png": sky_png()}).items()}
    return model_files() | maps | {f"sounds/{name}": data for name, data in sound_files().items()}
