"""A plate's cost, kept between runs."""

from collections.abc import Mapping
from functools import partial

from parts.mesh.mesh import Mesh
from parts.planning.plates import Plate
from parts.settings.shared import Settings
from parts.slicing.cost import Cost, plate_cost
from parts.workshop.cache import Cache


def cached_cost(plate: Plate, meshes: Mapping[str, Mesh], settings: Settings, cache: Cache) -> Cost:
    bodies = [(meshes[it.recipe.key].digest, it.filament) for it in plate.bodies]
    looks = (
        [settings.spool_colors[it] for it in plate.filaments],
        [it.overrides for it in plate.parts],
    )
    key = "cost", bodies, looks, plate.swaps, settings.printer, settings.limits
    return Cost(**cache.get_or_measure(key, partial(plate_cost, plate, meshes, settings)))
