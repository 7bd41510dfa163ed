"""Plates of plain blocks, which slice at once."""

import trimesh

from parts.mesh.mesh import Mesh
from parts.planning.part import Body, Part, Recipe, placed
from parts.planning.plates import Placed
from parts.settings.registry import AllSettings


def settings_for(printer="bambu-a1-mini", **values):
    return AllSettings(printer=printer, **values)


def block(name, spools, x, y, meshes, height=2):
    """A row of 6 mm squares, one for each spool. Their meshes are added to `meshes`."""
    bodies, width = [], 6 * len(spools)
    for index, spool in enumerate(spools):
        left = 6 * index - width / 2
        box = trimesh.creation.box(bounds=[(left, -3, 0), (left + 6, 3, height)])
        recipe = Recipe("blocks", "box", (left, height))
        meshes[recipe.key] = Mesh(box.vertices, box.faces)
        bodies.append(Body(f"{name}-{spool}" if index else name, spool, recipe))
    box = trimesh.creation.box(bounds=[(-width / 2, -3, 0), (width / 2, 3, height)])
    whole = Recipe("blocks", "row", (width, height))
    meshes[whole.key] = Mesh(box.vertices, box.faces)
    part = Part(name, "block", spools[0], whole, (width, 6, height))
    return Placed(part, placed(x, y), tuple(bodies))
