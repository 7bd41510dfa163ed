"""The errors that a user can cause. The commands print them and exit with their code."""


class KitError(Exception):
    """A check or a write failed. Every other error of this project derives from it."""

    exit_code = 1


class InputError(KitError, ValueError):
    """The input is malformed or unreadable."""

    exit_code = 2


class IllegalMoveError(KitError):
    """The action is well formed, but the rules forbid it here."""
