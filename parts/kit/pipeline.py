"""A run, in one pass: request, plan, build, slice, documents, and one commit to the folder."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from parts.guide.facts import Purging
from parts.kit.build import Built, OtherShapeError, build
from parts.kit.documents import add_documents, start_sheets
from parts.kit.earlier import earlier_files
from parts.kit.files import printable_files
from parts.kit.gcode import (
    add_gcode,
    dropped_gcode,
    gcode_notes,
    stored_gcode,
    two_color_notes,
    wanted_in_two_colors,
    why_no_color_change,
)
from parts.kit.gift import check_zip_path, gift_zip
from parts.kit.inputs import made_from, missing_input_advice, missing_inputs
from parts.kit.listing import manifest_for
from parts.kit.mismatches import mismatch_warnings, other_shape_error
from parts.kit.notes import run_notes
from parts.kit.request import Request
from parts.kit.run_plan import RunPlan, plan_run
from parts.kit.settings_file import own_settings_file, relative_inputs, settings_file_name
from parts.kit.suggestions import command_in
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.preview.stills import Stills
from parts.settings.command import repeated
from parts.settings.config import input_files
from parts.settings.kinds import SettingError
from parts.slicing.estimate import Slicing, slice_plates
from parts.slicing.forecast import Estimate
from parts.slicing.purging import purging
from parts.storage import transaction
from parts.storage.manifest import NAME
from parts.storage.stored_kit import StoredKit
from parts.storage.write_plan import KitFiles, orphans, store
from parts.workshop.cache import Cache
from parts.workshop.workshop import Workshop
from rules_engine.base.processes import usable_cores
from rules_engine.base.progress import Progress, silent
from rules_engine.errors import InputError, KitError
from rules_engine.files.outputs import write_output
from rules_engine.files.paths import cache_folder, check_not_an_input


@dataclass(frozen=True)
class Result:
    folder: Path
    plan: KitPlan
    #: Those that this run was asked for or gave a new shape, among all that the folder holds.
    plates: tuple[Plate, ...]
    files: tuple[str, ...]
    notes: tuple[str, ...]
    estimates: Mapping[str, Estimate]
    zip: Path | None
    #: For each multi-material plate, by its file.
    purging: Mapping[str, Purging]


def _check_request(request: Request) -> None:
    if request.gcode and not request.profile:
        raise InputError(
            "--gcode needs --profile FILE.ini on the same run, since G-code for another printer "
            "could harm yours; in PrusaSlicer, choose File > Export > Export Config"
        )
    if request.zip:
        check_zip_path(request.zip)
        check_not_an_input(request.zip, input_files(request.config, request.named))


def _check_zip_inputs(run: RunPlan) -> None:
    """A zip carries the font and the deck, so they must be those that made its parts."""
    settings = run.kit.settings
    if missing := missing_inputs(settings) & run.stale_inputs:
        raise InputError(f"the zip cannot be made: {missing_input_advice(settings, missing)}")
    if run.stale_inputs:
        flags = repeated("--part", sorted(made_from(settings, run.stale_inputs, run.kit.known)))
        edited = " and ".join(settings.values[name] for name in sorted(run.stale_inputs))
        raise InputError(
            f"the zip cannot be made: {edited} has changed since the kit was made. First run:\n"
            f"  {command_in(run.base.folder, settings.game, flags)}"
        )


def _check_not_inputs(request: Request, run: RunPlan, stored: StoredKit, files: KitFiles) -> None:
    inputs = input_files(request.config, run.kit.settings.values)
    # The kit's own settings file may be the run's input, and is brought up to date.
    for path in files.made.keys() - {own_settings_file(stored)}:
        check_not_an_input(stored.folder / path, inputs)


def _plates_to_print(run: RunPlan, built: Built) -> tuple[Plate, ...]:
    """Return the requested plates, and those whose parts were rebuilt to match a spare."""
    return tuple(
        plate
        for plate in run.kit.all_plates
        if run.asked.wants(plate)
        or (not plate.spare and built.for_look_alikes.intersection(plate.part_ids))
    )


def _planned(request: Request, stored: StoredKit) -> RunPlan:
    try:
        return plan_run(request, stored)
    except SettingError as error:
        if not request.profile:
            raise
        raise request.profile.without_flags(error) from None


def _run(request: Request, workshop: Workshop, progress: Progress, estimate: bool) -> Result:
    stored = StoredKit.open(request.folder)
    run = _planned(request, stored)
    kit = run.kit
    if request.zip:
        _check_zip_inputs(run)

    sheets = start_sheets(run, workshop)
    try:
        built = build(run, workshop, progress)
    except OtherShapeError as error:
        raise other_shape_error(
            request, run.base, kit.settings, error.file_kind, error.parts
        ) from None
    stills = Stills(kit, built.meshes, workshop.cache)
    files = printable_files(run, built, stills, workshop, progress)

    plates = _plates_to_print(run, built)
    own, slicing, failure = request.profile, Slicing(), None
    two_color = wanted_in_two_colors(request, kit, built, plates)
    to_slice = [*plates, *(two_color if own and not why_no_color_change(own) else ())]
    if estimate or request.gcode:
        try:
            slicing = slice_plates(
                kit.settings, to_slice, own, built.meshes, stills.thumbnail, progress
            )
        except KitError as error:
            failure = error
    kept, new = stored_gcode(run, built, stored, files), slicing.plates if request.gcode else {}
    gcode = add_gcode(files, to_slice, kept, new, own.path.name if own else None)
    dropped = dropped_gcode(stored.manifest, files)
    if failure and dropped:
        raise KitError(f"{failure}\nnothing was changed in {request.folder}") from failure

    progress("Drawing sheets", 0, 1)
    add_documents(
        files,
        run,
        built,
        stills,
        workshop,
        sheets=sheets,
        gcode=gcode,
        settings_file=settings_file_name(stored),
        input_paths=relative_inputs(kit.settings, request.folder),
    )
    manifest = manifest_for(run, built, files, stored.manifest, gcode, workshop.cache)
    manifest = replace(manifest, orphans=orphans(stored, files))
    earlier = earlier_files(request, run, built, stored, manifest)

    _check_not_inputs(request, run, stored, files)
    notes = [*store(stored, files, manifest, earlier.files), *earlier.notes]
    try:
        if request.zip:
            gift = gift_zip(run, built, workshop, progress)
            notes += write_output(request.zip, gift, remember=request.use_cache)
        if failure:
            raise failure
    except KitError as error:
        state = (
            "was written, but without new G-code"
            if failure and request.gcode
            else "is complete despite this error"
        )
        raise KitError(
            "\n".join([str(error), *notes, f"the kit in {request.folder} {state}"])
        ) from error

    if request.is_partial:
        notes += stored.manifest.notes if stored else mismatch_warnings(request, kit, manifest)
    notes += [*run_notes(request, run, plates), *gcode_notes(request, kit, dropped, gcode)]
    notes += [*slicing.notes, *(two_color_notes(own, kit, two_color) if own else ())]
    estimates = {
        p.file: slicing.plates[p.file].estimate for p in plates if p.file in slicing.plates
    }
    paths = (*manifest.files, NAME)
    layer = kit.settings.limits.layer
    costs = {p.file: cost for p in plates if (cost := purging(p, built.meshes, layer))}
    return Result(request.folder, kit, plates, paths, tuple(notes), estimates, request.zip, costs)


def build_kit(request: Request, progress: Progress = silent, *, estimate: bool = False) -> Result:
    """Raises `InputError` for a bad request, and `KitError` if a check or a write fails."""
    _check_request(request)
    cache = Cache(cache_folder() if request.use_cache else None)
    workers = usable_cores() if request.jobs is None else request.jobs
    with transaction.locked(request.folder) as recovered, Workshop(cache, workers) as workshop:
        result = _run(request, workshop, progress, estimate)
    return replace(result, notes=(*recovered, *result.notes))
