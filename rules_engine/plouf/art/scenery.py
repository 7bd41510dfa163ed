"""The pictures that show no position: the banner, the portrait, and the contents of the box."""

from collections.abc import Sequence
from itertools import pairwise

from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK, WHITE, lighter
from rules_engine.art.svg import NONE, at, box, circle, line, logo, path, picture, polygon, wave
from rules_engine.art.symbols import sparkle
from rules_engine.base.geometry import polar
from rules_engine.base.palette import COLORS, Palette
from rules_engine.plouf.art.pieces import (
    CORAL,
    DEEP_WATER,
    FOAM,
    WATER,
    Pose,
    coin_back,
    underside,
)
from rules_engine.plouf.art.pool import TITLE, Pool
from rules_engine.plouf.art.theme import Theme
from rules_engine.plouf.components import NUMBERS

SKY = "#fff3c9"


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
        + path("M0-5A5 5 0 0 0 0 5Q-4.6 0 0-5Z", CORAL, NONE)
        + path("M0-5A5 5 0 0 1 0 5Q4.6 0 0-5Z", GOLD, NONE)
        + line("M0-5Q-4.6 0 0 5Q4.6 0 0-5", INK, 0.35)
        + circle(0, 0, 5, NONE, INK, 0.5)
    )


def portrait(theme: Theme) -> Picture:
    """Three swimmers by the water."""
    places = (("red", 14), ("yellow", 38), ("green", 62))
    return picture(
        76,
        38,
        box(0, 0, 76, 38, SKY, NONE),
        path(wave(-6, 27, 7, 14, 2.6) + "V39H-6Z", WATER, FOAM, 0.7),
        *(at(x, 34.5, theme.swimmer(color)) for color, x in places),
    )


def banner(theme: Theme) -> Picture:
    rays = (
        polygon(((0, 0), polar(130, a), polar(130, a + 7.5)), lighter(GOLD, 0.55), NONE)
        for a in range(180, 360, 15)
    )
    return picture(
        190,
        40,
        box(0, 0, 190, 40, SKY, NONE),
        at(95, 34, *rays),
        _bunting(theme.palette, -2, 46),
        _bunting(theme.palette, 144, 192),
        path(wave(-6, 27.5, 13, 16, 2.6) + "V41H-6Z", DEEP_WATER, NONE),
        path(wave(-14, 30.5, 11, 20, 3) + "V41H-14Z", WATER, FOAM, 0.7),
        at(12, 31, theme.floating("green", "rest"), scale=0.66, turn=-6),
        at(33, 31.5, theme.splashing("red", -12), scale=0.72),
        at(94, 15.4, logo(TITLE, 17.5), turn=-3),
        at(128, 35, theme.floating("yellow"), scale=0.44, turn=5),
        at(115, 30, beach_ball(), scale=0.62, turn=25),
        box(167, 29, 30, 14, theme.neutral, INK, 0.45, radius=2.5),
        at(178, 33.6, theme.trampoline_from_side(), scale=0.72),
        line("M175 29.5v-2M178 29v-2.4M181 29.5v-2", INK, 0.45),
        at(177.5, 25.5, theme.swimmer("purple", "cheer"), scale=0.62, turn=9),
        at(160, 25, theme.swimmer("blue", "fall"), scale=0.58, turn=-16),
        at(149, 35.5, theme.floating("orange", "rest"), scale=0.48, turn=-5),
        *(at(x, y, sparkle(r, WHITE)) for x, y, r in ((53, 4, 2), (112, 3.4, 1.5))),
    )


def bathers(theme: Theme) -> Picture:
    """Everybody in the water, at the end of the party."""
    poses: tuple[Pose, ...] = ("cheer", "rest", "fall")
    row = (
        at(
            20 + 30 * i,
            28 + 3 * (i % 2),
            theme.floating(name, poses[i % 3]),
            turn=(-7, 6)[i % 2],
        )
        for i, name in enumerate(COLORS)
    )
    water = path(wave(0, 22, 10, 19, 3.5) + "V32Q190 39 183 39H7Q0 39 0 32Z", WATER, NONE)
    return picture(190, 41, water, *row, origin=(0, 2))


def line_up(theme: Theme, colors: Sequence[str], pose: Pose = "cheer") -> Picture:
    row = (at(14 + 27 * i, 30, theme.swimmer(name, pose)) for i, name in enumerate(colors))
    return picture(27 * len(colors) + 1, 31.5, *row)


def swimmers(theme: Theme) -> Picture:
    """One of each colour, and the numbers that hide under them."""
    row = (at(12 + 23.4 * i, 30, theme.swimmer(name)) for i, name in enumerate(COLORS))
    spots = ((151, 8.5), (167, 11), (157.5, 23.1))
    bases = (
        at(*spot, underside(theme.palette[COLORS[-1]], number), scale=0.73)
        for spot, number in zip(spots, NUMBERS, strict=True)
    )
    return picture(175, 31.5, *row, *bases)


def coins(theme: Theme) -> Picture:
    face = theme.coin(COLORS[0])
    return picture(50, 30, at(35, 15, coin_back(theme.neutral)), at(15, 15, face))


def pool_picture(pool: Pool, *shapes: str, beside: float = 5, above: float = 2) -> Picture:
    """Shapes drawn on a pool, with this much room round its deck."""
    length, width, _ = pool.layout.outside
    origin = (length / 2 + beside, width / 2 + above)
    return picture(length + 2 * beside, width + above + 2, *shapes, origin=origin)


def board(theme: Theme, pool: Pool) -> Picture:
    return pool_picture(pool, theme.board(pool))


def lid(theme: Theme, pool: Pool) -> Picture:
    length, width = (side + 4 for side in theme.lid_size(pool))
    return picture(length, width, theme.lid(pool), origin=(length / 2, width / 2))
