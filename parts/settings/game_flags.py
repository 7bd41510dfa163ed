"""The settings of a game's own commands, from their flags and a settings file."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from parts.settings.config import input_files, named_settings
from parts.settings.registry import AllSettings
from rules_engine.core.companion import Asked
from rules_engine.files.paths import check_not_an_input
from rules_engine.games import GameEntry
from rules_engine.sheets.options import SheetOptions


def _named(config: Path | None, flags: Mapping[str, Any], output: Path | None) -> dict[str, Any]:
    """The checked settings. `output` may not be the settings file, or a file that it names."""
    named = named_settings(config, flags)
    if output:
        check_not_an_input(output, input_files(config, named))
    return named


def play_options(config: Path | None, flags: Mapping[str, Any], save: Path | None) -> SheetOptions:
    """The language and the looks of a game that is saved to `save`."""
    return AllSettings(**_named(config, flags, save)).sheet_options


def sheet_request(
    entry: GameEntry,
    output: Path,
    *,
    config: Path | None,
    variant: str | None,
    deck: Path | None = None,
    back_test: bool = False,
    **flags: Any,
) -> tuple[Asked, SheetOptions]:
    """The game and the options of a sheet. A variant or a deck may come from the settings file."""
    named = _named(config, flags, output)
    if variant is None:
        variant = named.get(entry.variant_flag)
    if entry.has_deck and not deck and "deck" in named:
        deck = Path(named["deck"])
    options = AllSettings(**named).sheet_options
    cards = replace(options.cards, back_test=back_test)
    return Asked(entry, variant=variant, deck=deck), replace(options, cards=cards)
