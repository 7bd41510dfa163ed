"""The deck as sheets to cut at home, each followed by its backs, or as pages for a print shop."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from rules_engine.art.shades import INK
from rules_engine.art.svg import at, line, trace
from rules_engine.base.geometry import Point
from rules_engine.plumbs.deck import Deck, load_deck
from rules_engine.plumbs.sheets import back_test
from rules_engine.plumbs.sheets.arranging import arrange
from rules_engine.plumbs.sheets.printed_cards import draw_back, draw_front
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.options import PRINT_SHOP
from rules_engine.sheets.paper import Area, Label, Page, cut_line

#: The paper that stays free beside the cards, and above and below them: for marks and words,
#: and the 6 mm that a printer cannot reach.
_SIDE_ROOM, _END_ROOM = 9.6, 13.2
_WORDS_WIDTH = 189
#: How far a card runs past its cuts. Backs get more, for printers that turn paper askew.
_FACE_BLEED, _BACK_BLEED, SHOP_BLEED = 1.2, 2.5, 3
#: A crop mark runs between these distances from the cards.
_MARK = (1.2, 3.6)


@dataclass(frozen=True)
class _Grid:
    """Centred, so that a page turned over its long edge has its cards in the same places."""

    paper: tuple[float, float]
    side: float

    @property
    def across(self) -> int:
        return math.floor((self.paper[0] - 2 * _SIDE_ROOM) / self.side)

    @property
    def down(self) -> int:
        return math.floor((self.paper[1] - 2 * _END_ROOM) / self.side)

    @property
    def left(self) -> float:
        return (self.paper[0] - self.across * self.side) / 2

    @property
    def top(self) -> float:
        return (self.paper[1] - self.down * self.side) / 2

    def corner(self, index: int, *, behind: bool = False) -> Point:
        row, column = divmod(index, self.across)
        column = self.across - 1 - column if behind else column
        return self.left + self.side * column, self.top + self.side * row

    def crop_marks(self, page: Page) -> None:
        near, far = _MARK
        xs, ys = ([self.side * i for i in range(count + 1)] for count in (self.across, self.down))
        width, height, length = xs[-1], ys[-1], far - near
        marks = [
            *(cut_line("M", x, y, "v", length) for x in xs for y in (-far, height + near)),
            *(cut_line("M", x, y, "h", length) for y in ys for x in (-far, width + near)),
        ]
        # With scissors, the marks in the margin are gone after the first cut.
        crosses = (
            line(trace("M", x - 1, y, "h", 2, "M", x, y - 1, "v", 2), INK, 0.15)
            for x in xs
            for y in ys
        )
        area = (self.left - far, self.top - far, width + 2 * far, height + 2 * far)
        page.draw(area, at(far, far, *marks, *crosses))


def _backs(grid: _Grid, places: Iterable[int], footer: Area, locale: Locale) -> Page:
    page, (right, down) = Page(), locale.cards.back_offset
    for place in places:
        x, y = grid.corner(place, behind=True)
        draw_back(page, (x + right, y + down), _BACK_BLEED, locale)
    # The words go to the end of the page that the backs have moved away from.
    x, y, width, height = footer
    y = grid.paper[1] - y - height if down > 0 else y
    page.write(Label((x, y, width, height), locale.texts.rich("plumbs.paper.backs"), 8))
    return page


def _home_sheets(locale: Locale, deck: Deck) -> list[Page]:
    texts, grid = locale.texts, _Grid(locale.paper, locale.cards.size)
    sheets = arrange(deck.cards, grid.across, grid.down)
    whose = "ours" if deck == load_deck() else "yours"
    left = (locale.paper[0] - _WORDS_WIDTH) / 2
    footer, pages = (left, locale.paper[1] - grid.top + 3.9, _WORDS_WIDTH, 3), []
    for number, sheet in enumerate(sheets, 1):
        front = Page()
        for place, (card, joints) in sheet.items():
            draw_front(front, grid.corner(place), _FACE_BLEED, locale, card, joints)
        grid.crop_marks(front)
        front.scale_bar(left, grid.top - 6.8, _WORDS_WIDTH, texts)
        front.write(
            Label(footer, texts.rich(f"plumbs.paper.{whose}", sheet=number, sheets=len(sheets)), 8)
        )
        pages.append(front)
        if locale.cards.backs:
            pages.append(_backs(grid, sheet, footer, locale))
    return pages


def _shop_pages(locale: Locale, deck: Deck) -> list[Page]:
    """The shop lines up the backs, so no offset moves them."""
    size = locale.cards.size, locale.cards.size
    pages = [Page(size=size, bleed=SHOP_BLEED) for _ in deck.cards]
    for page, card in zip(pages, deck.cards, strict=True):
        draw_front(page, (0, 0), SHOP_BLEED, locale, card, card.joints)
    if locale.cards.backs:
        pages.append(Page(size=size, bleed=SHOP_BLEED))
        draw_back(pages[-1], (0, 0), SHOP_BLEED, locale)
    return pages


def lay_out(locale: Locale, variant: str, own_deck: Deck | None) -> list[Page]:
    if locale.cards.back_test:
        return back_test.lay_out(locale)
    pages = _shop_pages if locale.cards.layout == PRINT_SHOP else _home_sheets
    return pages(locale, own_deck or load_deck())
