"""The settings that only Plumbs and Play has."""

from dataclasses import dataclass, replace

from parts.settings import kinds
from parts.settings.setting import setting
from parts.settings.shared import Settings
from rules_engine.sheets.options import LARGEST_BACK_OFFSET, CardOptions, SheetOptions


@dataclass(frozen=True)
class PlumbsSettings(Settings):
    deck: str | None = setting(
        None,
        kinds.File("a CSV, .xlsx or .ods file"),
        "Game: Deck",
        "A deck of your own.",
        game="plumbs",
        after="clearance",
        first=True,
        form_help="Your own cards, from a CSV, Excel or OpenDocument spreadsheet.",
    )
    card_thickness: float = setting(
        0.32,
        kinds.Number(0.1, 1.0, 0.01, "mm", named={"sleeved": 0.65}),
        "Game: Card thickness",
        "The thickness of one card, which sets the depth of the box.",
        game="plumbs",
        affects_fit=True,
        after="card_size",
        first=True,
    )
    card_size: float = setting(
        CardOptions.size,
        kinds.Number(45, 90, 0.5, "mm"),
        "Game: Card size",
        "The side of a card, without its sleeve. It sizes the box too.",
        game="plumbs",
        affects_fit=True,
        on_paper=True,
        after="deck",
    )
    backs: bool = setting(
        True,
        kinds.Switch(),
        "Sheets: Backs",
        "Print the cards' backs. Leave them out for sleeves, or for a printer with one side.",
        game="plumbs",
        on_paper=True,
        after="paper",
    )
    back_offset: str = setting(
        "0,0",
        kinds.Offset(LARGEST_BACK_OFFSET),
        "Sheets: Back offset",
        "Moves the backs right and down. Find it with: plumbs print-and-play --back-test.",
        form_help="Moves the backs right and down, in mm. The test sheet shows the two numbers.",
        game="plumbs",
        on_paper=True,
        after="backs",
    )

    @property
    def sheet_options(self) -> SheetOptions:
        right, down = map(float, self.back_offset.split(","))
        cards = CardOptions(self.card_size, self.backs, (right, down))
        return replace(super().sheet_options, cards=cards)


SETTINGS = PlumbsSettings
