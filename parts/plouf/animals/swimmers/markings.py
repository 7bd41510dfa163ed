"""The kinds of marking that an animal has in `--details`. Each gives its region for a nozzle.

`line` is always the width of one printed line, on the animal at scale 1.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import shapely
from manifold3d import Manifold
from numpy.typing import ArrayLike

from parts.plouf.animal_size import STROKE
from parts.sculpting.primitives import Place, unit
from parts.sculpting.regions import around, behind, right_through
from parts.sculpting.spline import SplineSolid, closed_curve, open_curve
from parts.sculpting.surface import Surface
from parts.shapes.outlines import Shape

#: The filament of the animal's team.
OWN = None
#: Two lines print a colour that nothing shows through, and a surface may lie at a slant.
LINES_DEEP = 2.6


class Marking(Protocol):
    @property
    def filament(self) -> str | None: ...

    @property
    def is_fine(self) -> bool:
        """Whether it is left out when it is too thin for the nozzle."""

    def region(self, line: float) -> Manifold: ...


@dataclass(frozen=True)
class Patch:
    """An outline on a surface, as it is seen from that surface's heading."""

    filament: str | None
    surface: Surface
    outline: Shape
    #: The depth of the hollow that is cut there, if any.
    hollow: float = 0
    is_fine: bool = False

    def region(self, line: float) -> Manifold:
        return behind(self.surface, self.outline, self.hollow + LINES_DEEP * line)


@dataclass(frozen=True)
class Piece:
    """One solid of the sculpture; with `towards`, only what lies that way from the point `cut`.

    Cut deep: a thin slice has no inside in which to hide its seam.
    """

    filament: str | None
    solid: SplineSolid
    cut: Place = (0, 0, 0)
    towards: Place = (0, 0, 1)
    #: Only what this covers, seen from the front.
    within: Shape | None = None
    is_fine: bool = False

    def region(self, line: float) -> Manifold:
        normal = unit(np.array(self.towards, float))
        region = around(self.solid).trim_by_plane(tuple(normal), normal @ self.cut)
        return region if self.within is None else region ^ right_through(self.within)


@dataclass(frozen=True)
class Pair:
    """A marking and its mirror image."""

    right: Marking

    @property
    def filament(self) -> str | None:
        return self.right.filament

    @property
    def is_fine(self) -> bool:
        return self.right.is_fine

    def region(self, line: float) -> Manifold:
        right = self.right.region(line)
        return right + right.mirror((1, 0, 0))


def smooth(outline: ArrayLike, margin: float = 0) -> Shape:
    """The shape that a hollow or a pad with this outline has, and a margin round it."""
    return shapely.Polygon(closed_curve(outline)).buffer(margin, 4)


def strokes(filament: str | None, surface: Surface, *paths: ArrayLike, hollow: float = 0) -> Patch:
    """Thin lines with round ends."""
    lines = shapely.MultiLineString([open_curve(path) for path in paths])
    return Patch(filament, surface, lines.buffer(STROKE / 2, 4), hollow, is_fine=True)
