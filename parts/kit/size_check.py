"""The last check of a mesh, against the size that its plate and its scenes were planned for."""

import numpy as np

from parts.mesh.mesh import Mesh
from parts.planning.part import Part
from parts.shapes.limits import MESH_TOLERANCE
from rules_engine.errors import KitError


def check_size(part: Part, mesh: Mesh) -> None:
    """Raise a `KitError` if the mesh of the part, or of one of its bodies, exceeds its size.

    This also finds an engraving that is deeper than its floor, which is otherwise watertight.
    """
    (width, depth, height), (low, high) = part.size, mesh.bounds
    below = np.array([-width / 2, -depth / 2, 0]) - low
    above = high - np.array([width / 2, depth / 2, height])
    if (excess := max(below.max(), above.max())) > MESH_TOLERANCE:
        raise KitError(
            f"{part.id} failed its checks, so nothing was written: it reaches {excess:.2f} mm "
            f"outside its size of {width:.1f} × {depth:.1f} × {height:.1f} mm. "
            "Please report this."
        )
