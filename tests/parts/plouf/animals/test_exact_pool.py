"""The meshes that are joined from pieces are the same shapes as the exact solids of a STEP file."""

import cadquery as cq
import numpy as np
import pytest
import trimesh
from OCP.BRepExtrema import BRepExtrema_DistShapeShape

from parts.planning.plan import catalogue
from parts.settings.registry import AllSettings
from parts.workshop.make import checked_mesh, model_of, solid_of


def furthest_from(solid, mesh):
    distance, furthest = BRepExtrema_DistShapeShape(), 0
    distance.LoadS1(solid.Shells()[0].wrapped)
    for point in np.random.default_rng(1).choice(mesh.corners.mean(axis=1), 15):
        distance.LoadS2(cq.Vertex.makeVertex(*point).wrapped)
        distance.Perform()
        furthest = max(furthest, distance.Value())
    return furthest


@pytest.mark.parametrize("name", ["water", "board-1", "trampoline", "lid", "fit-test"])
def test_both_ways_of_joining_agree(name):
    part = next(part for part in catalogue(AllSettings(bed="160x160")) if part.id == name)
    solid, mesh = solid_of(part.recipe), checked_mesh(model_of(part.recipe), name)
    assert solid.isValid() and len(solid.Solids()) == 1
    assert mesh.volume == pytest.approx(solid.Volume(), rel=0.005)
    assert furthest_from(solid, mesh) <= 0.02
    lifted = mesh.transformed(trimesh.transformations.translation_matrix((0.1, 0.1, 0.1)))
    assert name != "trampoline" or furthest_from(solid, lifted) > 0.02
