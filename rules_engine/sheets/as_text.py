"""A rule sheet as plain text, for a file or a terminal."""

import textwrap
from collections.abc import Iterable

from rules_engine.sheets.content import (
    Caution,
    Exhibit,
    Gallery,
    Heading,
    Illustration,
    ItemList,
    Paragraph,
    Reminder,
    RuleSheet,
    ScorePad,
    plain,
)

WIDTH = 78


def _wrapped(text: str, marker: str = "") -> str:
    indent = " " * len(marker)
    return textwrap.fill(
        text, WIDTH, initial_indent=marker, subsequent_indent=indent, break_on_hyphens=False
    )


def _list(items: Iterable[str], *, numbered: bool = False) -> str:
    return "\n".join(
        _wrapped(item, f"{number}. " if numbered else "- ") for number, item in enumerate(items, 1)
    )


def _underlined(text: str, rule: str) -> str:
    return f"{text}\n{rule * len(text)}"


def _exhibit(shown: Exhibit) -> str:
    if shown.title and shown.text:
        return f"  {shown.title}\n{_wrapped(plain(shown.text), '    ')}"
    return _wrapped(shown.title or plain(shown.text), "  ")


def _score_pad(pad: ScorePad) -> str:
    labels = [pad.corner, *(text for title, lines in pad.groups for text in (title, *lines))]
    left = max(map(len, labels)) + 3
    boxes = ("|" + "_" * ((WIDTH - left - 1) // pad.players - 1)) * pad.players + "|"
    rows = [pad.corner.ljust(left) + boxes]
    for title, lines in pad.groups:
        rows += [title, *(f"  {text}".ljust(left) + boxes for text in lines)]
    return "\n".join(rows)


def _block(block: object) -> str:
    match block:
        case Heading():
            return _underlined(block.text, "-")
        case Paragraph() | Caution():
            return _wrapped(plain(block.text))
        case ItemList():
            return _list(map(plain, block.items), numbered=block.numbered)
        case Illustration():
            return _wrapped(plain(block.caption), "  > ")
        case Gallery():
            return "\n".join(map(_exhibit, block.exhibits))
        case ScorePad():
            return _score_pad(block)
        case Reminder():
            steps = _list(map(plain, block.steps), numbered=True)
            return f"{_underlined(block.title, '-')}\n\n{steps}\n{_wrapped(plain(block.closing))}"
    raise TypeError(f"a rule sheet cannot hold a {type(block).__name__}")


def as_text(sheet: RuleSheet) -> str:
    head = sheet.masthead
    cells = (cell for page in sheet.pages for row in page for cell in row.cells)
    parts = [
        _underlined(f"{head.title} – {head.subtitle}", "="),
        _wrapped(" | ".join(head.badges)),
        *(_block(block) for cell in cells for block in cell.blocks),
        _wrapped(plain(sheet.footnote)),
    ]
    return "\n\n".join(filter(None, parts)).replace("\u00a0", " ") + "\n"
