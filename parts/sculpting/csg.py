"""Constructive solid geometry: a tree of unions and differences, evaluated only when needed.

CadQuery evaluates it exactly, for a STEP file. `csg_mesh` meshes the operands one by one and joins
the meshes, which is a hundred times faster.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import cadquery as cq

from parts.sculpting.spline import SplineSolid
from parts.shapes.lofts import Extrusion, Loft

Operand: TypeAlias = "Csg | SplineSolid | Extrusion | Loft | cq.Shape"


@dataclass(frozen=True, eq=False)
class Csg:
    """The union of `added` minus `removed`, scaled and tilted about the origin, then shifted."""

    added: tuple[Operand, ...]
    removed: tuple[Operand, ...] = ()
    scale: float = 1
    #: Degrees about the x axis.
    tilt: float = 0
    shift: tuple[float, float] = (0, 0)

    @classmethod
    def of(cls, *operands: Operand) -> "Csg":
        return cls(operands)

    def union(self, *operands: Operand) -> "Csg":
        return Csg((self, *operands))

    def cut(self, *operands: Operand) -> "Csg":
        return Csg((self,), operands)

    def scaled(self, factor: float) -> "Csg":
        return Csg((self,), scale=factor)

    def tilted(self, degrees: float) -> "Csg":
        return Csg((self,), tilt=degrees)

    def moved(self, x: float, y: float) -> "Csg":
        return Csg((self,), shift=(x, y))

    @cached_property
    def solid(self) -> cq.Shape:
        # One at a time: given many curved pieces at once, the kernel loses some.
        shape, *others = map(_exact, self.added)
        for other in others:
            shape = shape.fuse(other)
        for other in map(_exact, self.removed):
            shape = shape.cut(other)
        if self.scale != 1:
            shape = shape.scale(self.scale)
        if self.tilt:
            shape = shape.rotate((0, 0, 0), (1, 0, 0), self.tilt)
        return shape.translate((*self.shift, 0)) if any(self.shift) else shape


def _exact(operand: Operand) -> cq.Shape:
    return operand if isinstance(operand, cq.Shape) else operand.solid
