"""Csg trees and splines: the mesh that is joined quickly, held to the exact solid."""

import math
import subprocess
import sys

import cadquery as cq
import numpy as np
import pytest
from OCP.BRepExtrema import BRepExtrema_DistShapeShape

from parts.building import make as making
from parts.mesh.check import mesh_faults
from parts.planning.part import Recipe
from parts.sculpting.csg import Csg
from parts.sculpting.csg_mesh import csg_mesh
from parts.sculpting.primitives import ellipsoid, limb, self_supporting
from parts.sculpting.spline_mesh import spline_mesh
from parts.sculpting.surface import Surface, oval
from rules_engine.errors import KitError

SAUSAGE = limb([(0, 0, 0, 2), (4, 1, 2, 1.6), (5, 4, 6, 1.1)])


def block(x=0.0):
    return cq.Solid.makeBox(4, 4, 4, (x, 0, 0))


def furthest(points, solid):
    distance = BRepExtrema_DistShapeShape()
    distance.LoadS1(solid.Shells()[0].wrapped)
    gaps = []
    for point in np.random.default_rng(1).choice(points, 60):
        distance.LoadS2(cq.Vertex.makeVertex(*point).wrapped)
        distance.Perform()
        gaps.append(distance.Value())
    return max(gaps)


def flattest_underside(mesh):
    """Degrees from the vertical."""
    is_large = np.linalg.norm(mesh.crosses, axis=1) > 0.01
    return math.degrees(math.asin(-mesh.normals[is_large, 2].min()))


def test_a_figure_is_added_then_cut_then_scaled_both_ways():
    figure = Csg.of(block()).union(block(3)).cut(block(6)).union(block(-1)).scaled(2)
    assert csg_mesh(figure)[0].volume == pytest.approx(7 * 4 * 4 * 2**3)
    assert figure.solid.Volume() == pytest.approx(7 * 4 * 4 * 2**3)


@pytest.mark.parametrize(
    "spline", [SAUSAGE, SAUSAGE.mirrored(), self_supporting(ellipsoid((6, 4, 5)))]
)
@pytest.mark.parametrize("tolerance", [0.02, 0.06])
def test_a_spline_strays_no_further_than_is_reported(spline, tolerance):
    mesh, deviation = spline_mesh(spline, tolerance)
    assert not mesh_faults(mesh)
    assert spline.solid.isValid() and spline.solid.Volume() == pytest.approx(mesh.volume, rel=0.02)
    points = np.concatenate([mesh.vertices, mesh.corners.mean(axis=1)])
    assert deviation / 3 < furthest(points, spline.solid) <= deviation <= tolerance


def test_a_ball_is_round():
    mesh, _ = csg_mesh(Csg.of(ellipsoid(8)))
    assert np.linalg.norm(mesh.vertices, axis=1) == pytest.approx(8, abs=0.04)


def test_props_and_relief_need_no_support():
    head = self_supporting(ellipsoid(8))
    surface = Surface(head, heading=20)
    carved = Csg.of(head, surface.pad(oval(3, 1, 1.5, 1.5), 0.6)).cut(
        surface.hollow(oval(-3, 2, 2, 2), 1.3), surface.line([(-2, -1), (0, -2), (2, -1.5)])
    )
    assert flattest_underside(csg_mesh(carved)[0]) < 45.5
    drilled = Csg.of(head).cut(ellipsoid(2).moved(0, -8, 0))
    assert flattest_underside(csg_mesh(drilled)[0]) > 60


def test_a_drawing_that_leaves_the_surface_is_refused():
    with pytest.raises(ValueError, match="off the surface"):
        Surface(ellipsoid(3)).hollow(oval(2, 0, 2, 2), 1)


def test_details_finer_than_the_grid_leave_a_sound_mesh():
    for step in (3e-5, 8e-5, 2e-4):
        mesh, _ = csg_mesh(Csg.of(SAUSAGE).cut(SAUSAGE.moved(3, 0, 0), block(step), block(-step)))
        assert not mesh_faults(mesh, one_body=False)


def test_a_figure_in_two_pieces_is_never_written(monkeypatch):
    monkeypatch.setattr(making, "model_of", lambda recipe: Csg.of(block(), block(5)))
    with pytest.raises(KitError, match="2 separate bodies"):
        making.make(Recipe("", "pair", ()), "mesh")
    with pytest.raises(KitError, match="could not be modelled"):
        making.make(Recipe("", "pair", ()), "step")


def test_a_piece_that_the_kernel_loses_is_missed(monkeypatch):
    monkeypatch.setattr(making, "model_of", lambda recipe: Csg.of(block(), block(2)))
    assert b"MANIFOLD_SOLID_BREP" in making.make(Recipe("", "bar", ()), "step")
    monkeypatch.setattr(cq.Solid, "fuse", lambda solid, other: solid)
    with pytest.raises(KitError, match="differ in volume"):
        making.make(Recipe("", "bar", ()), "step")


def test_a_mesh_does_not_depend_on_what_was_made_before_it():
    program = """
import hashlib, sys
from parts.sculpting.csg_mesh import csg_mesh
from parts.plouf.animal_size import AnimalSize
from parts.plouf.animals.swimmers.swimmer import swimmer
for name in sys.argv[1:]:
    color, number = name.split("-")
    mesh, _ = csg_mesh(swimmer(AnimalSize(1), color, int(number)))
print(hashlib.sha256(mesh.to_bytes()).hexdigest())
"""
    alone, after_others = (
        subprocess.check_output([sys.executable, "-c", program, *names])
        for names in (["green-2"], ["blue-2", "green-3", "green-2"])
    )
    assert alone == after_others
