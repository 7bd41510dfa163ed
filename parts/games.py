"""The games that have parts. A game is a module with the functions of `Design`."""

import importlib
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from parts.kit import Design

GAMES = ("plouf", "plumbs")


def design_of(game: str) -> "Design":
    return cast("Design", importlib.import_module(f"parts.{game}.design"))
