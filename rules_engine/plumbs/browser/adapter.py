"""Plumbs and Play's adapter for the browser game."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK
from rules_engine.art.svg import at, lettering, picture
from rules_engine.art.symbols import crown, duck
from rules_engine.browser.adapter import Assets, BrowserAdapter
from rules_engine.core.tagged import tagged
from rules_engine.plumbs import cards
from rules_engine.plumbs.art.pipes import CARD, HALF, pipe_card
from rules_engine.plumbs.art.scenery import card_back
from rules_engine.plumbs.art.tools import action_token
from rules_engine.plumbs.browser import explanations, hints, plans
from rules_engine.plumbs.cards import points
from rules_engine.plumbs.deck import HAND, SET, Deck, load_deck
from rules_engine.plumbs.game import DRAWN, Game
from rules_engine.plumbs.moves import Action, Play
from rules_engine.plumbs.sheets import diagrams, examples
from rules_engine.plumbs.variants import MODES
from rules_engine.plumbs.view import View
from rules_engine.sheets.locale import Locale


def _card(face: str) -> Picture:
    return picture(CARD, CARD, face, origin=(HALF, HALF))


def _variant(goal: int | None) -> Picture:
    """One pack of cards for one round; for a match, several and the score to reach."""
    back = at(0, 0, card_back(), scale=0.42)
    if goal is None:
        return picture(74, 40, at(37, 22, back, turn=-6), at(50, 9, crown(), scale=1.3, turn=18))
    packs = (at(x, 17, back, turn=turn) for x, turn in ((21, -12), (37, 0), (53, 12)))
    return picture(74, 40, *packs, lettering(f"{goal}", 37, 31, 16, GOLD, INK))


class PlumbsAdapter(BrowserAdapter[Game, View, Action]):
    static_folder = Path(__file__).parent / "static"
    levels = ("random", "casual", "greedy")
    default_opponents = 1
    private_turns = True
    hint = staticmethod(hints.hint)

    def assets(self, locale: Locale, deck: Deck) -> Assets:
        story, palette = examples.story(), locale.palette
        pictures = {
            "duck": picture(28, 22, duck(), origin=(15, 12)),
            "card-back": _card(card_back()),
            "lesson-end": diagrams.scoring(story, palette),
            **{f"variant-{mode}": _variant(goal) for mode, goal in MODES.items()},
            **{kind: _card(action_token(kind)) for kind in (*cards.TOOLS, *cards.SPECIALS)},
        }
        for tried in story.attempts:
            if tried.allowed:
                lesson = "lesson-set" if tried.taken else "lesson-fit"
                pictures[lesson] = diagrams.attempt(tried, palette)
        for card in deck.kinds:
            for joints in cards.TURNS.get(card.shape or "", ()):
                name = f"{card.color}-{joints}-{card.points}"
                pictures[name] = _card(pipe_card(card, palette, joints))
        ours = {replace(card, count=1) for card in load_deck().kinds}
        layout = {
            # The built-in deck's names are translated, and the user's are shown as they are.
            "own_names": [it.name for it in deck.kinds if replace(it, count=1) not in ours],
            "joints": cards.SHAPES,
            "numbers": {"hand": HAND, "least": SET, "count": DRAWN},
            "goals": MODES,
        }
        return Assets(pictures, layout)

    def facts(self, view: View) -> dict[str, Any]:
        # Once the game is over, the totals include what is kept.
        kept = [points(held) if view.to_move else 0 for held in view.kept]
        return {
            "scores": [total + won for total, won in zip(view.totals, kept, strict=True)],
            "openings": tagged(list(view.table.openings)),
            "too_many": max(len(view.hand) - HAND, 0),
            "unplayable": explanations.unplayable_cards(view),
            "missed": tagged(explanations.since_last_turn(view)),
            "round_ended": tagged(explanations.round_just_ended(view)),
        }

    def preview(self, view: View, action: Action) -> dict[str, Any]:
        if isinstance(action, Play) and (laying := plans.laying_of(view, action)):
            return {"wins": tagged(laying.wins), "points": laying.points_won}
        return {}

    def reveal(self, game: Game) -> dict[str, Any]:
        return {
            "hands": tagged(game.hands),
            "kept": [points(kept) for kept in game.kept],
            "held": [points(hand) for hand in game.hands],
            "totals": game.totals,
        }


ADAPTER = PlumbsAdapter()
