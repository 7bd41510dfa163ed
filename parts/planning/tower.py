"""Room for the prime tower of a multi-material plate.

Slicers centre a plate's parts as they open it, so the room must be there with the parts centred.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from parts.guide.facts import Tower
from parts.planning.packing import GAPS, MARGIN, Item, Spot, free_areas, lies_on, nearest_middle
from parts.settings.beds import Area, Bed


class _Rules(NamedTuple):
    """One slicer's tower, with its usual settings."""

    #: Its width and depth, from the number of filaments and the layers' height.
    size: Callable[[int, float], tuple[float, float]]
    brim: int
    #: How far its brim must stay from the bed's edges.
    margin: float


def _ribbed(filaments: int, layer: float) -> tuple[float, float]:
    """Each change primes 45 mm³, in lines spaced at 150%. Ribs run along the diagonals.

    Some layers start by unloading a filament that they need, so each filament counts as a change.
    That is also wider than a tower needs to stand, up to a height of 100 mm.
    """
    # Measured in the G-code of Bambu Studio's engine: the ribs, and each change's last whole line.
    side = math.sqrt(45 * 1.5 * filaments / layer) + 5.7 + 0.65 * filaments
    return side, side


_RULES = {
    # Measured in its G-code, for one nozzle and purges of 140 mm³.
    "prusa": _Rules(lambda filaments, layer: (60, 3.1 * ((filaments - 1) / layer)), 2, MARGIN),
    # Its window lets no one drag the tower nearer to an edge.
    "bambu": _Rules(_ribbed, 3, 15),
    "orca": _Rules(_ribbed, 3, 15),
    # Read in its `fdmprinter.def.json`: a round one, whatever the changes.
    "cura": _Rules(lambda filaments, layer: (20, 20), 8, MARGIN),
}
#: Where the parts may be pushed to make room: to a side, or else into a corner.
_PUSHES = sorted(set(product((0, -1, 1), repeat=2)) - {(0, 0)}, key=lambda to: (all(to), to[::-1]))


def _area(item: Item, spot: Spot) -> Area:
    width, depth = (item.depth, item.width) if spot.turned else (item.width, item.depth)
    return Area(spot.x - width / 2, spot.y - depth / 2, width, depth)


def _middle(areas: Sequence[Area]) -> tuple[float, float]:
    x = (min(a.x for a in areas) + max(a.right for a in areas)) / 2
    return x, (min(a.y for a in areas) + max(a.back for a in areas)) / 2


def _grids(items: Sequence[Item], gap: float, aisle: float) -> Iterator[list[Spot]]:
    """The items in rows and columns, the squarest first, with an aisle between the columns."""
    width, depth = max(item.width for item in items), max(item.depth for item in items)
    counts = sorted(range(1, len(items) + 1), key=lambda count: abs(count**2 - len(items)))
    for turned, (across, along) in ((False, (width, depth)), (True, (depth, width))):
        for columns in counts:
            spots = []
            for index, item in enumerate(items):
                row, column = divmod(index, columns)
                x = column * (across + gap) + (aisle if column >= columns / 2 else 0)
                spots.append(Spot(item.name, x, row * (along + gap), turned))
            yield spots


def _moved(spots: Sequence[Spot], x: float, y: float) -> list[Spot]:
    return [replace(spot, x=round(spot.x + x, 3), y=round(spot.y + y, 3)) for spot in spots]


class _Layouts:
    """Each is a spot for each item, in the items' order."""

    def __init__(self, items: Sequence[Item], bed: Bed) -> None:
        self._items, self._bed = items, bed

    def areas(self, spots: Sequence[Spot]) -> list[Area]:
        return list(map(_area, self._items, spots))

    def _fits(self, spots: Sequence[Spot]) -> bool:
        pairs = zip(self._items, self.areas(spots), strict=True)
        return all(lies_on(self._bed, area, item.corner) for item, area in pairs)

    def centred(self, aisles: Sequence[float]) -> Iterator[list[Spot]]:
        to_x, to_y = self._bed.area.middle
        for gap, aisle in product(GAPS, aisles):
            for grid in _grids(self._items, gap, aisle):
                x, y = _middle(self.areas(grid))
                if self._fits(spots := _moved(grid, to_x - x, to_y - y)):
                    yield spots

    def pushed(self) -> Iterator[list[Spot]]:
        """As far from the middle as they go, in whole millimetres."""
        for spots, (x, y) in product(list(self.centred([0])), _PUSHES):
            for step in (64, 32, 16, 8, 4, 2, 1):
                while self._fits(further := _moved(spots, x * step, y * step)):
                    spots = further
            yield spots


def _room(
    size: tuple[int, int], taken: Sequence[Area], bed: Bed, margin: float
) -> tuple[float, float] | None:
    """Return a tower's corner, centred in the roomiest free area. A tie goes to the back."""

    def slack(area: Area) -> float:
        return round(min(area.width - size[0], area.depth - size[1]), 3)

    free = (area for area in free_areas(bed, taken, margin) if slack(area) >= 0)
    for area in sorted(free, key=lambda area: (slack(area), area.back), reverse=True):
        x, y = area.middle
        middle = Area(x - size[0] / 2, y - size[1] / 2, *size)
        for room in (middle, nearest_middle(area, size, bed)):
            if not bed.is_round or bed.grown(-margin).covers(room):
                return round(room.x, 3), round(room.y, 3)
    return None


def beside_tower(
    items: Sequence[Item], filaments: int, slicer: str, layer: float, bed: Bed
) -> tuple[list[Spot] | None, Tower]:
    """One plate of the items, and that slicer's tower. There are no spots if it has no room."""
    rules, layouts = _RULES[slicer], _Layouts(items, bed)
    width, depth = (math.ceil(side + 2 * rules.brim) for side in rules.size(filaments, layer))
    tower = Tower((width, depth), brim=rules.brim)
    for spots in layouts.centred([0, width + 4 * MARGIN]):
        if corner := _room(tower.size, layouts.areas(spots), bed, rules.margin):
            return spots, replace(tower, corner=corner)
    for spots in layouts.pushed():
        areas = layouts.areas(spots)
        if corner := _room(tower.size, areas, bed, rules.margin):
            return spots, replace(tower, corner=corner, parts_at=_middle(areas))
    return None, tower
