"""A kit worked out in full from its settings, by arithmetic alone: parts, plates and scenes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from parts.mesh.mesh import Mesh
from parts.planning.design import Design, design_of
from parts.planning.part import ColoredPart, Part, Prop, Recipe, Role, Scene, ShapeId
from parts.planning.plates import DoesNotFitError, Plate
from parts.planning.print_list import fixed_slots, on_spools, print_list
from parts.planning.size_errors import size_error
from parts.settings.shared import Settings


@dataclass(frozen=True)
class KitPlan:
    settings: Settings
    parts: tuple[Part, ...]
    #: The print list.
    plates: tuple[Plate, ...]
    #: The parts that print in several colours.
    colored_parts: tuple[ColoredPart, ...]
    #: Every part that can be asked for, whether or not the plan holds it.
    known: tuple[Part, ...]
    #: Places in the scenes that stored parts keep.
    stored_scenes: Mapping[str, Scene] = field(default_factory=dict)

    @property
    def design(self) -> Design[Any]:
        return design_of(self.settings.game)

    @property
    def shapes(self) -> dict[ShapeId, Recipe]:
        return shapes_of(self.parts, self.colored_parts)

    @property
    def recipes(self) -> list[Recipe]:
        return list(self.shapes.values())

    @property
    def multi_material(self) -> tuple[Plate, ...]:
        return tuple(plate for plate in self.plates if plate.multi_material)

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(part.id for part in self.parts)

    @property
    def has_box(self) -> bool:
        """Whether it holds all of it."""
        return all(part.id in self.ids for part in self.known if part.role is Role.BOX)

    @property
    def game_parts(self) -> list[Part]:
        return [part for part in self.known if part.role is not Role.TRIAL]

    @property
    def has_game_parts(self) -> bool:
        """Whether it holds more than the fit test."""
        return any(part.role is not Role.TRIAL for part in self.parts)

    @property
    def is_whole(self) -> bool:
        """Whether it holds a complete game."""
        return all(part.id in self.ids for part in self.game_parts)

    def with_swaps(self, meshes: Mapping[str, Mesh]) -> "KitPlan":
        """With the filament swaps of `--two-color-lid`, which are measured on `meshes`, by id."""
        spools = self.settings.spool_choice.names

        def swapped(plate: Plate) -> Plate:
            first = plate.parts[0]
            if not (self.settings.two_color_lid and first.role is Role.COVER):
                return plate
            planned = self.design.swaps(self.settings, meshes[first.id])
            swaps = tuple(replace(swap, filament=spools[swap.filament]) for swap in planned)
            loaded = tuple(dict.fromkeys([plate.spool, *(swap.filament for swap in swaps)]))
            return replace(plate, filaments=loaded, swaps=swaps) if loaded[1:] else plate

        return replace(self, plates=tuple(map(swapped, self.plates)))

    @cached_property
    def contents(self) -> Sequence[Prop]:
        return self.design.contents(self.settings, self.known) if self.has_box else ()

    @cached_property
    def scenes(self) -> Mapping[str, Scene]:
        """The design's scenes, with only the parts that the plan holds."""
        scenes = {}
        for name, planned in self.design.scenes(self.settings, self.known).items():
            scene = {**planned, **self.stored_scenes.get(name, {})}
            scenes[name] = {part.id: scene[part.id] for part in self.parts if part.id in scene}
        return scenes


def catalogue(settings: Settings) -> list[Part]:
    """Every part that can be asked for."""
    return list(design_of(settings.game).parts(settings))


def colored_parts_of(settings: Settings, known: Sequence[Part]) -> list[ColoredPart]:
    """The coloured forms of the catalogue's parts, on their spools."""
    design = design_of(settings.game)
    inlaid = design.colored_parts(settings, known) if settings.multi_material else ()
    return on_spools([*design.detailed(settings, known), *inlaid], settings)


def shapes_of(parts: Sequence[Part], colored_parts: Sequence[ColoredPart]) -> dict[ShapeId, Recipe]:
    whole: dict[ShapeId, Recipe] = {(part.id, None): part.recipe for part in parts}
    return whole | {(a.part.id, body.name): body.recipe for a in colored_parts for body in a.bodies}


def _laid_out(settings: Settings, ids: Collection[str], known: Sequence[Part]) -> KitPlan:
    """The whole game decides the looks and the slots, so that any choice of parts matches it."""
    parts, every = [part for part in known if part.id in ids], colored_parts_of(settings, known)
    colored_parts = [each for each in every if each.part.id in ids]
    plates = print_list(parts, colored_parts, fixed_slots(known, every, settings), settings)
    return KitPlan(settings, tuple(parts), plates, tuple(colored_parts), tuple(known))


def _fits(settings: Settings, identities: Collection[object]) -> bool:
    blank = replace(settings, lid_text="")
    known = catalogue(blank)
    try:
        _laid_out(blank, [part.id for part in known if part.identity in identities], known)
    except DoesNotFitError:
        return False
    return True


def make_plan(
    settings: Settings, ids: Collection[str] | None = None, known: Sequence[Part] | None = None
) -> KitPlan:
    """The plan of these parts, by default a whole game. `known` is the catalogue.

    Raises `InputError` if they do not fit the printer.
    """
    known = catalogue(settings) if known is None else known
    if ids is None:
        ids = [part.id for part in known if part.role is not Role.TRIAL]
    try:
        return _laid_out(settings, ids, known)
    except DoesNotFitError as problem:
        identities = {part.identity for part in known if part.id in ids}
        raise size_error(problem.parts, settings, partial(_fits, identities=identities)) from None
