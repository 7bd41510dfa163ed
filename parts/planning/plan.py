"""A kit worked out in full from its settings, by arithmetic alone: parts, plates and scenes."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from parts.guide.facts import Swap
from parts.mesh.mesh import Mesh
from parts.planning import plates as layout
from parts.planning.design import Design, design_of
from parts.planning.multi_material import multi_material_plates, on_spools
from parts.planning.packing import MARGIN
from parts.planning.part import Assembly, Part, Prop, Recipe, Role, Scene, Shape
from parts.planning.plates import DoesNotFitError, Plate
from parts.settings.kinds import Number, SettingError
from parts.settings.mentions import Flag
from parts.settings.registry import SETTINGS
from parts.settings.setting import Setting
from parts.settings.shared import Settings
from rules_engine.base.palette import FILAMENTS, NEUTRAL
from rules_engine.errors import InputError, Message, Term


@dataclass(frozen=True)
class Selection:
    """What a folder holds: whole filaments, and groups of parts that were asked for by name."""

    filaments: tuple[str, ...] = ()
    spares: tuple[tuple[str, ...], ...] = ()

    def holds(self, part: Part) -> bool:
        whole = part.filament in self.filaments and part.role is not Role.TRIAL
        return whole or any(part.id in group for group in self.spares)

    def wants(self, plate: Plate) -> bool:
        """Whether someone who asks for this selection has to print the plate."""
        if plate.spare:
            return any({part.id for part in plate.parts} <= set(group) for group in self.spares)
        if plate.multi_material:
            return any(self.holds(part) for part in plate.parts)
        return any(part.filament in self.filaments for part in plate.parts)

    def __or__(self, other: "Selection") -> "Selection":
        filaments = tuple(f for f in FILAMENTS if f in self.filaments + other.filaments)
        return Selection(filaments, tuple(dict.fromkeys(self.spares + other.spares)))


EVERYTHING = Selection(FILAMENTS)


def _shapes(parts: Sequence[Part], assemblies: Sequence[Assembly]) -> dict[Shape, Recipe]:
    whole: dict[Shape, Recipe] = {(part.id, None): part.recipe for part in parts}
    return whole | {(a.part.id, body.name): body.recipe for a in assemblies for body in a.bodies}


@dataclass(frozen=True)
class KitPlan:
    settings: Settings
    selection: Selection
    parts: tuple[Part, ...]
    plates: tuple[Plate, ...]
    multi_material: tuple[Plate, ...]
    #: What those are made of.
    assemblies: tuple[Assembly, ...]
    #: Every part that can be asked for, whether or not the folder holds it.
    known: tuple[Part, ...]
    #: Places in the scenes that stored parts keep.
    stored_scenes: Mapping[str, Scene] = field(default_factory=dict)

    @property
    def design(self) -> Design[Any]:
        return design_of(self.settings.game)

    @property
    def shapes(self) -> dict[Shape, Recipe]:
        return _shapes(self.parts, self.assemblies)

    @property
    def recipes(self) -> list[Recipe]:
        return list(self.shapes.values())

    @property
    def all_plates(self) -> tuple[Plate, ...]:
        return self.plates + self.multi_material

    @property
    def has_box(self) -> bool:
        """Whether the folder holds all of it."""
        return all(self.selection.holds(part) for part in self.known if part.role is Role.BOX)

    @property
    def game_parts(self) -> list[Part]:
        return [part for part in self.known if part.role is not Role.TRIAL]

    @property
    def has_game_parts(self) -> bool:
        """Whether the folder holds more than the fit test."""
        return any(part.role is not Role.TRIAL for part in self.parts)

    @property
    def is_whole(self) -> bool:
        """Whether the folder holds a complete game."""
        return all(map(self.selection.holds, self.game_parts))

    def lacks_slots(self, plate: Plate) -> bool:
        """Whether it needs more than the printer's usual unit has."""
        return len(plate.filaments) > (self.settings.slots or math.inf)

    def is_recommended(self, plate: Plate) -> bool:
        """Whether to print this multi-material plate rather than the plain parts."""
        return not (plate.is_split or self.lacks_slots(plate))

    def by_part(self, meshes: Mapping[str, Mesh]) -> dict[str, Mesh]:
        """Return meshes that are keyed by recipe, keyed by part id. A part may have none."""
        return {it.id: meshes[it.recipe.key] for it in self.parts if it.recipe.key in meshes}

    def swaps(self, meshes: Mapping[str, Mesh]) -> tuple[Swap, ...]:
        """The design's, from spool to spool; none if all of them are one. `meshes` are by id."""
        spools = self.settings.spool_choice.names
        planned = self.design.swaps(self.settings, meshes)
        swaps = tuple(replace(swap, filament=spools[swap.filament]) for swap in planned)
        return swaps if any(swap.filament != spools[NEUTRAL] for swap in swaps) else ()

    @cached_property
    def fit_test(self) -> "KitPlan":
        trials = tuple(part.id for part in self.known if part.role is Role.TRIAL)
        plain = replace(self.settings, multi_material=False)
        return make_plan(plain, Selection(spares=(trials,)), self.known)

    @cached_property
    def contents(self) -> Sequence[Prop]:
        return self.design.contents(self.settings, self.known) if self.has_box else ()

    @cached_property
    def scenes(self) -> Mapping[str, Scene]:
        """With only the parts that the folder holds."""
        scenes = {}
        for name, planned in self.design.scenes(self.settings, self.known).items():
            scene = {**planned, **self.stored_scenes.get(name, {})}
            scenes[name] = {part.id: scene[part.id] for part in self.parts if part.id in scene}
        return scenes


def catalogue(settings: Settings) -> list[Part]:
    """Every part that can be asked for."""
    return list(design_of(settings.game).parts(settings))


def _assemblies(settings: Settings, parts: Sequence[Part]) -> Sequence[Assembly]:
    design = design_of(settings.game)
    inlaid = design.assemblies(settings, parts) if settings.multi_material else ()
    return [*inlaid, *design.detailed(settings, parts)]


def shapes_of(settings: Settings, parts: Sequence[Part]) -> dict[Shape, Recipe]:
    """The recipes of these parts, and of their bodies if the settings give them any."""
    return _shapes(parts, _assemblies(settings, parts))


def _laid_out(settings: Settings, selection: Selection, known: Sequence[Part]) -> KitPlan:
    parts = [part for part in known if selection.holds(part)]
    whole = [part for part in parts if Selection(selection.filaments).holds(part)]
    groups = [[part for part in parts if part.id in group] for group in selection.spares]
    assemblies = on_spools(_assemblies(settings, parts), settings.multicolor_spools)
    multi_material = tuple(multi_material_plates(assemblies, settings))
    plates = (*layout.kit_plates(whole, settings), *layout.spare_plates(groups, settings))
    return KitPlan(
        settings,
        selection,
        tuple(parts),
        plates,
        multi_material,
        tuple(assemblies),
        tuple(known),
    )


def _fits(settings: Settings, selection: Selection) -> bool:
    blank = replace(settings, lid_text="")
    try:
        _laid_out(blank, selection, catalogue(blank))
    except DoesNotFitError:
        return False
    return True


def _last_true(low: int, high: int, holds: Callable[[int], bool]) -> int:
    """By bisection, given that it holds at `low` and not at `high`."""
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


def _bed_needed(settings: Settings, selection: Selection) -> Message:
    def fits(width: int, depth: int) -> bool:
        return _fits(replace(settings, printer=None, bed=f"{width}x{depth}"), selection)

    side = _last_true(0, 1024, lambda side: not fits(side, side)) + 1
    depth = _last_true(0, side, lambda depth: not fits(side, depth)) + 1
    return Message("a bed of {width} × {depth} mm", width=side, depth=depth)


def _printer_setting(settings: Settings) -> str:
    return "bed" if settings.bed else "printer"


def _printer_error(settings: Settings, message: Message) -> SettingError:
    name = _printer_setting(settings)
    return SettingError(name, message, value=settings.values[name])


def _kind(part: Part) -> Term:
    return Term(f"guide.part.{part.kind}", part.kind)


def _too_tall(part: Part, settings: Settings) -> SettingError:
    causes = (
        Flag(each.name)
        for each in SETTINGS.values()
        if each.game == settings.game and each.affects_fit and isinstance(each.type, Number)
    )
    message = Message(
        "{part} is {height} mm tall, and the printer only {limit:g} mm; "
        "change {printer}, or {causes}",
        part=Message("{id}", form="the part '{kind}'", id=part.id, kind=_kind(part)),
        height=math.ceil(part.size[2]),
        limit=settings.print_bed.height,
        printer=Flag(_printer_setting(settings)),
        causes=Message.any_of(causes),
    )
    return _printer_error(settings, message)


def _size_error(parts: Sequence[Part], settings: Settings, selection: Selection) -> SettingError:
    """For parts that share a plate and do not fit the printer."""
    bed, part = settings.print_bed, parts[0]
    if bed.height and part.size[2] > bed.height:
        return _too_tall(part, settings)
    kind = _kind(part)
    if parts[1:]:
        what = Message(
            "the {kind}s, which share a plate, do not fit",
            form="{count} × {kind} on one plate do not fit",
            count=len(parts),
            kind=kind,
        )
    else:
        what = Message(
            "{part} does not fit", form="the part '{kind}' does not fit", part=part.id, kind=kind
        )
    cause = Message(
        "{what} on the {bed} bed (it is {width} × {depth} mm, "
        "and {margin:g} mm stay free at each edge)",
        what=what,
        bed=bed.described,
        width=math.ceil(part.size[0]),
        depth=math.ceil(part.size[1]),
        margin=MARGIN,
    )
    if name := design_of(settings.game).resized_by:
        return _too_large(cause, SETTINGS[name], settings, selection)
    message = Message(
        "{cause}; it needs {bed}, so change {printer}",
        cause=cause,
        bed=_bed_needed(settings, selection),
        printer=Flag(_printer_setting(settings)),
    )
    return _printer_error(settings, message)


def _too_large(
    cause: Message, size: Setting, settings: Settings, selection: Selection
) -> SettingError:
    """Names the largest value of `size` that fits, or else the bed that the smallest needs."""

    def resized(value: float) -> Settings:
        change: dict[str, Any] = {size.name: value}
        return replace(settings, **change)

    assert isinstance(size.type, Number)
    least = size.type.low
    if not _fits(resized(least), selection):
        message = Message(
            "{cause}; no {size} is small enough: the smallest, {least}, needs {bed}",
            cause=cause,
            size=Flag(size.name),
            least=least,
            bed=_bed_needed(resized(least), selection),
        )
        return _printer_error(settings, message)
    percent = _last_true(
        round(least * 100),
        math.ceil(settings.values[size.name] * 100),
        lambda percent: _fits(resized(percent / 100), selection),
    )
    largest = percent / 100
    flag = Flag(size.name, Message("{largest:g}", largest=largest))
    message = Message("{cause}; the largest that fits is {flag}", cause=cause, flag=flag)
    try:
        catalogue(resized(largest))
    except InputError as error:
        message = Message("{first}, and at that size {then}", first=message, then=error.message)
    return SettingError(size.name, message, {size.name: largest}, value=settings.values[size.name])


def make_plan(settings: Settings, selection: Selection, known: Sequence[Part]) -> KitPlan:
    """`known` is the catalogue for these settings."""
    try:
        return _laid_out(settings, selection, known)
    except DoesNotFitError as problem:
        raise _size_error(problem.parts, settings, selection) from None
