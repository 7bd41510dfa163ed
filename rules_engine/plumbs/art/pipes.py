"""Pipes, and the pipe cards. A card is centred on the origin, and measured in millimetres."""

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
from rules_engine.art.symbols import badge, sparkle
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

#: For each shape as `SHAPES` has it: the runs of its pipe, and where its badge sits.
_RUNS: dict[str, tuple[tuple[str, ...], Point]] = {
    "cap": (("M0-25V4",), (0, 0)),
    "straight": (("M0-25V25",), (0, 0)),
    "bend": (("M0-25V-15A15 15 0 0 0 15 0H25",), (4.4, -4.4)),
    "tee": (("M25 0H0", "M0-25V25"), (0, 0)),
    "cross": (("M-25 0H25", "M0-25V25"), (0, 0)),
}


def pipe(runs: tuple[str, ...], shade: str, bore: float = _BORE, stripes: str = "") -> str:
    """Pipes that merge where they meet. They shine along the middle, so any turn looks right."""
    data = "".join(runs)
    return square_ended(
        line(data, INK, bore * 1.1),
        line(data, darker(shade, 0.2), bore),
        line(data, shade, bore * 0.74),
        stripes or line(data, lighter(shade, 0.42), bore * 0.2),
    )


def collar(bore: float = _BORE) -> str:
    """A nut across an upright pipe, centred on the origin."""
    nut = box(-10.6, -2.2, 21.2, 4.4, STEEL, INK, 0.8, radius=1.1)
    facets = box(-4, -1.8, 8, 3.6, lighter(STEEL, 0.65), NONE) + line("M-4-2V2M4-2V2", INK, 0.5)
    return at(0, 0, nut, facets, scale=bore / _BORE)


def _joint() -> str:
    """At the top edge. Its thread runs straight off the card, to meet its neighbour's."""
    return square_ended(
        line(trace("M", 0, -HALF, "v", 6), INK, _BORE + 0.8),
        line(trace("M", 0, -HALF, "v", 6), STEEL, _BORE - 0.8),
        line(trace("M", 0, -HALF, "v", 6), lighter(STEEL, 0.65), 5),
        line("M-8-30.2H8M-8-28.7H8", INK, 0.4),
    ) + at(0, -25, collar())


def _rainbow(runs: tuple[str, ...], palette: Palette) -> str:
    band = 4.2
    dashes = (trace(0, band * i, band, band * (len(COLORS) - 1 - i)) for i in range(len(COLORS)))
    return "".join(
        line(run, palette[name].shade, _BORE, dash)
        for dash, name in zip(dashes, COLORS, strict=True)
        for run in runs
    )


def _badge(color: str, palette: Palette) -> str:
    bolts = "".join(circle(*polar(10.7, angle), 0.7, INK, NONE) for angle in range(0, 360, 45))
    flange = circle(0, 0, 12.4, WHITE, INK, 0.8) + bolts
    if color == MULTI:
        return flange + circle(0, 0, 9, INK) + at(0, 0, sparkle(7), turn=45) + sparkle(8.2, WHITE)
    if color == GREY:
        nut = polygon((polar(8.6, angle) for angle in range(0, 360, 60)), STEEL, INK, 0.8)
        return flange + nut + circle(0, 0, 3.8, _LEAD, INK, 0.8)
    return flange + badge(palette[color], 8.7)


def wall(width: float, height: float, tile: float, shade: str = WALL, grout: str = GROUT) -> str:
    """Bathroom tiles, from the origin to the right and down."""
    across = (trace("M", 0, tile * i, "h", width) for i in range(1, round(height / tile)))
    down = (trace("M", tile * i, 0, "v", height) for i in range(1, round(width / tile)))
    joints = square_ended(line("".join((*across, *down)), grout, 0.4))
    return box(0, 0, width, height, shade, NONE) + joints


def blank_card() -> str:
    return at(-HALF, -HALF, wall(CARD, CARD, CARD / 6))


def _points(card: Card) -> str:
    digits = f"{card.points}"
    tag = box(-8.4, -5, 16.8, 10, GOLD if card.points else WHITE, INK, 0.7, radius=5)
    # The line tells 600 from 009 when the card lies the other way up.
    underline = line("M-2.6 3.4H2.6", INK, 0.5)
    return tag + lettering(digits, 0, -0.6, min(7.2, 23 / len(digits))) + underline


def pipe_card(card: Card, palette: Palette, joints: str | None = None) -> str:
    """A pipe card, turned so that it has these joints."""
    shape, color = card.shape or "", card.color or ""
    runs, middle = _RUNS[shape]
    shade = palette[color].shade if color in COLORS else _LEAD
    stripes = _rainbow(runs, palette) if color == MULTI else ""
    quarters = next(n for n in range(4) if turned(SHAPES[shape], n) == (joints or card.joints))
    plug = path("M-11 3H11V9Q11 17 0 17T-11 9Z", STEEL, INK, 0.8) if shape == "cap" else ""
    ends = (at(0, 0, _joint(), turn=90 * SIDES.index(side)) for side in card.joints)
    # The badge and the points stay upright, so that a turned card in a picture is easy to read.
    body = at(
        0,
        0,
        pipe(runs, shade, stripes=stripes),
        plug,
        *ends,
        at(*middle, _badge(color, palette), scale=0.88, turn=-90 * quarters),
        turn=90 * quarters,
    )
    score = "" if color == GREY else at(-20.6, -22.5, _points(card))
    return blank_card() + body + score + at(0, 0, score, turn=180)


def cut_out(face: str) -> str:
    """A card as it lies on the table."""
    return face + box(-HALF, -HALF, CARD, CARD, NONE, INK, 1, radius=1.5)
