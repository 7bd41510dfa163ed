"""A solid that is described by adding and taking away others, and joined only when needed.

CadQuery joins it exactly, for a STEP file. For a mesh, the pieces are meshed one by one and joined
as meshes, which is a hundred times faster.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import cadquery as cq

from parts.shapes.clay import Clay
from parts.shapes.stacks import Slab, Stack

Piece: TypeAlias = "Figure | Clay | Slab | Stack | cq.Shape"


@dataclass(frozen=True, eq=False)
class Figure:
    """What is `added`, less what is `removed`, scaled and tilted about the origin, and shifted."""

    added: tuple[Piece, ...]
    removed: tuple[Piece, ...] = ()
    scale: float = 1
    #: Degrees about the x axis.
    tilt: float = 0
    shift: tuple[float, float] = (0, 0)

    @classmethod
    def of(cls, *pieces: Piece) -> "Figure":
        return cls(pieces)

    def plus(self, *pieces: Piece) -> "Figure":
        return Figure((self, *pieces))

    def minus(self, *pieces: Piece) -> "Figure":
        return Figure((self,), pieces)

    def scaled(self, factor: float) -> "Figure":
        return Figure((self,), scale=factor)

    def tilted(self, degrees: float) -> "Figure":
        return Figure((self,), tilt=degrees)

    def moved(self, x: float, y: float) -> "Figure":
        return Figure((self,), shift=(x, y))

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


def _exact(piece: Piece) -> cq.Shape:
    return piece if isinstance(piece, cq.Shape) else piece.solid
