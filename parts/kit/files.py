"""The files to print: each part's STL and STEP, each plate's 3MF, and the fit test."""

from collections.abc import Mapping
from functools import partial

from parts.formats.stl import stl_bytes
from parts.formats.threemf import threemf_bytes
from parts.kit.build import Built, build
from parts.kit.run_plan import RunPlan
from parts.mesh.mesh import Mesh
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.preview.stills import Stills
from parts.storage.paths import FIT_TEST_FOLDER, in_folder, is_written, part_file
from parts.storage.write_plan import KitFiles
from parts.workshop.cache import Cache
from parts.workshop.workshop import Workshop
from rules_engine.base.progress import Progress, silent


def _plate_bytes(
    plate: Plate, plan: KitPlan, meshes: Mapping[str, Mesh], stills: Stills, cache: Cache
) -> bytes:
    slicer, palette = plan.settings.slicer, plan.settings.spool_colors
    bodies = [
        (body.name, meshes[body.recipe.key].digest, entry.matrix.tolist(), body.filament)
        for entry in plate.objects
        for body in entry.bodies
    ]
    slots = [palette[name] for name in plate.filaments]
    write = partial(threemf_bytes, plate, meshes, palette, stills.thumbnail(plate), slicer)
    overrides = [part.overrides for part in plate.parts]
    key = "3mf", plate.file, slicer, bodies, slots, plate.tower, overrides
    return cache.get_or_make(key, write)


def _add_parts(files: KitFiles, run: RunPlan, built: Built) -> None:
    for part in run.kit.parts:
        for ending in (each for each in ("stl", "step") if each in run.kit.settings.format):
            path = part_file(part, ending)
            if part.id not in built.rebuilt and not run.lacks_file(part, ending):
                files.kept.add(path)
                continue
            if ending == "stl":
                files.made[path] = stl_bytes(built.meshes[part.recipe.key], part.id)
            else:
                files.made[path] = built.steps[part.id]
            if not run.asked.holds(part):
                files.unasked.add(path)


def _add_plates(
    files: KitFiles,
    run: RunPlan,
    built: Built,
    stills: Stills,
    workshop: Workshop,
    progress: Progress,
) -> None:
    def is_made(plate: Plate) -> bool:
        keys = (body.recipe.key for body in plate.bodies)
        is_due = run.writes_plate(plate, built.rebuilt, built.new_shapes)
        return is_due and all(key in built.meshes for key in keys)

    plates = [plate for plate in run.kit.all_plates if is_written(run.kit, plate)]
    due = list(filter(is_made, plates))
    write = partial(
        _plate_bytes, plan=run.kit, meshes=built.meshes, stills=stills, cache=workshop.cache
    )
    for done, (plate, data) in enumerate(zip(due, workshop.threads.map(write, due), strict=True)):
        progress("Laying out plates", done, len(due))
        files.made[plate.file] = data
    files.unasked |= {plate.file for plate in due if not run.asks_for(plate)}
    files.kept |= {plate.file for plate in plates} - files.made.keys()


def printable_files(
    run: RunPlan, built: Built, stills: Stills, workshop: Workshop, progress: Progress = silent
) -> KitFiles:
    files = KitFiles()
    _add_parts(files, run, built)
    _add_plates(files, run, built, stills, workshop, progress)
    if run.fit_test:
        files.made |= extra_files(run.fit_test, FIT_TEST_FOLDER, workshop, progress)
    elif run.kit.is_whole:
        files.kept |= run.stored_fit_test
    return files


def extra_files(
    plan: KitPlan, folder: str, workshop: Workshop, progress: Progress
) -> dict[str, bytes]:
    """The parts and plates of another plan, built with today's models, all in one folder."""
    run = RunPlan(plan)
    built = build(run, workshop, progress)
    files = printable_files(run, built, Stills(plan, built.meshes, workshop.cache), workshop)
    return {in_folder(folder, path): data for path, data in files.made.items()}
