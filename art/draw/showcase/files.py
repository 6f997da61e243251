"""Everything that is made for the showcase, by its path under `examples/showcase/`."""

from .cast import cast_files
from .cave import cave_files
from .lights import light_files
from .skies import sky_files
from .sounds import sound_files
from .trinkets import trinket_files


def showcase_files() -> dict[str, bytes]:
    sprites = {f"sprites/{name}": data for name, data in (cast_files() | trinket_files()).items()}
    return sprites | cave_files() | light_files() | sky_files() | sound_files()
