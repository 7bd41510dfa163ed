"""The banner and the portrait of Plumbs and Play, and the back of its cards."""

import math
from itertools import product

from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK, NO, WHITE, lighter
from rules_engine.art.svg import (
    NONE,
    at,
    box,
    circle,
    ellipse,
    lettering,
    line,
    logo,
    mirrored,
    path,
    picture,
    trace,
    wave,
)
from rules_engine.art.symbols import duck
from rules_engine.base.palette import COLORS, Palette
from rules_engine.games import GAMES
from rules_engine.plumbs.art.pipes import CARD, ON_SCREEN, STEEL, CardStyle, collar, pipe, wall
from rules_engine.plumbs.art.tools import TEAL

TITLE = GAMES["plumbs"].title
MINT = "#b6e3de"
_WATER = "#6cc9f2"
_LOOP = "M0-23H15A8 8 0 0 1 23-15V15A8 8 0 0 1 15 23H-15A8 8 0 0 1-23 15V-15A8 8 0 0 1-15-23Z"
#: Along one side of a card.
_MAZE_TILES = 14


def _drip() -> str:
    """A drop of water with a face, 12 wide."""
    return (
        path("M0-10Q2-5 5-1A6.1 6.1 0 1 1-5-1Q-2-5 0-10Z", _WATER)
        + line("M-3-1.6Q-2-3-1.2-4.2", WHITE, 0.8)
        + mirrored(ellipse(2.1, 1.4, 0.8, 1.1, INK, NONE), circle(3.8, 3.8, 0.9, "#ff9fb0", NONE))
        + path("M-1.7 3.8H1.7Q1.5 6.2 0 6.2T-1.7 3.8Z", INK, INK, 0.3)
    )


def _valve() -> str:
    spokes = line("M-5 0H5M0-5V5", INK, 2) + circle(0, 0, 5.4, NONE, INK, 2.6)
    wheel = line("M-5 0H5M0-5V5", NO, 1) + circle(0, 0, 5.4, NONE, NO, 1.6)
    return spokes + wheel + circle(0, 0, 1.6, STEEL, INK, 0.5)


def _gauge() -> str:
    dial = circle(0, 0, 5.6, STEEL, INK, 0.5) + circle(0, 0, 4.4, WHITE, INK, 0.4)
    marks = line("M-3 1A3.1 3.1 0 1 1 3 1", INK, 0.6, "0.01 1.5")
    return dial + marks + line("M0 0 2.2-2", NO, 0.8) + circle(0, 0, 0.8, INK, NONE)


def _bubbles(*spots: tuple[float, float, float]) -> str:
    return "".join(circle(x, y, r, lighter(_WATER, 0.75), WHITE, 0.4) for x, y, r in spots)


def banner(palette: Palette) -> Picture:
    red, orange, yellow, green, blue, purple = (palette[name].shade for name in COLORS)
    runs = (
        ("M-1 24H22A6 6 0 0 0 28 18V-1", yellow),
        ("M10-1V3A6 6 0 0 1 4 9H-1", purple),
        ("M15 38V20A6 6 0 0 1 21 14H22", red),
        ("M191 26H183A6 6 0 0 0 177 32V38", orange),
        ("M191 7H168A6 6 0 0 0 162 13V14", green),
        ("M181-1V20A6 6 0 0 0 187 26H191", blue),
    )
    nuts = (
        (28, 4, 0),
        (5, 24, 90),
        (15, 30, 0),
        (162, 14.5, 0),
        (173, 7, 90),
        (181, 16, 0),
        (10, 1.5, 0),
    )
    return picture(
        190,
        40,
        wall(190, 40, 10, MINT, lighter(MINT, 0.5)),
        *(pipe((run,), shade, 5) for run, shade in runs),
        *(at(x, y, collar(5), turn=turn) for x, y, turn in nuts),
        at(25, 14, _valve(), scale=0.9, turn=20),
        at(181, 25, _gauge()),
        at(162, 26, _drip(), scale=0.85, turn=4),
        at(143, 29.5, duck(), scale=0.72, turn=5),
        path(wave(-4, 34.5, 14, 14, 2.2) + "V44H-4Z", _WATER, WHITE, 0.7),
        _bubbles(
            (130, 30, 1.6),
            (126, 27.5, 1),
            (154, 4, 1.4),
            (38, 29, 1.8),
            (42, 26.5, 1),
            (37, 4, 1.2),
        ),
        at(95, 15, logo(TITLE, 15), turn=-2.5),
    )


def portrait(palette: Palette) -> Picture:
    runs = (
        ("M-1 25H13A6 6 0 0 0 19 19V14A6 6 0 0 1 25 8H34", "red"),
        ("M34 8H45A6 6 0 0 1 51 14V33", "blue"),
    )
    return picture(
        64,
        32,
        wall(64, 32, 8, MINT, lighter(MINT, 0.5)),
        *(pipe((run,), palette[color].shade, 5) for run, color in runs),
        *(at(x, y, collar(5), turn=turn) for x, y, turn in ((6, 25, 90), (51, 26, 0))),
        at(34, 8, collar(5), turn=90),
        at(35, 25, duck(), scale=0.9),
        _bubbles((8, 9, 2.6), (4, 14, 1.4), (59, 7, 2)),
    )


def _maze(reach: float) -> str:
    """A tangle of thin pipes that repeats from card to card, and hides the front's lines."""
    pitch = CARD / _MAZE_TILES
    half, tiles = pitch / 2, math.ceil(reach / pitch)
    bends = []
    for column, row in product(range(-tiles, tiles), repeat=2):
        # Squares modulo a prime look random, and are the same on every machine.
        index = column % _MAZE_TILES + _MAZE_TILES * (row % _MAZE_TILES)
        sweep = pow(index + 20, 2, 211) % 2
        x, y, way = (column + 0.5) * pitch, row * pitch, half if sweep else -half
        bends.append(trace("M", x, y, "a", half, half, 0, 0, 1 - sweep, way, half))
        bends.append(trace("M", x, y + pitch, "a", half, half, 0, 0, 1 - sweep, -way, -half))
    return line("".join(bends), TEAL, 0.42)


def _plain_title() -> str:
    first, rest = TITLE.split(" ", 1)
    return lettering(first, 0, -3.4, 8.4, TEAL) + lettering(rest, 0, 3.8, 6.4, TEAL)


def _low_ink_back(style: CardStyle) -> str:
    sign = box(-17.5, -9, 35, 18, WHITE, TEAL, 0.6, radius=5)
    crew = at(6, -14.2, duck(), scale=0.62) + at(-14, 12, _drip(), scale=0.55, turn=-8)
    middle = at(0, 1.5, sign, _plain_title(), crew, turn=-4)
    return style.ground(WHITE) + _maze(style.reach) + middle


def _pipe_frame() -> str:
    nuts = (at(0, 0, at(23, 0, collar(4.6)), turn=angle) for angle in range(0, 360, 90))
    return pipe((_LOOP,), GOLD, 4.6) + "".join(nuts)


def card_back(style: CardStyle = ON_SCREEN) -> str:
    """Its edge has no border, so that backs that print a little askew still look alike."""
    if style.low_ink:
        return _low_ink_back(style)
    first, rest = TITLE.split(" ", 1)
    return (
        style.ground(MINT)
        + path(_LOOP, TEAL, NONE)
        + _pipe_frame()
        + at(0, -11.5, logo(first, 9.4), turn=-4)
        + at(0, -2.4, logo(rest, 7.2), turn=-4)
        + at(5, 11.5, duck(), scale=0.66)
        + at(-10, 12.5, _drip(), scale=0.62, turn=-8)
    )


def booklet_cover() -> str:
    """As large as a card, with room for words below the middle."""
    title = at(0, -13.5, _plain_title(), turn=-4)
    crew = at(11.5, 17.8, duck(), scale=0.55) + at(-14, 18.2, _drip(), scale=0.5, turn=-8)
    return at(0, 0, _pipe_frame(), scale=1.08) + title + crew
