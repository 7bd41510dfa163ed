"""The outline of the plate behind a drawing, which needs no support and does not snap.

It grows from the top down, row by row. Whatever a row holds, the row below must carry.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from parts.plouf.drawings.lines import (
    HALF_WIDTH,
    MARGIN,
    RING_TOP,
    filled,
    silhouette,
)
from parts.shapes.limits import RISE_PER_REACH
from parts.shapes.outlines import Shape, scaled

_ROW = 0.2
#: The lowest row lies inside the ring.
_BOTTOM = 4.2
#: The radii of the inner and of the outer corners.
_FILLET, _ROUNDING = 1.0, 0.6


class _Span(NamedTuple):
    """A separate piece of one row."""

    left: float
    right: float
    #: The height of all that stands on it.
    top: float


def _least_width(height: float) -> float:
    """Of a piece of the plate that prints hollow, and bears 50 N this far above.

    The first term is for a push on its face; the second for one on its edge, which has a groove.
    """
    return max(0.76 * height, 1.3 + math.sqrt(2.2 * height))


def _carrying(span: _Span, z: float) -> _Span:
    """The least that carries a span in the row below it, and as near to the middle as it can be."""
    reach = _ROW / RISE_PER_REACH
    left, right = span.left + reach, span.right - reach
    width = _least_width(span.top - z)
    if right - left >= width:
        return _Span(left, right, span.top)
    start = min(max(-width / 2, right - width), left)
    return _Span(start, start + width, span.top)


def _merged(spans: Iterable[_Span]) -> list[_Span]:
    merged: list[_Span] = []
    for span in sorted(spans):
        if merged and span.left <= merged[-1].right:
            last = merged.pop()
            merged.append(_Span(last.left, max(last.right, span.right), max(last.top, span.top)))
        else:
            merged.append(span)
    return merged


def _grown(shape: Shape) -> Shape:
    """Return the shape with all that must stand under it."""
    above, pieces = list[_Span](), [shapely.box(-1, _BOTTOM, 1, RING_TOP)]
    for z in np.arange(shape.bounds[3] - 0.02, _BOTTOM, -_ROW):
        below = [_carrying(span, z) for span in above]
        for high, low in zip(above, below, strict=True):
            corners = [(low.left, z), (low.right, z), (high.right, z + _ROW), (high.left, z + _ROW)]
            pieces.append(shapely.Polygon(corners).buffer(1e-4, join_style="mitre"))
        row = shape.intersection(shapely.LineString([(-99, z), (99, z)]))
        own = (it.bounds for it in shapely.get_parts(row) if not it.is_empty)
        above = _merged([*below, *(_Span(left, right, z) for left, _, right, _ in own)])
    return shapely.union_all(pieces)


@lru_cache(maxsize=16)
def cut_out(lines: Shape, scale: float) -> Shape:
    """Return the plate for lines that stand on the ring of a swimmer of this scale."""
    grown = _grown(silhouette(scaled(lines, 1 / scale), MARGIN))
    # Two legs would leave an arch between them.
    closed = filled(grown | shapely.box(-5, _BOTTOM, 5, RING_TOP - 1))
    smooth = filled(closed.buffer(_FILLET)).buffer(-_FILLET - _ROUNDING).buffer(_ROUNDING)
    within = smooth & shapely.box(-HALF_WIDTH, 0, HALF_WIDTH, 99)
    return scaled(within.simplify(0.06), scale).normalize()
