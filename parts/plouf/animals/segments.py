"""A deck that is too large for the bed, as few segments with a dovetail between each two."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import shapely

from parts.plouf.animals.dimensions import PoolSize, Spot
from parts.shapes import outlines
from parts.shapes.outlines import Shape
from rules_engine.base.palette import Point

_MOST_SEGMENTS = 4
#: A cut from the water outwards, as (towards the water, along the deck) from the middle of a gap.
#: It keeps to where the gap between the two seats is widest.
_JOINT = (
    (7.5, 0),
    (5.5, -1.8),
    (3.6, -1.8),
    (4.8, 1.8),
    (-1, 1.8),
    (0.2, -1.8),
    (-3, -1.8),
    (-5, 0),
)


@dataclass(frozen=True)
class Segment:
    #: The gaps at which it starts and ends, going clockwise.
    start: int
    end: int
    #: Where its middle lies in the whole deck, and its length and width.
    middle: Point
    size: tuple[float, float]


def _cut(size: PoolSize, gap: Spot) -> Shape:
    line = shapely.LineString([(size.inner_margin + 4, 0), *_JOINT, (-size.outer_margin - 4, 0)])
    return outlines.moved(line, gap.x, gap.y, gap.heading)


def share(size: PoolSize, start: int, end: int, clearance: float = 0) -> Shape:
    """An area that holds the deck between these gaps, and none of the rest."""
    ring = outlines.rectangle(*size.grown(size.outer_margin + 2))
    ring -= outlines.rectangle(*size.grown(-size.inner_margin - 1.5))
    cuts = shapely.union_all([_cut(size, size.gaps[index]) for index in (start, end)])
    pieces = outlines.polygons(ring - cuts.buffer(max(clearance / 2, 0.01), join_style="mitre"))
    first = size.seats[(start + 1) % size.seat_count]
    return next(piece for piece in pieces if piece.contains(shapely.Point(first.x, first.y)))


@lru_cache(maxsize=256)
def _segment(size: PoolSize, start: int, end: int) -> Segment:
    seats = [shapely.Point(seat.x, seat.y) for seat in size.seats]
    around = shapely.MultiPoint(seats).buffer(size.scallop_radius + 0.05)
    deck = around | (shapely.Polygon(seats).buffer(5) - outlines.rectangle(*size.pool))
    left, front, right, back = (deck & share(size, start, end)).bounds
    middle = round((left + right) / 2, 2), round((front + back) / 2, 2)
    return Segment(start, end, middle, (right - left + 0.02, back - front + 0.02))


def _ways_to_cut(size: PoolSize, count: int) -> Iterator[list[tuple[int, int]]]:
    """Never at a clip or under the trampoline, and so that clips on two sides hold each segment."""
    gaps = size.gaps
    clipped = {
        min(
            range(len(gaps)), key=lambda i: math.dist((gaps[i].x, gaps[i].y), (c.x, c.y))
        ): c.heading
        for c in size.clips
    }
    free = [index for index in range(1, len(gaps) - 1) if index not in clipped]

    def is_held(start: int, end: int) -> bool:
        length = (end - start) % len(gaps)
        return len({side for i, side in clipped.items() if (i - start) % len(gaps) < length}) > 1

    for cuts in combinations(free, count):
        spans = list(zip((cuts[-1], *cuts), cuts, strict=False))
        if all(is_held(*span) for span in spans):
            yield spans


def split(size: PoolSize, fits: Callable[[float, float], bool]) -> tuple[Segment, ...]:
    """The one with the trampoline first. None if the deck fits whole, or no segments would."""
    if fits(*size.deck_size):
        return ()
    for count in range(2, _MOST_SEGMENTS + 1):
        ways = (tuple(_segment(size, *span) for span in way) for way in _ways_to_cut(size, count))
        if fitting := [way for way in ways if all(fits(*segment.size) for segment in way)]:
            return min(fitting, key=lambda way: max(math.prod(segment.size) for segment in way))
    return ()
