"""A figure's mesh: its pieces are meshed one by one, and joined by manifold3d."""

from functools import lru_cache

import numpy as np
from manifold3d import Error, Manifold, Mesh64, OpType

from parts.mesh.check import SMALLEST_AREA, mesh_faults
from parts.mesh.gridding import gridded
from parts.mesh.mesh import GRID, Mesh
from parts.mesh.tessellate import tessellate_closely
from parts.shapes.clay import Clay
from parts.shapes.figure import Figure, Piece
from parts.shapes.limits import MESH_TOLERANCE
from rules_engine.errors import KitError

#: How far a surface may be moved to be rid of details that are finer than the grid.
_TIDYING = 5 * GRID
_CLAY_TOLERANCE = MESH_TOLERANCE - 2 * _TIDYING


def _manifold(mesh: Mesh) -> Manifold:
    vertices = np.ascontiguousarray(mesh.vertices, np.float64)
    solid = Manifold(Mesh64(vertices, np.ascontiguousarray(mesh.faces, np.uint64)))
    if solid.status() != Error.NoError:
        raise KitError(f"the piece within {mesh.bounds.round(1).tolist()} is not watertight")
    return solid


def _union(solids: list[Manifold]) -> Manifold:
    whole = Manifold.batch_boolean(solids, OpType.Add)
    # manifold3d puts work off and then reorders it, by what else is in memory. This does it now.
    whole.status()
    return whole


# Figures share pieces: the swimmers of a colour differ only in their last cut.
@lru_cache(maxsize=256)
def _joined(piece: Piece, scale: float) -> tuple[Manifold, float]:
    if isinstance(piece, Figure):
        added = [_joined(part, scale * piece.scale) for part in piece.added]
        removed = [_joined(part, scale * piece.scale) for part in piece.removed]
        whole = _union([solid for solid, _ in added])
        if removed:
            whole -= _union([solid for solid, _ in removed])
        return whole, max(deviation for _, deviation in added + removed)
    if isinstance(piece, Clay):
        meshed = [gridded(Clay(piece.cage * scale), _CLAY_TOLERANCE)]
    else:
        sized = piece if scale == 1 else piece.scale(scale)
        meshed = [tessellate_closely(solid) for solid in sized.Solids()]
    whole = _union([_manifold(mesh) for mesh, _ in meshed])
    return whole, max(deviation for _, deviation in meshed)


def _without_needles(mesh: Mesh) -> Mesh:
    """A triangle whose corners have come to lie in a row is merged into its longest neighbour."""
    needles = np.flatnonzero(np.linalg.norm(mesh.crosses, axis=1) / 2 < SMALLEST_AREA)
    if not len(needles):
        return mesh
    faces = mesh.faces.copy()
    for needle in needles:
        corners = mesh.vertices[faces[needle]]
        longest = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1).argmax()
        start, end, between = np.roll(faces[needle], -longest)
        beside = np.argwhere((faces == end) & (np.roll(faces, -1, axis=1) == start))
        for neighbour, corner in beside[:1]:
            far = faces[neighbour, corner - 1]
            faces[needle], faces[neighbour] = (start, far, between), (far, end, between)
    return Mesh(mesh.vertices, faces)


def _on_grid(solid: Manifold) -> Mesh:
    mesh = solid.to_mesh64()
    corners = np.asarray(mesh.vert_properties)[np.asarray(mesh.tri_verts), :3]
    return _without_needles(Mesh.welded(corners))


def join(figure: Figure) -> tuple[Mesh, float]:
    """The mesh, and the furthest that it strays from the exact solid."""
    solid, deviation = _joined(figure, 1)
    mesh = _on_grid(solid)
    if mesh_faults(mesh, one_body=False):
        # Two sides of a crevice or a sliver have fallen on the same points of the grid.
        return _on_grid(solid.as_original().simplify(_TIDYING)), deviation + _TIDYING
    return mesh, deviation
