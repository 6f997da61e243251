"""Every shape of the grammar examples, by its path under `examples/`."""

from .castle import castle_shapes
from .gardens import garden_shapes
from .houses import house_shapes
from .landmarks import landmark_shapes
from .obj import obj_files
from .streets import street_shapes


def grammar_files() -> dict[str, bytes]:
    town = house_shapes() | street_shapes() | garden_shapes() | landmark_shapes()
    return obj_files("town/shapes", town) | obj_files("castle/shapes", castle_shapes())
