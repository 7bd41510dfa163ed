"""What a run tells the user besides its list of plates."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from parts.building.hashes import build_hash
from parts.kit.jobs.job import Job
from parts.kit.part_set import PartSet
from parts.planning.color_warnings import color_warnings
from parts.planning.dependencies import inputs_of, only_inputs
from parts.planning.part import Role
from parts.planning.plan import make_plan
from parts.planning.plates import Plate
from parts.settings.input_keys import label_of, setting_at, value_at
from parts.settings.registry import SETTINGS
from parts.storage.finding import command_in
from parts.storage.manifest import Manifest
from parts.storage.paths import shown_folder
from rules_engine.base.names import abridged, counted
from rules_engine.errors import InputError
from rules_engine.files.paths import same_file


def _on_the_kit(
    job: Job, manifest: Manifest, parts: PartSet, replaced: Collection[str]
) -> Iterator[str]:
    request = job.request
    if job.source and job.source is not job.stored:
        yield f"These parts start from the kit in {shown_folder(job.source.folder)}."
    elif request.parts and not job.stored:
        yield "No kit was found to match, so this starts a new one."
    elif request.parts and parts.folder and job.changed:
        flags = ", ".join(sorted({f"--{setting_at(key).key}" for key in job.changed}))
        yield f"The kit itself has changed too, by {flags}."
    for name in sorted(inputs_of(job.settings, job.asked).intersection(job.inputs)):
        copy, what = job.source.folder / job.inputs[name].path, label_of(name)
        path = Path(value_at(job.settings.values, name))
        if job.inputs[name].copy is None:
            yield f"The kit's {what} is gone, so what was made from it stays as it is."
        elif not value_at(request.named, name) and same_file(path, copy):
            yield f"The {what} is the kit's copy, {copy}. To read your file again, name it."
    kept = (it for it in job.asked & job.held if (it, None) not in parts.shapes.built)
    if older := [it for it in kept if manifest.build_hash_of(it) != build_hash()]:
        yield (
            f"Another version made {counted(len(older), 'part')} here, whose shapes are kept to "
            "match what you printed; for today's models, add --rebuild."
        )
    if replaced:
        yield f"What this run replaced is kept: {abridged(sorted(replaced), 6)}."
    if request.zip and any(p.id not in job.held and p.role is not Role.TRIAL for p in job.known):
        yield f"{request.zip} holds only these parts, and not a whole game."
    if request.colors:
        try:
            make_plan(only_inputs(job.settings), None, job.known)
        except InputError as error:
            yield f"Before you print: in the rest of this kit, {error}."


def _on_the_plates(
    job: Job, manifest: Manifest, parts: PartSet, plates: Sequence[Plate]
) -> Iterator[str]:
    printed = [part for plate in plates for part in plate.parts]
    yield from map(str, color_warnings(parts.plan, plates))
    if any(plate.swaps for plate in plates) and not job.request.gcode:
        yield "Check that the slicer's preview stops for the second spool; the guide says how."
    yield from (part.note for part in printed if part.note)
    sets = {part.alike for part in printed if part.alike}
    whole, ids = [part.id for part in job.known if part.alike in sets], {it.id for it in printed}
    if not ids.issuperset(whole):
        kinds = {part.kind for part in job.known if part.alike in sets}
        is_all = all(part.id in whole for part in job.known if part.kind in kinds)
        names = ",".join(sorted(kinds) if is_all else whole)
        command = command_in(job.stored.folder, job.settings.game, ["--part", names])
        yield (
            "Players may spot a lone reprint by its shade or shine. To keep the secret, print "
            f"its whole set:\n  {command}"
        )
    if (profile := job.request.profile) and job.request.gcode and manifest.gcode:
        yield from profile.gcode_notes(has_swaps=any(plate.swaps for plate in plates))
    if job.request.gcode and any(plate.multi_material for plate in plates):
        yield "Multi-material plates get no G-code: slice them with your filaments loaded."


def run_notes(
    job: Job, manifest: Manifest, parts: PartSet, plates: Sequence[Plate], replaced: Collection[str]
) -> Iterator[str]:
    yield from _on_the_kit(job, manifest, parts, replaced)
    yield from _on_the_plates(job, manifest, parts, plates)
    for setting in (SETTINGS[name] for name in job.request.named):
        if not setting.applies_to(job.settings.game):
            yield f"--{setting.key} changed nothing: it is for --game {setting.game}."
