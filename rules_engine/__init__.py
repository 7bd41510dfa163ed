"""The rules of each game. Only the names in `__all__` are public; the rest is internal."""

from rules_engine.errors import IllegalMoveError, InputError, KitError

__all__ = ["IllegalMoveError", "InputError", "KitError"]
