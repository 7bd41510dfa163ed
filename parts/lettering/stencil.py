"""Stencil ties: strips that interrupt an engraving that prints face down.

A slicer bridges the roof of an engraving in a direction of its own choosing, which may be along
a stroke. So no straight line within a piece of it may be longer than a bridge.

Points are complex numbers here, so that dividing by a direction rotates it onto the x axis.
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
_MAX_SPAN = BRIDGE - 0.7
#: A slicer may print nothing in a gap this narrow, so a bridge runs on across it.
_UNPRINTED_GAP = 0.2
#: Lines are tried in these directions, none quite along a level or upright edge, this far apart.
_DIRECTIONS = np.exp(1j * np.radians(np.arange(0, 180, 2) + 0.01))
_LINE_PITCH = 0.15
#: Ties are tried this far apart along an outline.
_TIE_PITCH = 0.35
#: Scoring against more long lines than this does not improve the choice of tie.
_MAX_SCORED_LINES = 120
#: If none of this many is clean, the best is taken all the same.
_TIES_TRIED = 30
#: Square millimetres: the smallest piece that a tie may leave, and the most it may make too thin.
_MIN_FRAGMENT_AREA = 2.0
_MAX_SLIVER_AREA = 0.05


@dataclass(frozen=True)
class _Lines:
    start: Points
    #: Unit vectors.
    direction: Points
    length: Numbers

    def __getitem__(self, which: slice | NDArray[np.bool_]) -> "_Lines":
        return _Lines(self.start[which], self.direction[which], self.length[which])

    def at(self, fraction: float) -> Points:
        return self.start + fraction * self.length * self.direction


def _edges(piece: shapely.Polygon) -> _Lines:
    """Return the polygon's edges, each with the interior on its left."""
    rings = shapely.get_rings(shapely.orient_polygons(piece))
    corners = [shapely.get_coordinates(ring) @ np.array([1, 1j]) for ring in rings]
    steps = np.concatenate([np.diff(ring) for ring in corners])
    starts = np.concatenate([ring[:-1] for ring in corners])
    return _Lines(starts, np.exp(1j * np.angle(steps)), np.abs(steps))


def _long_lines(edges: _Lines) -> _Lines:
    """Return the chords longer than `_MAX_SPAN`, found by hatching in every direction."""
    # Turned so that the hatching is level, with its rows at whole numbers.
    units = _DIRECTIONS[:, None] * _LINE_PITCH
    start, end = ((edges.at(fraction) / units).ravel() for fraction in (0, 1))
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
    return lines[lines.length > _MAX_SPAN]


def _crossings(starts: Points, directions: Points, lines: _Lines) -> Numbers:
    """Return the distance along each ray to each line, or NaN where they do not cross."""
    start, end = (
        (lines.at(fraction) - starts[:, None]) / directions[:, None] for fraction in (0, 1)
    )
    rise = np.where((start.imag > 0) != (end.imag > 0), end.imag - start.imag, np.nan)
    return np.asarray(start.real - start.imag * (end.real - start.real) / rise)


def _ray_lengths(starts: Points, directions: Points, edges: _Lines) -> Numbers:
    """Return the distance along each ray to the first edge."""
    ahead = _crossings(starts, directions, edges)
    return np.asarray(np.where(ahead > 1e-6, ahead, np.inf).min(axis=1))


def _candidate_cuts(edges: _Lines) -> _Lines:
    """Return lines across the piece, perpendicular to its outline at even steps."""
    ends = edges.length.cumsum()
    along = np.arange(_TIE_PITCH / 2, ends[-1], _TIE_PITCH)
    edge = np.searchsorted(ends, along)
    starts = edges.at(1)[edge] - (ends[edge] - along) * edges.direction[edge]
    inward = 1j * edges.direction[edge]
    # A tie that is nearly level or upright looks like a mistake, so it is snapped.
    square = 1j ** np.round(np.angle(inward) / (math.pi / 2))
    inward = np.where(np.abs(np.angle(inward / square)) < math.radians(12), square, inward)
    cuts = _Lines(starts, inward, _ray_lengths(starts, inward, edges))
    return cuts[np.isfinite(cuts.length)]


def _ties_needed(length: Numbers) -> Numbers:
    return np.maximum(np.ceil((length - _MAX_SPAN) / (_MAX_SPAN + TIE)), 0)


def _cut_scores(cuts: _Lines, long: _Lines) -> Numbers:
    """Return for each cut how many long lines it shortens, weighted towards even splits."""
    ahead = _crossings(long.start, long.direction, cuts)
    length = long.length[:, None]
    needed = _ties_needed(length)
    before, after = ahead - TIE / 2, length - ahead - TIE / 2
    saves = (before > -TIE) & (after > -TIE) & (_ties_needed(before) + _ties_needed(after) < needed)
    place = ahead / length * (needed + 1)
    off_even = np.abs(place - np.clip(place.round(), 1, needed))
    # The longest lines come first, or a stroke that needs thirds would be halved and halved again.
    weight = 10 ** (needed - needed.max())
    return np.asarray(np.where(saves, weight * (1 - off_even), 0).sum(axis=0))


def _ranked_ties(edges: _Lines, long: _Lines) -> Iterator[Shape]:
    """Yield the candidate ties, the best first."""
    cuts = _candidate_cuts(edges)
    scores = _cut_scores(cuts, long[:: math.ceil(len(long.length) / _MAX_SCORED_LINES)])
    useful = scores >= scores.max() / 5
    cuts, scores = cuts[useful], scores[useful]

    # Where each side of the tie would meet the outline, ahead of its middle and behind it.
    sides = [cuts.at(0.5) + way * TIE / 2 * 1j * cuts.direction for way in (-1, 1)]
    reaches = [_ray_lengths(side, way * cuts.direction, edges) for side in sides for way in (-1, 1)]
    raggedness = np.abs(np.array(reaches) - cuts.length / 2).sum(axis=0)
    slant = np.abs(np.sin(2 * np.angle(cuts.direction)))
    cost = (cuts.length + 2 * raggedness) * (1 + slant / 2)

    for best in np.argsort(-scores / cost, kind="stable"):
        # Far enough to come out of a slanting outline, but not to nick the next stroke.
        overshoot = min(raggedness[best], TIE) / 2 + 0.05
        direction = cuts.direction[best]
        start = cuts.start[best] - overshoot * direction
        end = start + (cuts.length[best] + 2 * overshoot) * direction
        line = shapely.LineString([(start.real, start.imag), (end.real, end.imag)])
        yield line.buffer(TIE / 2, cap_style="flat")


def _thin_area(shape: Shape) -> float:
    """Return the area that is narrower than a printable stroke."""
    core = shape.buffer(-STANDARD.stroke / 2, join_style="mitre")
    return float(shape.area - core.buffer(STANDARD.stroke / 2, join_style="mitre").area)


def _is_clean(piece: shapely.Polygon, tie: Shape) -> bool:
    """Return whether the tie leaves no tiny fragment and no sliver."""
    rest = piece.difference(tie)
    smallest = min((part.area for part in outlines.polygons(rest)), default=0)
    return smallest > _MIN_FRAGMENT_AREA and _thin_area(rest) < _thin_area(piece) + _MAX_SLIVER_AREA


def _best_tie(piece: shapely.Polygon, long: _Lines) -> Shape:
    ties = islice(_ranked_ties(_edges(piece), long), _TIES_TRIED)
    first = next(ties)
    return next((tie for tie in chain([first], ties) if _is_clean(piece, tie)), first)


def _unbridgeable_lines(piece: shapely.Polygon) -> _Lines | None:
    if 2 * shapely.minimum_bounding_radius(piece) <= _MAX_SPAN:
        return None
    long = _long_lines(_edges(piece))
    return long if len(long.length) else None


def _as_sliced(shape: Shape) -> list[shapely.Polygon]:
    """Return the shape's pieces as a slicer sees them, with unprintable gaps closed."""
    grown = shape.buffer(_UNPRINTED_GAP / 2, join_style="mitre")
    closed = grown.buffer(-_UNPRINTED_GAP / 2, join_style="mitre")
    return outlines.polygons(closed.simplify(0.03))


def scales_without_ties(shape: Shape) -> list[float]:
    """Return, for each piece that needs a tie, the scale at which it would need none."""
    lines = filter(None, map(_unbridgeable_lines, _as_sliced(shape)))
    return [0.98 * _MAX_SPAN / float(long.length.max()) for long in lines]


def add_ties(shape: Shape) -> Shape:
    """Return the shape with ties cut out of it wherever it is too long to bridge."""
    pieces, ties = _as_sliced(shape), []
    while pieces:
        piece = pieces.pop()
        if long := _unbridgeable_lines(piece):
            tie = _best_tie(piece, long)
            ties.append(tie)
            pieces += outlines.polygons(piece.difference(tie))
    if not ties:
        return shape
    tied = shapely.union_all(ties)

    def is_fragment(piece: shapely.Polygon) -> bool:
        return bool(piece.area < _MIN_FRAGMENT_AREA / 2 and piece.dwithin(tied, _UNPRINTED_GAP))

    rest = outlines.polygons(outlines.tidy(shape.difference(tied)))
    return shapely.MultiPolygon([piece for piece in rest if not is_fragment(piece)])
