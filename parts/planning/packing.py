"""Rectangles onto as few beds as will do (the MaxRects method).

Our own, because the packing libraries know neither excluded areas nor items that stay together.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from parts.settings.printers import Area, Bed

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
    may_turn: bool = True


@dataclass(frozen=True)
class Spot:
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


def _overlap(a: Area, b: Area) -> bool:
    across = min(a.right, b.right) - max(a.x, b.x)
    return min(across, min(a.back, b.back) - max(a.y, b.y)) > _ROUNDING


def _without(free: list[Area], used: Area) -> list[Area]:
    """The largest free rectangles that remain."""
    pieces = []
    for area in free:
        if not _overlap(area, used):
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


def free_areas(bed: Bed, taken: Sequence[Area] = ()) -> list[Area]:
    """The largest rectangles that keep the margin from the bed's limits and from what is taken."""
    free = [bed.area.grown(-MARGIN)]
    for area in (*bed.excluded, *taken):
        free = _without(free, area.grown(MARGIN))
    return free


def lies_on(bed: Bed, area: Area) -> bool:
    return any(free.grown(_ROUNDING).holds(area) for free in free_areas(bed))


class _Packer:
    """Each item is grown by half a gap all round, and the usable area with it."""

    def __init__(self, bed: Bed, gap: float, rank: _Rank, must_centre: bool) -> None:
        self._gap, self._rank, self._must_centre = gap, rank, must_centre
        self._usable = bed.area.grown(gap / 2 - MARGIN)
        self._excluded = [area.grown(MARGIN - gap / 2) for area in bed.excluded]

    def _add(
        self, group: Sequence[Item], free: list[Area], taken: _Taken
    ) -> tuple[list[Area], _Taken] | None:
        for item in group:
            sides = (item.width + self._gap, item.depth + self._gap)
            places = [
                (item, Area(area.x, area.y, width, depth), turned)
                for turned, (width, depth) in ((False, sides), (True, sides[::-1]))
                if item.may_turn or not turned
                for area in free
                if width <= area.width + _ROUNDING and depth <= area.depth + _ROUNDING
            ]
            if not places:
                return None
            best = min(places, key=lambda place: self._rank(place[1], self._usable))
            free, taken = _without(free, best[1]), [*taken, best]
        if self._must_centre and self._to_middle(taken) is None:
            return None
        return free, taken

    def _to_middle(self, taken: _Taken) -> tuple[float, float] | None:
        """The move that centres them all, unless it puts one in an excluded area."""
        areas, bed = [area for _, area, _ in taken], self._usable
        dx = (bed.x + bed.right - min(a.x for a in areas) - max(a.right for a in areas)) / 2
        dy = (bed.y + bed.back - min(a.y for a in areas) - max(a.back for a in areas)) / 2
        moved = (replace(area, x=area.x + dx, y=area.y + dy) for area in areas)
        if any(_overlap(area, excluded) for area in moved for excluded in self._excluded):
            return None
        return dx, dy

    def _centred(self, taken: _Taken) -> list[Spot]:
        dx, dy = self._to_middle(taken) or (0, 0)
        return [
            Spot(
                item.name,
                round(a.x + a.width / 2 + dx, 3),
                round(a.y + a.depth / 2 + dy, 3),
                turned,
            )
            for item, a, turned in taken
        ]

    def pack(self, groups: Sequence[Sequence[Item]]) -> list[list[Spot]] | None:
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
) -> list[list[Spot]] | None:
    largest_first = sorted(groups, key=lambda group: -max(i.width * i.depth for i in group))
    best = None
    for gap in GAPS:
        for rank in _RANKS:
            plates = _Packer(bed, gap, rank, must_centre).pack(largest_first)
            if plates is not None and (best is None or len(plates) < len(best)):
                best = plates
            if best is not None and len(best) <= 1:
                return best
    return best


def pack(groups: Sequence[Sequence[Item]], bed: Bed) -> list[list[Spot]] | None:
    """The plates, each group whole on one of them; None if a group fits on no bed.

    Slicers centre a plate as they open it, so layouts that bear this come first.
    """
    plates = _fewest(groups, bed, must_centre=True)
    if plates is None and bed.excluded:
        return _fewest(groups, bed, must_centre=False)
    return plates
