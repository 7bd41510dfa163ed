"""What the page says about a kit: its cost, the use of each spool, and its plates in colours."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from parts.customiser.builder import Costs
from parts.customiser.messages import capitalised, error_text
from parts.customiser.words import Words
from parts.guide.facts import Purging, SpoolUse
from parts.guide.sections import effort_text
from parts.guide.slicers import counted_parts
from parts.guide.spools import printed_by
from parts.kit.color_warnings import color_warnings
from parts.kit.spool_uses import spool_uses
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.preview.viewer import kit_edition
from rules_engine.base.palette import COLORS, DARK, NEUTRAL
from rules_engine.games import GAMES
from rules_engine.sheets.edition import sheets_of


class Summary:
    def __init__(self, plan: KitPlan, words: Words) -> None:
        self._plan, self._words, self._texts = plan, words, words.texts
        self._edition = kit_edition(plan, words.lang)
        # Beside the spools' colours, a team's own colour would be confusing.
        by_figure = replace(self._edition, by_figure=True)
        self._players = sheets_of(GAMES[plan.settings.game]).for_players(by_figure)

    def _spool(self, name: str) -> dict[str, str]:
        color = self._plan.settings.spool_colors[name]
        return {"name": name, "label": self._edition.named(color).text, "shade": color.shade}

    def _prints(self, use: SpoolUse) -> str:
        text = "".join(span.text for span in printed_by(use, self._players))
        return text.replace(" × ", "\u00a0×\u00a0")

    def _assignable(self) -> Iterator[dict[str, str]]:
        """The materials that `assign` can change in this kit, each with the spool that it has."""
        settings = self._plan.settings
        used = {part.material for part in self._plan.game_parts}
        labels = {team: self._players.color(team).text for team in COLORS if team in used}
        labels[NEUTRAL] = self._texts.plain("form.assign.neutral")
        if settings.needs_dark:
            labels[DARK] = self._texts.plain("form.assign.dark")
        for material, label in labels.items():
            spool = self._spool(settings.spool_choice.names[material])["label"]
            yield {"material": material, "label": capitalised(label), "spool": spool}

    def _plate(self, plate: Plate, cost: Purging) -> dict[str, Any]:
        teams = dict.fromkeys(part.material for part in plate.parts if part.material in COLORS)
        kinds = counted_parts(Counter(part.kind for part in plate.parts), self._texts)
        names = [self._players.color(team).text for team in teams] or kinds
        unused = {"label": self._texts.plain("guide.multi.unused"), "shade": "transparent"}
        return {
            "file": plate.file,
            "label": capitalised(", ".join(names)),
            "slots": [
                self._spool(n) | (unused if n in plate.unused_slots else {})
                for n in plate.filaments
            ],
            "cost": self._added("form.plates.cost", cost),
            "isRecommended": self._plan.is_recommended(plate),
        }

    def _added(self, key: str, cost: Purging) -> str:
        effort = effort_text(self._texts, cost.grams, cost.seconds, is_exact=False)
        return self._texts.plain(key, changes=cost.changes, effort=effort)

    def _all_purging(self, purging: Mapping[str, Purging]) -> str:
        plates = filter(self._plan.is_recommended, self._plan.multi_material)
        sums = [sum(column) for column in zip(*(purging[it.file] for it in plates), strict=True)]
        return self._added("form.plates.total", Purging(*sums)) if sums else ""

    def data(self, costs: Costs) -> dict[str, Any]:
        """Return the part of the answer to `/view` that is shown as text."""
        plan, count = self._plan, len(self._plan.plates)
        effort = effort_text(self._texts, costs.plain.grams, costs.plain.seconds, is_exact=False)
        totals = "form.totals.one" if count == 1 else "form.totals.many"
        warnings = color_warnings(plan, plan.all_plates)
        return {
            "totals": self._texts.plain(totals, effort=effort, plates=count),
            "spools": [
                self._spool(use.spool) | {"prints": self._prints(use)} for use in spool_uses(plan)
            ],
            "assignable": list(self._assignable()),
            "colorPlates": [self._plate(it, costs.purging[it.file]) for it in plan.multi_material],
            "purging": self._all_purging(costs.purging),
            "warnings": [error_text(warning, {}, self._words) for warning in warnings],
        }
