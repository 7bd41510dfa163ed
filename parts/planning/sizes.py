"""A part's planned size, against its mesh."""

from dataclasses import replace

import numpy as np

from parts.mesh.mesh import Mesh
from parts.planning.part import Part
from parts.shapes.limits import MESH_TOLERANCE
from rules_engine.errors import KitError


def measured(part: Part, mesh: Mesh) -> Part:
    """The part with its mesh's size. An earlier model may have made it larger than planned."""
    *sides, height = (np.abs(mesh.bounds).max(axis=0) * (2, 2, 1)).round(4).tolist()
    width, depth = (
        side if side > planned + 2 * MESH_TOLERANCE else planned
        for side, planned in zip(sides, part.size, strict=False)
    )
    return replace(part, size=(width, depth, height))


def check_size(part: Part, mesh: Mesh) -> None:
    """This also finds an engraving that is deeper than its floor, which is otherwise watertight."""
    (width, depth, height), (low, high) = part.size, mesh.bounds
    below = np.array([-width / 2, -depth / 2, 0]) - low
    above = high - np.array([width / 2, depth / 2, height])
    if (excess := max(below.max(), above.max())) > MESH_TOLERANCE:
        raise KitError(
            f"{part.id} failed its checks, so nothing was written: it reaches {excess:.2f} mm "
            f"outside its size of {width:.1f} × {depth:.1f} × {height:.1f} mm. "
            "Please report this."
        )
