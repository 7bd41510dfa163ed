import contextlib

import cadquery as cq
import numpy as np
import pytest
import trimesh
from OCP.BRepExtrema import BRepExtrema_DistShapeShape

from parts.building.make import checked_mesh, solid_of
from parts.formats.stl import stl_bytes
from parts.mesh.check import mesh_faults
from parts.mesh.mesh import Mesh
from parts.mesh.tessellate import tessellate
from parts.planning.plan import catalogue
from rules_engine.errors import KitError
from tests.parts.slicers import admesh_fixes_nothing

BOX = trimesh.creation.box()
POINTS, FACES = np.array(BOX.vertices), np.array(BOX.faces)

FAULTY = [
    (Mesh(POINTS, FACES[1:]), "not watertight"),
    (Mesh(POINTS, np.vstack([FACES[:1, ::-1], FACES[1:]])), "not consistently wound"),
    (Mesh(POINTS, FACES[:, ::-1]), "inside out"),
    (Mesh(np.vstack([POINTS[1:2], POINTS[1:]]), FACES), "degenerate"),
    (Mesh(np.vstack([POINTS, POINTS + 5]), np.vstack([FACES, FACES + 8])), "2 separate bodies"),
    (Mesh(POINTS, FACES[:0]), "no triangles"),
]


@pytest.mark.parametrize(("mesh", "fault"), FAULTY)
def test_each_fault_is_found(mesh, fault):
    assert not mesh_faults(Mesh(POINTS, FACES))
    (found,) = mesh_faults(mesh)
    assert fault in found


@pytest.mark.parametrize("mesh", [Mesh(POINTS, FACES), *(mesh for mesh, _ in FAULTY[:-1])])
def test_trimesh_and_admesh_give_the_same_verdict(mesh, tmp_path):
    theirs = trimesh.Trimesh(mesh.vertices, mesh.faces, process=False)
    is_sound = theirs.is_volume and theirs.body_count == 1 and theirs.nondegenerate_faces().all()
    assert is_sound == (not mesh_faults(mesh))
    (tmp_path / "part.stl").write_bytes(stl_bytes(mesh, "part"))
    with contextlib.nullcontext() if is_sound else pytest.raises(AssertionError):
        admesh_fixes_nothing(tmp_path / "part.stl")


def test_a_sphere_is_watertight_and_its_deviation_is_measured_rightly():
    mesh, deviation = tessellate(cq.Workplane().sphere(8).val(), deflection=0.1)
    assert not mesh_faults(mesh)
    nearest = trimesh.triangles.closest_point(mesh.corners, np.zeros((len(mesh.faces), 3)))
    assert deviation == pytest.approx(8 - np.linalg.norm(nearest, axis=1).min(), rel=0.1)


def test_a_coarse_or_open_mesh_is_never_written():
    with pytest.raises(KitError, match="deviates"):
        checked_mesh(cq.Workplane().sphere(8).val(), "ball", deflection=0.5)
    with pytest.raises(KitError, match="not watertight"):
        checked_mesh(cq.Shell.makeShell(cq.Solid.makeBox(1, 1, 1).Faces()[1:]), "box")


@pytest.mark.parametrize("name", ["swimmer-red-2", "coin-red", "insert-blue", "board", "lid"])
def test_written_parts_lie_within_tolerance_of_valid_solids(kids_kit, name):
    """By the CAD kernel's own distance, from the middles of triangles on curved faces."""
    solid = solid_of(next(p for p in catalogue(kids_kit.settings) if p.id == name).recipe)
    assert solid.isValid()
    mesh = kids_kit.meshes[name]
    assert mesh.volume == pytest.approx(solid.Volume(), rel=0.005)
    bent = mesh.face_adjacency[
        (mesh.face_adjacency_angles > 0.02) & (mesh.face_adjacency_angles < 0.6)
    ]
    distance = BRepExtrema_DistShapeShape()
    distance.LoadS1(solid.Shells()[0].wrapped)
    for point in np.random.default_rng(1).choice(mesh.triangles_center[bent.ravel()], 40):
        distance.LoadS2(cq.Vertex.makeVertex(*point).wrapped)
        distance.Perform()
        assert distance.Value() <= 0.02
