"""Plumbs and Play, a card game by Marco Del Gatto. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

from rules_engine.base.lazy import on_first_use

__all__ = ["Discard", "Game", "Play", "Spot", "View", "load_deck"]

if TYPE_CHECKING:
    from rules_engine.plumbs.deck import load_deck
    from rules_engine.plumbs.game import Game
    from rules_engine.plumbs.moves import Discard, Play
    from rules_engine.plumbs.table import Spot
    from rules_engine.plumbs.view import View
else:
    # So that reading the game's variants, as `--help` does, loads no referee.
    __getattr__ = on_first_use(
        __name__,
        {
            "Discard": "moves",
            "Game": "game",
            "Play": "moves",
            "Spot": "table",
            "View": "view",
            "load_deck": "deck",
        },
    )
