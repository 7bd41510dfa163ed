"""The closed pool for any settings, without the cost of a whole kit."""

from dataclasses import replace
from functools import cache

import numpy as np
import trimesh
from manifold3d import Manifold

from parts.building.builder import Builder
from parts.building.cache import Cache
from rules_engine.files.paths import cache_folder
from tests.parts.kits import plan_for, solid_of


def block(size, at):
    return Manifold.cube(size, center=True).translate(at)


def planned(parts, settings):
    return plan_for({"style": "animals", "printer": "prusa-xl"} | settings, parts=parts)


def meshes_of(recipes):
    """By the same names."""
    meshes = Builder(Cache(cache_folder()), workers=0).meshes(recipes.values())
    return {name: meshes[recipe.key] for name, recipe in recipes.items()}


@cache
def closed_pool(**settings):
    """Its solids by id, with the board's underside at z = 0. `blank` is the lid with no picture."""
    plan = planned(["pool", "lid"], settings)
    recipes = {part.id: part.recipe for part in plan.parts}
    places = dict(plan.design.scenes(plan.settings, plan.known)["stowed"])
    lid = recipes["lid"]
    recipes["blank"] = replace(lid, function="blank_lid", arguments=lid.arguments[:2])
    places["blank"] = places["lid"]
    down = np.array([0, 0, -places["lid"][2, 3]])
    return {
        name: solid_of(trimesh.Trimesh(mesh.vertices, mesh.faces, process=False))
        .transform(places[name][:3])
        .translate(down)
        for name, mesh in meshes_of(recipes).items()
    }
