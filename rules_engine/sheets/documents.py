"""Every document that the commands and the kit builder can ask for."""

import importlib
from pathlib import Path

from rules_engine.errors import InputError
from rules_engine.files import write_atomically
from rules_engine.games import GAMES
from rules_engine.names import quoted
from rules_engine.sheets.as_html import as_html
from rules_engine.sheets.as_text import as_text
from rules_engine.sheets.edition import Edition, GameSheets
from rules_engine.sheets.fonts import check_printable
from rules_engine.sheets.guide_facts import GuideFacts
from rules_engine.sheets.options import SheetOptions
from rules_engine.sheets.print_guide import print_guide
from rules_engine.sheets.typeset import typeset


def _sheets(game: str) -> GameSheets:
    sheets: GameSheets = importlib.import_module(f"{__package__}.{game}").SHEETS
    return sheets


def _game(game: str, variant: str | None) -> tuple[GameSheets, str]:
    return _sheets(game), GAMES[game].variant(variant)


def _printable_edition(options: SheetOptions) -> Edition:
    for color in options.palette.values():
        check_printable(f"the name for {color.name}", color.label or "")
    return Edition.of(options)


def _ending(path: Path, known: tuple[str, ...]) -> str:
    if path.suffix.lower() not in known:
        raise InputError(
            f"unknown file ending in {quoted(path.name)}; choose from {', '.join(known)}"
        )
    return path.suffix.lower()


def rules_text(
    game: str, options: SheetOptions, *, variant: str | None = None, deck: Path | None = None
) -> str:
    sheets, variant = _game(game, variant)
    return as_text(sheets.rule_sheet(Edition.of(options), variant, deck))


def rules_html(
    game: str, options: SheetOptions, *, variant: str | None = None, deck: Path | None = None
) -> str:
    sheets, variant = _game(game, variant)
    edition = _printable_edition(options)
    return as_html(sheets.rule_sheet(edition, variant, deck), sheets.theme, edition)


def rules_pdf(
    game: str, options: SheetOptions, *, variant: str | None = None, deck: Path | None = None
) -> bytes:
    sheets, variant = _game(game, variant)
    edition = _printable_edition(options)
    sheet = sheets.rule_sheet(edition, variant, deck)
    title = f"{GAMES[game].title} – {sheet.masthead.subtitle}"
    return typeset("rules", title, sheet, sheets.theme, edition)


def paper_edition_pdf(
    game: str, options: SheetOptions, *, variant: str | None = None, deck: Path | None = None
) -> bytes:
    sheets, variant = _game(game, variant)
    edition = _printable_edition(options)
    title = f"{GAMES[game].title} – {edition.texts.plain('paper.title')}"
    pages = sheets.paper_edition(edition, variant, deck)
    return typeset("paper", title, pages, sheets.theme, edition)


def print_guide_pdf(facts: GuideFacts, options: SheetOptions) -> bytes:
    sheets = _sheets(facts.game)
    edition = _printable_edition(options)
    guide = print_guide(facts, sheets, edition)
    title = f"{GAMES[facts.game].title} – {guide.masthead.subtitle}"
    return typeset("guide", title, guide, sheets.theme, edition)


def write_rules(
    game: str,
    path: Path,
    options: SheetOptions,
    *,
    variant: str | None = None,
    deck: Path | None = None,
) -> None:
    """Write the rule sheet in the format that the file's ending names."""
    formats = {".pdf": rules_pdf, ".html": rules_html, ".txt": rules_text}
    sheet = formats[_ending(path, tuple(formats))](game, options, variant=variant, deck=deck)
    write_atomically(path, sheet if isinstance(sheet, bytes) else str(sheet).encode())


def write_paper_edition(
    game: str,
    path: Path,
    options: SheetOptions,
    *,
    variant: str | None = None,
    deck: Path | None = None,
) -> None:
    _ending(path, (".pdf",))
    write_atomically(path, paper_edition_pdf(game, options, variant=variant, deck=deck))
