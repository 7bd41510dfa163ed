"""The pictures that show no position: the banner, and the contents of the box."""

from collections.abc import Sequence
from itertools import pairwise

from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK, WHITE, darker, lighter
from rules_engine.art.svg import (
    NONE,
    at,
    box,
    circle,
    ellipse,
    line,
    logo,
    path,
    picture,
    polygon,
    wave,
)
from rules_engine.art.symbols import sparkle
from rules_engine.base.palette import COLORS, NEUTRAL, Palette, polar
from rules_engine.plouf.art.pieces import (
    DEEP_WATER,
    FOAM,
    WATER,
    Pose,
    coin_back,
    coin_face,
    floating,
    splashing,
    swimmer,
    underside,
)
from rules_engine.plouf.art.pool import TITLE, TRAMPOLINE_RED, Pool
from rules_engine.plouf.components import NUMBERS

SKY = "#fff3c9"


def side_trampoline() -> str:
    """As the players see it, with the middle of its mat at the origin."""
    springs = "".join(
        f"M{x:.1f} {y * 0.4:.1f}l{x / 5:.1f} {y * 0.08:.1f}"
        for x, y in (polar(9, a) for a in range(0, 360, 20))
    )
    return (
        path("M-13 0V2.2A13 5.4 0 0 0 13 2.2V0Z", darker(TRAMPOLINE_RED, 0.3))
        + ellipse(0, 0, 13, 5.4, TRAMPOLINE_RED)
        + ellipse(0, 0, 10.9, 4.3, WHITE, INK, 0.4)
        + line(springs, INK, 0.45)
        + ellipse(0, 0, 8.8, 3.3, darker(DEEP_WATER, 0.7), INK, 0.4)
    )


def _bunting(palette: Palette, left: float, right: float) -> str:
    flags = round((right - left) / 6)
    points = [
        (left + (right - left) * i / flags, 18 * i / flags * (1 - i / flags))
        for i in range(flags + 1)
    ]
    return "".join(
        polygon(
            (a, b, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2 + 4.6)),
            palette[COLORS[i % len(COLORS)]].shade,
            INK,
            0.3,
        )
        for i, (a, b) in enumerate(pairwise(points))
    )


def beach_ball() -> str:
    return (
        circle(0, 0, 5, WHITE, NONE)
        + path("M0-5A5 5 0 0 0 0 5Q-4.6 0 0-5Z", TRAMPOLINE_RED, NONE)
        + path("M0-5A5 5 0 0 1 0 5Q4.6 0 0-5Z", GOLD, NONE)
        + line("M0-5Q-4.6 0 0 5Q4.6 0 0-5", INK, 0.35)
        + circle(0, 0, 5, NONE, INK, 0.5)
    )


def banner(palette: Palette) -> Picture:
    red, orange, yellow, green, blue, purple = (palette[name] for name in COLORS)
    rays = (
        polygon(((0, 0), polar(130, a), polar(130, a + 7.5)), lighter(GOLD, 0.55), NONE)
        for a in range(180, 360, 15)
    )
    return picture(
        190,
        40,
        box(0, 0, 190, 40, SKY, NONE),
        at(95, 34, *rays),
        _bunting(palette, -2, 46),
        _bunting(palette, 144, 192),
        path(wave(-6, 27.5, 13, 16, 2.6) + "V41H-6Z", DEEP_WATER, NONE),
        path(wave(-14, 30.5, 11, 20, 3) + "V41H-14Z", WATER, FOAM, 0.7),
        at(12, 31, floating(green, "rest"), scale=0.66, turn=-6),
        at(33, 31.5, splashing(red, -12), scale=0.76),
        at(94, 15.4, logo(TITLE, 17.5), turn=-3),
        at(131, 34, floating(purple), scale=0.38, turn=5),
        at(118, 30, beach_ball(), scale=0.62, turn=25),
        box(164, 29, 30, 14, palette[NEUTRAL].shade, INK, 0.45, radius=2.5),
        at(178, 31.5, side_trampoline(), scale=0.72),
        line("M175 29.5v-2M178 29v-2.4M181 29.5v-2", INK, 0.45),
        at(177, 25.5, swimmer(yellow, "cheer"), scale=0.62, turn=9),
        at(159, 27, swimmer(blue, "fall"), scale=0.58, turn=-16),
        at(148, 34.5, floating(orange, "rest"), scale=0.38, turn=-5),
        *(at(x, y, sparkle(r, WHITE)) for x, y, r in ((53, 4, 2), (112, 3.4, 1.5))),
    )


def bathers(palette: Palette) -> Picture:
    """Everybody in the water, at the end of the party."""
    poses: tuple[Pose, ...] = ("cheer", "rest", "fall")
    row = (
        at(
            20 + 30 * i,
            28 + 3 * (i % 2),
            floating(palette[name], poses[i % 3]),
            turn=(-7, 6)[i % 2],
        )
        for i, name in enumerate(COLORS)
    )
    water = path(wave(0, 22, 10, 19, 3.5) + "V32Q190 39 183 39H7Q0 39 0 32Z", WATER, NONE)
    return picture(190, 39, water, *row)


def line_up(palette: Palette, colors: Sequence[str]) -> Picture:
    row = (at(13 + 26 * i, 29, swimmer(palette[name], "cheer")) for i, name in enumerate(colors))
    return picture(26 * len(colors), 30.5, *row)


def swimmers(palette: Palette) -> Picture:
    """One of each colour, and the numbers that hide under them."""
    row = (at(11 + 20.5 * i, 29, swimmer(palette[name])) for i, name in enumerate(COLORS))
    spots = ((135, 8), (151, 10.5), (141.5, 22.6))
    bases = (
        at(*spot, underside(palette[COLORS[-1]], number), scale=0.73)
        for spot, number in zip(spots, NUMBERS, strict=True)
    )
    return picture(159, 30.5, *row, *bases)


def coins(palette: Palette) -> Picture:
    neutral = palette[NEUTRAL].shade
    face = coin_face(palette[COLORS[0]], neutral)
    return picture(50, 30, at(35, 15, coin_back(neutral)), at(15, 15, face))


def board(palette: Palette, spaces: int) -> Picture:
    return picture(176, 144, Pool(spaces).drawn(palette[NEUTRAL].shade), origin=(89, 72))


def lid(palette: Palette, spaces: int) -> Picture:
    return picture(176, 144, Pool(spaces).lid(palette[NEUTRAL].shade), origin=(88, 72))
