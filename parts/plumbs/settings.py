"""The settings that only Plumbs and Play has."""

from dataclasses import dataclass

from parts.settings import kinds
from parts.settings.setting import setting
from parts.settings.shared import Settings


@dataclass(frozen=True)
class PlumbsSettings(Settings):
    deck: str | None = setting(
        None,
        kinds.File("a CSV, .xlsx or .ods file"),
        "Game: Deck",
        "A deck of your own.",
        game="plumbs",
        after="clearance",
    )
    card_thickness: float = setting(
        0.32,
        kinds.Number(0.1, 1.0, 0.01, "mm", named={"sleeved": 0.65}),
        "Game: Card thickness",
        "The thickness of one card, which sets the depth of the box.",
        game="plumbs",
        affects_fit=True,
        after="deck",
    )


SETTINGS = PlumbsSettings
