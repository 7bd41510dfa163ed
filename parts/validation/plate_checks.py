"""Whether the parts of a plate lie so that they will print."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import manifold3d
import numpy as np

from parts.formats.reading import Placement
from parts.mesh.mesh import Floats, Mesh
from parts.settings.hardware.beds import Bed

#: What another program's rounding may do to a matrix, to a length, and to a volume in mm³.
_MATRIX_SLACK, _LENGTH_SLACK, _VOLUME_SLACK = 1e-3, 0.02, 0.01


def _solid(mesh: Mesh) -> manifold3d.Manifold:
    vertices, faces = np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32)
    return manifold3d.Manifold(manifold3d.Mesh(vertices, faces))


def _distortion(matrix: Floats) -> str | None:
    linear = matrix[:3, :3]
    if not np.allclose(linear.T @ linear, np.eye(3), atol=_MATRIX_SLACK):
        return "is stretched"
    if not np.allclose(linear[2], (0, 0, 1), atol=_MATRIX_SLACK):
        return "is tipped over"
    return None


def _misplacements(mesh: Mesh, bed: Bed) -> Iterator[str]:
    (left, front, bottom), (right, back, top) = mesh.bounds
    if bottom > _LENGTH_SLACK:
        yield f"floats {bottom:.2f} mm above the bed"
    if bottom < -_LENGTH_SLACK:
        yield f"is sunk {-bottom:.2f} mm into the bed"
    area = bed.area
    beyond = max(area.x - left, area.y - front, right - area.right, back - area.back)
    if bed.is_round:
        beyond = np.hypot(*(mesh.vertices[:, :2] - area.middle).T).max() - area.width / 2
    if beyond > _LENGTH_SLACK:
        yield f"leaves the {bed} bed by {beyond:.1f} mm"
    for zone in bed.excluded:
        column = manifold3d.Manifold.cube((zone.width, zone.depth, top - bottom))
        if (_solid(mesh) ^ column.translate((zone.x, zone.y, bottom))).volume() > _VOLUME_SLACK:
            yield f"lies where the printer cannot print, in {zone}"


def _overlap(a: Mesh, b: Mesh) -> bool:
    (low_a, high_a), (low_b, high_b) = a.bounds, b.bounds
    boxes_meet = bool((low_a < high_b).all() and (low_b < high_a).all())
    return boxes_meet and (_solid(a) ^ _solid(b)).volume() > _VOLUME_SLACK


def layout_faults(names: Sequence[str], placements: Sequence[Placement], bed: Bed) -> list[str]:
    """`names` says which part each placement is."""
    faults, lying = [], []
    for name, (mesh, matrix) in zip(names, placements, strict=True):
        if distortion := _distortion(matrix):
            faults.append(f"{name} {distortion}")
        else:
            lying.append((name, mesh.transformed(matrix)))
    faults += [f"{name} {fault}" for name, mesh in lying for fault in _misplacements(mesh, bed)]
    for (first, a), (second, b) in combinations(lying, 2):
        if _overlap(a, b):
            faults.append(f"{first} overlaps {second}")
    return faults
