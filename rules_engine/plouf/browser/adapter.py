"""Plouf Party's adapter for the browser game."""

from collections import Counter
from pathlib import Path
from typing import Any

from rules_engine.browser.adapter import Assets, BrowserAdapter
from rules_engine.plouf.art.styles import theme_of
from rules_engine.plouf.browser import hints, pictures
from rules_engine.plouf.game import Game
from rules_engine.plouf.moves import STEP, Action, Move, Moved, Sank, distance
from rules_engine.plouf.position import SWIMMER_NAMES
from rules_engine.plouf.view import View
from rules_engine.sheets.locale import Locale


def _in_the_water(view: View) -> list[str]:
    """In the order in which they fell, so that each keeps its place there."""
    dry, wet = Counter(view.start), []
    for event in view.events:
        if isinstance(event, Moved) and event.pushed:
            wet.append(event.pushed)
            dry[event.pushed] -= 1
        elif isinstance(event, Sank):
            wet += [event.color] * dry.pop(event.color)
    return wet


class PloufAdapter(BrowserAdapter[Game, View, Action]):
    static_folder = Path(__file__).parent / "static"
    levels = ("random", "greedy", "search")
    default_opponents = 2
    private_turns = False
    hint = staticmethod(hints.hint)

    def assets(self, locale: Locale, deck: None) -> Assets:
        return pictures.assets(theme_of(locale.style, locale.palette, by_figure=locale.by_figure))

    def facts(self, view: View) -> dict[str, Any]:
        colors_left = len(set(view.colors) - {None})
        return {
            "locked": view.visibly_locked,
            "wet": _in_the_water(view),
            "nearly_over": colors_left == view.rules.last_colors(len(view.coins)) + 1,
        }

    def preview(self, view: View, action: Action) -> dict[str, Any]:
        if not isinstance(action, Move) or view.picked is None:
            return {}
        hops = range(1, (view.numbers[view.picked] or 0) + 1)
        step = STEP[action.direction]
        return {"path": [(view.picked + step * hop) % view.rules.spaces for hop in hops]}

    def reveal(self, game: Game) -> dict[str, Any]:
        swimmers = [SWIMMER_NAMES[name] if name else None for name in game.rim]
        nearest: dict[str | None, int] = {}
        for space in sorted(range(len(swimmers)), key=lambda it: distance(it, len(swimmers))):
            if swimmer := swimmers[space]:
                nearest.setdefault(swimmer.color, distance(space, len(swimmers)))
        return {
            "coins": game.secrets,
            "numbers": [swimmer and swimmer.number for swimmer in swimmers],
            "distances": [nearest.get(color) for color in game.secrets],
        }


ADAPTER = PloufAdapter()
