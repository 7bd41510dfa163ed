"""Plates in several filaments: which parts share one, the order of its slots, and its tower."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from parts.guide.facts import Tower
from parts.planning.packing import Spot
from parts.planning.part import Assembly, Part
from parts.planning.plates import Plate, items_of, numbered, packed, placed_parts
from parts.planning.tower import beside_tower
from parts.settings.shared import Settings
from parts.settings.spool_choice import LIGHT, WATER, SpoolChoice
from rules_engine.base.palette import DARK, NEUTRAL


def on_spools(assemblies: Sequence[Assembly], choice: SpoolChoice) -> list[Assembly]:
    """Map each body's material to a spool, and drop assemblies that are then one colour."""
    resolved = (
        replace(it, bodies=tuple(replace(b, filament=choice.names[b.filament]) for b in it.bodies))
        for it in assemblies
    )
    return [each for each in resolved if len(_filaments([each])) > 1]


def _filaments(assemblies: Sequence[Assembly]) -> list[str]:
    return list(dict.fromkeys(body.filament for each in assemblies for body in each.bodies))


def _in_slot_order(used: Collection[str], choice: SpoolChoice) -> tuple[str, ...]:
    """A colour, neutral, dark, and the rest.

    Slicers keep each slot's colour from one file to the next, so only the first should change.
    """
    neutral, light, dark, water = map(choice.names.get, (NEUTRAL, LIGHT, DARK, WATER))
    second = neutral if neutral in used else light
    fixed = [name for name in dict.fromkeys((second, dark)) if name in used]
    colors = sorted((name for name in used if name not in fixed), key=lambda name: name != water)
    # A team on the neutral spool leaves the first slot unused, so that the others do not move.
    unused = [name for name in (water, *choice.spools) if name not in used]
    return tuple(filter(None, (*(colors or unused)[:1], *fixed, *colors[1:])))


def _shares(group: Sequence[Assembly], extruders: int) -> list[Sequence[Assembly]]:
    """The fewest equal shares that each need no more filaments than that."""
    for count in range(1, len(group) + 1):
        ends = [index * len(group) // count for index in range(count + 1)]
        shares = [group[start:end] for start, end in pairwise(ends)]
        if all(len(_filaments(share)) <= extruders for share in shares):
            break
    return shares


def _with_tower(
    parts: Sequence[Part], filaments: int, settings: Settings
) -> tuple[list[Spot], Tower]:
    """Parts that fit the bed get their plate, even if the tower does not fit beside them."""
    bed, layer = settings.print_bed, settings.limits.layer
    (alone,) = packed([parts], bed)
    spots, tower = beside_tower(items_of(parts), filaments, settings.slicer, layer, bed)
    return spots or alone, tower


def multi_material_plates(assemblies: Sequence[Assembly], settings: Settings) -> Iterator[Plate]:
    """The assemblies' filaments are spools, as `on_spools` gives them."""
    choice = settings.multicolor_spools
    for name, members in groupby(assemblies, lambda assembly: assembly.file):
        shares = _shares(list(members), settings.extruders)
        for file, share in zip(
            numbered(f"multi-material/{name}", len(shares)), shares, strict=True
        ):
            parts, used = [assembly.part for assembly in share], _filaments(share)
            spots, tower = _with_tower(parts, len(used), settings)
            objects = placed_parts(spots, parts, {each.part.id: each.bodies for each in share})
            filaments = _in_slot_order(used, choice)
            yield Plate(
                file, filaments, objects, multi_material=True, tower=tower, is_split=len(shares) > 1
            )


def with_listed_slots(
    plates: Sequence[Plate], listed: Mapping[str, tuple[str, ...]]
) -> tuple[Plate, ...]:
    """A stored plate keeps the order of its slots, which an earlier release chose otherwise."""
    return tuple(
        replace(plate, filaments=listed[plate.file])
        if {*listed.get(plate.file, ())} == {*plate.filaments}
        else plate
        for plate in plates
    )
