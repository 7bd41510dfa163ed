"""The rule sheet as a booklet that lies in the cards' box."""

from collections.abc import Iterator
from dataclasses import replace

from rules_engine.art.shades import GOLD, INK, lighter
from rules_engine.art.svg import NONE, at, box, picture
from rules_engine.art.symbols import duck
from rules_engine.plumbs.art.pipes import CARD
from rules_engine.plumbs.art.scenery import booklet_cover
from rules_engine.plumbs.art.tools import TEAL
from rules_engine.plumbs.sheets.rule_sheet import EXAMPLE_HEIGHT
from rules_engine.plumbs.sheets.strips import Strips, strips_for
from rules_engine.sheets.content import (
    Block,
    Gallery,
    Heading,
    Illustration,
    ItemList,
    Paragraph,
    RuleSheet,
    ScorePad,
    Span,
)
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.paper import Area, Flow, Label, Page, cut_line, fold_line

_TAB = 8
#: In points, from the best to the least.
_TEXT_SIZES = (9.5, 9, 8.5, 8, 7.75, 7.5, 7.25, 7)


def _blocks(sheet: RuleSheet, side: float) -> Iterator[Block]:
    """All but the score pad, with small pictures beside their words."""
    for cell in (cell for page in sheet.pages for row in page for cell in row.cells):
        if isinstance(cell.blocks[-1], ScorePad):
            continue
        for block in cell.blocks:
            match block:
                case Gallery():
                    # The examples show six cards at once, and so need more room than one card.
                    share = 0.4 if block.height >= EXAMPLE_HEIGHT else 0.18
                    yield replace(block, height=share * side, beside=True)
                case Illustration():
                    yield replace(block, height=side / 4)
                case Paragraph():
                    yield replace(block, size="body")
                case Heading() | ItemList():
                    yield block
    yield Paragraph(sheet.footnote)


def _lines(strips: Strips) -> Iterator[str]:
    """To cut and to fold along, with a tab on each strip but the last."""
    side = strips.side
    width, height = strips.across * side, strips.down * side
    for row in range(strips.down - 1):
        yield box(width, row * side, _TAB, side, lighter(GOLD, 0.8), NONE)
    for row in range(strips.down):
        yield cut_line("M", 0, row * side, "h", width + _TAB)
    for column in range(1, strips.across + 1):
        yield fold_line("M", column * side, 0, "v", height)
    yield cut_line("M", 0, 0, "v", height, "h", width, "v", -side, "m", _TAB, 0, "V", 0)


def _write_cover(page: Page, area: Area, sheet: RuleSheet) -> None:
    x, y, side, _ = area
    page.draw(area, at(side / 2, side / 2, booklet_cover(), scale=side / CARD))
    head, left, width = sheet.masthead, x + 0.17 * side, 0.66 * side
    title, facts = (Span(head.subtitle),), (Span("\n".join(head.badges[:2])),)
    page.write(
        Label((left, y + 0.45 * side, width, side / 9), title, side / 4, INK, "center", True)
    )
    page.write(Label((left, y + 0.57 * side, width, side / 7), facts, 8, align="center"))


def lay_out(locale: Locale, sheet: RuleSheet) -> Page:
    strips, texts, paper = strips_for(locale.cards.size), locale.texts, locale.paper[::-1]
    page, side = Page(size=paper), strips.side
    width, height = strips.across * side + _TAB, strips.down * side
    left, top = (paper[0] - width) / 2, (paper[1] - height) / 2
    corners = [
        (left + column * side, top + row * side)
        for row in range(strips.down)
        for column in range(strips.across)
    ]
    page.draw((left - 1, top - 1, width + 2, height + 2), at(1, 1, *_lines(strips)))
    page.write(Label((left, top - 5.2, width, 3.6), texts.rich("plumbs.booklet.cut"), 9))
    page.write(Label((left, top + height + 1.2, width, 3.6), texts.rich("plumbs.booklet.fold"), 9))
    for row in range(1, strips.down):
        words = texts.rich("plumbs.booklet.tab", page=row * strips.across + 1)
        tab = left + width - _TAB + 1, top + (row - 1) * side + 2, _TAB - 2, side - 4
        page.write(Label(tab, words, 8, align="center", turned=True))
    _write_cover(page, (*corners[0], side, side), sheet)

    margin = side / 18
    for number, (x, y) in enumerate(corners[1:], 2):
        foot = x, y + side - 3.8, side, 2.4
        page.write(Label(foot, (Span(f"{number}"),), 7, TEAL, "center", True))
    room = side - 2 * margin, side - margin - 5
    areas = tuple((x + margin, y + margin, *room) for x, y in corners[1:])
    filler = picture(60, 60, duck(), origin=(30, 30))
    page.layers.append(Flow(areas, tuple(_blocks(sheet, side)), _TEXT_SIZES, filler))
    return page
