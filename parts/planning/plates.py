"""A plate, and laying out parts of one filament on as few plates as will do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from parts.guide.facts import Swap, Tower
from parts.mesh.mesh import Floats
from parts.planning.packing import Item, Placement, pack
from parts.planning.part import Body, Part, ShapeId, placed
from parts.settings.hardware.beds import Area, Bed


class DoesNotFitError(Exception):
    """Internal: `make_plan` turns it into advice."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = parts


@dataclass(frozen=True)
class Placed:
    """A part on a plate: one body, or one for each filament."""

    part: Part
    matrix: Floats
    bodies: tuple[Body, ...]

    @property
    def shapes(self) -> set[ShapeId]:
        return {(self.part.id, body.name if self.bodies[1:] else None) for body in self.bodies}


@dataclass(frozen=True)
class Plate:
    file: str
    #: Spools: in the order of the slots, or else in the order in which they are loaded.
    filaments: tuple[str, ...]
    objects: tuple[Placed, ...]
    multi_material: bool = False
    #: The prime tower of such a plate.
    tower: Tower | None = None
    #: Where the printer stops for another spool.
    swaps: tuple[Swap, ...] = ()
    #: For a plain plate in a kit whose spools each keep a slot: all of them, in that order.
    slots: tuple[str, ...] = ()

    @property
    def parts(self) -> list[Part]:
        return [entry.part for entry in self.objects]

    @property
    def part_ids(self) -> tuple[str, ...]:
        return tuple(entry.part.id for entry in self.objects)

    @property
    def bodies(self) -> list[Body]:
        return [body for entry in self.objects for body in entry.bodies]

    @property
    def spool(self) -> str:
        """The one that prints most of it."""
        return self.objects[0].bodies[0].filament

    @property
    def teams(self) -> tuple[str, ...]:
        """Those whose figures are on it."""
        return tuple(dict.fromkeys(part.material for part in self.parts if part.is_team_piece))

    @property
    def loaded(self) -> list[tuple[int | None, str]]:
        """The spools that it uses, each with its slot if that matters."""
        if not self.multi_material:
            slot = self.slots.index(self.spool) + 1 if self.slots else None
            return [(slot, self.spool), *((None, it) for it in self.filaments[1:])]
        used = {body.filament for body in self.bodies}
        return [(slot, it) for slot, it in enumerate(self.filaments, 1) if it in used]

    @property
    def shapes(self) -> set[ShapeId]:
        return {shape for entry in self.objects for shape in entry.shapes}


def items_of(parts: Sequence[Part]) -> list[Item]:
    return [Item(part.id, *part.size[:2], part.corner) for part in parts]


def packed(groups: Sequence[Sequence[Part]], bed: Bed) -> list[list[Placement]]:
    items = [items_of(group) for group in groups]
    for group, group_items in zip(groups, items, strict=True):
        too_tall = bed.height and max(part.size[2] for part in group) > bed.height
        if too_tall or pack([group_items], bed) is None:
            raise DoesNotFitError(group)
    return pack(items, bed) or []


def matrices(spots: Sequence[Placement]) -> dict[str, Floats]:
    return {spot.name: placed(spot.x, spot.y, turn=90 if spot.turned else 0) for spot in spots}


def plain_body(part: Part, spool: str) -> tuple[Body, ...]:
    return (Body(part.id, spool, part.recipe),)


def _in_opening(group: Sequence[Part], frame: Part) -> dict[str, Floats]:
    """Where the group lies in the frame's opening, seen from the frame; empty if it cannot."""
    if not frame.opening:
        return {}
    width, depth = frame.opening
    plates = pack([items_of(group)], Bed(Area(-width / 2, -depth / 2, width, depth)))
    return matrices(plates[0]) if plates else {}


def _nested(group: Sequence[Part], parts: Sequence[Part], layouts: list[dict[str, Floats]]) -> bool:
    """Add the group to the layout of a part in whose opening it fits, if there is one."""
    for layout in layouts:
        for frame in (part for part in parts if part.id in layout):
            if inside := _in_opening(group, frame):
                layout |= {name: layout[frame.id] @ at for name, at in inside.items()}
                return True
    return False


def _shared(groups: Sequence[Sequence[Part]], bed: Bed) -> list[list[Placement]]:
    """The figures get plates of their own, so that play can start, unless that takes one more."""
    together = packed(groups, bed)
    figures = [group for group in groups if group[0].is_team_piece or group[0].is_small]
    others = [group for group in groups if group not in figures]
    if len(together) > 1 and figures and others:
        apart = packed(figures, bed) + packed(others, bed)
        if len(apart) <= len(together):
            return apart
    return together


def layouts(spool: str, parts: Sequence[Part], bed: Bed) -> list[tuple[Placed, ...]]:
    """What lies on each of the plates that these parts need."""
    groups: dict[str, list[Part]] = {}
    for part in parts:
        groups.setdefault(part.alike or part.id, []).append(part)
    # The largest group first, so that an error is about the part that decides the scale.
    by_size = sorted(groups.values(), key=lambda group: -group[0].size[0] * group[0].size[1])
    found = list(map(matrices, _shared([it for it in by_size if not it[0].apart], bed)))
    for group in by_size:
        if group[0].apart and not _nested(group, parts, found):
            found += map(matrices, packed([group], bed))
    bodies = {part.id: plain_body(part, spool) for part in parts}
    return [placed_parts(layout, parts, bodies) for layout in found]


def placed_parts(
    layout: Mapping[str, Floats], parts: Sequence[Part], bodies: Mapping[str, tuple[Body, ...]]
) -> tuple[Placed, ...]:
    return tuple(Placed(it, layout[it.id], bodies[it.id]) for it in parts if it.id in layout)
