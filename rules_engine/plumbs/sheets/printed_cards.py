"""One card on a page, at the chosen size, with its bleed and its words."""

from dataclasses import replace

from rules_engine.art.svg import at
from rules_engine.base.geometry import Point
from rules_engine.base.palette import COLORS
from rules_engine.plumbs.art.pipes import CARD, HALF, CardStyle, pipe_card
from rules_engine.plumbs.art.scenery import card_back
from rules_engine.plumbs.art.tools import action_card, action_scale, title_ink
from rules_engine.plumbs.cards import PIPE, Card
from rules_engine.plumbs.deck import load_deck
from rules_engine.plumbs.game import DRAWN
from rules_engine.plumbs.sheets.card_names import printed_name
from rules_engine.sheets.content import Span
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.paper import Area, Label, Page

#: Print shops ask for 3 mm, or an eighth of an inch.
_SAFE_MARGIN = 3.2
#: In points. On a small card, a name goes below this only if it does not fit.
_SMALLEST_NAME = 7


def _style(bleed: float, locale: Locale) -> CardStyle:
    scale = locale.cards.size / CARD
    return CardStyle(bleed / scale, _SAFE_MARGIN / scale, locale.cards.low_ink)


def _draw(page: Page, corner: Point, bleed: float, size: float, art: str) -> None:
    side = size + 2 * bleed
    area = corner[0] - bleed, corner[1] - bleed, side, side
    page.draw(area, at(side / 2, side / 2, art, scale=size / CARD))


def _name(card: Card, locale: Locale) -> str:
    """The built-in deck's names are translated. A name that the user chose is printed as it is."""
    if not any(replace(ours, count=card.count) == card for ours in load_deck().kinds):
        return printed_name(card, locale.lang, locale.cards.size / CARD)
    texts, color = locale.texts, card.color or ""
    if card.type != PIPE:
        return texts.plain(f"plumbs.card.{card.type}")
    shade = locale.color(color).text if color in COLORS else texts.plain(f"color.{color}")
    return f"{shade}\n{texts.plain(f'plumbs.shape.{card.shape}')}"


def draw_front(
    page: Page, corner: Point, bleed: float, locale: Locale, card: Card, joints: str
) -> None:
    size, style, name = locale.cards.size, _style(bleed, locale), (Span(_name(card, locale)),)
    scale = size / CARD * (1 if card.type == PIPE else action_scale(style))

    def area(left: float, top: float, right: float, bottom: float) -> Area:
        """Between these sides, which are measured from the middle of the drawing."""
        x, y = corner[0] + size / 2 + left * scale, corner[1] + size / 2 + top * scale
        return x, y, (right - left) * scale, (bottom - top) * scale

    if card.type == PIPE:
        _draw(page, corner, bleed, size, pipe_card(card, locale.palette, joints, style))
        room, points = HALF - style.margin, max(8 * scale, _SMALLEST_NAME)
        # The tails of letters hang below their area.
        place = area(-room, 14.5, -11.4, room - 1)
        page.write(Label(place, name, points, align="center", display=True))
    else:
        _draw(page, corner, bleed, size, action_card(card.type, style))
        effect = locale.texts.rich(f"plumbs.effect.{card.type}", count=DRAWN)
        ink = title_ink(card.type, style)
        page.write(Label(area(-25.5, -27.5, 25.5, -19), name, 16 * scale, ink, "center", True))
        page.write(Label(area(-25.5, 15, 25.5, 26.5), effect, 10 * scale, align="center"))


def draw_back(page: Page, corner: Point, bleed: float, locale: Locale) -> None:
    _draw(page, corner, bleed, locale.cards.size, card_back(_style(bleed, locale)))
