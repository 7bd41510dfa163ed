"""A triangle mesh as two numpy arrays, which is quick to import."""

import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]

#: Coordinates are whole multiples of this, so that every file format holds the same points.
GRID = 1e-4


def _distinct(points: Floats) -> tuple[Floats, Integers]:
    """The grid points that these fall on, sorted, and the index of each among them."""
    # The odd offset keeps round numbers away from the boundary between two grid points.
    cells = np.floor(points.astype(float) / GRID + 0.4871).astype(np.int64)
    order = np.lexsort(cells.T)
    is_first = np.concatenate([[True], np.diff(cells[order], axis=0).any(axis=1)])
    index = np.empty(len(cells), np.int64)
    index[order] = np.cumsum(is_first) - 1
    return cells[order][is_first] * GRID, index


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: Floats
    faces: Integers

    @classmethod
    def welded(cls, corners: Floats) -> "Mesh":
        """Return the mesh of separate triangles, in an order that depends on geometry alone."""
        points = corners.reshape(-1, 3)
        return cls.snapped(points, np.arange(len(points)).reshape(-1, 3))

    @classmethod
    def snapped(cls, points: Floats, triangles: Integers) -> "Mesh":
        """Return the mesh of indexed triangles, snapped to `GRID` and ordered as by `welded`."""
        vertices, index = _distinct(points)
        faces = index[triangles]
        # A sphere's poles come as triangles with two corners in one place.
        faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
        faces = np.take_along_axis(faces, (faces.argmin(axis=1)[:, None] + np.arange(3)) % 3, 1)
        return cls(vertices, faces[np.lexsort(faces.T[::-1])])

    @classmethod
    def indexed(cls, corners: Floats) -> "Mesh":
        """From loose triangles, in their own order: the inverse of `corners`."""
        vertices, index = _distinct(corners.reshape(-1, 3))
        return cls(vertices, index.reshape(-1, 3))

    @cached_property
    def digest(self) -> str:
        """A hash of its content, the same whether it was built or read from a kit's file."""
        return hashlib.sha256(self.to_bytes()).hexdigest()

    def horizontal_areas(self, *, facing_up: bool) -> dict[float, float]:
        """The area of the flat faces at each height, lowest first."""
        is_flat = self.normals[:, 2] * (1 if facing_up else -1) > 1 - 1e-6
        heights, index = np.unique(self.corners[is_flat, 0, 2].round(3), return_inverse=True)
        areas = np.bincount(index, np.abs(self.crosses[is_flat, 2]) / 2)
        return dict(zip(heights.tolist(), areas.tolist(), strict=True))

    @property
    def corners(self) -> Floats:
        """The coordinates of each triangle, as (triangle, corner, xyz)."""
        return self.vertices.take(self.faces, axis=0)

    @cached_property
    def crosses(self) -> Floats:
        """Each triangle's normal, as long as twice its area."""
        a, b, c = self.corners.transpose(1, 0, 2)
        return np.cross(b - a, c - a)

    @cached_property
    def normals(self) -> Floats:
        lengths = np.linalg.norm(self.crosses, axis=1, keepdims=True)
        return np.asarray(self.crosses / np.maximum(lengths, 1e-12))

    @property
    def volume(self) -> float:
        return float((self.vertices[self.faces[:, 0]] * self.crosses).sum() / 6)

    @property
    def bounds(self) -> Floats:
        return np.array([self.vertices.min(axis=0), self.vertices.max(axis=0)])

    def transformed(self, matrix: Floats) -> "Mesh":
        """Return the mesh rotated and translated. The matrix must not scale or mirror."""
        turn = matrix[:3, :3]
        moved = Mesh((turn @ self.vertices.T + matrix[:3, 3:]).T, self.faces)
        return moved._with_crosses((turn @ self.crosses.T).T)

    def _with_crosses(self, crosses: Floats) -> "Mesh":
        vars(self)["crosses"] = crosses
        return self

    @classmethod
    def together(cls, meshes: Sequence["Mesh"]) -> "Mesh":
        """Return the meshes concatenated into one, with no boolean union."""
        starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
        faces = [mesh.faces + start for mesh, start in zip(meshes, starts, strict=False)]
        whole = cls(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(faces))
        return whole._with_crosses(np.concatenate([mesh.crosses for mesh in meshes]))

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        np.save(file, self.vertices)
        np.save(file, self.faces.astype(np.int32))
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Mesh":
        file = io.BytesIO(data)
        return cls(np.load(file), np.load(file).astype(np.int64))
