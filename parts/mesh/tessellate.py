"""Meshing a CadQuery solid, and measuring the mesh's deviation from it."""

from functools import lru_cache

import cadquery as cq
import numpy as np
from OCP.BRep import BRep_Tool
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.GeomAbs import GeomAbs_SurfaceType
from OCP.IMeshTools import IMeshTools_Parameters
from OCP.TopAbs import TopAbs_Orientation
from OCP.TopLoc import TopLoc_Location

from parts.mesh.mesh import Floats, Integers, Mesh
from parts.shapes.limits import MESH_TOLERANCE
from rules_engine.errors import KitError

#: The mesher treats its tolerance as a hint, so it is asked for less than is promised.
DEFLECTION = MESH_TOLERANCE * 0.85
_ANGULAR_DEFLECTION = 0.6
#: The middle of a triangle and of its three sides, where it deviates most.
_SAMPLES = np.array([[1 / 3, 1 / 3, 1 / 3], [0.5, 0.5, 0], [0, 0.5, 0.5], [0.5, 0, 0.5]])


def _deviation(surface: BRepAdaptor_Surface, uv: Floats, nodes: Floats, faces: Integers) -> float:
    corners = nodes[faces]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    samples = (_SAMPLES @ uv[faces]).reshape(-1, 2).tolist()
    exact = np.array([surface.Value(u, v).Coord() for u, v in samples]).reshape(len(faces), -1, 3)
    heights = ((exact - corners[:, :1]) * (normals / np.maximum(lengths, 1e-9))[:, None]).sum(
        axis=2
    )
    return float(np.abs(heights).max())


# The swimmers share all their curved faces, and the seats are one face in many places.
@lru_cache(maxsize=512)
def _curved_triangles(face: cq.Face) -> tuple[Floats, float]:
    return _triangles(face, BRepAdaptor_Surface(face.wrapped))


def _triangles(face: cq.Face, surface: BRepAdaptor_Surface | None) -> tuple[Floats, float]:
    grid = BRep_Tool.Triangulation_s(face.wrapped, TopLoc_Location())
    if grid is None or not grid.NbTriangles():
        raise KitError(f"a face at {face.Center().toTuple()} could not be meshed")
    numbers = range(1, grid.NbNodes() + 1)
    nodes = np.array([grid.Node(i).Coord() for i in numbers])
    faces = np.array([grid.Triangle(i + 1).Get() for i in range(grid.NbTriangles())]) - 1
    if surface is None:
        return nodes[faces], 0.0
    uv = np.array([grid.UVNode(i).Coord() for i in numbers])
    return nodes[faces], _deviation(surface, uv, nodes, faces)


def tessellate(shape: cq.Shape, deflection: float = DEFLECTION) -> tuple[Mesh, float]:
    """Return the welded mesh, and its largest deviation from the shape.

    Raises `KitError` if a face cannot be meshed.
    """
    parameters = IMeshTools_Parameters()
    parameters.Deflection = parameters.DeflectionInterior = deflection
    parameters.Angle, parameters.AngleInterior = _ANGULAR_DEFLECTION, 2 * _ANGULAR_DEFLECTION
    parameters.EnableControlSurfaceDeflectionAllSurfaces = True
    BRepMesh_IncrementalMesh(shape.wrapped, parameters)
    pieces, worst = [], 0.0
    for face in shape.Faces():
        location = face.wrapped.Location()
        unplaced = (
            face if location.IsIdentity() else cq.Face(face.wrapped.Located(TopLoc_Location()))
        )
        flat = (
            BRepAdaptor_Surface(unplaced.wrapped, False).GetType()
            == GeomAbs_SurfaceType.GeomAbs_Plane
        )
        corners, deviation = _triangles(unplaced, None) if flat else _curved_triangles(unplaced)
        if not location.IsIdentity():
            value = location.Transformation().Value
            matrix = np.array(
                [[value(row, column) for column in (1, 2, 3, 4)] for row in (1, 2, 3)]
            )
            corners = corners @ matrix[:, :3].T + matrix[:, 3]
        flipped = face.wrapped.Orientation() == TopAbs_Orientation.TopAbs_REVERSED
        pieces.append(corners[:, ::-1] if flipped else corners)
        worst = max(worst, deviation)
    return Mesh.welded(np.concatenate(pieces)), worst


def tessellate_closely(
    shape: cq.Shape, deflection: float = DEFLECTION, tolerance: float = MESH_TOLERANCE
) -> tuple[Mesh, float]:
    """Return the same as `tessellate`, after a finer second try if it exceeds `tolerance`."""
    mesh, deviation = tessellate(shape, deflection)
    if deviation > tolerance:
        # On a copy, so that the faces which other parts share keep their own triangles.
        return tessellate(shape.copy(), deflection / 2)
    return mesh, deviation
