"""What a run tells the user besides its list of plates."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from parts.kit.request import Request
from parts.planning.part import Part
from parts.planning.plan import EVERYTHING, KitPlan, Selection, catalogue, make_plan
from parts.settings.command import command_line
from parts.settings.kinds import Choice
from parts.settings.registry import SETTINGS, AllSettings, lasting
from rules_engine.errors import InputError


def command_for(folder: Path, game: str, flags: Sequence[str]) -> str:
    """A run into this folder, which takes its other settings from the kit there."""
    output = [] if folder == Path("output", game) else ["-o", str(folder)]
    return command_line(AllSettings(game=game).chosen, *flags, *output)


def _lasting_settings(request: Request, plan: KitPlan) -> Iterator[str]:
    """A setting that came from an earlier kit, or that a spare depends on, is never left unsaid."""
    for setting in lasting(plan.settings.game):
        value, is_named = plan.settings.values[setting.name], setting.name in request.named
        is_spare = bool(request.parts or request.fit_test)
        if is_spare or (value != setting.default and not is_named):
            assert isinstance(setting.type, Choice)
            others = " or ".join(other for other in setting.type.choices if other != value)
            why = "" if is_named or value == setting.default else ", like the kit made before"
            yield (
                f"These are in the {value} {setting.key}{why}. For {others}, add "
                f"--{setting.key} {others}, and -o DIR to keep both."
            )


def _reprints(request: Request, plan: KitPlan, asked: Selection) -> Iterator[str]:
    if request.parts:
        named = [part for part in plan.parts if asked.holds(part)]
        for purpose, flags in plan.design.reprints(named, catalogue(plan.settings)):
            yield f"{purpose}:\n  {command_for(request.folder, plan.settings.game, flags)}"


def _game_parts(plan: KitPlan) -> Iterator[Part]:
    return filter(EVERYTHING.holds, catalogue(plan.settings))


def advice(request: Request, plan: KitPlan, asked: Selection) -> list[str]:
    notes = [part.note for part in plan.parts if part.note and asked.holds(part)]
    notes += [*_lasting_settings(request, plan), *_reprints(request, plan, asked)]
    for setting in (SETTINGS[name] for name in request.named):
        if setting.game not in (None, plan.settings.game):
            notes.append(f"--{setting.key} changed nothing: it is for --game {setting.game}.")
    if request.zip and not all(map(plan.selection.holds, _game_parts(plan))):
        notes.append(f"{request.zip} holds only these parts, and not a whole game.")
    if plan.selection.filaments not in ((), EVERYTHING.filaments):
        # Better to learn now than after printing pieces for a box that cannot be printed.
        try:
            make_plan(plan.settings, EVERYTHING, catalogue(plan.settings))
        except InputError as error:
            notes.append(f"Before you print: in the rest of this kit, {error}.")
    return notes
