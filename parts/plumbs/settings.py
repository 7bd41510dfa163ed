"""The settings that only Plumbs and Play has."""

from dataclasses import dataclass, replace

from parts.plumbs.thickness import Thickness
from parts.settings import kinds
from parts.settings.setting import setting
from parts.settings.shared import Settings
from rules_engine.sheets.options import (
    HOME_SHEETS,
    LARGEST_BACK_OFFSET,
    PRINT_SHOP,
    CardOptions,
    SheetOptions,
)

_LAYOUTS = {HOME_SHEETS: "Sheets to cut at home", PRINT_SHOP: "Pages for a print shop"}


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
        Thickness(0.1, 1.0, 0.01, "mm", named={"sleeved": 0.65}),
        "Game: Card thickness",
        "The thickness of one card, which sets the depth of the box.",
        form_help="It sets the box's depth. Give any one of the three, before you print the box.",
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
    card_layout: str = setting(
        CardOptions.layout,
        kinds.Choice(tuple(_LAYOUTS), labels=_LAYOUTS),
        "Sheets: Cards",
        "Sheets to cut at home, or for a print shop one card on each page, with bleed.",
        form_help="A print shop gets one card on each page, with 3 mm of bleed.",
        game="plumbs",
        on_paper=True,
        after="paper",
    )
    low_ink: bool = setting(
        False,
        kinds.Switch(),
        "Sheets: Low ink",
        "Cards with white grounds, which take less than half the ink.",
        game="plumbs",
        on_paper=True,
        after="card_layout",
    )
    backs: bool = setting(
        True,
        kinds.Switch(),
        "Sheets: Backs",
        "Print the cards' backs. Leave them out for sleeves, or for a printer with one side.",
        game="plumbs",
        on_paper=True,
        after="low_ink",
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
        shown_with=("card_layout", HOME_SHEETS),
    )

    @property
    def sheet_options(self) -> SheetOptions:
        right, down = map(float, self.back_offset.split(","))
        cards = CardOptions(
            self.card_size, self.backs, (right, down), layout=self.card_layout, low_ink=self.low_ink
        )
        return replace(super().sheet_options, cards=cards)


SETTINGS = PlumbsSettings
