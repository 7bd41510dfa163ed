"""What a run tells the user besides its list of plates."""

from collections.abc import Iterable

from parts.planning.plan import EVERYTHING, KitPlan, Selection, catalogue, make_plan
from parts.settings.registry import SETTINGS
from rules_engine.errors import InputError


def advice(named: Iterable[str], plan: KitPlan, asked: Selection) -> list[str]:
    """`named` are the settings that the user gave."""
    notes = [part.note for part in plan.parts if part.note and asked.holds(part)]
    for setting in (SETTINGS[name] for name in named):
        if setting.game not in (None, plan.settings.game):
            notes.append(f"--{setting.key} changed nothing: it is for --game {setting.game}.")
    if plan.selection.filaments not in ((), EVERYTHING.filaments):
        # Better to learn now than after printing pieces for a box that cannot be printed.
        try:
            make_plan(plan.settings, EVERYTHING, catalogue(plan.settings))
        except InputError as error:
            notes.append(f"Before you print: in the rest of this kit, {error}.")
    return notes
