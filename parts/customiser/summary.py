"""What the page says about a kit: its print list and total, and the use of each spool."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from parts.customiser.messages import capitalised, error_text
from parts.customiser.words import Words
from parts.formats.bambu_project import project_of
from parts.guide.facts import SpoolUse
from parts.guide.print_list import effort_text
from parts.guide.spools import printed_by
from parts.planning.color_warnings import color_warnings
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.planning.spool_uses import spool_uses
from parts.preview.tabs import plate_name
from parts.preview.viewer import kit_locale
from parts.settings.spool_choice import ANY_SPOOL
from parts.slicing.cost import Cost
from rules_engine.base.palette import COLORS, DARK, NEUTRAL
from rules_engine.games import GAMES
from rules_engine.sheets.locale import sheets_of
from rules_engine.sheets.texts import Texts


def _effort(costs: Sequence[Cost], texts: Texts) -> str:
    grams, seconds = sum(it.grams for it in costs), sum(it.seconds for it in costs)
    return effort_text(texts, grams, seconds, is_exact=False)


def look_cost(costs: Sequence[Cost], texts: Texts) -> list[str]:
    """The weight, the time and the prints of a kit with these plates, to choose a look by."""
    key = "form.look.one" if len(costs) == 1 else "form.look.many"
    return [*_effort(costs, texts).split(" · "), texts.plain(key, plates=len(costs))]


class Summary:
    def __init__(self, plan: KitPlan, words: Words) -> None:
        self._plan, self._words, self._texts = plan, words, words.texts
        self._locale = kit_locale(plan, words.lang)
        # Beside the spools' colours, a team's own colour would be confusing.
        by_figure = replace(self._locale, by_figure=True)
        self._players = sheets_of(GAMES[plan.settings.game]).for_players(by_figure)

    def _spool(self, name: str) -> dict[str, str]:
        color = self._plan.settings.spool_colors[name]
        is_any = name == ANY_SPOOL
        label = self._texts.plain("guide.plates.any") if is_any else self._locale.named(color).text
        return {"name": name, "label": label, "shade": color.shade}

    def team(self, color: str) -> str:
        return self._players.color(color).text

    def _prints(self, use: SpoolUse) -> str:
        text = "".join(span.text for span in printed_by(use, self._players))
        return text.replace(" × ", "\u00a0×\u00a0")

    def _assignable(self) -> Iterator[dict[str, str]]:
        """The materials that `assign` can change in this kit, each with the spool that it has."""
        settings = self._plan.settings
        used = {part.material for part in self._plan.game_parts}
        labels = {team: self.team(team) for team in COLORS if team in used}
        labels[NEUTRAL] = self._texts.plain("form.assign.neutral")
        if settings.needs_dark:
            labels[DARK] = self._texts.plain("form.assign.dark")
        for material, label in labels.items():
            spool = self._spool(settings.spool_choice.names[material])["label"]
            yield {"material": material, "label": capitalised(label), "spool": spool}

    def plate(self, plate: Plate, cost: Cost) -> dict[str, Any]:
        words = [_effort([cost], self._texts)]
        if cost.changes:
            words.append(self._texts.plain("guide.plates.changes", changes=cost.changes))
        return {
            "file": plate.file,
            "label": plate_name(self._plan, plate, self._locale),
            "spools": [self._spool(name) | {"slot": slot} for slot, name in plate.loaded],
            "cost": " · ".join(words),
        }

    def data(self, costs: Sequence[Cost]) -> dict[str, Any]:
        """Return the part of the answer to `/view` that is shown as text."""
        plan, count, project = self._plan, len(costs), project_of(self._plan.settings)
        effort = _effort(costs, self._texts)
        totals = "form.totals.one" if count == 1 else "form.totals.many"
        warnings = color_warnings(plan, plan.plates)
        return {
            "totals": self._texts.plain(totals, effort=effort, plates=count),
            "spools": [
                self._spool(use.spool) | {"prints": self._prints(use)} for use in spool_uses(plan)
            ],
            "assignable": list(self._assignable()),
            "project": self._texts.plain("form.plates.project", file=project.file)
            if project
            else "",
            "plates": list(map(self.plate, plan.plates, costs)),
            "warnings": [error_text(warning, {}, self._words) for warning in warnings],
        }
