"""Which parts print together, where they lie, and what each plate's file is called."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from parts.guide.facts import Tower
from parts.mesh.mesh import Floats
from parts.planning.packing import Item, Spot, pack
from parts.planning.part import Assembly, Body, Part, Role, Shape, placed
from parts.planning.tower import beside_tower, tower_size
from parts.settings.printers import Bed
from parts.settings.shared import Settings
from rules_engine.base.palette import FILAMENTS, NEUTRAL

#: The filament of a plate that takes whichever spool the user has.
ANY_FILAMENT = "any"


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
    #: In the order of the extruders.
    filaments: tuple[str, ...]
    objects: tuple[Placed, ...]
    #: Made by `--part`, beside the plates of the kit.
    spare: bool = False
    multi_material: bool = False
    #: The prime tower of such a plate.
    tower: Tower | None = None

    @property
    def parts(self) -> list[Part]:
        return [entry.part for entry in self.objects]

    @property
    def part_ids(self) -> tuple[str, ...]:
        return tuple(entry.part.id for entry in self.objects)

    @property
    def shapes(self) -> set[Shape]:
        bodies = ((entry.part.id, body.name) for entry in self.objects for body in entry.bodies)
        return {(part, name if self.multi_material else None) for part, name in bodies}


def _items(parts: Sequence[Part]) -> list[Item]:
    return [Item(part.id, *part.size[:2]) for part in parts]


def _packed(groups: Sequence[Sequence[Part]], bed: Bed) -> list[list[Spot]]:
    items = [_items(group) for group in groups]
    for group, group_items in zip(groups, items, strict=True):
        too_tall = bed.height and max(part.size[2] for part in group) > bed.height
        if too_tall or pack([group_items], bed) is None:
            raise DoesNotFitError(group)
    return pack(items, bed) or []


def _objects(
    spots: Sequence[Spot], parts: Sequence[Part], bodies: Mapping[str, tuple[Body, ...]]
) -> tuple[Placed, ...]:
    matrices = {spot.name: placed(spot.x, spot.y, turn=90 if spot.turned else 0) for spot in spots}
    return tuple(
        Placed(part, matrices[part.id], bodies[part.id]) for part in parts if part.id in matrices
    )


def _numbered(stem: str, count: int) -> list[str]:
    return [f"{stem}.3mf"] if count == 1 else [f"{stem}-{n}.3mf" for n in range(1, count + 1)]


def _plates(
    stem: str, filament: str, parts: Sequence[Part], bed: Bed, spare: bool = False
) -> Iterator[Plate]:
    groups: dict[str, list[Part]] = {}
    for part in parts:
        groups.setdefault(part.alike or part.id, []).append(part)
    # The largest group first, so that a refusal is about the part that decides the scale.
    by_size = sorted(groups.values(), key=lambda group: -group[0].size[0] * group[0].size[1])
    shown = NEUTRAL if filament == ANY_FILAMENT else filament
    bodies = {part.id: (Body(part.id, shown, part.recipe),) for part in parts}
    layouts = _packed([group for group in by_size if not group[0].apart], bed)
    for group in by_size:
        if group[0].apart:
            layouts += _packed([group], bed)
    for file, spots in zip(_numbered(stem, len(layouts)), layouts, strict=True):
        yield Plate(file, (filament,), _objects(spots, parts, bodies), spare)


def kit_plates(parts: Sequence[Part], settings: Settings) -> list[Plate]:
    if settings.one_filament and parts:
        return list(_plates("one-filament/plate", ANY_FILAMENT, parts, settings.print_bed))
    plates: list[Plate] = []
    for filament in FILAMENTS:
        if own := [part for part in parts if part.filament == filament]:
            plates += _plates(f"{filament}/{filament}", filament, own, settings.print_bed)
    return plates


def spare_plates(groups: Sequence[Sequence[Part]], settings: Settings) -> list[Plate]:
    """A plate for each group of parts, all of one filament, that was asked for by name."""
    plates: list[Plate] = []
    stems: list[str] = []
    for group in groups:
        first = group[0]
        more = sum(part.role is not Role.TRIAL for part in group[1:])
        stem = f"{first.filament}/{first.id}" + (f"-and-{more}-more" if more else "")
        stems.append(stem)
        stem += f"-set-{stems.count(stem)}" if stems.count(stem) > 1 else ""
        filament = ANY_FILAMENT if settings.one_filament else first.filament
        plates += _plates(stem, filament, group, settings.print_bed, spare=True)
    return plates


def _series(file: str) -> str:
    """What the files that `_numbered` names have in common."""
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
        first, *more = _plates(file, plates[0].filaments[0], [parts[name] for name in ids], bed)
        if more:
            return list(plates)
        repacked.append(replace(first, file=file))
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


def _with_tower(
    parts: Sequence[Part], filaments: int, settings: Settings
) -> tuple[list[Spot], Tower]:
    """Parts that fit the bed get their plate, even if the tower does not fit beside them."""
    bed, size = settings.print_bed, tower_size(filaments, settings.limits.layer)
    (alone,) = _packed([parts], bed)
    return beside_tower(_items(parts), size, bed) or (alone, Tower(size))


def multi_material_plates(assemblies: Sequence[Assembly], settings: Settings) -> list[Plate]:
    plates = []
    for name, members in groupby(assemblies, lambda assembly: assembly.file):
        group, colors = list(members), settings.extruders - 1
        count = math.ceil(len(group) / colors)
        for index, file in enumerate(_numbered(f"multi-material/{name}", count)):
            share = group[index * len(group) // count : (index + 1) * len(group) // count]
            parts = [assembly.part for assembly in share]
            bodies = {assembly.part.id: assembly.bodies for assembly in share}
            filaments = dict.fromkeys(body.filament for each in share for body in each.bodies)
            spots, tower = _with_tower(parts, len(filaments), settings)
            objects = _objects(spots, parts, bodies)
            plates.append(Plate(file, tuple(filaments), objects, multi_material=True, tower=tower))
    return plates
