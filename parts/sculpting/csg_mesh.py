"""Meshing a `Csg` tree: its operands are meshed one by one, and joined by manifold3d."""

from functools import lru_cache

import numpy as np
from manifold3d import Error, Manifold, Mesh64, OpType

from parts.mesh.check import SMALLEST_AREA, mesh_faults
from parts.mesh.loft_mesh import extrusion_mesh, loft_mesh
from parts.mesh.mesh import GRID, Mesh
from parts.mesh.tessellate import tessellate_closely
from parts.sculpting.csg import Csg, Operand
from parts.sculpting.spline import SplineSolid
from parts.sculpting.spline_mesh import spline_mesh
from parts.shapes.limits import MESH_TOLERANCE
from parts.shapes.lofts import Extrusion, Loft
from rules_engine.errors import KitError

#: How far a surface may be moved to be rid of slivers, which are one triangle in eight.
_SIMPLIFICATION = 5 * GRID
_RETRY_TOLERANCES = (
    _SIMPLIFICATION,
    1.5 * _SIMPLIFICATION,
    2 * _SIMPLIFICATION,
    4 * _SIMPLIFICATION,
)
PIECE_TOLERANCE = MESH_TOLERANCE - 2 * _SIMPLIFICATION
#: The share of the tolerance that leaves a loft room for a wall that is a little twisted.
_LOFT_SHARE = 0.8


def manifold_of(mesh: Mesh) -> Manifold:
    vertices = np.ascontiguousarray(mesh.vertices, np.float64)
    solid = Manifold(Mesh64(vertices, np.ascontiguousarray(mesh.faces, np.uint64)))
    if solid.status() != Error.NoError:
        raise KitError(f"the piece within {mesh.bounds.round(1).tolist()} is not watertight")
    return solid


def union(solids: list[Manifold]) -> Manifold:
    whole = Manifold.batch_boolean(solids, OpType.Add)
    # manifold3d puts work off and then reorders it, by what else is in memory. This does it now.
    whole.status()
    return whole


def _sum(pieces: tuple[Operand, ...], scale: float, tolerance: float) -> tuple[Manifold, float]:
    joined = [
        (_joined if isinstance(p, Extrusion) else _shared)(p, scale, tolerance) for p in pieces
    ]
    deviations = [deviation for _, deviation in joined]
    return union([solid for solid, _ in joined]), max(deviations, default=0)


def _placed(solid: Manifold, tree: Csg, scale: float) -> Manifold:
    x, y = tree.shift
    if tree.tilt:
        solid = solid.rotate((tree.tilt, 0, 0))
    return solid.translate((x * scale, y * scale, 0)) if x or y else solid


@lru_cache(maxsize=32)
def _scaled_spline_mesh(spline: SplineSolid, scale: float, tolerance: float) -> tuple[Mesh, float]:
    if spline.mirror_image is None:
        return spline_mesh(SplineSolid(spline.cage * scale), tolerance)
    mesh, deviation = _scaled_spline_mesh(spline.mirror_image, scale, tolerance)
    return Mesh(mesh.vertices * (-1, 1, 1), mesh.faces[:, ::-1]), deviation


def _joined(piece: Operand, scale: float, tolerance: float) -> tuple[Manifold, float]:
    if isinstance(piece, Csg):
        added, added_deviation = _sum(piece.added, scale * piece.scale, tolerance)
        removed, removed_deviation = _sum(piece.removed, scale * piece.scale, tolerance)
        whole = _placed(added - removed if piece.removed else added, piece, scale)
        return union([whole]), max(added_deviation, removed_deviation)
    if isinstance(piece, SplineSolid):
        meshed = [_scaled_spline_mesh(piece, scale, tolerance)]
    elif isinstance(piece, Extrusion | Loft):
        mesh, stray = (
            (extrusion_mesh(piece), 0.0)
            if isinstance(piece, Extrusion)
            else loft_mesh(piece, _LOFT_SHARE * tolerance / scale)
        )
        meshed = [(Mesh(np.round(mesh.vertices * scale / GRID) * GRID, mesh.faces), stray * scale)]
    else:
        sized = piece if scale == 1 else piece.scale(scale)
        meshed = [tessellate_closely(solid, tolerance=tolerance) for solid in sized.Solids()]
    whole = union([manifold_of(mesh) for mesh, _ in meshed])
    return whole, max(deviation for _, deviation in meshed)


# Trees share operands, as the swimmers share their ring. Extrusions differ for every lid text.
_shared = lru_cache(maxsize=256)(_joined)


def _simplified(solid: Manifold) -> Manifold:
    return solid.as_original().simplify(_SIMPLIFICATION)


@lru_cache(maxsize=8)
def before_last_cut(
    pieces: tuple[Operand, ...], scale: float, tolerance: float
) -> tuple[Manifold, float]:
    """Simplified first, so that trees that differ only in that cut share all other triangles."""
    solid, deviation = _sum(pieces, scale, tolerance)
    return _simplified(solid), deviation + _SIMPLIFICATION


def _without_needles(mesh: Mesh) -> Mesh:
    """A triangle whose corners have come to lie in a row is merged into its longest neighbour.

    That neighbour may be a needle too, so the longest go first.
    """
    needles = np.flatnonzero(np.linalg.norm(mesh.crosses, axis=1) / 2 < SMALLEST_AREA)
    if not len(needles):
        return mesh
    faces = mesh.faces.copy()
    lengths = np.linalg.norm(np.ptp(mesh.corners[needles], axis=1), axis=1)
    for needle in needles[np.argsort(-lengths, kind="stable")]:
        corners = mesh.vertices[faces[needle]]
        longest = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1).argmax()
        start, end, between = np.roll(faces[needle], -longest)
        beside = np.argwhere((faces == end) & (np.roll(faces, -1, axis=1) == start))
        for neighbour, corner in beside[:1]:
            far = faces[neighbour, corner - 1]
            faces[needle], faces[neighbour] = (start, far, between), (far, end, between)
    return Mesh(mesh.vertices, faces)


def on_grid(solid: Manifold) -> Mesh:
    mesh = solid.to_mesh64()
    points = np.array(mesh.vert_properties)[:, :3]
    # Simplifying may have lifted a corner off the bed, or sunk it.
    points[np.abs(points[:, 2]) < 2 * _SIMPLIFICATION, 2] = 0
    return _without_needles(Mesh.snapped(points, np.asarray(mesh.tri_verts, np.int64)))


def finished(
    tree: Csg, added: Manifold, added_deviation: float, tolerance: float
) -> tuple[Mesh, float]:
    """`added` with the tree's last cut, as a mesh, and its largest deviation."""
    removed, removed_deviation = _sum(tree.removed, tree.scale, tolerance)
    solid, deviation = added - removed, max(added_deviation, removed_deviation)
    solid = _placed(solid, tree, 1)
    mesh, moved = on_grid(solid), 0.0
    for distance in _RETRY_TOLERANCES:
        if not mesh_faults(mesh, one_body=False):
            break
        # Two sides of a crevice or a sliver have fallen on the same points of the grid.
        mesh, moved = on_grid(solid.as_original().simplify(distance)), distance
    return mesh, deviation + moved


def csg_mesh(tree: Csg, tolerance: float = PIECE_TOLERANCE) -> tuple[Mesh, float]:
    """The mesh, and its largest deviation from the exact solid. `tolerance` is each operand's."""
    return finished(tree, *before_last_cut(tree.added, tree.scale, tolerance), tolerance)
