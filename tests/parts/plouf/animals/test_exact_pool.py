"""The meshes that are joined from pieces are the same shapes as the exact solids of a STEP file."""

import cadquery as cq
import numpy as np
import pytest
import trimesh
from OCP.BRepExtrema import BRepExtrema_DistShapeShape

from parts.building.make import checked_mesh, model_of, solid_of
from parts.planning.plan import catalogue
from parts.settings.registry import AllSettings
from tests.parts.plouf.animals.pools import meshes_of, planned


def furthest_from(solid, mesh):
    distance, furthest = BRepExtrema_DistShapeShape(), 0
    distance.LoadS1(solid.Shells()[0].wrapped)
    for point in np.random.default_rng(1).choice(mesh.corners.mean(axis=1), 15):
        distance.LoadS2(cq.Vertex.makeVertex(*point).wrapped)
        distance.Perform()
        furthest = max(furthest, distance.Value())
    return furthest


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["trampoline", "lid", "water", "board-1", "fit-test"])
def test_both_ways_of_joining_agree(name):
    part = next(part for part in catalogue(AllSettings(bed="160x160")) if part.id == name)
    solid, mesh = solid_of(part.recipe), checked_mesh(model_of(part.recipe), name)
    assert solid.isValid() and len(solid.Solids()) == 1
    assert mesh.volume == pytest.approx(solid.Volume(), rel=0.005)
    assert furthest_from(solid, mesh) <= 0.02
    lifted = mesh.transformed(trimesh.transformations.translation_matrix((0.1, 0.1, 0.1)))
    assert name != "trampoline" or furthest_from(solid, lifted) > 0.02


@pytest.mark.parametrize(
    "settings",
    [
        {"scale": 1.5, "clearance": 0.5, "pool": "square", "rules": "open-board"},
        {"scale": 1.25, "clearance": 0.38, "layer_height": 0.24, "rules": "open-board"},
    ],
    ids=str,
)
def test_the_lids_two_colours_part_where_one_nozzle_would_swap(settings):
    """At these settings the cut leaves needles side by side, which the mesher must mend."""
    plan = planned(["lid"], settings | {"multi_material": True})
    (lid,) = plan.multi_material[0].objects
    meshes = meshes_of({body.name: body.recipe for body in lid.bodies} | {"all": lid.part.recipe})
    (swap,) = plan.design.swaps(plan.settings, meshes.pop("all"))
    second = plan.settings.spool_choice.names[swap.filament]
    middle = swap.height - plan.settings.limits.layer / 2
    for body in lid.bodies:
        low, high = meshes[body.name].bounds[:, 2]
        assert (low < middle < high) == (body.filament == second), body.name
        assert (high < middle) == (body.filament == "neutral"), body.name
