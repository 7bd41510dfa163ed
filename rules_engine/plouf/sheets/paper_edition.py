"""Plouf Party on office paper: a board, fold-up swimmers and fold-over coins."""

from collections.abc import Sequence
from itertools import accumulate

from rules_engine.art.shades import GOLD, INK, WHITE, lighter
from rules_engine.art.svg import NONE, at, box, circle, lettering, line, logo, polygon, trace, wave
from rules_engine.art.symbols import arrow, scissors
from rules_engine.base.palette import COLORS, Color
from rules_engine.core.components import Component
from rules_engine.plouf.art.pieces import DEEP_WATER, coin_back
from rules_engine.plouf.art.pool import TITLE, Pool, seat_shades
from rules_engine.plouf.art.scenery import SKY, beach_ball
from rules_engine.plouf.art.styles import theme_of
from rules_engine.plouf.art.theme import Theme
from rules_engine.plouf.components import COINS, NUMBERS, SWIMMERS
from rules_engine.plouf.variants import RULE_SETS
from rules_engine.sheets.content import Rich, Span
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.paper import Label, Page, cut_line, fold_line

#: What every page fills: the width of A4 and the height of Letter, less their margins.
WIDTH, HEIGHT = 186, 255
STRIP = 30
#: Down a swimmer's strip: the flap that hides the number, two faces, and the base.
SWIMMER_PANELS = (17, 31, 31, 17)
#: Down a coin's strip: its face, its back, and the dark leaf that is folded between them.
COIN_PANELS = (STRIP, STRIP, STRIP)
_BOARD_HEIGHT = 231
#: A paper tent needs more room than a swimmer's foot. Both are in the real pool's millimetres.
_SEAT_RADIUS, _WIDER_DECK = 10.9, 2.2
_BLIND = "#10141f"


def _swimmer_strip(theme: Theme, color: Color, number: int) -> str:
    flap, face, _, base = SWIMMER_PANELS
    side = (
        box(-STRIP / 2, 0, STRIP, face, lighter(color.shade, 0.8), NONE)
        + box(-STRIP / 2, face - 5, STRIP, 5, color.shade, NONE)
        + at(0, face - 2.6, theme.swimmer(color.name), scale=0.94)
    )
    middle = flap + 2 * face + base / 2
    return (
        box(0, 0, STRIP, flap, _BLIND, NONE)
        + at(STRIP / 2, flap + face, side, at(0, 0, side, turn=180))
        + circle(STRIP / 2, middle, 6.4, NONE, DEEP_WATER)
        + lettering(f"{number}", STRIP / 2, middle, 11)
    )


def _coin_front(theme: Theme, color: Color, *, named: bool) -> str:
    """A named coin has room below for the name."""
    middle, coin = STRIP / 2, theme.coin(color.name)
    if named:
        return at(middle, 12.5, coin, scale=0.8)
    return at(middle, middle, coin, scale=0.94, turn=180)


def _coin_strip(theme: Theme, color: Color, *, named: bool) -> str:
    middle = STRIP / 2
    return (
        _coin_front(theme, color, named=named)
        + box(0, STRIP, STRIP, STRIP, DEEP_WATER, NONE)
        + at(middle, STRIP + middle, coin_back(INK), scale=0.93)
        + box(0, 2 * STRIP, STRIP, STRIP, _BLIND, NONE)
    )


def _strips(page: Page, x: float, y: float, strips: Sequence[str], panels: Sequence[float]) -> None:
    """A row of strips, with its cut and fold lines running on into the margin."""
    width, height, over = STRIP * len(strips), sum(panels), 2.5
    drawn = (at(STRIP * i, 0, strip) for i, strip in enumerate(strips))
    folds = (fold_line("M", -over, top, "H", width + over) for top in accumulate(panels[:-1]))
    across = (cut_line("M", -over, top, "H", width + over) for top in (0, height))
    edges = [trace("M", left, -over, "V", height + over) for left in range(0, width + 1, STRIP)]
    # A white edge keeps a cut line visible on the dark panels.
    down = line("".join(edges), WHITE, 0.7) + cut_line(*edges)
    page.draw((x - 3, y - 3, width + 6, height + 6), at(3, 3, *drawn, down, *folds, *across))


def _swimmer_row(page: Page, x: float, y: float, row: Sequence[Component], theme: Theme) -> None:
    strips = [_swimmer_strip(theme, theme.palette[one.color or ""], one.number or 0) for one in row]
    _strips(page, x, y, strips, SWIMMER_PANELS)


def _coin_row(page: Page, x: float, y: float, locale: Locale, theme: Theme) -> None:
    teams, named = [coin.color or "" for coin in COINS], locale.by_figure
    strips = [_coin_strip(theme, theme.palette[team], named=named) for team in teams]
    _strips(page, x, y, strips, COIN_PANELS)
    for i, team in enumerate(teams if named else ()):
        area, name = (x + STRIP * i + 2, y + 24, STRIP - 4, 5), Span(locale.color(team).text)
        page.write(Label(area, (name,), 11, align="center", display=True))


def _folded_swimmer(theme: Theme, color: Color) -> str:
    end = polygon(((9, -27), (22, -5), (6, 0)), WHITE) + line("M8 -1.6 19.5-5.2", _BLIND, 1.4)
    face = polygon(((-13, -27), (9, -27), (6, 0), (-16, 0)), lighter(color.shade, 0.8))
    return end + face + at(-4.6, -2, theme.swimmer(color.name), scale=0.78, turn=5)


def _folded_coin() -> str:
    """From the edge: the leaf goes behind the back first, and the face over it."""
    return (
        line("M-12 0H12", DEEP_WATER, 2)
        + line("M12 0Q14.5 2 12 3.6L-7 8", _BLIND, 2)
        + line("M-12 0Q-17 5-12 10L8 21", INK, 2)
        + line("M-12 0Q-17 5-12 10L8 21", GOLD, 1.1)
        + arrow((12, 19), (13, 9), -2, width=0.6)
        + at(0, -4, line(wave(-7, 0, 2, 7, 2), INK, 0.8))
    )


def _instructions(page: Page, x: float, y: float, title: str, text: Rich, drawing: str) -> None:
    page.write(Label((x, y, WIDTH - 48, 8), (Span(title),), 16, display=True))
    page.write(Label((x, y + 9, WIDTH - 48, 23), text))
    page.draw((x + WIDTH - 44, y, 44, 32), drawing)


def _page(locale: Locale, x: float, y: float) -> Page:
    page = Page()
    page.scale_bar(x, y + HEIGHT - 3, WIDTH, locale.texts)
    return page


def _key(page: Page, x: float, y: float, locale: Locale) -> None:
    samples = {
        "cut": at(3, 2.5, scissors(), scale=0.7) + cut_line("M7 2.5H18"),
        "fold": fold_line("M1 2.5H18"),
    }
    for i, (name, sample) in enumerate(samples.items()):
        page.draw((x + 62 * i, y, 19, 5), sample)
        page.write(Label((x + 62 * i + 20, y, 40, 5), locale.texts.rich(f"plouf.paper.{name}")))


def _board(theme: Theme, pool: Pool) -> str:
    """The real pool with its trampoline at the top, as large as the page allows."""
    edge, _ = seat_shades(SKY)
    seats = (circle(*pool.seat(space), _SEAT_RADIUS, WHITE, edge) for space in pool.plain_spaces)
    deck = pool.outside(SKY, grown=_WIDER_DECK) + "".join(seats)
    # The extra room is for the outline, and for a trampoline that overhangs the deck.
    length, width = (side + 2 * _WIDER_DECK for side in pool.layout.outside[:2])
    scale = min(_BOARD_HEIGHT / (length + 5), WIDTH / (width + 2))
    words = (at(0, 20 * i, logo(word, 20)) for i, word in enumerate(TITLE.split()))
    return (
        at(0, 0, deck, theme.fittings(pool), turn=90, scale=scale)
        + at(-3, 2, *words, turn=-6)
        + at(-4, 54, beach_ball(), scale=1.9, turn=25)
        + at(2, -30, theme.bath_toy(), scale=0.9)
    )


def _board_page(locale: Locale, theme: Theme, x: float, y: float, spaces: int) -> Page:
    page = _page(locale, x, y)
    board = at(WIDTH / 2, _BOARD_HEIGHT / 2, _board(theme, Pool(spaces)))
    page.draw((x, y, WIDTH, _BOARD_HEIGHT), board)
    page.write(Label((x, y + 232, WIDTH, 10), locale.texts.rich("plouf.paper.board")))
    page.write(Label((x, y + 242.5, WIDTH, 7), locale.texts.rich("plouf.paper.credits"), 8))
    return page


def lay_out(locale: Locale, variant: str, deck: None) -> list[Page]:
    # In the kit's own filaments, since its swimmers can be played on this board, with these coins.
    texts, palette = locale.texts, locale.palette
    theme = theme_of(locale.style, palette, by_figure=locale.by_figure)
    x, y = (locale.paper[0] - WIDTH) / 2, (locale.paper[1] - HEIGHT) / 2
    left, first, second = x + (WIDTH - len(COLORS) * STRIP) / 2, y + 45, y + 45 + 103
    # One number to a row, so that a colour's three have the same neighbours, and a stray
    # sliver from a crooked cut gives no number away.
    rows = [[one for one in SWIMMERS if one.number == number] for number in NUMBERS]

    pages = [_board_page(locale, theme, x, y, RULE_SETS[variant].spaces)]
    for index, row in enumerate(rows):
        if index % 2 == 0:
            pages.append(_page(locale, x, y))
            _key(pages[-1], x, y + 34, locale)
        _swimmer_row(pages[-1], left, (first, second)[index % 2], row, theme)
    _coin_row(pages[-1], left, second, locale, theme)

    drawings = {
        "swimmers": at(19, 30, _folded_swimmer(theme, palette[COLORS[0]])),
        "coins": at(24, 8, _folded_coin()),
    }
    for page, (name, drawing) in zip((pages[1], pages[-1]), drawings.items(), strict=True):
        title, words = texts.plain(f"plouf.paper.{name}_title"), texts.rich(f"plouf.paper.{name}")
        _instructions(page, x, y, title, words, drawing)
    return pages
