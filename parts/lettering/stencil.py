"""Ties across an engraving that prints face down, as in a stencil.

A slicer bridges the roof of an engraving in a direction of its own choosing, which may be along
a stroke. So no straight line within a piece of it may be longer than a bridge.

Points are complex numbers here, so that dividing by a direction turns it level.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import shapely
from numpy.typing import NDArray

from parts.settings.print_limits import STANDARD
from parts.shapes import outlines
from parts.shapes.limits import BRIDGE
from parts.shapes.outlines import Shape

Points = NDArray[np.complexfloating]
Numbers = NDArray[np.floating]

#: Two lines of plastic.
TIE = 0.8
#: Leaves room for a longer line between those that are tried, and for the slicer's rounding.
_LONGEST = BRIDGE - 0.7
#: A slicer may print nothing in a gap this narrow, so a bridge runs on across it.
_LOST_GAP = 0.2
#: Lines are tried in these directions, none quite along a level or upright edge, this far apart.
_DIRECTIONS = np.exp(1j * np.radians(np.arange(0, 180, 2) + 0.01))
_LINE_PITCH = 0.15
#: Ties are tried this far apart along an outline.
_TIE_PITCH = 0.35
#: More long lines than this tell no more about where a tie is needed.
_ENOUGH_LINES = 120
#: If none of this many is clean, the best is taken all the same.
_TIES_TRIED = 30
#: Square millimetres: a piece that reads as a speck, and what a tie may leave too fine to print.
_CRUMB = 2.0
_SLIVER = 0.05


@dataclass(frozen=True)
class _Lines:
    start: Points
    #: Of length one.
    direction: Points
    length: Numbers

    def __getitem__(self, which: slice | NDArray[np.bool_]) -> "_Lines":
        return _Lines(self.start[which], self.direction[which], self.length[which])

    def at(self, share: float) -> Points:
        return self.start + share * self.length * self.direction


def _edges(piece: shapely.Polygon) -> _Lines:
    """Each has the piece on its left."""
    rings = shapely.get_rings(shapely.orient_polygons(piece))
    corners = [shapely.get_coordinates(ring) @ np.array([1, 1j]) for ring in rings]
    steps = np.concatenate([np.diff(ring) for ring in corners])
    starts = np.concatenate([ring[:-1] for ring in corners])
    return _Lines(starts, np.exp(1j * np.angle(steps)), np.abs(steps))


def _long_lines(edges: _Lines) -> _Lines:
    """The lines from edge to edge that are too long, found by hatching in every direction."""
    # Turned so that the hatching is level, with its rows at whole numbers.
    units = _DIRECTIONS[:, None] * _LINE_PITCH
    start, end = ((edges.at(share) / units).ravel() for share in (0, 1))
    first_row = np.ceil(np.minimum(start.imag, end.imag))
    rows = (np.ceil(np.maximum(start.imag, end.imag)) - first_row).astype(int)
    edge = np.repeat(np.arange(len(rows)), rows)
    y = first_row[edge] + np.arange(len(edge)) - (rows.cumsum() - rows)[edge]
    step = (end - start)[edge]
    x = start.real[edge] + (y - start.imag[edge]) * step.real / step.imag
    turn = edge // len(edges.length)

    # Along each row, the crossings lead in and out by turns.
    row = turn * (np.ptp(y) + 1) + y
    order = np.argsort(row * (np.ptp(x) + 1) + x)
    ins, outs = order[::2], order[1::2]
    direction = _DIRECTIONS[turn[ins]]
    entries = (x[ins] + 1j * y[ins]) * direction * _LINE_PITCH
    lines = _Lines(entries, direction, (x[outs] - x[ins]) * _LINE_PITCH)
    return lines[lines.length > _LONGEST]


def _crossings(starts: Points, directions: Points, lines: _Lines) -> Numbers:
    """How far ahead each ray crosses each of the lines, or NaN if it does not."""
    start, end = ((lines.at(share) - starts[:, None]) / directions[:, None] for share in (0, 1))
    rise = np.where((start.imag > 0) != (end.imag > 0), end.imag - start.imag, np.nan)
    return np.asarray(start.real - start.imag * (end.real - start.real) / rise)


def _reach(starts: Points, directions: Points, edges: _Lines) -> Numbers:
    """How far each ray runs before it meets an edge."""
    ahead = _crossings(starts, directions, edges)
    return np.asarray(np.where(ahead > 1e-6, ahead, np.inf).min(axis=1))


def _cuts(edges: _Lines) -> _Lines:
    """Lines across the piece, square to its outline at even steps."""
    ends = edges.length.cumsum()
    along = np.arange(_TIE_PITCH / 2, ends[-1], _TIE_PITCH)
    edge = np.searchsorted(ends, along)
    starts = edges.at(1)[edge] - (ends[edge] - along) * edges.direction[edge]
    inward = 1j * edges.direction[edge]
    # A tie that is nearly level or upright looks like a slip.
    square = 1j ** np.round(np.angle(inward) / (math.pi / 2))
    inward = np.where(np.abs(np.angle(inward / square)) < math.radians(12), square, inward)
    cuts = _Lines(starts, inward, _reach(starts, inward, edges))
    return cuts[np.isfinite(cuts.length)]


def _ties_needed(length: Numbers) -> Numbers:
    return np.maximum(np.ceil((length - _LONGEST) / (_LONGEST + TIE)), 0)


def _worth(cuts: _Lines, long: _Lines) -> Numbers:
    """For how many of the long lines each cut saves a tie, the more so if it parts them evenly."""
    ahead = _crossings(long.start, long.direction, cuts)
    length = long.length[:, None]
    needed = _ties_needed(length)
    before, after = ahead - TIE / 2, length - ahead - TIE / 2
    saves = (before > -TIE) & (after > -TIE) & (_ties_needed(before) + _ties_needed(after) < needed)
    place = ahead / length * (needed + 1)
    off_even = np.abs(place - np.clip(place.round(), 1, needed))
    # The longest lines come first, or a stroke that needs thirds would be halved and halved again.
    urgency = 10 ** (needed - needed.max())
    return np.asarray(np.where(saves, urgency * (1 - off_even), 0).sum(axis=0))


def _ties(edges: _Lines, long: _Lines) -> Iterator[Shape]:
    """The ties that could be made, the best first."""
    cuts = _cuts(edges)
    worth = _worth(cuts, long[:: math.ceil(len(long.length) / _ENOUGH_LINES)])
    useful = worth >= worth.max() / 5
    cuts, worth = cuts[useful], worth[useful]

    # Where each side of the tie would meet the outline, ahead of its middle and behind it.
    sides = [cuts.at(0.5) + way * TIE / 2 * 1j * cuts.direction for way in (-1, 1)]
    reaches = [_reach(side, way * cuts.direction, edges) for side in sides for way in (-1, 1)]
    raggedness = np.abs(np.array(reaches) - cuts.length / 2).sum(axis=0)
    slant = np.abs(np.sin(2 * np.angle(cuts.direction)))
    ugliness = (cuts.length + 2 * raggedness) * (1 + slant / 2)

    for best in np.argsort(-worth / ugliness, kind="stable"):
        # Far enough to come out of a slanting outline, but not to nick the next stroke.
        overshoot = min(raggedness[best], TIE) / 2 + 0.05
        direction = cuts.direction[best]
        start = cuts.start[best] - overshoot * direction
        end = start + (cuts.length[best] + 2 * overshoot) * direction
        line = shapely.LineString([(start.real, start.imag), (end.real, end.imag)])
        yield line.buffer(TIE / 2, cap_style="flat")


def _too_fine(shape: Shape) -> float:
    """The area that is narrower than a stroke."""
    core = shape.buffer(-STANDARD.stroke / 2, join_style="mitre")
    return float(shape.area - core.buffer(STANDARD.stroke / 2, join_style="mitre").area)


def _is_clean(piece: shapely.Polygon, tie: Shape) -> bool:
    """Whether the tie leaves no crumb and no sliver."""
    rest = piece.difference(tie)
    smallest = min((part.area for part in outlines.polygons(rest)), default=0)
    return smallest > _CRUMB and _too_fine(rest) < _too_fine(piece) + _SLIVER


def _best_tie(piece: shapely.Polygon, long: _Lines) -> Shape:
    ties = islice(_ties(_edges(piece), long), _TIES_TRIED)
    first = next(ties)
    return next((tie for tie in chain([first], ties) if _is_clean(piece, tie)), first)


def _too_long(piece: shapely.Polygon) -> _Lines | None:
    if 2 * shapely.minimum_bounding_radius(piece) <= _LONGEST:
        return None
    long = _long_lines(_edges(piece))
    return long if len(long.length) else None


def _as_sliced(shape: Shape) -> list[shapely.Polygon]:
    grown = shape.buffer(_LOST_GAP / 2, join_style="mitre")
    closed = grown.buffer(-_LOST_GAP / 2, join_style="mitre")
    return outlines.polygons(closed.simplify(0.03))


def untied_scales(shape: Shape) -> list[float]:
    """For each piece that needs a tie, the scale at which it would need none."""
    lines = filter(None, map(_too_long, _as_sliced(shape)))
    return [0.98 * _LONGEST / float(long.length.max()) for long in lines]


def parted(shape: Shape) -> Shape:
    """The shape, with ties wherever it is too long to bridge."""
    pieces, ties = _as_sliced(shape), []
    while pieces:
        piece = pieces.pop()
        if long := _too_long(piece):
            tie = _best_tie(piece, long)
            ties.append(tie)
            pieces += outlines.polygons(piece.difference(tie))
    if not ties:
        return shape
    tied = shapely.union_all(ties)

    def is_crumb(piece: shapely.Polygon) -> bool:
        return bool(piece.area < _CRUMB / 2 and piece.dwithin(tied, _LOST_GAP))

    rest = outlines.polygons(outlines.tidy(shape.difference(tied)))
    return shapely.MultiPolygon([piece for piece in rest if not is_crumb(piece)])
