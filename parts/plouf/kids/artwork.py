"""The flat drawings on the `kids` style's parts, each as it is seen."""

import math

import shapely

from parts.lettering import typesetting
from parts.plouf.coins import CoinSize
from parts.plouf.kids.dimensions import BoardSize, LidSize
from parts.settings.print_limits import PrintLimits
from parts.shapes import outlines
from parts.shapes.outlines import Shape, disc, merged, moved, stroke, wave
from rules_engine.base.palette import COLORS


def coin_back(size: CoinSize) -> Shape:
    unit = size.scale
    rows = ((13, 5.2), (18, 0), (13, -5.2))
    return merged(moved(wave(n * unit, n / 7, 1.8 * unit, 1.2), y=y * unit) for n, y in rows)


def deck_joints(size: BoardSize) -> Shape:
    """A joint between each two seats, so that every space is a tile of its own."""
    joints = []
    for seat, following in zip(size.seats[1:], size.seats[2:], strict=False):
        x, y = (seat.x + following.x) / 2, (seat.y + following.y) / 2
        inward = math.degrees(math.atan2(seat.x - following.x, following.y - seat.y))
        joints.append(moved(shapely.box(-30, -0.4, 30, 0.4), x, y, inward))
    deck = outlines.rectangle(*size.outside).buffer(-1.8)
    water = outlines.rectangle(*size.pool).buffer(1.2)
    ladder = disc(8, *size.ladder)
    return merged(joints).intersection(deck.difference(water).difference(ladder)).simplify(0.1)


def plank_arrows(size: BoardSize) -> Shape:
    """Seen from the middle of the trampoline, with the water towards +x."""
    unit = size.scale
    arrow = stroke([(-1.2 * unit, -3 * unit), (1.2 * unit, 0), (-1.2 * unit, 3 * unit)], 1.0)
    return merged(moved(arrow, size.inner_margin + x * unit) for x in (2.4, 5.8, 9.2))


def lid_picture(size: LidSize, text: str, font: str | None, limits: PrintLimits) -> Shape:
    """The lettering, under the six emblems and over the waves."""
    length, width = size.top
    shapes = [typesetting.fitted(text, font, 0.88 * length, 0.48 * width, limits)]
    for index, color in enumerate(COLORS):
        across = index - (len(COLORS) - 1) / 2
        emblem = outlines.emblem(color, 0.045 * length, corner=0.8)
        outline = emblem.difference(emblem.buffer(-1.6))
        shapes.append(
            moved(
                outline, across * 0.125 * length, (0.385 - across**2 * 0.009) * width, -across * 7
            )
        )
    for share, y in ((0.8, 0.3), (0.7, 0.355), (0.5, 0.41)):
        shapes.append(moved(wave(share * length, share * 10, 0.026 * width, 2), y=-y * width))
    return merged(shapes)
