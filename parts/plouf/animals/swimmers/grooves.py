"""Grooves that tell a slicer where to put its seam.

A slicer starts each layer in the most hidden inside corner of each island, which would be an eye
or a mouth. Left to choose between two, it chooses differently for each number, and so marks the
piece. A narrow groove at the back is more hidden than either.
"""

from collections.abc import Sequence

from parts.plouf.animals.swimmers.ring import TUBE
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface
from rules_engine.base.geometry import Point

SPINE_DEPTH = 1.5
#: The depth that a groove gains with each millimetre from its upper end. A gentler run-out shows
#: less from the front, but suits only a stretch where no eye competes with it.
_FADE = 0.75
_STAGGER = 0.8


def groove_behind(
    solids: Sequence[SplineSolid], path: Sequence[Point], depth: float, fade: float = _FADE
) -> SplineSolid:
    """Up the back of these solids, past places that are given as x and z."""
    return Surface(*solids, heading=180).parting([(-x, z) for x, z in path], depth, fade)


def grooves_behind_pair(
    right: SplineSolid, path: Sequence[Point], depth: float, fade: float = _FADE
) -> tuple[SplineSolid, SplineSolid]:
    """The left one starts higher, so that the two cannot tie while they are on one island."""
    (x, z), *rest = path
    left = groove_behind([right], [(x, z + _STAGGER), *rest], depth, fade).mirrored()
    return groove_behind([right], path, depth, fade), left


def spine(*solids: SplineSolid, top: float = 30, fade: float = _FADE) -> SplineSolid:
    """From the table, up the ring and the middle of the back."""
    return groove_behind([TUBE, *solids], [(0, -0.6), (0, top)], SPINE_DEPTH, fade)
