"""Plouf Party, a bluffing game by Heinz Meister. Only the names in `__all__` are public."""

from rules_engine.plouf.game import Game
from rules_engine.plouf.moves import Guess, Turn
from rules_engine.plouf.view import View

__all__ = ["Game", "Guess", "Turn", "View"]
