"""Meshing an `Extrusion` or a `Loft` without the CAD kernel."""

import numpy as np
import shapely
from manifold3d import triangulate

from parts.mesh.mesh import Floats, Integers, Mesh
from parts.shapes import outlines
from parts.shapes.lofts import Extrusion, Loft


def _walls(lower: Integers, upper: Integers) -> Integers:
    """Return the triangles between two rings of vertices that run anticlockwise."""
    next_lower, next_upper = np.roll(lower, -1, axis=-1), np.roll(upper, -1, axis=-1)
    halves = (lower, next_lower, next_upper), (lower, next_upper, upper)
    return np.concatenate([np.stack(half, axis=-1).reshape(-1, 3) for half in halves])


def _cap(rings: list[Floats]) -> Integers:
    return np.asarray(triangulate([np.ascontiguousarray(ring, float) for ring in rings]), np.int64)


def extrusion_mesh(extrusion: Extrusion) -> Mesh:
    pieces = shapely.orient_polygons(outlines.polygons(extrusion.shape))
    rings = [np.array(ring.coords[:-1]) for ring in shapely.get_rings(pieces)]
    flat, cap = np.concatenate(rings), _cap(rings)
    indices = np.split(np.arange(len(flat)), np.cumsum([len(ring) for ring in rings])[:-1])
    walls = [_walls(ring, ring + len(flat)) for ring in indices]
    vertices = [
        np.insert(flat, 2, z, axis=1) for z in (extrusion.z, extrusion.z + extrusion.height)
    ]
    return Mesh(np.concatenate(vertices), np.concatenate([cap[:, ::-1], cap + len(flat), *walls]))


def _sample_arc(arcs: Floats, tolerance: float) -> tuple[Floats, float]:
    """Return points on one arc at every level, as (level, point, xy), and the chord error."""
    a, b, c = (arcs @ np.array([1, 1j])).T
    sweep = 2 * np.angle((c - b) / (b - a))
    radius = np.abs(c - a) / 2 / np.abs(np.sin(sweep / 2))
    steps = int(np.ceil(np.abs(sweep) / (2 * np.arccos(1 - tolerance / radius))).max())
    centre = (a * np.exp(1j * sweep) - c) / (np.exp(1j * sweep) - 1)
    turns = np.exp(1j * np.outer(sweep, np.linspace(0, 1, steps + 1)))
    points = centre[:, None] + (a - centre)[:, None] * turns
    deviation = (radius * (1 - np.cos(sweep / steps / 2))).max()
    return np.stack([points.real, points.imag], axis=-1), float(deviation)


def _twist_deviation(rings: Floats) -> float:
    """Return the largest deviation of two triangles from a wall that is not planar."""
    a, d = rings[:-1], rings[1:]
    b, c = np.roll(a, -1, axis=1), np.roll(d, -1, axis=1)
    normals = np.cross(c - a, d - b)
    lengths = np.maximum(np.linalg.norm(normals, axis=-1), 1e-12)
    return float((np.abs(((a - b + c - d) * normals).sum(axis=-1)) / lengths).max() / 4)


def loft_mesh(loft: Loft, tolerance: float) -> tuple[Mesh, float]:
    """Return the mesh, and its largest deviation from the exact solid."""
    columns, deviation = [], 0.0
    for bend in map(np.array, zip(*(bends for bends, _ in loft.levels), strict=True)):
        points, arc_deviation = _sample_arc(bend, tolerance) if bend.shape[1] > 1 else (bend, 0.0)
        columns.append(points)
        deviation = max(deviation, arc_deviation)
    flat = np.concatenate(columns, axis=1)
    # Where one arc runs into the next, they share a point.
    flat = flat[:, np.abs(flat - np.roll(flat, 1, axis=1)).max(axis=(0, 2)) > 1e-6]
    if not shapely.LinearRing(flat[0]).is_ccw:
        flat = flat[:, ::-1]
    heights = np.array([z for _, z in loft.levels])
    rings = np.insert(flat, 2, heights[:, None], axis=2)
    indices = np.arange(rings.size // 3).reshape(rings.shape[:2])
    ends = _cap([flat[0]])[:, ::-1], _cap([flat[-1]]) + indices[-1, 0]
    faces = np.concatenate([*ends, _walls(indices[:-1], indices[1:])])
    return Mesh(rings.reshape(-1, 3), faces), deviation + _twist_deviation(rings)
