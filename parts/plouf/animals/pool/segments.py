"""A board that is too large for the bed, as few segments with a dovetail between each two.

A joint is tapered, so that the later segment is pressed down over the earlier one and holds it.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise

import shapely

from parts.plouf.animals.dimensions import PoolSize
from parts.plouf.animals.fits import WALL_SETBACK
from parts.shapes import outlines
from rules_engine.base.geometry import Point, polar
from rules_engine.plouf.layout import Pose2D

_MOST_SEGMENTS = 4
#: A cut from the water outwards, as (towards the water, anticlockwise) from the middle of a gap.
#: It keeps to where the gap between the two seats is widest.
_JOINT = ((7.5, 0), (5.6, -1.6), (3.5, -1.6), (4.8, 1.8), (-1, 1.8), (0.3, -1.6), (-4, -1.6))
#: How far the earlier segment reaches past the cut at the bottom, and falls short at the top.
TAPER = 0.6
#: A pressed seat levers its segment about the wall. A hold must lie this many times as far behind.
_LEVERAGE = 1.6

#: The gaps at which a segment starts and ends, going clockwise.
Span = tuple[int, int]


@dataclass(frozen=True)
class Segment:
    span: Span
    #: Whether it lies under its neighbour, at its start and at its end.
    is_under: tuple[bool, bool]
    #: Where its middle lies in the whole board, and its length and width.
    middle: Point
    size: tuple[float, float]


def _cut(size: PoolSize, index: int, clockwise: float) -> list[Point]:
    """A joint's line from the water outwards, moved squarely to itself by this much."""
    gap = size.gaps[index]
    line = [complex(*point) for point in ((size.inner_margin + 3, 0), *_JOINT, (-40, -1.6))]
    sides = [(b - a) / abs(b - a) * -1j for a, b in pairwise(line)]
    points = []
    for point, before, after in zip(line, [sides[0], *sides], [*sides, sides[-1]], strict=True):
        mitre = (before + after) / (1 + (before * after.conjugate()).real)
        placed = (point + clockwise * mitre) * complex(*polar(1, gap.heading))
        points.append((gap.x + placed.real, gap.y + placed.imag))
    return points


def sector(size: PoolSize, span: Span, beyond: tuple[float, float] = (0, 0)) -> list[Point]:
    """The corners of an area that holds this span of the board, and so much more at each end."""
    start, end = span
    between = (
        size.gaps[(start + step) % size.seat_count] for step in range(1, _length(size, span))
    )
    outside = [polar(-40, gap.heading, (gap.x, gap.y)) for gap in between]
    return [(0, 0), *_cut(size, start, -beyond[0]), *outside, *_cut(size, end, beyond[1])[::-1]]


def _length(size: PoolSize, span: Span) -> int:
    return (span[1] - span[0]) % size.seat_count


@lru_cache(maxsize=256)
def _bounds(size: PoolSize, span: Span) -> tuple[Point, tuple[float, float]]:
    # A little too large, since each scallop's bay is taken as straight.
    seats = [shapely.Point(seat.x, seat.y) for seat in size.seats]
    lobes = shapely.MultiPoint(seats).buffer(size.scallop_radius + 0.05)
    bays = shapely.Polygon([end for start, _, stop in size.scallops() for end in (start, stop)])
    board = (lobes | bays) - outlines.rectangle(*size.pool)
    left, front, right, back = (board & shapely.Polygon(sector(size, span, (TAPER, TAPER)))).bounds
    middle = round((left + right) / 2, 2), round((front + back) / 2, 2)
    return middle, (right - left + 0.02, back - front + 0.02)


def _clips(size: PoolSize) -> dict[int, Pose2D]:
    """By the gap that each lies in."""
    middles = [(gap.x, gap.y) for gap in size.gaps]
    return {
        middles.index(min(middles, key=lambda m: math.dist(m, (clip.x, clip.y)))): clip
        for clip in size.clips
    }


def _could_tip(size: PoolSize, seat: Pose2D, holds: Sequence[Pose2D]) -> bool:
    lever, (x, y) = size.inner_margin - WALL_SETBACK - size.limits.wall, polar(1, seat.heading)
    behind = ((hold.x - seat.x) * x + (hold.y - seat.y) * y - lever for hold in holds)
    return max(behind, default=0) < _LEVERAGE * lever


def _in_order(size: PoolSize, spans: Sequence[Span]) -> tuple[Segment, ...] | None:
    """As they are put together, the least firmly clipped first; None if one could still tip."""
    clips, gaps, seats = _clips(size), size.gaps, size.seats

    def inside(span: Span) -> list[int]:
        return [(span[0] + 1 + step) % size.seat_count for step in range(_length(size, span))]

    def clipped(span: Span) -> list[Pose2D]:
        return [clips[index] for index in inside(span) if index in clips]

    ordered, segments = sorted(spans, key=lambda span: len(clipped(span))), []
    for place, span in enumerate(ordered):
        later = {gap for other in ordered[place + 1 :] for gap in other}
        holds = clipped(span) + [gaps[gap] for gap in span if gap in later]
        if not clipped(span) or any(_could_tip(size, seats[i], holds) for i in inside(span)):
            return None
        segments.append(Segment(span, (span[0] in later, span[1] in later), *_bounds(size, span)))
    return tuple(segments)


def _ways_to_cut(size: PoolSize, count: int) -> Iterator[list[Span]]:
    """Never at a clip, or beside the trampoline, whose legs stand there."""
    clips = _clips(size)
    free = [index for index in range(1, size.seat_count - 1) if index not in clips]
    for cuts in combinations(free, count):
        yield list(zip((cuts[-1], *cuts), cuts, strict=False))


def split(size: PoolSize, fits: Callable[..., bool]) -> tuple[Segment, ...]:
    """There are none if the board fits whole, or if the basin or the segments would not fit.

    `fits` takes a length, a width and perhaps the corners' radius.
    """
    if fits(*size.board_outline) or not fits(*size.basin_outline):
        return ()
    for count in range(2, _MOST_SEGMENTS + 1):
        small = (w for w in _ways_to_cut(size, count) if all(fits(*_bounds(size, s)[1]) for s in w))
        if firm := list(filter(None, (_in_order(size, way) for way in small))):
            return min(firm, key=lambda way: max(math.prod(segment.size) for segment in way))
    return ()
