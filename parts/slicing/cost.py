"""What one plate takes to print, in all."""

from collections.abc import Mapping
from dataclasses import dataclass

from parts.mesh.mesh import Mesh
from parts.planning.plates import Plate
from parts.settings.shared import Settings
from parts.slicing.forecast import forecast
from parts.slicing.purging import purging


@dataclass(frozen=True)
class Cost:
    grams: float
    seconds: int
    changes: int
    purge_grams: float
    purge_seconds: int


def plate_cost(plate: Plate, meshes: Mapping[str, Mesh], settings: Settings) -> Cost:
    limits = settings.limits
    whole = [meshes[part.recipe.key] for part in plate.parts]
    solid = [part.overrides.bottom_layers for part in plate.parts]
    parts = forecast(whole, limits.nozzle, limits.layer, solid)
    changes, grams, seconds = purging(plate, meshes, limits.layer) or (0, 0.0, 0)
    return Cost(parts.grams + grams, parts.seconds + seconds, changes, grams, seconds)
