"""One language, paper and palette, checked and ready to write with."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rules_engine.names import choose
from rules_engine.palette import Palette
from rules_engine.sheets import options as known
from rules_engine.sheets.content import Picture, Row, RuleSheet, Span, Theme
from rules_engine.sheets.guide_facts import GuideFacts
from rules_engine.sheets.paper import Page
from rules_engine.sheets.symbols import chip
from rules_engine.sheets.texts import Texts


@dataclass(frozen=True)
class Edition:
    lang: str
    texts: Texts
    #: Width and height in millimetres.
    paper: tuple[float, float]
    palette: Palette

    @classmethod
    def of(cls, options: known.SheetOptions) -> "Edition":
        lang = choose("language", options.lang, known.languages())
        paper = known.PAPERS[choose("paper", options.paper, known.PAPERS)]
        return cls(lang, Texts(known.TEXT_FOLDER / f"{lang}.toml"), paper, options.palette)

    def color(self, name: str) -> Span:
        """A colour's badge and name: the user's own, or else the translation."""
        color = self.palette[name]
        label = unicodedata.normalize("NFC", color.label or self.texts.plain(f"color.{name}"))
        return Span(label, "bold", chip(color))


@dataclass(frozen=True)
class GameSheets:
    """What a game's folder gives the shared machinery, under the name `SHEETS`."""

    theme: Theme
    banner: Callable[[Palette], Picture]
    rule_sheet: Callable[[Edition, str, Path | None], RuleSheet]
    paper_edition: Callable[[Edition, str, Path | None], list[Page]]
    #: The print guide's sections on putting this game together and packing it.
    assembly: Callable[[Edition, GuideFacts], list[Row]]
