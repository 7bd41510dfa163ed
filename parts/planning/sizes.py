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
    reach = np.abs(mesh.bounds).max(axis=0)
    measures = {"wide": (2 * reach[0], width), "deep": (2 * reach[1], depth)}
    if part.is_round:
        measures = {"across": (2 * np.hypot(*mesh.vertices[:, :2].T).max(), width)}
    measures |= {"below the bed": (-low[2], 0), "tall": (high[2], height)}
    for name, (found, limit) in measures.items():
        if found > limit + MESH_TOLERANCE * (1 if name in ("tall", "below the bed") else 2):
            model = (part.recipe.source or part.recipe.module).replace(".", "/")
            raise KitError(
                f"{part.id} is {found:.2f} mm {name}, and its limit is {limit:.4g} mm, so nothing "
                f"was written. Its model is {model}.py; if you did not change that, please "
                "report this."
            )
