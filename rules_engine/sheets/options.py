"""What every sheet can be asked for. Light to import, since `--help` reads it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from rules_engine.base.palette import PALETTE, Palette

TEXT_FOLDER = Path(__file__).parent / "text"
#: Width and height in millimetres.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
LARGEST_BACK_OFFSET = 5
#: Cards on sheets to cut at home, or one on each page for a print shop.
HOME_SHEETS, PRINT_SHOP = "sheets", "shop"


def languages() -> tuple[str, ...]:
    """A language is a file in `text/`, so a new one needs no code."""
    return tuple(sorted(path.stem for path in TEXT_FOLDER.glob("*.toml")))


def first_language(tags: Iterable[str], default: str) -> str:
    """Return the first language that we have among a browser's tags, such as `de-CH`."""
    codes = (tag.partition("-")[0].lower() for tag in tags)
    return next((code for code in codes if code in languages()), default)


@dataclass(frozen=True)
class CardOptions:
    """For a game whose paper edition is a deck. Lengths are millimetres."""

    size: float = 63.0
    backs: bool = True
    #: To the right and down, as the back is seen.
    back_offset: tuple[float, float] = (0, 0)
    #: In place of the deck, the sheet that finds that offset.
    back_test: bool = False
    layout: str = HOME_SHEETS
    low_ink: bool = False


@dataclass(frozen=True)
class SheetOptions:
    lang: str = "en"
    paper: str = "a4"
    palette: Palette = field(default_factory=lambda: PALETTE)
    #: For a game whose pieces come in several styles; None is its default.
    style: str | None = None
    cards: CardOptions = field(default_factory=CardOptions)
    #: Whether teams go by their figures, since their colours do not tell them apart.
    by_figure: bool = False
