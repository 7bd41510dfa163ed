"""Extrusions and lofts of horizontal outlines, which can be meshed without the CAD kernel.

They have thousands of small faces, which the kernel would mesh one at a time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import cadquery as cq

from parts.shapes.outlines import Shape
from parts.shapes.solids import loft, prisms
from rules_engine.base.geometry import Point, polar

#: A corner, or the start, middle and end of an arc.
Bend: TypeAlias = tuple[Point] | tuple[Point, Point, Point]


@dataclass(frozen=True, eq=False)
class Extrusion:
    """A 2D shape, extruded upwards from `z`."""

    shape: Shape
    z: float
    height: float

    @cached_property
    def solid(self) -> cq.Shape:
        return cq.Compound.makeCompound(prisms(self.shape, self.z, self.height))


@dataclass(frozen=True, eq=False)
class Loft:
    """Outlines with the same number of bends, each at its height, joined by straight walls."""

    levels: Sequence[tuple[Sequence[Bend], float]]

    @cached_property
    def solid(self) -> cq.Shape:
        return loft([_wire(bends, z) for bends, z in self.levels])


def _wire(bends: Sequence[Bend], z: float) -> cq.Wire:
    points = [[cq.Vector(*point, z) for point in bend] for bend in bends]
    edges = []
    for bend, following in zip(points, [*points[1:], points[0]], strict=True):
        if len(bend) > 1:
            edges.append(cq.Edge.makeThreePointArc(*bend))
        if (following[0] - bend[-1]).Length > 1e-6:
            edges.append(cq.Edge.makeLine(bend[-1], following[0]))
    return cq.Wire.assembleEdges(edges)


def rounded_loft(width: float, depth: float, corner: float, profile: Sequence[Point]) -> Loft:
    """Return a rounded rectangle whose wall follows `profile`: (inset, z) from the bottom up."""
    x, y = width / 2 - corner, depth / 2 - corner
    centres = {0: (x, y), 90: (-x, y), 180: (-x, -y), 270: (x, -y)}

    def arcs(radius: float) -> list[Bend]:
        return [
            (polar(radius, a, centre), polar(radius, a + 45, centre), polar(radius, a + 90, centre))
            for a, centre in centres.items()
        ]

    return Loft([(arcs(corner - inset), z) for inset, z in profile])
