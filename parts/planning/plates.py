"""Which parts print together, where they lie, and what each plate's file is called."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from parts.guide.facts import Swap, Tower
from parts.mesh.mesh import Floats
from parts.planning.packing import Item, Spot, pack
from parts.planning.part import Body, Part, Role, ShapeId, placed
from parts.settings.beds import Bed
from parts.settings.shared import Settings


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


@dataclass(frozen=True)
class Plate:
    file: str
    #: Spools, in the order of the slots.
    filaments: tuple[str, ...]
    objects: tuple[Placed, ...]
    #: Made by `--part`, beside the plates of the kit.
    spare: bool = False
    multi_material: bool = False
    #: The prime tower of such a plate.
    tower: Tower | None = None
    #: Whether its parts have look-alikes on another such plate, for lack of extruders.
    is_split: bool = False
    #: Where the printer stops for another spool. Only G-code can keep these.
    swaps: tuple[Swap, ...] = ()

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
    def unused_slots(self) -> frozenset[str]:
        """Spools that are listed only so that the others keep their slots."""
        return frozenset(self.filaments).difference(body.filament for body in self.bodies)

    @property
    def shapes(self) -> set[ShapeId]:
        bodies = ((entry.part.id, body.name) for entry in self.objects for body in entry.bodies)
        return {(part, name if self.multi_material else None) for part, name in bodies}


def items_of(parts: Sequence[Part]) -> list[Item]:
    return [Item(part.id, *part.size[:2], part.corner) for part in parts]


def packed(groups: Sequence[Sequence[Part]], bed: Bed) -> list[list[Spot]]:
    items = [items_of(group) for group in groups]
    for group, group_items in zip(groups, items, strict=True):
        too_tall = bed.height and max(part.size[2] for part in group) > bed.height
        if too_tall or pack([group_items], bed) is None:
            raise DoesNotFitError(group)
    return pack(items, bed) or []


def placed_parts(
    spots: Sequence[Spot], parts: Sequence[Part], bodies: Mapping[str, tuple[Body, ...]]
) -> tuple[Placed, ...]:
    matrices = {spot.name: placed(spot.x, spot.y, turn=90 if spot.turned else 0) for spot in spots}
    return tuple(
        Placed(part, matrices[part.id], bodies[part.id]) for part in parts if part.id in matrices
    )


def numbered(stem: str, count: int) -> list[str]:
    return [f"{stem}.3mf"] if count == 1 else [f"{stem}-{n}.3mf" for n in range(1, count + 1)]


def _layouts(spool: str, parts: Sequence[Part], bed: Bed) -> list[tuple[Placed, ...]]:
    """What lies on each of the plates that these parts need."""
    groups: dict[str, list[Part]] = {}
    for part in parts:
        groups.setdefault(part.alike or part.id, []).append(part)
    # The largest group first, so that an error is about the part that decides the scale.
    by_size = sorted(groups.values(), key=lambda group: -group[0].size[0] * group[0].size[1])
    bodies = {part.id: (Body(part.id, spool, part.recipe),) for part in parts}
    layouts = packed([group for group in by_size if not group[0].apart], bed)
    for group in by_size:
        if group[0].apart:
            layouts += packed([group], bed)
    return [placed_parts(spots, parts, bodies) for spots in layouts]


def _by_spool(parts: Sequence[Part], settings: Settings) -> Iterator[tuple[str, list[Part]]]:
    choice = settings.spool_choice
    for spool in choice.spools:
        if own := [part for part in parts if choice.names[part.material] == spool]:
            yield spool, own


def _kit_files(spool: str, count: int, settings: Settings) -> list[str]:
    if settings.spools:
        # Always numbered, since a spool's own name may end in a number.
        return [f"spools/{spool}-{number}.3mf" for number in range(1, count + 1)]
    return numbered("one-filament/plate" if settings.one_filament else f"{spool}/{spool}", count)


def kit_plates(parts: Sequence[Part], settings: Settings) -> Iterator[Plate]:
    for spool, own in _by_spool(parts, settings):
        layouts = _layouts(spool, own, settings.print_bed)
        for file, objects in zip(_kit_files(spool, len(layouts), settings), layouts, strict=True):
            yield Plate(file, (spool,), objects)


def spare_plates(groups: Sequence[Sequence[Part]], settings: Settings) -> Iterator[Plate]:
    """Plates for each group of parts that was asked for by name."""
    stems: list[str] = []
    for spool, own in (each for group in groups for each in _by_spool(group, settings)):
        first = own[0]
        more = sum(part.role is not Role.TRIAL for part in own[1:])
        stem = f"{first.filament}/{first.id}" + (f"-and-{more}-more" if more else "")
        stems.append(stem)
        stem += f"-set-{stems.count(stem)}" if stems.count(stem) > 1 else ""
        layouts = _layouts(spool, own, settings.print_bed)
        for file, objects in zip(numbered(stem, len(layouts)), layouts, strict=True):
            yield Plate(file, (spool,), objects, spare=True)


def _series(file: str) -> str:
    """What the files that `numbered` names have in common."""
    return re.sub(r"(-\d+)?\.3mf$", "", file)


def _repacked(
    plates: Sequence[Plate], listed: Mapping[str, Sequence[str]], bed: Bed
) -> list[Plate]:
    """The same parts, shared out as `listed` says if they still fit that way."""
    planned = {plate.file: plate.part_ids for plate in plates}
    parts = {part.id: part for plate in plates for part in plate.parts}
    if planned == listed or sorted(parts) != sorted(
        name for ids in listed.values() for name in ids
    ):
        return list(plates)
    repacked = []
    for file, ids in listed.items():
        first, *more = _layouts(plates[0].filaments[0], [parts[name] for name in ids], bed)
        if more:
            return list(plates)
        repacked.append(replace(plates[0], file=file, objects=first))
    return repacked


def as_listed(
    plates: Sequence[Plate], listed: Mapping[str, Sequence[str]], bed: Bed
) -> tuple[Plate, ...]:
    """With each part on the plate where a stored kit has it, although sizes may have changed."""
    spares = [plate for plate in plates if plate.spare]
    result = []
    for series, members in groupby((p for p in plates if not p.spare), lambda p: _series(p.file)):
        own = {file: ids for file, ids in listed.items() if _series(file) == series}
        result += _repacked(list(members), own, bed)
    return (*result, *spares)
