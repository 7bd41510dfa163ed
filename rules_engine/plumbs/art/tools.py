"""The toolbox cards and the specials. Each drawing is about 36 wide, centred on the origin."""

from rules_engine.art.shades import GOLD, INK, NO, WHITE, darker, lighter
from rules_engine.art.svg import NONE, at, box, circle, lettering, line, path, trace, tube
from rules_engine.art.symbols import arrow, burst, sparkle
from rules_engine.plumbs import cards
from rules_engine.plumbs.art.pipes import HALF, STEEL, CardStyle, blank_card

TEAL = "#0b7d75"
_TOOLBOX = "#c9451e"
_SPECIAL = "#5b4bc4"
_FRAME_PEN = 1.2


def _hacksaw() -> str:
    teeth = trace("M", -14, 3.6, "H", 10, "v", 3, *("l", -1, 1.8, -1, -1.8) * 12, "Z")
    grip = path("M9-7H14Q19 0 17 9H9ZM12-2V5H14Q14.6 1 13.2-2Z", NO)
    return at(
        -1, 0, path(teeth, WHITE), tube("M-14.5 5V-2Q-14.5-6-10-6H10", STEEL, 2.4), grip, turn=-14
    )


def _wrench() -> str:
    jaw = path("M-3-17.6A7.6 7.6 0 1 0 3-17.6V-11L0-9-3-11Z", STEEL)
    handle = box(-3.2, 0, 6.4, 17, "#2f8fdd", radius=3.2) + circle(0, 13.6, 1.3, WHITE)
    return at(0, 0, box(-2.4, -6, 4.8, 9, STEEL), jaw, handle, turn=50)


def _padlock() -> str:
    hole = circle(0, 3.4, 2.2, INK) + path("M-1 4-1.6 9H1.6L1 4Z", INK)
    body = box(-10, -3, 20, 16, GOLD, radius=3) + line("M-7 0V10", lighter(GOLD, 0.7), 1.4)
    return at(0, 0.6, tube("M-6-2V-7A6 6 0 0 1 6-7V-2", STEEL, 2.8), body, hole)


def _key() -> str:
    blade = path("M-4-2H15L17 0 15 2V7H12V4.6H9.6V7H6.6V2H-4Z", GOLD)
    bow = circle(-9.5, 0, 7.4, GOLD) + circle(-11, 0, 2.8, WHITE)
    return at(0, 0, blade, bow, line("M-1 0H12", darker(GOLD, 0.3)), turn=-25)


def _little_card(x: float, y: float, turn: float, fill: str = TEAL, mark: str = "") -> str:
    face = box(-6.5, -6.5, 13, 13, fill, radius=1.6)
    frame = box(-4.6, -4.6, 9.2, 9.2, NONE, WHITE, 0.6, radius=1)
    return at(x, y, face, lettering(mark, 0, 0, 11) if mark else frame, turn=turn)


def _swap() -> str:
    hands = (
        _little_card(x + dx, 0, turn, fill)
        for x, fill in ((-10, TEAL), (10, GOLD))
        for dx, turn in ((-1, -14), (1, 6))
    )
    return (
        "".join(hands)
        + arrow((-8, -10), (7, -10.5), 3, width=1.1)
        + arrow((8, 10), (-7, 10.5), 3, width=1.1)
    )


def _steal() -> str:
    fan = (_little_card(x, y, turn) for x, y, turn in ((-12, 7, -22), (-6, 5, -6), (0, 6.5, 12)))
    return (
        "".join(fan) + _little_card(11, -6, 14, GOLD, "?") + arrow((-7, -5), (1, -10), 2, width=1.1)
    )


def _draw() -> str:
    pile = _little_card(-9, 2, -16) + _little_card(-4, -1, 5)
    return pile + lettering("+2", 8, 3, 16, GOLD, INK)


_DRAWINGS = {
    cards.HACKSAW: _hacksaw,
    cards.WRENCH: _wrench,
    cards.PADLOCK: _padlock,
    cards.KEY: _key,
    cards.SWAP: _swap,
    cards.STEAL: _steal,
    cards.DRAW: _draw,
}


def _shade(kind: str) -> str:
    return _TOOLBOX if kind in cards.TOOLS else _SPECIAL


def _showpiece(kind: str, low_ink: bool = False) -> str:
    """Tools stand on a cog and specials on a disc, which tells them apart without colour."""
    fill, rim = (
        (NONE, lighter(_shade(kind), 0.6)) if low_ink else (lighter(_shade(kind), 0.78), NONE)
    )
    behind = burst(16, fill, 14, rim) if kind in cards.TOOLS else circle(0, 0, 14.5, fill, rim)
    return behind + at(0, 0, _DRAWINGS[kind](), scale=0.8 if low_ink else 0.95)


def _frame(kind: str, pen: float = _FRAME_PEN) -> str:
    return box(3 - HALF, 3 - HALF, 2 * HALF - 6, 2 * HALF - 6, WHITE, _shade(kind), pen, radius=4)


def action_scale(style: CardStyle) -> float:
    """How much an action card's frame, and all within it, shrinks to keep the margin."""
    return min(1, (HALF - style.margin) / (HALF - 3 + _FRAME_PEN / 2))


def title_ink(kind: str, style: CardStyle) -> str:
    return _shade(kind) if style.low_ink else WHITE


def action_card(kind: str, style: CardStyle) -> str:
    """With a band at the top for its name, and room at the bottom for what it does."""
    if style.low_ink:
        frame = _frame(kind, 0.4) + line("M-22-18.4H22", _shade(kind), 0.6, "0.01 2")
    else:
        band = "M-28.5-18V-24.5Q-28.5-28.5-24.5-28.5H24.5Q28.5-28.5 28.5-24.5V-18Z"
        frame = _frame(kind) + path(band, _shade(kind), NONE)
    stars = (at(x, y, sparkle(r)) for x, y, r in ((-22, -10, 2.6), (22, 7, 2.2), (23, -12, 1.5)))
    showpiece = at(0, -1.6, _showpiece(kind, style.low_ink), scale=0.96)
    return blank_card(style) + at(0, 0, frame, *stars, showpiece, scale=action_scale(style))


def action_token(kind: str) -> str:
    """The card without its words, for a small picture."""
    return at(0, 0, _frame(kind), scale=1.08) + at(0, 0, _showpiece(kind), scale=1.55)
