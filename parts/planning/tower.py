"""Room for the prime tower of a multi-material plate.

Slicers centre a plate's parts as they open it, so the room must be there with the parts centred,
and at best where the slicer puts its tower.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

from parts.guide.facts import Tower
from parts.planning.packing import (
    GAPS,
    MARGIN,
    Item,
    Placement,
    free_areas,
    lies_on,
    nearest_middle,
    overlap,
    pack,
)
from parts.settings.hardware.beds import Area, Bed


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

_Option = tuple[list[Placement] | None, Tower]


def _area(item: Item, spot: Placement) -> Area:
    width, depth = (item.depth, item.width) if spot.turned else (item.width, item.depth)
    return Area(spot.x - width / 2, spot.y - depth / 2, width, depth)


def _middle(areas: Sequence[Area]) -> tuple[float, float]:
    x = (min(a.x for a in areas) + max(a.right for a in areas)) / 2
    return x, (min(a.y for a in areas) + max(a.back for a in areas)) / 2


def _grids(items: Sequence[Item], gap: float, aisle: float) -> Iterator[list[Placement]]:
    """The items in rows and columns, the squarest first, with an aisle between the columns."""
    width, depth = max(item.width for item in items), max(item.depth for item in items)
    counts = sorted(range(1, len(items) + 1), key=lambda count: abs(count**2 - len(items)))
    for turned, (across, along) in ((False, (width, depth)), (True, (depth, width))):
        for columns in counts:
            spots = []
            for index, item in enumerate(items):
                row, column = divmod(index, columns)
                x = column * (across + gap) + (aisle if column >= columns / 2 else 0)
                spots.append(Placement(item.name, x, row * (along + gap), turned))
            yield spots


def _moved(spots: Sequence[Placement], x: float, y: float) -> list[Placement]:
    return [replace(spot, x=round(spot.x + x, 3), y=round(spot.y + y, 3)) for spot in spots]


class _Layouts:
    """Each is a spot for each item, in the items' order."""

    def __init__(self, items: Sequence[Item], bed: Bed) -> None:
        self._items, self._bed = items, bed

    def areas(self, spots: Sequence[Placement]) -> list[Area]:
        return list(map(_area, self._items, spots))

    def _fits(self, spots: Sequence[Placement]) -> bool:
        pairs = zip(self._items, self.areas(spots), strict=True)
        return all(lies_on(self._bed, area, item.corner) for item, area in pairs)

    def _in_middle(self, spots: Sequence[Placement]) -> list[Placement] | None:
        (to_x, to_y), (x, y) = self._bed.area.middle, _middle(self.areas(spots))
        moved = _moved(spots, to_x - x, to_y - y)
        return moved if self._fits(moved) else None

    def _packed(self) -> Iterator[list[Placement]]:
        """Items of several sizes waste a grid. Ever shallower beds leave more room behind them."""
        for cut in range(0, int(self._bed.area.depth / 2), 4):
            area = self._bed.area
            band = replace(area, y=area.y + cut, depth=area.depth - 2 * cut)
            is_whole = cut == 0 or self._bed.is_round
            plates = pack([self._items], self._bed if is_whole else replace(self._bed, area=band))
            if not plates:
                return
            spots = {spot.name: spot for spot in plates[0]}
            yield [spots[item.name] for item in self._items]

    def centred(self, aisles: Sequence[float]) -> Iterator[list[Placement]]:
        """Last come the packed ones, which stay where they are if they do not fit centred."""
        widths = [item.width for item in self._items]
        if max(widths) > 1.5 * min(widths):
            # A grid would spread the small items out, and lengthen every travel between them.
            yield from filter(None, map(self._in_middle, self._packed()))
        for gap, aisle in product(GAPS, aisles):
            yield from filter(None, map(self._in_middle, _grids(self._items, gap, aisle)))
        yield from (self._in_middle(spots) or spots for spots in self._packed())

    def pushed(self) -> Iterator[list[Placement]]:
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


def _homes(slicer: str, size: tuple[int, int], bed: Bed, margin: float) -> list[Area]:
    """Where this slicer may put the tower of a plate that says nothing about it."""
    room = bed.area.grown(-margin)
    by_slicer: dict[str, list[tuple[float, float]]] = {
        "prusa": [],
        # Read in `set_default_wipe_tower_pos_for_plate`: if the bed moves in y, and if not.
        "bambu": [(0, 250), (165, 250)],
        "orca": [(0, 250), (165, 250)],
        "cura": [(math.inf, math.inf)],
    }
    return [
        Area(min(max(x, room.x), room.right - size[0]), min(y, room.back - size[1]), *size)
        for x, y in ([] if bed.is_round else by_slicer[slicer])
    ]


def beside_tower(
    items: Sequence[Item], filaments: int, slicer: str, layer: float, bed: Bed
) -> tuple[list[Placement] | None, Tower]:
    """One plate of the items, and that slicer's tower, with the fewest moves left to the user.

    There are no spots if the items do not fit on the bed together.
    """
    rules, layouts = _RULES[slicer], _Layouts(items, bed)
    width, depth = (math.ceil(side + 2 * rules.brim) for side in rules.size(filaments, layer))
    bare = Tower((width, depth), brim=rules.brim)
    homes = _homes(slicer, bare.size, bed, rules.margin)

    def options(candidates: Iterator[list[Placement]]) -> Iterator[_Option]:
        for spots in candidates:
            areas = layouts.areas(spots)
            corner = _room(bare.size, areas, bed, rules.margin)
            is_clear = not any(overlap(home, it.grown(MARGIN)) for home in homes for it in areas)
            # PrusaSlicer reads the tower's place from the file.
            is_placed = slicer == "prusa" or (bool(homes) and is_clear)
            are_centred = math.dist(_middle(areas), bed.area.middle) < 0.01
            parts_at = None if are_centred or not corner else _middle(areas)
            yield spots, replace(bare, corner=corner, parts_at=parts_at, is_placed=is_placed)

    best: _Option = None, bare
    for spots, tower in options(chain(layouts.centred([0, width + 4 * MARGIN]), layouts.pushed())):
        if best[0] is None or tower.moves < best[1].moves:
            best = spots, tower
        if tower.moves == 0:
            break
    return best
