"""Pipes, and the pipe cards. A card is centred on the origin, and measured in millimetres."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.art.shades import GOLD, INK, WHITE, darker, lighter
from rules_engine.art.svg import (
    NONE,
    at,
    box,
    circle,
    lettering,
    line,
    path,
    polygon,
    square_ended,
    trace,
)
from rules_engine.art.symbols import badge, emblem, sparkle
from rules_engine.base.geometry import Point, polar
from rules_engine.base.palette import COLORS, Palette
from rules_engine.plumbs.cards import GREY, MULTI, SHAPES, SIDES, Card, turned

CARD = 63
HALF = CARD / 2
WALL = "#f1faf7"
GROUT = "#d3ebe4"
STEEL = "#c9d2dc"
_LEAD = "#97a1ad"
_BORE = 16
#: From the card's middle line to where a joint's nut ends.
_NUT_REACH = 11.6


@dataclass(frozen=True)
class CardStyle:
    """How a card is drawn for print. Lengths shrink and grow with the card."""

    #: How far the ground and the joints run past the edge.
    bleed: float = 0
    #: How far all else stays from the edge.
    margin: float = 2.1
    low_ink: bool = False

    @property
    def reach(self) -> float:
        """From the middle to the end of the bleed."""
        return HALF + self.bleed

    def ground(self, shade: str) -> str:
        return box(-self.reach, -self.reach, 2 * self.reach, 2 * self.reach, shade, NONE)


ON_SCREEN = CardStyle()

#: For each shape as `SHAPES` has it: the runs of its pipe, and where its badge sits.
_RUNS: dict[str, tuple[tuple[str, ...], Point]] = {
    "cap": (("M0-25V4",), (0, 0)),
    "straight": (("M0-25V25",), (0, 0)),
    "bend": (("M0-25V-15A15 15 0 0 0 15 0H25",), (4.4, -4.4)),
    "tee": (("M25 0H0", "M0-25V25"), (0, 0)),
    "cross": (("M-25 0H25", "M0-25V25"), (0, 0)),
}
_PLUG = "M-11 3H11V9Q11 17 0 17T-11 9Z"


def pipe(runs: tuple[str, ...], shade: str, bore: float = _BORE, stripes: str = "") -> str:
    """Pipes that merge where they meet. They shine along the middle, so any turn looks right."""
    data = "".join(runs)
    return square_ended(
        line(data, INK, bore * 1.1),
        line(data, darker(shade, 0.2), bore),
        line(data, shade, bore * 0.74),
        stripes or line(data, lighter(shade, 0.42), bore * 0.2),
    )


def _outlined_pipe(runs: tuple[str, ...], shades: Sequence[str]) -> str:
    """Its full colour is only a band along each side, and it pales towards the middle."""
    bands = (
        _striped(runs, [lighter(shade, paler) for shade in shades], _BORE - narrower)
        for paler, narrower in ((0, 0), (0.7, 2.2), (0.92, 7))
    )
    return square_ended(line("".join(runs), INK, _BORE + 0.7), *bands)


def collar(bore: float = _BORE) -> str:
    """A nut across an upright pipe, centred on the origin."""
    nut = box(-10.6, -2.2, 21.2, 4.4, STEEL, INK, 0.8, radius=1.1)
    facets = box(-4, -1.8, 8, 3.6, lighter(STEEL, 0.65), NONE) + line("M-4-2V2M4-2V2", INK, 0.5)
    return at(0, 0, nut, facets, scale=bore / _BORE)


def _joint(style: CardStyle) -> str:
    """At the top edge. Its thread runs off the card, and goes on as its neighbour's does."""
    run = trace("M", 0, -style.reach, "V", -25)
    turns = (y for y in (-2.8, -1.3, 1.3, 2.8) if y > -style.bleed)
    thread = "".join(trace("M", -8, y - HALF, "H", 8) for y in turns)
    if style.low_ink:
        nut = box(-10.6, -27.2, 21.2, 4.4, WHITE, INK, 0.4, radius=1.1)
        tube = line(run, INK, _BORE + 0.8) + line(run, WHITE, _BORE - 0.2)
        return square_ended(tube, line(thread, INK, 0.2), nut, line("M-4-27v4M4-27v4", INK, 0.25))
    return square_ended(
        line(run, INK, _BORE + 0.8),
        line(run, STEEL, _BORE - 0.8),
        line(run, lighter(STEEL, 0.65), 5),
        line(thread, INK, 0.4),
    ) + at(0, -25, collar())


def _striped(runs: tuple[str, ...], shades: Sequence[str], width: float = _BORE) -> str:
    """Rings of these shades, along a pipe."""
    if not shades[1:]:
        return line("".join(runs), shades[0], width)
    band = 4.2
    dashes = (trace(0, band * i, band, band * (len(shades) - 1 - i)) for i in range(len(shades)))
    return "".join(
        line(run, shade, width, dash)
        for dash, shade in zip(dashes, shades, strict=True)
        for run in runs
    )


def _hexagon(fill: str, pen: float) -> str:
    return polygon((polar(8.6, angle) for angle in range(0, 360, 60)), fill, INK, pen)


def _badge(color: str, palette: Palette) -> str:
    bolts = "".join(circle(*polar(10.7, angle), 0.7, INK, NONE) for angle in range(0, 360, 45))
    flange = circle(0, 0, 12.4, WHITE, INK, 0.8) + bolts
    if color == MULTI:
        return flange + circle(0, 0, 9, INK) + at(0, 0, sparkle(7), turn=45) + sparkle(8.2, WHITE)
    if color == GREY:
        return flange + _hexagon(STEEL, 0.8) + circle(0, 0, 3.8, _LEAD, INK, 0.8)
    return flange + badge(palette[color], 8.7)


def _outlined_badge(color: str, palette: Palette) -> str:
    """The emblem has the colour, and its ground has none."""
    bolts = "".join(circle(*polar(10.7, angle), 0.45, INK, NONE) for angle in range(0, 360, 45))
    flange = circle(0, 0, 12.4, WHITE, INK, 0.45) + bolts
    if color == MULTI:
        return flange + at(0, 0, sparkle(8), turn=45) + sparkle(9.2, INK)
    if color == GREY:
        return flange + _hexagon(WHITE, 0.5) + circle(0, 0, 3.8, STEEL, INK, 0.5)
    return flange + emblem(palette[color], 7.6, palette[color].shade, INK)


def wall(width: float, height: float, tile: float, shade: str = WALL, grout: str = GROUT) -> str:
    """Bathroom tiles, from the origin to the right and down."""
    across = (trace("M", 0, tile * i, "h", width) for i in range(1, round(height / tile)))
    down = (trace("M", tile * i, 0, "v", height) for i in range(1, round(width / tile)))
    joints = square_ended(line("".join((*across, *down)), grout, 0.4))
    return box(0, 0, width, height, shade, NONE) + joints


def blank_card(style: CardStyle) -> str:
    if style.low_ink:
        return style.ground(WHITE)
    # There is no grout along the edges, where a miscut would show it.
    lines = (trace("M", -style.reach, CARD / 6 * i, "H", style.reach) for i in range(-2, 3))
    grout = square_ended(line("".join(lines), GROUT, 0.4))
    return style.ground(WALL) + grout + at(0, 0, grout, turn=90)


def _points(card: Card, style: CardStyle) -> str:
    """In the top left corner, between the margin and the nut of a joint."""
    digits, (width, height) = f"{card.points}", (16.8, 10)
    fill, pen = (WHITE, 0.3) if style.low_ink else (GOLD, 0.7)
    tag = box(-width / 2, -5, width, height, fill if card.points else WHITE, INK, pen, radius=5)
    # The line tells 600 from 009 when the card lies the other way up.
    underline = line("M-2.6 3.4H2.6", INK, 0.5)
    number = lettering(digits, 0, -0.6, min(7.2, 23 / len(digits)))
    room = HALF - style.margin
    scale = min(1, (room - _NUT_REACH) / (width + pen))
    x, y = _NUT_REACH + scale * (width + pen) / 2, min(22.5, room - scale * (height + pen) / 2)
    return at(-x, -y, tag, number, underline, scale=scale)


def pipe_card(
    card: Card, palette: Palette, joints: str | None = None, style: CardStyle = ON_SCREEN
) -> str:
    """A pipe card, turned so that it has these joints."""
    shape, color = card.shape or "", card.color or ""
    runs, middle = _RUNS[shape]
    shade = palette[color].shade if color in COLORS else _LEAD
    shades = [palette[name].shade for name in COLORS] if color == MULTI else [shade]
    quarters = next(n for n in range(4) if turned(SHAPES[shape], n) == (joints or card.joints))
    if style.low_ink:
        tube, sign = _outlined_pipe(runs, shades), _outlined_badge(color, palette)
        plug = path(_PLUG, WHITE, INK, 0.4)
    else:
        stripes = _striped(runs, shades) if color == MULTI else ""
        tube, sign = pipe(runs, shade, stripes=stripes), _badge(color, palette)
        plug = path(_PLUG, STEEL, INK, 0.8)
    ends = (at(0, 0, _joint(style), turn=90 * SIDES.index(side)) for side in card.joints)
    # The badge and the points stay upright, so that a turned card is easy to read.
    body = at(
        0,
        0,
        tube,
        plug if shape == "cap" else "",
        *ends,
        at(*middle, sign, scale=0.88, turn=-90 * quarters),
        turn=90 * quarters,
    )
    score = "" if color == GREY else _points(card, style)
    return blank_card(style) + body + score + at(0, 0, score, turn=180)


def cut_out(face: str) -> str:
    """A card as it lies on the table."""
    return face + box(-HALF, -HALF, CARD, CARD, NONE, INK, 1, radius=1.5)
