"""Every shape of the grammar examples, by its path under `examples/`."""

from .gardens import garden_shapes
from .houses import house_shapes
from .landmarks import landmark_shapes
from .obj import obj_files
from .streets import street_shapes


def grammar_files() -> dict[str, bytes]:
    return obj_files("town/shapes", house_shapes() | street_shapes() | garden_shapes() | landmark_shapes())
