"""Plouf Party, a bluffing game by Heinz Meister. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

from rules_engine.base.lazy import on_first_use

__all__ = ["Game", "Guess", "Turn", "View"]

if TYPE_CHECKING:
    from rules_engine.plouf.game import Game
    from rules_engine.plouf.moves import Guess, Turn
    from rules_engine.plouf.view import View
else:
    # So that reading the game's variants, as `--help` does, loads no referee.
    __getattr__ = on_first_use(
        __name__, {"Game": "game", "Guess": "moves", "Turn": "moves", "View": "view"}
    )
