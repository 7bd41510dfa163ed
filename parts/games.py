"""Each game's parts: a module `design` in its folder, with the functions of `Design`."""

import importlib
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from parts.kit import Design


def design_of(game: str) -> "Design":
    return cast("Design", importlib.import_module(f"parts.{game}.design"))
