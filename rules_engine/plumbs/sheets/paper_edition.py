"""The deck as sheets of cards, each followed by its backs for printing on both sides."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules_engine.art.shades import INK, WHITE
from rules_engine.art.svg import NONE, at, box, line, trace
from rules_engine.base.geometry import Point
from rules_engine.base.palette import COLORS
from rules_engine.plumbs.art.pipes import CARD, WALL, pipe_card
from rules_engine.plumbs.art.scenery import MINT, card_back
from rules_engine.plumbs.art.tools import action_card
from rules_engine.plumbs.cards import PIPE, Card
from rules_engine.plumbs.deck import Deck, load_deck
from rules_engine.plumbs.game import DRAWN
from rules_engine.plumbs.sheets import back_test
from rules_engine.plumbs.sheets.card_names import printed_name
from rules_engine.sheets.content import Span
from rules_engine.sheets.edition import Edition
from rules_engine.sheets.paper import Area, Label, Page, cut_line

#: The paper that stays free beside the cards, and above and below them: for marks and words,
#: and the 6 mm that a printer cannot reach.
_SIDE_ROOM, _END_ROOM = 9.6, 13.2
_WORDS_WIDTH = 189
#: In points. On a small card, a name goes below this only if it does not fit.
_SMALLEST_NAME = 7
#: How far the colour runs past the outer cuts. Backs get more, for printers that turn paper askew.
_FACE_BLEED, _BACK_BLEED = 0.8, 2.5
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

    def bleed(self, corners: Sequence[Point], shade: str, width: float) -> Page:
        page, side = Page(), self.side + 2 * width
        for x, y in corners:
            page.draw((x - width, y - width, side, side), box(0, 0, side, side, shade, NONE))
        return page

    def draw(self, page: Page, corner: Point, art: str) -> None:
        scaled = at(self.side / 2, self.side / 2, art, scale=self.side / CARD)
        page.draw((*corner, self.side, self.side), scaled)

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


def _name(card: Card, edition: Edition) -> str:
    """The built-in deck's names are translated. A name that the user chose is printed as it is."""
    if not any(replace(ours, count=card.count) == card for ours in load_deck().kinds):
        return printed_name(card, edition.lang, edition.cards.size / CARD)
    texts, color = edition.texts, card.color or ""
    if card.type != PIPE:
        return texts.plain(f"plumbs.card.{card.type}")
    shade = edition.color(color).text if color in COLORS else texts.plain(f"color.{color}")
    return f"{shade}\n{texts.plain(f'plumbs.shape.{card.shape}')}"


def _face(page: Page, grid: _Grid, corner: Point, card: Card, edition: Edition) -> None:
    scale, name = grid.side / CARD, (Span(_name(card, edition)),)

    def area(x: float, y: float, width: float, height: float) -> Area:
        return corner[0] + x * scale, corner[1] + y * scale, width * scale, height * scale

    if card.type == PIPE:
        grid.draw(page, corner, pipe_card(card, edition.palette))
        size = max(8 * scale, _SMALLEST_NAME)
        page.write(Label(area(2.5, 47.5, 17.5, 12.5), name, size, align="center", display=True))
    else:
        grid.draw(page, corner, action_card(card.type))
        effect = edition.texts.rich(f"plumbs.effect.{card.type}", count=DRAWN)
        page.write(Label(area(6, 4, CARD - 12, 8.5), name, 16 * scale, WHITE, "center", True))
        page.write(Label(area(6, 46.5, CARD - 12, 11.5), effect, 10 * scale, align="center"))


def _backs(grid: _Grid, count: int, footer: Area, edition: Edition) -> Page:
    right, down = edition.cards.back_offset
    behind = (grid.corner(index, behind=True) for index in range(count))
    corners = [(x + right, y + down) for x, y in behind]
    page, art = grid.bleed(corners, MINT, _BACK_BLEED), card_back()
    for corner in corners:
        grid.draw(page, corner, art)
    # The words go to the end of the page that the backs have moved away from.
    x, y, width, height = footer
    y = grid.paper[1] - y - height if down > 0 else y
    page.write(Label((x, y, width, height), edition.texts.rich("plumbs.paper.backs"), 8))
    return page


def lay_out(edition: Edition, variant: str, own_deck: Deck | None) -> list[Page]:
    if edition.cards.back_test:
        return back_test.lay_out(edition)
    texts, deck = edition.texts, own_deck or load_deck()
    grid = _Grid(edition.paper, edition.cards.size)
    each = grid.across * grid.down
    sheets = [deck.cards[i : i + each] for i in range(0, len(deck), each)]
    whose = "ours" if deck == load_deck() else "yours"
    left = (edition.paper[0] - _WORDS_WIDTH) / 2
    footer, pages = (left, edition.paper[1] - grid.top + 3.9, _WORDS_WIDTH, 3), []
    for number, sheet in enumerate(sheets, 1):
        corners = [grid.corner(index) for index in range(len(sheet))]
        front = grid.bleed(corners, WALL, _FACE_BLEED)
        for corner, card in zip(corners, sheet, strict=True):
            _face(front, grid, corner, card, edition)
        grid.crop_marks(front)
        front.scale_bar(left, grid.top - 6.8, _WORDS_WIDTH, texts)
        front.write(
            Label(footer, texts.rich(f"plumbs.paper.{whose}", sheet=number, sheets=len(sheets)), 8)
        )
        pages.append(front)
        if edition.cards.backs:
            pages.append(_backs(grid, len(sheet), footer, edition))
    return pages
