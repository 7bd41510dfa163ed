"""Plates for just the parts that were asked for, apart from the kit's print list."""

from collections.abc import Collection, Iterator
from dataclasses import asdict, replace

from parts.kit.gcode import Gcode, is_foreign
from parts.kit.jobs.job import LOOKS, Job
from parts.kit.meshes import Mesher, Source
from parts.kit.part_set import PartSet
from parts.kit.render import listed_plate
from parts.planning.dependencies import reshaped
from parts.settings.input_keys import setting_at
from parts.settings.merging import differing
from parts.slicing.own_profile import without_private_lines
from parts.storage.manifest import ListedSpare, Manifest, listed_files
from parts.storage.paths import SPARES_FOLDER


def leaves_kit_alone(job: Job) -> bool:
    """Whether the run only adds spares, so that the kit's other files need not be made again."""
    stored, request, listed = job.stored, job.request, job.stored.manifest
    if (
        not request.parts
        or request.zip
        or job.changed
        or job.source is not stored
        or job.held != listed.parts.keys()
    ):
        return False
    parts = [listed.parts[name] for name in job.asked & job.held]
    files = [path for part in parts for path in (part.stl, part.step) if path]
    files += [it.file for it in listed.multi_material if job.asked.intersection(it.parts)]
    return (
        not request.rebuild
        and (job.held > job.asked & job.held or job.settings != job.asked_settings)
        and all(map(stored.is_intact, files))
        and all(stored.mesh((part.id, None)) for part in parts if not part.stl)
        and not any(is_foreign(job, it) for it in listed.gcode.values())
    )


def needs_spares(job: Job, kit: PartSet, asked: Collection[str]) -> bool:
    """Whether the kit's own plates would make the user print more than that, or something else."""
    plates = (plate for plate in kit.plan.plates if any(it in asked for it in plate.part_ids))
    printed = job.held if job.request.parts else {it for plate in plates for it in plate.part_ids}
    return bool(printed - {*asked} or job.asked - job.held) or job.settings != job.asked_settings


def make_spares(mesher: Mesher, ids: Collection[str], kit: Source) -> PartSet:
    """They have the kit's meshes, unless a setting for the spares alone reshapes them."""
    job, settings = mesher.job, mesher.job.asked_settings
    outdated = reshaped(job.settings, settings) | (job.outdated if kit is job.stored else set())
    spares = PartSet.of(settings, ids, mesher.shapes(settings, ids, kit, outdated), mesher.builder)
    is_refitted = settings.clearance != job.settings.clearance
    return spares.moved(SPARES_FOLDER, f"-clearance-{settings.clearance:g}" if is_refitted else "")


def _still_matching(job: Job, changed: Collection[str]) -> Iterator[ListedSpare]:
    """The stored spares whose shapes, filament and printer are still the kit's."""
    listed = job.stored.manifest
    if any(it.affects_fit or it.per_spare for it in map(setting_at, job.changed_here)):
        return
    for spare in listed.spares:
        gcode = listed.gcode.get(spare.gcode or "")
        is_there = all(
            it in listed.files and (job.stored.folder / it).exists() for it in spare.files
        )
        if is_there and not (gcode and is_foreign(job, gcode)) and not {*spare.parts} & {*changed}:
            yield spare


def with_spares(
    job: Job, manifest: Manifest, spares: PartSet | None, gcode: Gcode, changed: Collection[str]
) -> tuple[Manifest, dict[str, bytes]]:
    """The manifest with the new spares and the earlier ones; and the new ones' files."""
    earlier, files = job.stored.manifest, {**(spares.files() if spares else {}), **gcode.files}
    entries = {spare.file: spare for spare in _still_matching(job, changed)}
    asked = job.asked_settings
    looks = {it: asked.values[it] for it in differing(job.settings, asked) if it in LOOKS}
    for plate in spares.plan.plates if spares else ():
        assert spares
        listed = listed_plate(plate, files)
        own = (path for part in plate.parts for path in spares.part_files(part).values())
        paths = tuple(path for path in (plate.file, listed.gcode, *own) if path in files)
        entries.pop(plate.file, None)
        entries[plate.file] = ListedSpare(**asdict(listed), files=paths, looks=looks)
    theirs = {path for spare in earlier.spares for path in spare.files}
    held = {
        path: it
        for path, it in manifest.files.items()
        if manifest is not earlier or path not in theirs
    }
    entries = {file: spare for file, spare in entries.items() if file not in held}
    kept = {
        it: earlier.files[it] for spare in entries.values() for it in spare.files if it not in files
    }
    held |= kept | listed_files(files)
    known = {path: it for path, it in {**earlier.gcode, **gcode.listed}.items() if path in held}
    for path in known.keys() - files.keys():
        # Earlier releases left a print host's login in their G-code.
        if (data := job.stored.read(path)) and (clean := without_private_lines(data)) != data:
            files[path] = clean
    held |= listed_files({path: files[path] for path in known if path in files})
    return replace(manifest, spares=tuple(entries.values()), files=held, gcode=known), files
