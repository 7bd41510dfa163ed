"""One run of `generate-parts`. `_run` is the place to start reading."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from parts.building.builder import Builder
from parts.building.cache import Cache
from parts.kit.gcode import gcode_for
from parts.kit.jobs.job import Job, plan_job
from parts.kit.jobs.request import Request
from parts.kit.meshes import Mesher
from parts.kit.notes import run_notes
from parts.kit.part_set import PartSet
from parts.kit.record import changed_parts, replaced_files, with_edited_record
from parts.kit.render import make_kit, render_kit, start_sheets
from parts.kit.spares import leaves_kit_alone, make_spares, needs_spares, with_spares
from parts.kit.zip_export import kit_zip
from parts.planning.plates import Plate
from parts.settings.config import input_files
from parts.settings.kinds import SettingError
from parts.slicing.cost import Cost
from parts.slicing.forecast import Estimate
from parts.storage import transaction
from parts.storage.finding import find_kit
from parts.storage.manifest import Manifest
from parts.storage.stored_kit import StoredKit, read_config
from parts.storage.sync import sync
from rules_engine.base import input_notes
from rules_engine.base.names import printable
from rules_engine.base.processes import usable_cores
from rules_engine.base.progress import Progress, silent
from rules_engine.errors import InputError, KitError
from rules_engine.files.outputs import write_output
from rules_engine.files.paths import cache_folder, check_not_an_input, same_file


@dataclass(frozen=True)
class Result:
    job: Job
    manifest: Manifest
    #: What the user is to print: some or all of these parts' plates.
    parts: PartSet
    plates: tuple[Plate, ...]
    #: By the plate's file: our own figures, and the slicer's if it ran.
    costs: Mapping[str, Cost]
    estimates: Mapping[str, Estimate]
    notes: tuple[str, ...]


def _run(job: Job, builder: Builder, progress: Progress) -> Result:
    request, stored, mesher = job.request, job.stored, Mesher(job, builder, progress)

    # Each part's mesh, stored or built, and the plates.
    kit = fit_test = sheets = None
    changed, asked = set[str](), set(job.asked)
    if not leaves_kit_alone(job):
        sheets = start_sheets(mesher)
        kit, fit_test = make_kit(mesher)
        changed = changed_parts(job, kit.shapes)
        # Look-alikes that changed shape together must be printed together.
        sets = {part.alike for part in kit.plan.parts if part.id in asked & changed and part.alike}
        asked |= {part.id for part in kit.plan.parts if part.alike in sets} & changed
    spares = None
    if not kit or needs_spares(job, kit, asked):
        spares = make_spares(mesher, asked, kit.shapes if kit else stored)
    shown = spares or kit
    assert shown
    plates = tuple(plate for plate in shown.plan.plates if asked.intersection(plate.part_ids))

    # G-code. Someone who slices the whole kit needs the fit test first.
    tests = fit_test.plan.plates if fit_test and request.gcode and not request.is_partial else ()
    to_slice, part_sets = {it.file for it in (*plates, *tests)}, [kit, fit_test, spares]
    gcode = gcode_for(job, list(filter(None, part_sets)), to_slice, changed, progress)

    # All the files, and one commit of those that differ.
    progress("Drawing sheets", 0, 1)
    manifest, files = stored.manifest, dict[str, bytes]()
    if kit and sheets:
        manifest, files = render_kit(job, kit, fit_test, sheets, gcode)
    manifest, spare_files = with_spares(job, manifest, spares, gcode, changed)
    manifest, record = with_edited_record(job, manifest, may_wait=not kit)
    replaced = replaced_files(job, manifest, changed)
    zip_export = kit_zip(mesher, with_extras=True) if request.zip else b""
    notes = sync(stored, manifest, replaced | files | spare_files | record)

    notes += [*run_notes(job, manifest, shown, plates, replaced), *gcode.notes]
    try:
        if request.zip:
            notes += write_output(request.zip, zip_export, remember=request.use_cache)
        if gcode.failure:
            raise gcode.failure
    except KitError as error:
        state = (
            "but without new G-code" if gcode.failure and request.gcode else "despite this error"
        )
        done = f"the kit in {stored.folder} was written, {state}"
        raise KitError("\n".join([str(error), *notes, done])) from error
    return Result(job, manifest, shown, plates, shown.costs, gcode.estimates, tuple(notes))


def _check(request: Request) -> None:
    if request.reset and request.is_partial:
        raise InputError("--reset makes the whole kit again; drop it, or drop --color and --part")
    if request.gcode and not request.profile:
        raise InputError(
            "--gcode needs --profile FILE.ini on the same run, since G-code for another printer "
            "could harm yours; in PrusaSlicer, choose File > Export > Export Config"
        )
    # So that a typo overwrites no deck or plate.
    if request.zip and (request.zip.suffix.lower() != ".zip" or request.zip.is_dir()):
        raise InputError(
            f"--zip {request.zip} is not the name of a zip file; use one such as kit.zip"
        )


def build_kit(request: Request, progress: Progress = silent) -> Result:
    """Raises `InputError` for a bad request, and `KitError` if a check or a write fails."""
    _check(request)
    cache = Cache(cache_folder() if request.use_cache else None)
    workers = usable_cores() if request.jobs is None else request.jobs
    with input_notes.collected() as noted:
        named = {**(read_config(request.config) if request.config else {}), **request.named}
        if request.zip:
            check_not_an_input(request.zip, input_files(request.config, named))
        folder = find_kit(named.get("game"), request.output, request.config)
        with transaction.locked(folder) as recovered, Builder(cache, workers) as builder:
            source = stored = StoredKit.open(folder)
            if request.parts and request.finds_kit and (not stored or stored.manifest.is_spares):
                found = StoredKit.found((stored.made_with | named).get("game"), request.config)
                source = found if found and not same_file(found.folder, folder) else stored
            try:
                result = _run(plan_job(request, stored, source), builder, progress)
            except SettingError as error:
                raise request.profile.without_flags(error) if request.profile else error from None
    notes = dict.fromkeys((*map(printable, noted), *recovered, *result.notes))
    return replace(result, notes=tuple(notes))
