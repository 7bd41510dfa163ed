"""Room for the prime tower of a multi-material plate.

Slicers centre a plate's parts as they open it, so the room must be there with the parts centred.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from parts.guide.facts import Tower
from parts.planning.packing import GAPS, MARGIN, Item, Spot, free_areas, lies_on, pack
from parts.settings.printers import Area, Bed

#: These three are measured in PrusaSlicer's G-code, for one nozzle and purges of 140 mm³.
_WIDTH = 64
_BRIMS = 4
#: The depth that one change of filament takes, times the layer height.
_CHANGE = 3.1
_NAME = "prime tower"


def tower_size(filaments: int, layer: float) -> tuple[int, int]:
    return _WIDTH, math.ceil(_BRIMS + (filaments - 1) * _CHANGE / layer)


def _area(item: Item, spot: Spot) -> Area:
    width, depth = (item.depth, item.width) if spot.turned else (item.width, item.depth)
    return Area(spot.x - width / 2, spot.y - depth / 2, width, depth)


def _areas(items: Sequence[Item], spots: Sequence[Spot]) -> list[Area]:
    by_name = {spot.name: spot for spot in spots}
    return [_area(item, by_name[item.name]) for item in items]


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


def _centred(items: Sequence[Item], spots: Sequence[Spot], bed: Bed) -> list[Spot]:
    (x, y), (to_x, to_y) = _middle(_areas(items, spots)), bed.area.middle
    return [replace(s, x=round(s.x + to_x - x, 3), y=round(s.y + to_y - y, 3)) for s in spots]


def _room(size: tuple[int, int], taken: Sequence[Area], bed: Bed) -> tuple[float, float] | None:
    """In the middle of the roomiest free area, since towers differ; at the back if two are."""

    def slack(area: Area) -> float:
        return round(min(area.width - size[0], area.depth - size[1]), 3)

    best = max(free_areas(bed, taken), key=lambda area: (slack(area), area.back), default=None)
    if best is None or slack(best) < 0:
        return None
    x, y = best.middle
    return round(x - size[0] / 2, 3), round(y - size[1] / 2, 3)


def beside_tower(
    items: Sequence[Item], size: tuple[int, int], bed: Bed
) -> tuple[list[Spot], Tower] | None:
    """One plate of the items, with room for the tower; None if no layout leaves any."""
    for gap in GAPS:
        for aisle in (0, size[0] + 4 * MARGIN):
            for grid in _grids(items, gap, aisle):
                spots = _centred(items, grid, bed)
                areas = _areas(items, spots)
                if all(lies_on(bed, a) for a in areas) and (corner := _room(size, areas, bed)):
                    return spots, Tower(size, corner)
    # The packer may leave as little as its narrowest gap, and the tower gets the full margin.
    extra = 2 * (MARGIN - min(GAPS))
    tower = Item(_NAME, size[0] + extra, size[1] + extra, may_turn=False)
    if plates := pack([[*items, tower]], bed):
        areas = _areas(items, plates[0])
        if corner := _room(size, areas, bed):
            return plates[0], Tower(size, corner, _middle(areas))
    return None
