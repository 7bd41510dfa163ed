"""The deck as sheets of cards, each followed by its backs for printing on both sides."""

import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules_engine.art.fonts import check_printable
from rules_engine.art.shades import INK, WHITE
from rules_engine.art.svg import NONE, at, box, line, trace
from rules_engine.base.palette import COLORS, Point
from rules_engine.plumbs.art.pipes import CARD, HALF, WALL, pipe_card
from rules_engine.plumbs.art.scenery import MINT, card_back
from rules_engine.plumbs.art.tools import action_card
from rules_engine.plumbs.cards import PIPE, Card
from rules_engine.plumbs.deck import Deck, load_deck
from rules_engine.plumbs.game import DRAWN
from rules_engine.sheets.content import Span
from rules_engine.sheets.edition import Edition
from rules_engine.sheets.paper import Label, Page, cut_line

ACROSS, DOWN = 3, 4
#: How far the colour runs past the outer cuts. Backs get more, for printers that turn paper askew.
_FACE_BLEED, _BACK_BLEED = 0.8, 2.5
#: A crop mark runs between these distances from the cards.
_MARK = (1.2, 3.6)


@dataclass(frozen=True)
class _Grid:
    """Centred, so that a page turned over its long edge has its cards in the same places."""

    left: float
    top: float

    def corner(self, index: int, *, behind: bool = False) -> Point:
        row, column = divmod(index, ACROSS)
        return self.left + CARD * (ACROSS - 1 - column if behind else column), self.top + CARD * row

    def bleed(self, corners: Sequence[Point], shade: str, width: float) -> Page:
        page, side = Page(), CARD + 2 * width
        for x, y in corners:
            page.draw((x - width, y - width, side, side), box(0, 0, side, side, shade, NONE))
        return page

    def crop_marks(self, page: Page) -> None:
        near, far = _MARK
        width, height, length = ACROSS * CARD, DOWN * CARD, far - near
        marks = [
            *(
                cut_line("M", x, y, "v", length)
                for x in range(0, width + 1, CARD)
                for y in (-far, height + near)
            ),
            *(
                cut_line("M", x, y, "h", length)
                for y in range(0, height + 1, CARD)
                for x in (-far, width + near)
            ),
        ]
        # With scissors, the marks in the margin are gone after the first cut.
        crosses = (
            line(trace("M", x - 1, y, "h", 2, "M", x, y - 1, "v", 2), INK, 0.15)
            for x in range(0, width + 1, CARD)
            for y in range(0, height + 1, CARD)
        )
        area = (self.left - far, self.top - far, width + 2 * far, height + 2 * far)
        page.draw(area, at(far, far, *marks, *crosses))


def _name(card: Card, edition: Edition) -> str:
    """The built-in deck's names are translated. A name that the user chose is printed as it is."""
    if not any(replace(ours, count=card.count) == card for ours in load_deck().kinds):
        check_printable("the card name", card.name)
        letters_a_line = 14 if card.type == PIPE else 24
        return textwrap.fill(unicodedata.normalize("NFC", card.name), letters_a_line)
    texts, color = edition.texts, card.color or ""
    if card.type != PIPE:
        return texts.plain(f"plumbs.card.{card.type}")
    shade = edition.color(color).text if color in COLORS else texts.plain(f"color.{color}")
    return f"{shade}\n{texts.plain(f'plumbs.shape.{card.shape}')}"


def _face(page: Page, corner: Point, card: Card, edition: Edition) -> None:
    x, y = corner
    name = (Span(_name(card, edition)),)
    art = pipe_card(card, edition.palette) if card.type == PIPE else action_card(card.type)
    page.draw((x, y, CARD, CARD), at(HALF, HALF, art))
    if card.type == PIPE:
        page.write(Label((x + 2.5, y + 47.5, 17.5, 12.5), name, 8, align="center", display=True))
    else:
        effect = edition.texts.rich(f"plumbs.effect.{card.type}", count=DRAWN)
        page.write(Label((x + 6, y + 4, CARD - 12, 8.5), name, 16, WHITE, "center", display=True))
        page.write(Label((x + 6, y + 46.5, CARD - 12, 11.5), effect, 10, align="center"))


def lay_out(edition: Edition, variant: str, own_deck: Deck | None) -> list[Page]:
    texts, deck = edition.texts, own_deck or load_deck()
    width, height = ACROSS * CARD, DOWN * CARD
    grid = _Grid((edition.paper[0] - width) / 2, (edition.paper[1] - height) / 2)
    sheets = [deck.cards[i : i + ACROSS * DOWN] for i in range(0, len(deck), ACROSS * DOWN)]
    whose = "ours" if deck == load_deck() else "yours"
    back, pages = at(HALF, HALF, card_back()), []
    for number, sheet in enumerate(sheets, 1):
        corners = [grid.corner(index) for index in range(len(sheet))]
        front = grid.bleed(corners, WALL, _FACE_BLEED)
        for corner, card in zip(corners, sheet, strict=True):
            _face(front, corner, card, edition)
        grid.crop_marks(front)
        front.scale_bar(grid.left, grid.top - 6.8, width, texts)
        footer = (grid.left, grid.top + height + 3.9, width, 3)
        front.write(
            Label(footer, texts.rich(f"plumbs.paper.{whose}", sheet=number, sheets=len(sheets)), 8)
        )

        corners = [grid.corner(index, behind=True) for index in range(len(sheet))]
        behind = grid.bleed(corners, MINT, _BACK_BLEED)
        for corner in corners:
            behind.draw((*corner, CARD, CARD), back)
        behind.write(Label(footer, texts.rich("plumbs.paper.backs"), 8))
        pages += [front, behind]
    return pages
