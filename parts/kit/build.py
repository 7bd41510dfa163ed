"""The pipeline: from a request to a plan, to files, to the folder."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from parts.kit import folder as kit_folder
from parts.kit.advice import advice
from parts.kit.files import kit_files
from parts.kit.keeping import not_asked_for, store
from parts.kit.lacking import lacking
from parts.kit.manifest import read_manifest
from parts.kit.request import Request, plan_for
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.settings.config import input_files
from parts.slicing.estimate import estimate_plates
from parts.slicing.forecast import Estimate
from parts.workshop.cache import Cache, default_folder
from parts.workshop.workshop import Workshop
from rules_engine.base.files import check_not_an_input
from rules_engine.base.processes import usable_cores
from rules_engine.base.progress import Progress, silent
from rules_engine.errors import KitError


@dataclass(frozen=True)
class Result:
    folder: Path
    plan: KitPlan
    #: Those that this run was asked for, among all that the folder holds.
    plates: tuple[Plate, ...]
    files: tuple[str, ...]
    notes: tuple[str, ...]
    estimates: Mapping[str, Estimate]


def build_kit(request: Request, progress: Progress = silent, *, estimate: bool = False) -> Result:
    folder = request.folder
    cache = Cache(default_folder() if request.use_cache else None)
    workers = usable_cores() if request.jobs is None else request.jobs
    with kit_folder.held(folder) as recovered, Workshop(cache, workers) as workshop:
        earlier = read_manifest(folder)
        lack = lacking(request, earlier)
        plan, asked = plan_for(request, lack.with_stand_ins if lack else earlier)
        if lack:
            lack.check(plan, asked)
        files = kit_files(plan, workshop, progress)
        files, staying, notes = lack.merged(plan, asked, files) if lack else (files, set(), [])
        for path in files:
            check_not_an_input(folder / path, input_files(request.config, plan.settings.values))
        notes += recovered + store(folder, files, earlier, not_asked_for(plan, asked), staying)
        if earlier and request.is_partial:
            notes += earlier.notes
        notes += advice(request, plan, asked)
        plates = tuple(plate for plate in plan.all_plates if asked.wants(plate))
        estimates = {}
        if estimate:
            try:
                estimates = estimate_plates(plan, plates, workshop, progress)
            except KitError as error:
                raise KitError(f"{error}\nthe kit in {folder} is complete all the same") from error
    return Result(folder, plan, plates, (*sorted(staying), *files), tuple(notes), estimates)
