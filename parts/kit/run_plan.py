"""What a run will build and what it will leave, decided before any solid exists."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from parts.kit.changes import changed_settings, reshaped, settings_for
from parts.kit.inputs import (
    edited_inputs,
    inputs_of,
    made_from,
    missing_inputs,
    only_inputs,
    refuse_missing,
)
from parts.kit.mismatches import misfit_error
from parts.kit.request import Request, asked_for, settings_from
from parts.mesh.mesh import Mesh
from parts.planning.multi_material import with_listed_slots
from parts.planning.part import Part, Role, ShapeId
from parts.planning.plan import EVERYTHING, KitPlan, Selection, catalogue, make_plan
from parts.planning.plates import Plate, as_listed
from parts.settings.registry import SETTINGS
from parts.settings.shared import Settings
from parts.shapes.limits import MESH_TOLERANCE
from parts.storage.input_files import input_paths
from parts.storage.manifest import Manifest
from parts.storage.paths import FIT_TEST_FOLDER, is_written, part_file
from parts.storage.stored_kit import StoredKit
from rules_engine.errors import InputError

#: The settings that decide which parts share a plate, and all that change a plate's file.
_LAYOUT_SETTINGS = frozenset(
    {"printer", "bed", "spools", "assign", "one_filament", "extruders", "details"}
)
_PLATE_SETTINGS = _LAYOUT_SETTINGS | {"slicer", "shade", "color_name"}


@dataclass(frozen=True)
class RunPlan:
    #: All that the folder will hold.
    kit: KitPlan
    asked: Selection = EVERYTHING
    #: The kit that this run adds to. A run for the whole kit starts from none.
    base: StoredKit = field(default_factory=StoredKit)
    #: The names of the settings that differ from that kit's.
    changed: frozenset[str] = frozenset()
    #: The stored shapes that do not match the settings, or the font or deck as it is now.
    invalid: frozenset[ShapeId] = frozenset()
    #: The ids of the stored parts that keep their shape, as far as the plan can tell.
    reused: frozenset[str] = frozenset()
    #: Inputs that are gone or were edited. What was made from them stays as it is.
    stale_inputs: frozenset[str] = frozenset()
    #: Whether every file is needed, for a zip, and not only those that change.
    needs_everything: bool = False
    notes: tuple[str, ...] = ()

    @property
    def changes_plates(self) -> bool:
        """Whether a setting changed that every plate's file depends on."""
        return not self.changed.isdisjoint(_PLATE_SETTINGS)

    @property
    def stale_sheets(self) -> set[str]:
        """The sheets that stay as they are, because their input is gone or was edited."""
        made = self.kit.design.made_from
        return {
            thing for name in self.stale_inputs for thing in made[name] if thing.endswith(".pdf")
        }

    @property
    def stored_fit_test(self) -> set[str]:
        return {path for path in self.base.manifest.files if path.startswith(f"{FIT_TEST_FOLDER}/")}

    def asks_for(self, plate: Plate) -> bool:
        """Naming every part of a plate also asks for it, which repairs it from stored meshes."""
        return self.asked.wants(plate) or (
            not plate.spare and all(map(self.asked.holds, plate.parts))
        )

    def is_outdated(self, plate: Plate, new_shapes: Collection[str] = ()) -> bool:
        """Whether the folder lacks this plate as the plan has it."""
        return (
            self.base.manifest.parts_by_plate.get(plate.file) != plate.part_ids
            or any(name in new_shapes for name in plate.part_ids)
            or self.changes_plates
            or (plate.multi_material and not self.invalid.isdisjoint(plate.shapes))
        )

    def writes_plate(
        self, plate: Plate, rebuilt: Collection[str], new_shapes: Collection[str]
    ) -> bool:
        is_renewed = any(part.id in rebuilt for part in plate.parts)
        is_wanted = self.asks_for(plate) or self.needs_everything
        return is_written(self.kit, plate) and (
            self.is_outdated(plate, new_shapes)
            or (self.asks_for(plate) and is_renewed)
            or (is_wanted and not self.base.is_intact(plate.file))
        )

    def lacks_file(self, part: Part, ending: str) -> bool:
        """Whether a part that keeps its shape needs this file written."""
        path = part_file(part, ending)
        is_wanted = self.asked.holds(part) or self.needs_everything
        return ending in self.kit.settings.format and (
            path not in self.base.manifest.files or (is_wanted and not self.base.is_intact(path))
        )

    @cached_property
    def fit_test(self) -> KitPlan | None:
        """The fit test to write into `extras/`; None if the kit gets none, or keeps its own."""
        listed = self.stored_fit_test
        was_whole = all(map(self.base.manifest.selection.holds, self.kit.game_parts))
        is_asked = any(
            part.role is Role.TRIAL and self.asked.holds(part) for part in self.kit.parts
        )
        is_outdated = self.changes_plates or any(
            SETTINGS[name].affects_fit or name == "format" for name in self.changed
        )
        is_due = (
            not was_whole
            or (listed and is_outdated)
            or (is_asked and not (listed and all(map(self.base.is_intact, listed))))
        )
        return self.kit.fit_test if self.kit.is_whole and is_due else None


def _selection(manifest: Manifest, asked: Selection, known: Sequence[Part]) -> Selection:
    """A group of spares leaves the kit if the settings no longer give all of its parts."""
    ids = {part.id for part in known}
    spares = tuple(group for group in manifest.selection.spares if ids.issuperset(group))
    return Selection(manifest.selection.filaments, spares) | asked


def _with_stored_size(part: Part, mesh: Mesh | None, is_height_planned: bool) -> Part:
    """Return the part, enlarged to hold a stored mesh that an earlier model may have made."""
    if mesh is None:
        return part
    measured = (np.abs(mesh.bounds).max(axis=0) * (2, 2, 1)).round(4).tolist()
    width, depth, height = (
        stored if stored > planned + 2 * MESH_TOLERANCE else planned
        for stored, planned in zip(measured, part.size, strict=True)
    )
    return replace(part, size=(width, depth, height if is_height_planned else measured[2]))


def _kit_plan(
    settings: Settings,
    selection: Selection,
    base: StoredKit,
    reused: Collection[str],
    inputs: Collection[str],
) -> KitPlan:
    """Plan the kit, reading only the files in `inputs`. Reused parts keep size and place."""
    planned = only_inputs(settings, inputs)
    known = catalogue(planned)
    unread = made_from(settings, input_paths(settings.values).keys() - inputs, known)
    known = [
        _with_stored_size(part, base.mesh(part.id), part.id not in unread)
        if part.id in reused
        else part
        for part in known
    ]
    plan = replace(make_plan(planned, selection, known), settings=settings)
    # Everything else is placed on or in the box.
    if not all(part.id in reused for part in plan.parts if part.role is Role.BOX):
        return plan
    places = {
        name: {part: np.array(matrix) for part, matrix in scene.items() if part in reused}
        for name, scene in base.manifest.scenes.items()
    }
    return replace(plan, stored_scenes=places)


def _invalid_shapes(
    request: Request, base: StoredKit, settings: Settings, asked: Selection
) -> set[ShapeId]:
    """The stored shapes that the settings change. Raises if a part that stays is among them."""
    before = settings_from(base.manifest.settings)
    invalid = reshaped(before, settings)
    if invalid:
        rebuilt = {part.id for part in catalogue(only_inputs(settings)) if asked.holds(part)}
        if misfits := [
            part.id
            for part in catalogue(only_inputs(before))
            if part.id in base.manifest.parts.keys() - rebuilt
            and (part.id, None) in invalid
            # The fit test has to fit nothing but itself.
            and part.role is not Role.TRIAL
        ]:
            raise misfit_error(request, base, settings, misfits)
    return invalid | {(name, None) for name in base.manifest.outdated}


def _rest_of_kit(settings: Settings, selection: Selection, known: Sequence[Part]) -> list[str]:
    """Return a warning if parts that were not requested cannot be made with these settings."""
    if selection.filaments not in ((), EVERYTHING.filaments):
        try:
            make_plan(only_inputs(settings), EVERYTHING, known)
        except InputError as error:
            return [f"Before you print: in the rest of this kit, {error}."]
    return []


def plan_run(request: Request, stored: StoredKit) -> RunPlan:
    """Raises `InputError` if the parts do not fit the bed, or would not fit the stored ones."""
    settings = settings_for(request, stored)
    base = stored if request.is_partial else StoredKit(stored.folder)
    manifest, known = base.manifest, catalogue(only_inputs(settings))
    asked = asked_for(request, settings, known)
    selection = _selection(manifest, asked, known)
    held = [part for part in known if selection.holds(part)]

    changed = changed_settings(manifest, settings)
    invalid = _invalid_shapes(request, base, settings, asked) if base else set()
    missing, edited = missing_inputs(settings), edited_inputs(settings, manifest)
    # Naming a new text, font or deck asks for what is made from it. Editing the file does not.
    new_input = made_from(settings, changed, held)
    new_input |= made_from(settings, edited, filter(asked.holds, held))

    def is_reused(part: Part) -> bool:
        if part.id not in manifest.parts or part.id in new_input:
            return False
        if not asked.holds(part):
            return True
        is_spare = request.use_cache and not Selection(asked.filaments).holds(part)
        return is_spare and (part.id, None) not in invalid and base.mesh(part.id) is not None

    reused = {part.id for part in held if is_reused(part)}
    built = [part for part in held if part.id not in reused]
    in_use = inputs_of(settings, (part.kind for part in built))
    gone = missing - {*changed} if base else set()
    refuse_missing(settings, gone, built)
    # A new lid text is checked at once, even if the lid is left for a later run.
    new = changed if base else request.named
    kit = _kit_plan(settings, selection, base, reused, in_use if gone else in_use.union(new))
    if not _LAYOUT_SETTINGS.intersection(changed):
        listed = {plate.file: plate.parts for plate in manifest.plates}
        slots = {plate.file: plate.filaments for plate in manifest.multi_material}
        kit = replace(
            kit,
            plates=as_listed(kit.plates, listed, settings.print_bed),
            multi_material=with_listed_slots(kit.multi_material, slots),
        )
    return RunPlan(
        kit=kit,
        asked=asked,
        base=base,
        changed=frozenset(changed),
        invalid=frozenset(invalid),
        reused=frozenset(reused),
        stale_inputs=frozenset((gone | edited) - in_use - {*changed}),
        needs_everything=bool(request.zip),
        notes=tuple(_rest_of_kit(settings, selection, known)),
    )


def plan_for(request: Request) -> KitPlan:
    """The kit that the request gives in an empty folder."""
    return plan_run(request, StoredKit()).kit
