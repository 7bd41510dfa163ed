"""The flat drawings on the `kids` style's parts, each as it is seen."""

import math

import shapely

from parts.plouf.coins import CoinSize
from parts.plouf.kids.dimensions import BoardSize, LidSize
from parts.shapes import lettering, outlines
from parts.shapes.outlines import Shape, disc, merged, moved, stroke, wave
from rules_engine.base.palette import COLORS


def coin_back(size: CoinSize) -> Shape:
    unit = size.scale
    rows = ((13, 5.2), (18, 0), (13, -5.2))
    return merged(moved(wave(n * unit, n / 7, 1.8 * unit, 1.2), y=y * unit) for n, y in rows)


def pool_markings(size: BoardSize) -> Shape:
    """Ripples round the spot where a diver lands, and lanes for the rest of the pool."""
    length, width, _ = size.pool
    splash = -length / 2 + size.plank_length + 0.13 * length
    step = width / 17
    ripples = [disc(1.6)] + [
        outlines.arc(ring * step, start + 40 * ring, start + 40 * ring + 92, 1.4)
        for ring in (1, 2, 3)
        for start in (0, 120, 240)
    ]
    shapes = [moved(ripple, splash) for ripple in ripples]
    end = length / 2 - 9
    for lane in (-1.5, -0.5, 0.5, 1.5):
        y = lane * width / 4.6
        start = splash + 3 * step + 7 if abs(lane) < 1 else -end
        shapes.append(stroke([(start, y), (end, y)], 2))
        shapes += [stroke([(x, y - 3), (x, y + 3)], 2) for x in (start, end)]
    for lane, x in ((-1, 0.24), (0, 0.16), (1, 0.28)):
        shapes.append(moved(wave(0.17 * length, 2.5, 2, 1.4), x * length, lane * width / 4.6))
    return merged(shapes)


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


def lid_picture(size: LidSize, text: str, font: str | None) -> Shape:
    """The lettering, under the six emblems and over the waves."""
    length, width = size.top
    shapes = [lettering.fitted(text, font, 0.88 * length, 0.48 * width)]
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
