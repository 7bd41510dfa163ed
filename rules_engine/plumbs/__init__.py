"""Plumbs and Play, a card game by Marco Del Gatto. Only the names in `__all__` are public."""

from rules_engine.plumbs.deck import load_deck
from rules_engine.plumbs.game import Game
from rules_engine.plumbs.moves import Discard, Play
from rules_engine.plumbs.table import Spot
from rules_engine.plumbs.view import View

__all__ = ["Discard", "Game", "Play", "Spot", "View", "load_deck"]
