"""Every document that can be asked for. A `deck` is the game's own type, or None for its own."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from rules_engine.base.names import quoted
from rules_engine.errors import InputError
from rules_engine.files.outputs import write_output
from rules_engine.games import GAMES
from rules_engine.sheets.as_html import as_html
from rules_engine.sheets.as_text import as_text
from rules_engine.sheets.content import Booklet
from rules_engine.sheets.locale import GameSheets, Locale, sheets_of
from rules_engine.sheets.options import SheetOptions
from rules_engine.sheets.typeset import typeset


def _game(game: str, variant: str | None) -> tuple[GameSheets, str]:
    return sheets_of(GAMES[game]), GAMES[game].variant(variant)


def _ending(path: Path, known: tuple[str, ...]) -> str:
    if path.suffix.lower() not in known:
        raise InputError(
            f"unknown file ending in {quoted(path.name)}; choose from {', '.join(known)}"
        )
    return path.suffix.lower()


def rules_text(
    game: str, options: SheetOptions, *, variant: str | None = None, deck: object = None
) -> str:
    sheets, variant = _game(game, variant)
    locale = sheets.for_players(Locale.of(options, sheets.text_folder))
    return as_text(sheets.rule_sheet(locale, variant, deck))


def rules_html(
    game: str, options: SheetOptions, *, variant: str | None = None, deck: object = None
) -> str:
    sheets, variant = _game(game, variant)
    locale = sheets.for_players(Locale.for_paper(options, sheets.text_folder))
    return as_html(sheets.rule_sheet(locale, variant, deck), sheets.colors, locale)


def rules_pdf(
    game: str, options: SheetOptions, *, variant: str | None = None, deck: object = None
) -> bytes:
    sheets, variant = _game(game, variant)
    locale = sheets.for_players(Locale.for_paper(options, sheets.text_folder))
    sheet = sheets.rule_sheet(locale, variant, deck)
    title = f"{GAMES[game].title} – {sheet.masthead.subtitle}"
    return typeset("rules", title, sheet, sheets.colors, locale)


def folded_rules_pdf(
    game: str, options: SheetOptions, *, variant: str | None = None, deck: object = None
) -> bytes:
    sheets, variant = _game(game, variant)
    assert sheets.folded_rules, "only a game with a deck offers it"
    locale = sheets.for_players(Locale.for_paper(options, sheets.text_folder))
    sheet = sheets.rule_sheet(locale, variant, deck)
    title = f"{GAMES[game].title} – {sheet.masthead.subtitle}"
    return typeset("paper", title, [sheets.folded_rules(locale, sheet)], sheets.colors, locale)


def paper_edition_pdf(
    game: str, options: SheetOptions, *, variant: str | None = None, deck: object = None
) -> bytes:
    sheets, variant = _game(game, variant)
    locale = sheets.for_players(Locale.for_paper(options, sheets.text_folder))
    title = f"{GAMES[game].title} – {locale.texts.plain('paper.title')}"
    pages = sheets.paper_edition(locale, variant, deck)
    return typeset("paper", title, pages, sheets.colors, locale)


def booklet_pdf(game: str, booklet: Booklet, locale: Locale) -> bytes:
    """Someone else's document, in the game's colours."""
    title = f"{GAMES[game].title} – {booklet.masthead.subtitle}"
    return typeset("booklet", title, booklet, sheets_of(GAMES[game]).colors, locale)


def _write(
    formats: Mapping[str, Callable[..., bytes | str]],
    game: str,
    path: Path,
    options: SheetOptions,
    **choices: object,
) -> list[str]:
    """Write a document in the format that the file's ending names. Returns notes."""
    made = formats[_ending(path, tuple(formats))](game, options, **choices)
    return write_output(path, made if isinstance(made, bytes) else made.encode())


write_rules = partial(_write, {".pdf": rules_pdf, ".html": rules_html, ".txt": rules_text})
write_folded_rules = partial(_write, {".pdf": folded_rules_pdf})
write_paper_edition = partial(_write, {".pdf": paper_edition_pdf})
