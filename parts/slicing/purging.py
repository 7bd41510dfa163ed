"""What the filament changes of a multi-material plate cost, counted from its meshes."""

from collections.abc import Mapping

import numpy as np

from parts.mesh.mesh import Mesh
from parts.planning.plates import Plate

Purging = tuple
#: One change on a Bambu AMS, computed from its slicer's source: 0.35 to 0.7 g, and 70 to 90 s.
_GRAMS, _SECONDS = 0.5, 80


def _layers(mesh: Mesh, layer: float) -> set[int]:
    """Those whose middle cuts the mesh."""
    levels = np.floor(mesh.vertices[:, 2] / layer + 0.501).astype(int)[mesh.faces]
    spans = np.unique(np.column_stack([levels.min(axis=1), levels.max(axis=1)]), axis=0)
    return {index for first, stop in spans.tolist() for index in range(first, stop)}


def purging(plate: Plate, meshes: Mapping[str, Mesh], layer: float) -> Purging | None:
    """None for a plain plate, or if a mesh is missing."""
    bodies = {(body.filament, body.recipe.key) for body in plate.bodies}
    if not plate.multi_material or any(key not in meshes for _, key in bodies):
        return None
    slots: dict[int, set[int]] = {}
    for filament, key in bodies:
        for index in _layers(meshes[key], layer):
            slots.setdefault(index, set()).add(plate.filaments.index(filament))
    changes, loaded = 0, min(slots[min(slots)])
    for index in sorted(slots):
        # Slicers start a layer with the filament that is loaded, and take the others in order.
        others = sorted(slots[index] - {loaded})
        changes, loaded = changes + len(others), others[-1] if others else loaded
    return (changes, changes * _GRAMS, changes * _SECONDS)
