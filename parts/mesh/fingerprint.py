"""A mesh's fingerprint: volume, area and centre of mass, independent of triangle order."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from parts.mesh.mesh import Mesh


@dataclass(frozen=True)
class Fingerprint:
    volume: float
    area: float
    #: Of the mass, from the middle of the bounding box; this tells a part from its mirror image.
    centre: tuple[float, ...]

    @classmethod
    def of(cls, mesh: Mesh) -> "Fingerprint":
        corners = mesh.corners - mesh.bounds.mean(axis=0)
        cones = (corners[:, 0] * mesh.crosses).sum(axis=1) / 6
        volume = float(cones.sum())
        centre = (cones[:, None] * corners.sum(axis=1)).sum(axis=0) / (4 * volume or 1)
        area = float(np.linalg.norm(mesh.crosses, axis=1).sum() / 2)
        return cls(round(volume, 3), round(area, 3), tuple((centre.round(5) + 0.0).tolist()))

    @classmethod
    def from_data(cls, data: Any) -> "Fingerprint":
        x, y, z = map(float, data["centre"])
        return cls(float(data["volume"]), float(data["area"]), (x, y, z))

    def matches(self, other: "Fingerprint") -> bool:
        """Return whether both are the same shape, allowing for another program's rounding."""
        return (
            math.isclose(self.volume, other.volume, rel_tol=1e-5, abs_tol=0.02)
            and math.isclose(self.area, other.area, rel_tol=1e-5, abs_tol=0.02)
            and math.dist(self.centre, other.centre) < 2e-4
        )
