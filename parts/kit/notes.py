"""What a run tells the user besides its list of plates."""

from collections.abc import Iterator, Sequence

from parts.kit.changes import kit_at
from parts.kit.color_warnings import color_warnings
from parts.kit.inputs import made_from, missing_input_advice, missing_inputs
from parts.kit.request import Request
from parts.kit.run_plan import RunPlan
from parts.kit.suggestions import command_in
from parts.planning.plates import Plate
from parts.settings.command import repeated
from parts.settings.kinds import Choice
from parts.settings.registry import SETTINGS, inherited_settings


def _inherited_setting_notes(request: Request, run: RunPlan) -> Iterator[str]:
    """Yield notes for a user who may have a kit from before a setting existed."""
    settings = run.kit.settings
    for setting in (
        each for each in inherited_settings(settings.game) if each.name not in request.named
    ):
        assert isinstance(setting.type, Choice)
        value, looks = settings.values[setting.name], setting.type.descriptions
        if value != setting.default:
            yield (
                f"These parts match your earlier kit, with {looks[value]}. For a new kit with "
                f"{looks[str(setting.default)]}, add --{setting.key} {setting.default} -o DIR."
            )
        elif request.parts and not (run.base or kit_at(request.usual_folder)):
            yield (
                f"These parts fit the kit with {looks[value]}. If the kit that you printed has "
                f"{looks[str(setting.legacy_default)]}, "
                f"add --{setting.key} {setting.legacy_default}."
            )


def _reprints(request: Request, run: RunPlan) -> Iterator[str]:
    plan = run.kit
    if request.parts:
        named = [part for part in plan.parts if run.asked.holds(part)]
        for purpose, flags in plan.design.reprints(named, plan.known):
            yield f"{purpose}:\n  {command_in(request.folder, plan.settings.game, flags)}"


def _stale_inputs(run: RunPlan) -> Iterator[str]:
    settings, missing = run.kit.settings, missing_inputs(run.kit.settings)
    for name in sorted(run.stale_inputs):
        parts = sorted(made_from(settings, [name], run.kit.known))
        sheets = sorted(run.stale_sheets.intersection(run.kit.design.made_from[name]))
        held = [part.id for part in run.kit.parts if part.id in parts]
        if name in missing and sheets and run.changed:
            advice = missing_input_advice(settings, [name])
            yield f"{' and '.join(sheets)} stay as they were: {advice}."
        elif name not in missing and (held or sheets):
            command = command_in(run.base.folder, settings.game, repeated("--part", parts))
            yield (
                f"The {SETTINGS[name].key.replace('-', ' ')} has changed since this kit was made "
                f"({settings.values[name]}). This run kept {', '.join(held + sheets)}. "
                f"To use the changed file:\n  {command}"
            )


def _shared_plates(request: Request, run: RunPlan, plates: Sequence[Plate]) -> Iterator[str]:
    """Where colours share a spool, the plate of one may hold the others too."""
    shared = [p for p in plates if run.asked.wants(p) and not all(map(run.asked.holds, p.parts))]
    if files := [plate.file for plate in shared if not plate.multi_material]:
        flags = repeated("--part", (part.id for part in run.kit.parts if run.asked.holds(part)))
        yield (
            f"Other parts share {' and '.join(files)}. To print only those that you asked for:\n"
            f"  {command_in(request.folder, run.kit.settings.game, flags)}"
        )


def run_notes(request: Request, run: RunPlan, plates: Sequence[Plate]) -> list[str]:
    """`plates` are those that the run lists."""
    plan = run.kit
    notes = [*map(str, color_warnings(plan, plates)), *_shared_plates(request, run, plates)]
    notes += [part.note for part in plan.parts if part.note and run.asked.holds(part)]
    notes += [
        *_stale_inputs(run),
        *_inherited_setting_notes(request, run),
        *_reprints(request, run),
    ]
    for setting in (SETTINGS[name] for name in request.named):
        if not setting.applies_to(plan.settings.game):
            notes.append(f"--{setting.key} changed nothing: it is for --game {setting.game}.")
    if request.zip and not plan.is_whole:
        notes.append(f"{request.zip} holds only these parts, and not a whole game.")
    return [*notes, *run.notes]
