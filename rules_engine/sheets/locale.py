"""One game's words in one language, with a paper and a palette, checked and ready to write with."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules_engine.art.fonts import check_printable
from rules_engine.art.picture import Picture
from rules_engine.art.symbols import chip
from rules_engine.base.names import choose
from rules_engine.base.palette import Color, Palette
from rules_engine.games import GameEntry
from rules_engine.sheets import options as known
from rules_engine.sheets.content import RuleSheet, SheetColors, Span
from rules_engine.sheets.paper import Page
from rules_engine.sheets.texts import Texts


@dataclass(frozen=True)
class Locale:
    lang: str
    texts: Texts
    #: Width and height in millimetres.
    paper: tuple[float, float]
    palette: Palette
    style: str | None
    cards: known.CardOptions
    by_figure: bool

    @classmethod
    def of(cls, options: known.SheetOptions, *text_folders: Path) -> "Locale":
        """It has the words that all sheets share, and those in these folders."""
        lang = choose("language", options.lang, known.languages())
        paper = known.PAPERS[choose("paper", options.paper, known.PAPERS)]
        files = (folder / f"{lang}.toml" for folder in (known.TEXT_FOLDER, *text_folders))
        looks = (options.palette, options.style, options.cards, options.by_figure)
        return cls(lang, Texts(*files), paper, *looks)

    @classmethod
    def for_paper(cls, options: known.SheetOptions, *text_folders: Path) -> "Locale":
        """The same, once the fonts are known to have every letter of the user's colour names."""
        for color in options.palette.values():
            for name in (color.label, color.figure and color.figure.name):
                check_printable(f"the name for {color.name}", name or "")
        return cls.of(options, *text_folders)

    def color(self, name: str) -> Span:
        return self.named(self.palette[name])

    def named(self, color: Color) -> Span:
        """A colour's or a spool's badge and name: the user's own, or else the translation."""
        key = f"color.{color.name}" if color.name in self.palette else f"spool.{color.name}"
        label = unicodedata.normalize("NFC", color.label or self.texts.plain(key))
        return Span(label, "bold", chip(color))


def language_names() -> dict[str, str]:
    """What each language calls itself."""
    return {
        lang: Texts(known.TEXT_FOLDER / f"{lang}.toml").plain("language.name")
        for lang in known.languages()
    }


@dataclass(frozen=True)
class GameSheets:
    """What a game's `sheets` folder gives the shared machinery, under the name `SHEETS`."""

    text_folder: Path
    colors: SheetColors
    banner: Callable[[Locale], Picture]
    #: Each takes the way to play, and a deck of the game's own type or None for the built-in one.
    rule_sheet: Callable[[Locale, str, Any], RuleSheet]
    paper_edition: Callable[[Locale, str, Any], list[Page]]
    #: Rewords a locale for the players. A print guide, which names filaments, goes without.
    for_players: Callable[[Locale], Locale] = lambda locale: locale
    #: For a game with a deck: a rule sheet's words, on a page that folds up to fit the cards' box.
    folded_rules: Callable[[Locale, RuleSheet], Page] | None = None


def sheets_of(entry: GameEntry) -> GameSheets:
    sheets: GameSheets = entry.module("sheets").SHEETS
    return sheets
