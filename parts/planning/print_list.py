"""The print list: every part on one plate, in the look that was asked for, the figures first."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from parts.guide.facts import Tower
from parts.planning.packing import Placement
from parts.planning.part import Body, ColoredPart, Part, Role
from parts.planning.plates import (
    Placed,
    Plate,
    items_of,
    layouts,
    matrices,
    packed,
    placed_parts,
    plain_body,
)
from parts.planning.tower import beside_tower
from parts.settings.shared import Settings
from parts.settings.spool_choice import LIGHT, WATER, SpoolChoice
from rules_engine.base.palette import DARK, NEUTRAL


def _spools(colored_parts: Iterable[ColoredPart]) -> frozenset[str]:
    return frozenset(body.filament for each in colored_parts for body in each.bodies)


def _by_file(colored_parts: Iterable[ColoredPart]) -> list[list[ColoredPart]]:
    groups: dict[str, list[ColoredPart]] = {}
    for colored_part in colored_parts:
        groups.setdefault(colored_part.file, []).append(colored_part)
    return list(groups.values())


def on_spools(colored_parts: Sequence[ColoredPart], settings: Settings) -> list[ColoredPart]:
    """Map each body's material to a spool.

    A part stays plain if it is then of one colour, or if its set needs more slots than there are.
    """
    names = settings.multicolor_spools.names
    resolved = (
        replace(it, bodies=tuple(replace(b, filament=names[b.filament]) for b in it.bodies))
        for it in colored_parts
    )
    groups = (group for group in _by_file(resolved) if 1 < len(_spools(group)) <= settings.slots)
    return [colored_part for group in groups for colored_part in group]


def _in_slot_order(used: Collection[str], choice: SpoolChoice) -> tuple[str, ...]:
    """A colour, neutral, dark, and the rest, so that only the first spool has to be changed."""
    neutral, light, dark, water = map(choice.names.get, (NEUTRAL, LIGHT, DARK, WATER))
    second = neutral if neutral in used else light
    fixed = [name for name in dict.fromkeys((second, dark)) if name in used]
    others = (name for name in choice.spools if name in used and name not in fixed)
    colors = sorted(others, key=lambda name: name != water)
    # A team on the neutral spool leaves the first slot unused, so that the others do not move.
    unused = [name for name in (water, *choice.spools) if name not in used]
    return tuple(filter(None, (*(colors or unused)[:1], *fixed, *colors[1:])))


def fixed_slots(
    parts: Sequence[Part], colored_parts: Sequence[ColoredPart], settings: Settings
) -> tuple[str, ...]:
    """The spools in slot order, if a kit of these has coloured plates and all fit at once."""
    used = _spools(colored_parts) | {settings.spool_choice.names[part.material] for part in parts}
    ordered = tuple(name for name in settings.spool_colors if name in used)
    return ordered if colored_parts and len(ordered) <= settings.slots else ()


def _colored_plate(
    colored_parts: Sequence[ColoredPart], riders: Sequence[Part], settings: Settings
) -> Plate | None:
    """None if the parts do not fit on one plate together."""
    used, spool = _spools(colored_parts), colored_parts[0].bodies[0].filament
    parts = [*(each.part for each in colored_parts), *riders]
    spots, tower = _with_tower(parts, len(used), settings)
    if not spots:
        return None
    bodies: dict[str, tuple[Body, ...]] = {part.id: plain_body(part, spool) for part in riders}
    bodies |= {each.part.id: each.bodies for each in colored_parts}
    words = dict.fromkeys(word for each in colored_parts for word in each.file.split("-"))
    return Plate(
        f"multi-material/{'-'.join(words)}.3mf",
        _in_slot_order(used, settings.multicolor_spools),
        placed_parts(matrices(spots), parts, bodies),
        multi_material=True,
        tower=tower,
    )


def _with_tower(
    parts: Sequence[Part], filaments: int, settings: Settings
) -> tuple[list[Placement] | None, Tower]:
    bed, layer = settings.print_bed, settings.limits.layer
    return beside_tower(items_of(parts), filaments, settings.used_slicer, layer, bed)


def _is_no_harder(fuller: Plate, plate: Plate) -> bool:
    """Whether the user need move no more on it than on the emptier plate."""
    assert fuller.tower and plate.tower
    return fuller.tower.moves <= plate.tower.moves


def _alone(group: Sequence[ColoredPart], settings: Settings) -> Plate:
    """Parts that fit the bed get their plate, even if the tower does not fit beside them."""
    packed([[each.part for each in group]], settings.print_bed)
    plate = _colored_plate(group, (), settings)
    assert plate
    return plate


def _colored_plates(
    colored_parts: Sequence[ColoredPart], riders: Mapping[str, Sequence[Part]], settings: Settings
) -> list[Plate]:
    """Sets on the same spools share a plate, and so its filament changes.

    `riders` are plain parts by spool. They join a plate of that spool where there is room.
    """

    def kind(group: Sequence[ColoredPart]) -> object:
        first = group[0]
        return first.part.is_team_piece, first.bodies[0].filament, _spools(group)

    shared: list[tuple[list[ColoredPart], Plate]] = []
    for group in _by_file(colored_parts):
        alone = _alone(group, settings)
        for index, (members, plate) in enumerate(shared):
            fuller = kind(members) == kind(group) and _colored_plate(members + group, (), settings)
            if fuller and _is_no_harder(fuller, plate):
                shared[index] = members + group, fuller
                break
        else:
            shared.append((group, alone))
    plates, waiting = [], dict(riders)
    for members, plate in shared:
        own = waiting.get(plate.spool)
        ridden = _colored_plate(members, own, settings) if own else None
        if ridden and ridden.tower and ridden.tower.corner:
            plate, waiting[plate.spool] = ridden, ()
        plates.append(plate)
    return plates


def _rank(objects: Sequence[Placed]) -> tuple[bool, ...]:
    """The figures come first, since a game can start with them, and the cover last."""
    parts = [entry.part for entry in objects]
    return (
        not any(part.is_team_piece for part in parts),
        not any(part.alike for part in parts),
        not all(part.is_small for part in parts),
        any(part.role is Role.COVER for part in parts),
    )


def _files(spool: str, count: int, settings: Settings) -> list[str]:
    stem = "one-filament/plate" if settings.one_filament else f"{spool}/{spool}"
    if settings.spools:
        # Always numbered, since a spool's own name may end in a number.
        stem = f"spools/{spool}"
    elif count == 1:
        return [f"{stem}.3mf"]
    return [f"{stem}-{number}.3mf" for number in range(1, count + 1)]


def _by_spool(parts: Iterable[Part], settings: Settings) -> dict[str, list[Part]]:
    choice = settings.spool_choice
    groups: dict[str, list[Part]] = {spool: [] for spool in choice.spools}
    for part in parts:
        groups[choice.names[part.material]].append(part)
    return {spool: own for spool, own in groups.items() if own}


def plain_plates(parts: Sequence[Part], settings: Settings) -> Iterator[Plate]:
    for spool, own in _by_spool(parts, settings).items():
        # A swap colours the whole plate.
        alone = [part for part in own if part.role is Role.COVER and settings.two_color_lid]
        shared = [part for part in own if part not in alone]
        found = sorted(layouts(spool, shared, settings.print_bed), key=_rank)
        found += [each for part in alone for each in layouts(spool, [part], settings.print_bed)]
        for file, objects in zip(_files(spool, len(found), settings), found, strict=True):
            yield Plate(file, (spool,), objects)


def print_list(
    parts: Sequence[Part],
    colored_parts: Sequence[ColoredPart],
    slots: tuple[str, ...],
    settings: Settings,
) -> tuple[Plate, ...]:
    """`colored_parts` are forms of some of the parts, and `slots` is from `fixed_slots`."""
    taken = {name for each in colored_parts for name in (each.part.id, *each.includes)}
    plain = _by_spool((part for part in parts if part.id not in taken), settings)
    riders = {
        spool: own
        for spool, own in plain.items()
        if all(part.is_small and not part.alike for part in own)
    }
    plates = _colored_plates(colored_parts, riders, settings)
    taken |= {name for plate in plates for name in plate.part_ids}
    plates += plain_plates([part for part in parts if part.id not in taken], settings)
    if slots:
        plates = [
            replace(it, filaments=slots) if it.multi_material else replace(it, slots=slots)
            for it in plates
        ]
    return tuple(sorted(plates, key=lambda plate: _rank(plate.objects)))
