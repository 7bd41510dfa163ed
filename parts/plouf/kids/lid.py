"""The lid, the way up that it prints: its top on the bed."""

import math
from functools import lru_cache

import cadquery as cq

from parts.plouf.kids.dimensions import ENGRAVING, LidSize
from parts.shapes import outlines
from parts.shapes.outlines import Shape
from parts.shapes.solids import Relief, only_solid, rounded_block, side_profile

_STOP_REACH = 2.6
_DETENT_LENGTH = 26.0


def _slope_end(size: LidSize) -> float:
    """Where the shoulder meets the wall, inside. It is as thick as the wall, measured squarely."""
    lean = size.board.wall_lean
    return size.shoulder + size.wall * (math.hypot(1, lean) - 1) / lean


def _shell(size: LidSize) -> cq.Solid:
    lean, end = size.board.wall_lean, _slope_end(size)
    outside = [(size.shoulder * lean, 0), (0, size.shoulder), (0, size.height)]
    inside = [((end - size.plate) * lean, size.plate), (0, end)]
    # The flare at the mouth finds the board.
    inside += [(0, size.height - 1), (-0.2, size.height)]
    return only_solid(
        rounded_block(*size.outside, outside).cut(rounded_block(*size.inside, inside))
    )


def _stop(size: LidSize) -> cq.Solid:
    """A rib that rests on the deck. Drawn against a wall at x = 0, with the inside at +x."""
    reach, end = size.clearance + _STOP_REACH, _slope_end(size)
    foot = (reach, end - (reach + 0.5) / size.board.wall_lean)
    return side_profile([(-0.5, end), foot, (reach, size.rest), (-0.5, size.rest)], 1.6)


def _detent(size: LidSize) -> cq.Solid:
    """A ridge that clicks into the board's groove; its slopes let it in and out."""
    reach, z = size.clearance + size.detent_grip, size.rest + size.board.groove_drop
    half = reach + 0.3
    return side_profile([(-0.3, z - half * 1.1), (reach, z), (-0.3, z + half)], _DETENT_LENGTH)


@lru_cache(maxsize=1)
def _blank(size: LidSize) -> cq.Solid:
    length, width, corner = size.inside
    # Far from the detents, where the long walls must be free to flex, and from the trampoline.
    stops = [((x * (length / 2 - corner - 2), -width / 2), 90) for x in (-1, 1)]
    stops += [((-length / 2, y * (width / 2 - corner - 2)), 0) for y in (-1, 1)]
    half = [(_stop(size), *place) for place in stops] + [(_detent(size), (0, -width / 2), 90)]
    fittings = [
        solid.moved(cq.Location((side * x, side * y, 0), (0, 0, 1), turn + 90 * (1 - side)))
        for solid, (x, y), turn in half
        for side in (1, -1)
    ]
    return only_solid(_shell(size).fuse(*fittings))


def lid(size: LidSize, picture: Shape) -> cq.Solid:
    """It goes on either way round."""
    return Relief(_blank(size)).engrave(outlines.seen_from_below(picture), 0, ENGRAVING).solid()
