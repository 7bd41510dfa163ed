"""The sliding lid, the way up that it prints: its top on the bed."""

import math
from functools import lru_cache

import cadquery as cq

from parts.plumbs.dimensions import (
    FINGER_WIDTH,
    GROOVE_DEPTH,
    GROOVE_FOOT,
    LID_THICKNESS,
    LidSize,
)
from parts.shapes import outlines
from parts.shapes.limits import RISE_PER_REACH
from parts.shapes.outlines import Shape
from parts.shapes.solids import Relief, loft, only_solid, side_profile, wire


def _dovetail(size: LidSize) -> cq.Solid:
    narrow = size.inside / 2 - size.lift / RISE_PER_REACH
    wide = size.inside / 2 + GROOVE_DEPTH - size.clearance

    def ring(half: float, z: float) -> cq.Wire:
        # Blunt corners lead the lid in; and where two slopes met squarely, it would need support.
        blunt = narrow - 1.5 + (half - narrow) * math.tan(math.pi / 8)
        side = [(half, -size.outside / 2), (half, blunt), (blunt, half)]
        return wire([*side, *((-x, y) for x, y in reversed(side))], z)

    shoulder = min((wide - narrow) * RISE_PER_REACH, LID_THICKNESS - GROOVE_FOOT / 3)
    return loft([ring(narrow, 0), ring(wide, shoulder), ring(wide, LID_THICKNESS)])


def _detent(size: LidSize, x: float) -> cq.Solid:
    """A ridge that drops behind the box's front wall."""
    reach = 2 * size.detent_height
    base, peak = LID_THICKNESS - 0.2, size.height
    ridge = side_profile([(0, base), (0, LID_THICKNESS), (reach, peak), (2 * reach + 0.4, base)], 6)
    return ridge.moved(cq.Location((x, -size.inside / 2, 0), (0, 0, 1), 90))


@lru_cache(maxsize=1)
def _blank(size: LidSize) -> cq.Solid:
    detents = (_detent(size, side * (FINGER_WIDTH / 2 + 4)) for side in (-1, 1))
    return only_solid(_dovetail(size).fuse(*detents))


def lid(size: LidSize, picture: Shape) -> cq.Solid:
    return (
        Relief(_blank(size))
        .engrave(outlines.seen_from_below(picture), 0, size.limits.engraving)
        .solid()
    )
