"""The pipeline: from a request to a plan, to files, to the folder."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from parts.kit.advice import advice
from parts.kit.files import kit_files
from parts.kit.gcode import earlier_gcode, gcode_notes
from parts.kit.gift import check_zip_path, gift_zip
from parts.kit.missing_inputs import Lacking, lacking
from parts.kit.request import Request, plan_for
from parts.planning.plan import KitPlan, Selection
from parts.planning.plates import Plate
from parts.settings.config import input_files
from parts.slicing.estimate import slice_plates
from parts.slicing.forecast import Estimate
from parts.storage import transaction
from parts.storage.manifest import read_manifest
from parts.storage.write_plan import not_asked_for, store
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
    #: Those that this run was asked for, among all that the folder holds.
    plates: tuple[Plate, ...]
    files: tuple[str, ...]
    notes: tuple[str, ...]
    estimates: Mapping[str, Estimate]
    zip: Path | None


def _check(request: Request) -> None:
    if request.gcode and not request.profile:
        raise InputError(
            "--gcode needs --profile FILE.ini on the same run, since G-code for another printer "
            "could harm yours; in PrusaSlicer, choose File > Export > Export Config"
        )
    if request.zip:
        check_zip_path(request.zip)
        check_not_an_input(request.zip, input_files(request.config, request.named))


def _stored(
    request: Request,
    plan: KitPlan,
    asked: Selection,
    lack: Lacking | None,
    files: Mapping[str, bytes],
) -> tuple[tuple[str, ...], list[str]]:
    """Puts the files in the folder. Returns the paths of all that the kit now holds, and notes."""
    folder = request.folder
    files, staying, notes = lack.merged(plan, asked, files) if lack else (files, set(), [])
    for path in files:
        check_not_an_input(folder / path, input_files(request.config, plan.settings.values))
    notes += store(folder, files, read_manifest(folder), not_asked_for(plan, asked), staying)
    return (*sorted(staying), *files), notes


@contextlib.contextmanager
def _after_the_kit(folder: Path) -> Iterator[None]:
    """For what is done once the kit is stored, so that the kit stays if it fails."""
    try:
        yield
    except KitError as error:
        raise KitError(f"{error}\nthe kit in {folder} is complete all the same") from error


def build_kit(request: Request, progress: Progress = silent, *, estimate: bool = False) -> Result:
    _check(request)
    folder = request.folder
    cache = Cache(cache_folder() if request.use_cache else None)
    workers = usable_cores() if request.jobs is None else request.jobs
    with transaction.locked(folder) as recovered, Workshop(cache, workers) as workshop:
        earlier = read_manifest(folder)
        lack = lacking(request, earlier)
        plan, asked = plan_for(request, lack.with_stand_ins if lack else earlier)
        if lack:
            lack.check(plan, asked, is_given_away=bool(request.zip))
        files = kit_files(plan, workshop, progress)
        if gcode := earlier_gcode(folder, earlier, plan, asked, files):
            files = kit_files(plan, workshop, progress, gcode=gcode)
        paths, notes = _stored(request, plan, asked, lack, files)
        plates = tuple(plate for plate in plan.all_plates if asked.wants(plate))
        sliced = {}
        with _after_the_kit(folder):
            if request.zip:
                gift = gift_zip(plan, workshop, progress)
                notes += write_output(request.zip, gift, remember=request.use_cache)
            if estimate or request.gcode:
                sliced = slice_plates(plan, plates, request.profile, workshop, progress)
            if request.gcode:
                gcode |= {file: each.gcode for file, each in sliced.items()}
                files = kit_files(plan, workshop, progress, gcode=gcode)
                paths, more = _stored(request, plan, asked, lack, files)
                notes += [note for note in more if note not in notes]
    if earlier and request.is_partial:
        notes += earlier.notes
    notes += [*advice(request, plan, asked), *gcode_notes(request, plan, earlier, paths)]
    estimates = {file: each.estimate for file, each in sliced.items()}
    return Result(folder, plan, plates, paths, (*recovered, *notes), estimates, request.zip)
