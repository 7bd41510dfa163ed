"""The pipeline: settings, components, solids, meshes, checks, plates, files."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from parts.export import folder as kit_folder
from parts.export.files import kit_files
from parts.export.manifest import NAME, Manifest, checksum, part_file, read_manifest
from parts.fit_test.layout import FIT_TEST, HOW_TO_READ
from parts.mesh.cache import Cache, default_folder
from parts.mesh.workshop import Workshop
from parts.plan import EVERYTHING, Plan, Selection, catalogue, make_plan
from parts.printing.estimate import Estimate, estimate_plates
from parts.printing.plates import Plate
from parts.progress import Progress, silent
from parts.request import Request, plan_for
from parts.settings import SETTINGS
from rules_engine.errors import InputError, KitError
from rules_engine.processes import usable_cores


@dataclass(frozen=True)
class Result:
    folder: Path
    plan: Plan
    #: Those that this run was asked for, among all that the folder holds.
    plates: tuple[Plate, ...]
    files: tuple[str, ...]
    notes: tuple[str, ...]
    estimates: Mapping[str, Estimate]


def _plates_asked_for(plan: Plan, asked: Selection) -> tuple[Plate, ...]:
    def is_asked(plate: Plate) -> bool:
        if plate.spare:
            return any({part.id for part in plate.parts} <= set(group) for group in asked.spares)
        return any(
            map((asked if plate.prime_tower else Selection(asked.filaments)).holds, plate.parts)
        )

    return tuple(filter(is_asked, plan.plates + plan.multi_material))


def _on_disk(path: Path) -> str | None:
    try:
        return checksum(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        return "unreadable"


def _store(
    folder: Path, files: Mapping[str, bytes], earlier: Manifest | None, untouched: set[str]
) -> list[str]:
    """Write what differs and remove what is replaced, but never a file that is not ours."""
    ours = {**earlier.checksums, NAME: ""} if earlier else {}
    wanted = {path: checksum(data) for path, data in files.items()}
    # What this run was not asked for stays as it is, even if the user saved their own over it.
    wanted = {p: new for p, new in wanted.items() if not (p in untouched and ours.get(p) == new)}
    found = {path: _on_disk(folder / path) for path in wanted}
    changed = {path: files[path] for path in wanted if found[path] != wanted[path]}
    if foreign := [path for path in changed if found[path] and path not in ours]:
        raise InputError(
            f"{folder} holds {', '.join(foreign)}, which no kit's manifest there lists; "
            "move what you want to keep, or use another folder with -o DIR"
        )
    outdated = {path: _on_disk(folder / path) for path in ours if path not in files}
    if changed or outdated:
        kit_folder.commit(folder, changed, [p for p, now in outdated.items() if now == ours[p]])
    edited = (path for path, now in outdated.items() if now not in (None, ours[path]))
    return [
        f"{path} is no longer part of the kit, but it was changed, so it stays." for path in edited
    ]


def _advice(request: Request, plan: Plan, asked: Selection) -> list[str]:
    notes = [HOW_TO_READ] if asked.holds(FIT_TEST) else []
    for setting in (SETTINGS[name] for name in request.named):
        if setting.game not in (None, plan.settings.game):
            notes.append(f"--{setting.key} changed nothing: it is for --game {setting.game}.")
    if plan.selection.filaments not in ((), EVERYTHING.filaments):
        # Better to learn now than after printing swimmers for a board that cannot be printed.
        try:
            make_plan(plan.settings, EVERYTHING, catalogue(plan.settings))
        except InputError as error:
            notes.append(f"Before you print: in the rest of this kit, {error}.")
    return notes


def build_kit(request: Request, progress: Progress = silent, *, estimate: bool = False) -> Result:
    folder = request.folder
    cache = Cache(default_folder() if request.use_cache else None)
    workers = usable_cores() if request.jobs is None else request.jobs
    with kit_folder.held(folder), Workshop(cache, workers) as workshop:
        earlier = read_manifest(folder)
        plan, asked = plan_for(request, earlier)
        files = kit_files(plan, workshop, progress)
        plates = _plates_asked_for(plan, asked)
        untouched = {plate.file for plate in plan.plates + plan.multi_material}
        untouched -= {plate.file for plate in plates}
        for part in plan.parts:
            if not asked.holds(part):
                untouched |= {part_file(part, ending) for ending in plan.settings.format}
        notes = _store(folder, files, earlier, untouched) + _advice(request, plan, asked)
        estimates = {}
        if estimate:
            try:
                estimates = estimate_plates(plan, plates, workshop, progress)
            except KitError as error:
                raise KitError(f"{error}\nthe kit in {folder} is complete all the same") from error
    return Result(folder, plan, plates, tuple(files), tuple(notes), estimates)
