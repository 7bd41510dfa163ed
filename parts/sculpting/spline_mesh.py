"""Meshing a `SplineSolid`: a grid over its surface, densest where the curvature is highest.

CadQuery's own mesher takes many times as long over such a surface, and spends more triangles.
"""

import math

import numpy as np

from parts.mesh.mesh import Integers, Mesh
from parts.sculpting.spline import Points, SplineSolid

#: Samples for each control point, to find where the surface bends.
_PROBES = 4
_FEWEST_STEPS = 6
#: The share of the tolerance by which a chord may sag. Both ways together, the sags add up.
_SAG = 1.1
_MOST_TRIES = 12


def _dot(one: Points, other: Points) -> Points:
    return np.asarray(np.einsum("...k,...k", one, other))


def _unit_cross(one: Points, other: Points) -> Points:
    """numpy's own `cross` is slow on small arrays."""
    cross = (
        one[..., [1, 2, 0]] * other[..., [2, 0, 1]] - one[..., [2, 0, 1]] * other[..., [1, 2, 0]]
    )
    return np.asarray(cross / np.sqrt(_dot(cross, cross) + 1e-24)[..., None])


def _bends(grid: Points) -> tuple[Points, Points, Points]:
    """At each point between the poles: the normal, and the bend along and around."""
    here, below, above = grid[1:-1, :-1], grid[:-2, :-1], grid[2:, :-1]
    left, right = np.roll(here, 1, axis=1), grid[1:-1, 1:]
    normals = _unit_cross(above - below, right - left)
    return normals, _dot(above + below - 2 * here, normals), _dot(left + right - 2 * here, normals)


def _steps(needs: Points) -> Points:
    """Parameters from 0 to 1, given how many steps are needed at evenly spaced ones."""
    total = np.concatenate([[0], np.cumsum(needs[1:] + needs[:-1]) / 2])
    count = max(math.ceil(total[-1]), _FEWEST_STEPS)
    marks = np.interp(np.arange(count + 1) * total[-1] / count, total, np.arange(len(total)))
    return np.asarray(
        np.interp(np.arange(2 * count + 1) / 2, np.arange(count + 1), marks) / (len(total) - 1)
    )


def _lifted(fine: Points) -> Points:
    """Moved out by half the sag, so that the triangles straddle the surface and half as many do."""
    normals, along, around = _bends(fine)
    lift = np.zeros_like(fine)
    lift[1:-1, :-1] = normals * -(along + around)[..., None] / 4
    lift[:, -1] = lift[:, 0]
    return fine + lift


def _triangles(fine: Points) -> Integers:
    """Two to each cell, whose corners are every second point of the grid."""
    index = np.arange(fine.shape[0] * fine.shape[1]).reshape(fine.shape[:2])[::2, ::2]
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    points = fine.reshape(-1, 3)
    rising, falling = points[c] - points[a], points[d] - points[b]
    normals, centres = _unit_cross(rising, falling), points[(a + c) // 2]
    gaps = [
        np.abs(_dot(points[start] + way / 2 - centres, normals))
        for start, way in ((a, rising), (b, falling))
    ]
    is_rising = gaps[0] < gaps[1] + 1e-3
    is_rising[[0, -1]] = True
    lower = np.stack([a, b, np.where(is_rising, c, d)], axis=2)
    upper = np.stack([np.where(is_rising, a, b), c, d], axis=2)
    # At a pole, one triangle of each cell has no area.
    return np.concatenate([lower[1:], upper[:-1]]).reshape(-1, 3)


def _deviations(exact: Points, points: Points, faces: Integers) -> Points:
    """Each triangle's, measured at its corners and in the middle of its sides."""
    a, b, c = points[faces.T]
    samples = exact[np.concatenate([faces, (faces + faces[:, [1, 2, 0]]) // 2], axis=1).T]
    return np.asarray(np.abs(_dot(samples - a, _unit_cross(b - a, c - a))).max(axis=0))


def _closed(grid: Points, faces: Integers) -> Mesh:
    """With the grid's two sides sewn together, and its poles made single points."""
    same = np.arange(grid.shape[0] * grid.shape[1]).reshape(grid.shape[:2])
    same[:, -1] = same[:, 0]
    same[0], same[-1] = same[0, 0], same[-1, 0]
    used, renumbered = np.unique(same.ravel()[faces], return_inverse=True)
    mesh = Mesh(grid.reshape(-1, 3)[used], renumbered.reshape(-1, 3))
    return mesh if mesh.volume > 0 else Mesh(mesh.vertices, mesh.faces[:, ::-1])


def _tighten(needs: Points, places: Points, excess: Points) -> None:
    nearest = np.rint(places * (len(needs) - 1)).astype(int)
    factors = np.ones_like(needs)
    for offset in (-1, 0, 1):
        np.maximum.at(factors, np.clip(nearest + offset, 0, len(needs) - 1), excess)
    needs *= factors


def spline_mesh(spline: SplineSolid, tolerance: float) -> tuple[Mesh, float]:
    """The mesh, and its largest deviation from the surface."""
    probes = spline.points(*(np.linspace(0, 1, _PROBES * n + 1) for n in spline.cage.shape[:2]))
    _, along, around = _bends(probes)
    bends = (
        np.pad(np.abs(along).max(axis=1), 1, mode="edge"),
        np.pad(np.abs(around).max(axis=0), (0, 1), mode="wrap"),
    )
    needs = [np.sqrt((bend + 0.08 * bend.mean()) / (8 * _SAG * tolerance)) for bend in bends]
    for _ in range(_MOST_TRIES):
        steps = [_steps(need) for need in needs]
        fine = spline.points(*steps)
        grid, faces = _lifted(fine), _triangles(fine)
        deviations = _deviations(fine.reshape(-1, 3), grid.reshape(-1, 3), faces)
        strays = deviations > tolerance
        if not strays.any():
            break
        excess = np.minimum(np.sqrt(deviations[strays] / tolerance) + 0.05, 1.4)
        cells = np.divmod(faces[strays], fine.shape[1])
        for need, step, cell in zip(needs, steps, cells, strict=True):
            _tighten(need, step[cell].mean(axis=1), excess)
    return _closed(grid, faces), float(deviations.max())
