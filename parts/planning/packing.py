"""Rectangles onto as few beds as will do (the MaxRects method).

Our own, because the packing libraries know neither excluded areas, nor round beds, nor items that
stay together.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from parts.settings.hardware.beds import Area, Bed

#: Leaves room for a slicer's skirt.
MARGIN = 3.0
#: Between parts: tried in turn, and the widest that needs no further plate is used.
GAPS = (6.0, 2.0)
_ROUNDING = 1e-6


@dataclass(frozen=True)
class Item:
    name: str
    width: float
    depth: float
    #: The radius of its corners.
    corner: float = 0


@dataclass(frozen=True)
class Placement:
    """Where an item's middle goes."""

    name: str
    x: float
    y: float
    turned: bool


_Taken = list[tuple[Item, Area, bool]]
#: Ranks a candidate place, lowest first, given the whole usable area.
_Rank = Callable[[Area, Area], tuple[float, float]]
_RANKS: tuple[_Rank, ...] = (
    lambda place, bed: (max(place.right - bed.x, place.back - bed.y), place.right + place.back),
    lambda place, bed: (place.back, place.right),
    lambda place, bed: (place.right, place.back),
)


def _from_middle(place: Area, bed: Area) -> tuple[float, float]:
    """The rank that fills a round bed from its middle outwards."""
    return round(math.dist(place.middle, bed.middle), 3), place.back


def nearest_middle(free: Area, size: tuple[float, float], bed: Bed) -> Area:
    """The place of this size in a free area that is nearest to the bed's middle."""
    (x, y), (width, depth) = bed.area.middle, size
    left = min(max(x - width / 2, free.x), free.right - width)
    return Area(left, min(max(y - depth / 2, free.y), free.back - depth), width, depth)


def overlap(a: Area, b: Area) -> bool:
    across = min(a.right, b.right) - max(a.x, b.x)
    return min(across, min(a.back, b.back) - max(a.y, b.y)) > _ROUNDING


def _without(free: list[Area], used: Area) -> list[Area]:
    """The largest free rectangles that remain."""
    pieces = []
    for area in free:
        if not overlap(area, used):
            pieces.append(area)
            continue
        pieces += [
            replace(area, width=used.x - area.x),
            replace(area, depth=used.y - area.y),
            replace(area, x=used.right, width=area.right - used.right),
            replace(area, y=used.back, depth=area.back - used.back),
        ]
    pieces = [a for a in dict.fromkeys(pieces) if min(a.width, a.depth) > _ROUNDING]
    return [a for a in pieces if not any(a is not b and b.holds(a) for b in pieces)]


def free_areas(bed: Bed, taken: Sequence[Area] = (), margin: float = MARGIN) -> list[Area]:
    """The largest rectangles that keep this margin from the bed's limits, and clear of `taken`.

    A round bed counts as the square round it.
    """
    free = [bed.area.grown(-margin)]
    for area in (*(it.grown(margin) for it in bed.excluded), *(it.grown(MARGIN) for it in taken)):
        free = _without(free, area)
    return free


def lies_on(bed: Bed, area: Area, corner: float = 0) -> bool:
    is_free = any(free.grown(_ROUNDING).holds(area) for free in free_areas(bed))
    return is_free and bed.grown(_ROUNDING - MARGIN).covers(area, corner)


class _Packer:
    """Each item is grown by half a gap all round, and the usable area with it."""

    def __init__(self, bed: Bed, gap: float, rank: _Rank, must_centre: bool) -> None:
        self._gap, self._rank, self._must_centre = gap, rank, must_centre
        self._bed = bed.grown(gap / 2 - MARGIN)
        self._usable = self._bed.area
        self._excluded = [area.grown(MARGIN - gap / 2) for area in bed.excluded]

    def _places(self, item: Item, free: list[Area]) -> Iterator[tuple[Item, Area, bool]]:
        across, along = item.width + self._gap, item.depth + self._gap
        for turned, (width, depth) in ((False, (across, along)), (True, (along, across))):
            for area in free:
                if width <= area.width + _ROUNDING and depth <= area.depth + _ROUNDING:
                    yield item, Area(area.x, area.y, width, depth), turned
                    if self._rank is _from_middle:
                        yield item, nearest_middle(area, (width, depth), self._bed), turned

    def _add(
        self, group: Sequence[Item], free: list[Area], taken: _Taken
    ) -> tuple[list[Area], _Taken] | None:
        for item in group:
            places = sorted(self._places(item, free), key=lambda p: self._rank(p[1], self._usable))
            # The free areas fill the square round a round bed, so each place is tried on it.
            on_bed = (p for p in places if not self._bed.is_round or self._to_middle([*taken, p]))
            if not (best := next(on_bed, None)):
                return None
            free, taken = _without(free, best[1]), [*taken, best]
        if self._must_centre and self._to_middle(taken) is None:
            return None
        return free, taken

    def _to_middle(self, taken: _Taken) -> tuple[float, float] | None:
        """The move that centres them all, unless one is then where nothing may print."""
        areas, bed = [area for _, area, _ in taken], self._usable
        dx = (bed.x + bed.right - min(a.x for a in areas) - max(a.right for a in areas)) / 2
        dy = (bed.y + bed.back - min(a.y for a in areas) - max(a.back for a in areas)) / 2
        moved = [replace(area, x=area.x + dx, y=area.y + dy) for area in areas]
        if any(overlap(area, excluded) for area in moved for excluded in self._excluded):
            return None
        if self._bed.is_round:
            corners = (item.corner + self._gap / 2 for item, _, _ in taken)
            if not all(map(self._bed.covers, moved, corners)):
                return None
        return dx, dy

    def _centred(self, taken: _Taken) -> list[Placement]:
        dx, dy = self._to_middle(taken) or (0, 0)
        return [
            Placement(
                item.name,
                round(a.x + a.width / 2 + dx, 3),
                round(a.y + a.depth / 2 + dy, 3),
                turned,
            )
            for item, a, turned in taken
        ]

    def pack(self, groups: Sequence[Sequence[Item]]) -> list[list[Placement]] | None:
        empty = [self._usable]
        for area in self._excluded:
            empty = _without(empty, area)
        plates: list[tuple[list[Area], _Taken]] = []
        for group in groups:
            for index, plate in enumerate([*plates, (empty, [])]):
                if fuller := self._add(group, *plate):
                    plates[index : index + 1] = [fuller]
                    break
            else:
                return None
        return [self._centred(taken) for _, taken in plates]


def _fewest(
    groups: Sequence[Sequence[Item]], bed: Bed, must_centre: bool
) -> list[list[Placement]] | None:
    largest_first = sorted(groups, key=lambda group: -max(i.width * i.depth for i in group))
    best = None
    for gap in GAPS:
        for rank in (*_RANKS, _from_middle) if bed.is_round else _RANKS:
            plates = _Packer(bed, gap, rank, must_centre).pack(largest_first)
            if plates is not None and (best is None or len(plates) < len(best)):
                best = plates
            if best is not None and len(best) <= 1:
                return best
    return best


def pack(groups: Sequence[Sequence[Item]], bed: Bed) -> list[list[Placement]] | None:
    """The plates, each group whole on one of them; None if a group fits on no bed.

    Slicers centre a plate as they open it, so layouts that still fit then come first.
    """
    plates = _fewest(groups, bed, must_centre=True)
    if plates is None and bed.excluded:
        return _fewest(groups, bed, must_centre=False)
    return plates
