"""The settings of a game's own commands, from their flags.

`start` is what the flags are applied to: the settings of the kit, or those of a settings file.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from parts.settings.config import input_files, read_flags
from parts.settings.registry import SETTINGS, AllSettings, overlay
from rules_engine.core.definition import GameOptions
from rules_engine.files.paths import check_not_an_input
from rules_engine.games import GameEntry
from rules_engine.sheets.options import SheetOptions


def sheet_settings(entry: GameEntry) -> list[str]:
    """The settings that change how a game's sheets and browser table look, by name."""
    games = (entry.name, None) if entry.has_figures else (entry.name,)
    return [each.name for each in SETTINGS.values() if each.on_sheets and each.game in games]


def _named(
    start: Mapping[str, Any], config: Path | None, flags: Mapping[str, Any], output: Path | None
) -> dict[str, Any]:
    """The checked settings. `output` may not be the settings file, or a file that it names."""
    named = overlay(start, read_flags(flags))
    if output:
        check_not_an_input(output, input_files(config, named))
    return named


def _sheet_options(entry: GameEntry, named: Mapping[str, Any]) -> SheetOptions:
    """The command says which game it is, whatever the settings file says."""
    options = AllSettings(**{**named, "game": entry.name}).sheet_options
    for color in options.palette.values():
        if color.figure:
            # An unusable drawing stops the command, and not a page that is being served.
            color.figure.load()
    return options


def play_options(
    entry: GameEntry,
    start: Mapping[str, Any],
    config: Path | None,
    flags: Mapping[str, Any],
    save: Path | None,
) -> SheetOptions:
    """Only the language and the looks, so that a seed or a record means the same game anywhere."""
    return _sheet_options(entry, _named(start, config, flags, save))


def sheet_request(
    entry: GameEntry,
    start: Mapping[str, Any],
    output: Path,
    *,
    config: Path | None,
    variant: str | None,
    deck: Path | None = None,
    back_test: bool = False,
    **flags: Any,
) -> tuple[GameOptions, SheetOptions]:
    """The game and the options of a sheet. A variant or a deck may come from `start` too."""
    named = _named(start, config, flags, output)
    if variant is None:
        variant = named.get(entry.variant_flag)
    if deck == Path():
        # An empty value clears the kit's deck.
        deck = None
    elif entry.has_deck and not deck and named.get("deck"):
        deck = Path(named["deck"])
    options = _sheet_options(entry, named)
    cards = replace(options.cards, back_test=back_test)
    return GameOptions(entry, variant=variant, deck=deck), replace(options, cards=cards)
