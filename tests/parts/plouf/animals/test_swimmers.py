"""The six animals, as meshes and as exact solids."""

import cadquery as cq
import numpy as np
import pytest
import trimesh
from manifold3d import Manifold
from OCP.BRepExtrema import BRepExtrema_DistShapeShape
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from scipy.spatial import KDTree

from parts.building.make import make
from parts.mesh.mesh import Mesh
from parts.planning.part import Recipe
from parts.plouf.animal_size import AnimalSize
from rules_engine.base.palette import COLORS
from tests.parts.kits import solid_of
from tests.parts.plouf.animals import swimmer_checks as checks
from tests.parts.plouf.animals.pools import meshes_of, planned


def recipe(scale, color, number):
    arguments = AnimalSize(scale), color, number
    return Recipe("parts.plouf.animals.swimmers.swimmer", "swimmer", arguments)


def antenna(thickness, length):
    """On the octopus's head."""
    return lambda solid: solid + Manifold.cylinder(length + 4, thickness / 2).translate((0, -1, 20))


@pytest.mark.parametrize("check", checks.FOR_THE_SWIMMERS)
def test_the_swimmers(kit, check):
    check(kit)


@pytest.mark.parametrize(
    "check",
    [
        checks.outlines_differ,
        checks.sizes_are_true,
        checks.emblems_face_the_player,
        checks.gaps_in_the_digits_stay_open,
    ],
)
def test_the_children_of_the_other_style_would_fail(kids_kit, check):
    with pytest.raises(AssertionError):
        check(kids_kit)


@pytest.mark.parametrize(
    ("check", "damage"),
    [
        (checks.sizes_are_true, lambda solid: solid.scale((1.02, 1.02, 1))),
        (checks.none_tips_easily, lambda solid: solid.scale((1, 1, 1.4))),
        (checks.nothing_is_thin, antenna(1.4, 3)),
        (checks.roots_are_sturdy, antenna(1.9, 6)),
        (checks.each_withstands_a_childs_pinch, antenna(3, 4)),
        (checks.triangles_above_the_digit_are_the_same, antenna(3, 1)),
    ],
)
def test_a_spoilt_octopus_is_noticed(kit, check, damage):
    with pytest.raises(AssertionError):
        check(kit.with_part("swimmer-purple-1", damage))


@pytest.mark.parametrize("radius", [9.9, 11.0])
def test_a_planned_radius_that_is_not_the_meshes_is_noticed(kit, monkeypatch, radius):
    monkeypatch.setattr(AnimalSize, "radius", radius)
    with pytest.raises(AssertionError, match="planned radius"):
        checks.sizes_are_true(kit)


def test_an_animal_wider_than_the_manual_says_is_noticed(kit):
    widened = kit.with_part("swimmer-purple-1", lambda solid: solid.scale((1.1, 1.1, 1)))
    with pytest.raises(AssertionError, match="the manual"):
        checks.sizes_are_true(widened)


def test_a_mirrored_moon_is_noticed(kit):
    with pytest.raises(AssertionError, match="blue"):
        checks.emblems_face_the_player(
            kit.with_part("swimmer-blue-1", lambda solid: solid.mirror((1, 0, 0)))
        )


def test_the_meshes_are_light(kit):
    assert np.mean([len(mesh.faces) for mesh in checks.one_of_each(kit.meshes).values()]) < 13_500


@pytest.mark.parametrize(("scale", "number"), [(0.75, 3), (1.13, 1), (1.5, 2)])
@pytest.mark.parametrize("color", COLORS)
def test_other_scales_give_sound_meshes_of_the_stated_size(color, scale, number):
    mesh = Mesh.from_bytes(make(recipe(scale, color, number), "mesh"))
    checks.keeps_to_its_size(mesh, color, scale)


def test_the_smallest_3_keeps_its_gaps_with_the_widest_nozzle():
    (part,) = planned(["swimmer-red-3"], {"scale": 0.75, "nozzle": 0.6}).parts
    checks.digit_has_wide_gaps(solid_of(meshes_of({3: part.recipe})[3]), 0.675)


def distances_to(solid, points):
    """By way of a mesh that is within 0.005 mm of the solid, as the kernel is far too slow."""
    BRepMesh_IncrementalMesh(solid.wrapped, 0.005, False, 0.3, True)
    corners, faces = solid.tessellate(1, 1)
    corners = np.array([it.toTuple() for it in corners])
    corners, faces = trimesh.remesh.subdivide_to_size(corners, faces, 0.5, max_iter=12)
    triangles = corners[faces]
    _, nearby = KDTree(triangles.mean(axis=1)).query(points, 60)
    nearest = [trimesh.triangles.closest_point(triangles[it], points) for it in nearby.T]
    return np.linalg.norm(nearest - points, axis=2).min(axis=0)


@pytest.mark.thorough
@pytest.mark.parametrize("color", COLORS)
def test_the_step_file_holds_the_same_animal_as_the_mesh(kit, color, tmp_path):
    path = tmp_path / "swimmer.step"
    path.write_bytes(make(recipe(1, color, 2), "step"))
    (solid,) = cq.importers.importStep(str(path)).solids().vals()
    mesh = kit.meshes[f"swimmer-{color}-2"]
    assert solid.isValid()
    assert solid.Volume(1e-4) == pytest.approx(mesh.volume, rel=0.003)
    distance = BRepExtrema_DistShapeShape()
    distance.LoadS1(solid.Shells()[0].wrapped)
    # Small triangles are as likely to be drawn as large ones, so most lie on the details.
    for point in np.random.default_rng(1).choice(mesh.triangles_center, 20):
        distance.LoadS2(cq.Vertex.makeVertex(*point).wrapped)
        distance.Perform()
        assert distance.Value() <= 0.02
    # The kernel may leave out a whole feature. Only the tips of sharp creases may stray.
    strays = distances_to(solid, mesh.triangles_center) > 0.025
    assert mesh.area_faces[strays].sum() < 0.1
