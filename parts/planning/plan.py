"""A kit worked out in full from its settings, by arithmetic alone: parts, plates and scenes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from parts.guide.facts import Swap
from parts.mesh.mesh import Mesh
from parts.planning import plates as layout
from parts.planning.design import Design, design_of
from parts.planning.multi_material import multi_material_plates, on_spools
from parts.planning.part import Assembly, Part, Prop, Recipe, Role, Scene, ShapeId
from parts.planning.plates import DoesNotFitError, Plate
from parts.planning.size_errors import size_error
from parts.settings.shared import Settings
from rules_engine.base.palette import FILAMENTS, NEUTRAL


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


def _shapes(parts: Sequence[Part], assemblies: Sequence[Assembly]) -> dict[ShapeId, Recipe]:
    whole: dict[ShapeId, Recipe] = {(part.id, None): part.recipe for part in parts}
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
    def shapes(self) -> dict[ShapeId, Recipe]:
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
        """Return the filament swaps by spool; none if it is always one. `meshes` are by id."""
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
        """The design's scenes, with only the parts that the folder holds."""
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


def shapes_of(settings: Settings, parts: Sequence[Part]) -> dict[ShapeId, Recipe]:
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


def make_plan(settings: Settings, selection: Selection, known: Sequence[Part]) -> KitPlan:
    """`known` is the catalogue for these settings."""
    try:
        return _laid_out(settings, selection, known)
    except DoesNotFitError as problem:
        raise size_error(problem.parts, settings, partial(_fits, selection=selection)) from None
