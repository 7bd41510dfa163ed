"""The last check of a mesh, against the size that its plate and its scenes were planned for."""

from collections.abc import Mapping

import numpy as np

from parts.mesh.mesh import Mesh
from parts.planning.plan import KitPlan
from parts.shapes.limits import MESH_TOLERANCE
from rules_engine.errors import KitError


def check_sizes(plan: KitPlan, meshes: Mapping[str, Mesh]) -> None:
    """This also finds an engraving that is deeper than its floor, which is otherwise sound."""
    bodies = [(part, part.recipe) for part in plan.parts]
    bodies += [(a.part, recipe) for a in plan.assemblies for recipe in (a.body, a.inlay)]
    for part, recipe in bodies:
        (width, depth, height), (low, high) = part.size, meshes[recipe.key].bounds
        below = np.array([-width / 2, -depth / 2, 0]) - low
        above = high - np.array([width / 2, depth / 2, height])
        if (excess := max(below.max(), above.max())) > MESH_TOLERANCE:
            raise KitError(
                f"{part.id} failed its checks, so nothing was written: it reaches {excess:.2f} mm "
                f"outside its size of {width:.1f} × {depth:.1f} × {height:.1f} mm. "
                "Please report this."
            )
